// Earth, rock, resources and pheromone in one pass, because every pass is dear without a GPU.
// Colours are mixed as they look (in gamma space) and made linear at the end.

#import bevy_sprite::mesh2d_vertex_output::VertexOutput

struct Look {
    // The first cell of the textures, and the cells that they cover.
    region: vec4<f32>,
    pixels_per_cell: f32,
    // 0 once the cells are large enough for sprites to show what they hold.
    resources: f32,
    earth: vec4<f32>,
    rock: vec4<f32>,
    food: vec4<f32>,
    points: vec4<f32>,
}

@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<uniform> look: Look;
// Red: rock. Green: light. Blue: food. Alpha: points.
@group(#{MATERIAL_BIND_GROUP}) @binding(1) var terrain: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(2) var terrain_sampler: sampler;
// Light to add, and in alpha how much of the ground it hides.
@group(#{MATERIAL_BIND_GROUP}) @binding(3) var glow: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(4) var grain: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(5) var grain_sampler: sampler;

@fragment
fn fragment(mesh: VertexOutput) -> @location(0) vec4<f32> {
    let place = mesh.uv;
    let zoom = look.pixels_per_cell;
    let at = (place - look.region.xy) / look.region.zw;
    let land = textureSampleLevel(terrain, terrain_sampler, at, 0.0);
    let light = textureSampleLevel(glow, terrain_sampler, at, 0.0);
    // The grain's channels hold ever finer noise; the fine ones would shimmer from afar.
    let noise = textureSampleLevel(grain, grain_sampler, place / 64.0, 0.0).rgb - 0.5;
    let rough = noise.r * saturate(zoom * 0.6) + noise.g * saturate(zoom * 0.3 - 0.3) + noise.b * saturate(zoom * 0.08 - 0.3);

    let edge = land.r - 0.5 + (noise.r + noise.g) * 0.22;
    let rock = saturate(edge * max(zoom, 1.2) * 0.9 + 0.5);
    let crevice = 1.0 - 0.45 * saturate(1.0 - abs(edge) * 5.0) * saturate(zoom * 0.25 - 0.4);
    var colour = mix(look.earth.rgb * (1.0 + rough * 0.3), look.rock.rgb * (1.0 + rough * 0.36), rock);
    colour *= land.g * 2.0 * crevice;

    // From afar a zone is a stain. Nearer, each cell has a round seed or a pointed gem.
    let cell = floor(place);
    let texel = vec2<i32>((cell + 0.5 - look.region.xy) / look.region.zw * vec2<f32>(textureDimensions(terrain)));
    let stock = textureLoad(terrain, texel, 0).ba;
    let scatter = fract(cell.yx * vec2(0.618, 0.755) + cell * cell.yx * vec2(0.317, 0.473)) - 0.5;
    let most = max(stock.x, stock.y);
    let inside = place - cell - 0.5 + scatter * (1.0 - most) * 0.5;
    let is_food = stock.x > stock.y;
    let reach = select((abs(inside.x) + abs(inside.y)) * 0.85, length(inside), is_food);
    let shape = saturate((0.1 + most * 0.38 - reach) * zoom + 0.5) * step(0.01, most);
    let near = saturate(zoom * 0.5 - 1.2);
    let tint = select(look.points.rgb, look.food.rgb, is_food) * (0.8 + scatter.x * 0.3 - (inside.x + inside.y) * 0.45 * near);
    let stain = (look.food.rgb * land.b + look.points.rgb * land.a) * mix(0.14, 0.07, near);
    colour = mix(colour + stain * (1.0 - rock), tint, mix(most * (0.6 + scatter.y * 0.5), shape * look.resources, near));

    let to_border = min(fract(place), 1.0 - fract(place)) * zoom;
    colour *= 1.0 - 0.2 * saturate(1.0 - min(to_border.x, to_border.y)) * saturate(zoom / 14.0 - 1.3) * (1.0 - rock);

    colour = saturate(colour * (1.0 - light.a) + light.rgb * mix(1.0, 0.62, saturate(zoom / 12.0 - 0.3)) * (1.0 - rock * near));
    return vec4(colour * (colour * (colour * 0.3053 + 0.6822) + 0.0125), 1.0);
}
