// The ground. Each texture read is dear without a GPU, so a cell's colour arrives ready mixed,
// and detail is added only at the zooms where it shows. Colours are in gamma space until the end.

#import bevy_sprite::mesh2d_vertex_output::VertexOutput

struct Look {
    // The first cell of the textures, and the cells that they cover.
    region: vec4<f32>,
    pixels_per_cell: f32,
    rock_less_earth: vec4<f32>,
    food: vec4<f32>,
    points: vec4<f32>,
}

@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<uniform> look: Look;
// Alpha says whether the cell is rock.
@group(#{MATERIAL_BIND_GROUP}) @binding(1) var colours: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(2) var colour_sampler: sampler;
// How full of food (red) and of points (green) each cell is.
@group(#{MATERIAL_BIND_GROUP}) @binding(3) var stocks: texture_2d<f32>;
// Noise that repeats every 64 cells, ever finer from red to blue.
@group(#{MATERIAL_BIND_GROUP}) @binding(4) var grain: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(5) var grain_sampler: sampler;

// Turns the blur between rock and earth into a ragged edge, and roughens both.
fn weathered(land: vec4<f32>, noise: vec3<f32>) -> vec3<f32> {
    let zoom = look.pixels_per_cell;
    let edge = land.a - 0.5 + (noise.r + noise.g) * 0.24;
    let rock = saturate(edge * zoom * 0.8 + 0.5);
    let crevice = 1.0 - 0.45 * saturate(1.0 - abs(edge) * 5.0) * saturate(zoom * 0.2 - 0.6);
    let rough = noise.r * 0.2 + noise.g * 0.26 + noise.b * 0.3 * saturate(zoom * 0.1 - 0.5);
    return (land.rgb + look.rock_less_earth.rgb * (rock - land.a)) * (1.0 + rough) * crevice;
}

fn with_seed_or_gem(under: vec3<f32>, place: vec2<f32>) -> vec3<f32> {
    let cell = floor(place);
    let stock = textureLoad(stocks, vec2<i32>((cell + 0.5 - look.region.xy) / look.region.zw * vec2<f32>(textureDimensions(stocks))), 0).rg;
    let most = max(stock.r, stock.g);
    let scatter = fract(cell.yx * vec2(0.618, 0.755) + cell * cell.yx * vec2(0.317, 0.473)) - 0.5;
    let inside = place - cell - 0.5 + scatter * (1.1 - most) * 0.5;
    let is_food = stock.r > stock.g;
    let reach = select((abs(inside.x) + abs(inside.y)) * 0.85, length(inside), is_food);
    let covered = saturate((0.1 + most * 0.36 - reach) * look.pixels_per_cell + 0.5) * step(0.01, most);
    let shade = 0.82 + scatter.x * 0.3 - (inside.x + inside.y) * 0.5;
    return mix(under, select(look.points.rgb, look.food.rgb, is_food) * shade, covered);
}

@fragment
fn fragment(mesh: VertexOutput) -> @location(0) vec4<f32> {
    // The map's y runs south, and the world's north.
    let place = vec2(mesh.world_position.x, -mesh.world_position.y);
    let land = textureSampleLevel(colours, colour_sampler, (place - look.region.xy) / look.region.zw, 0.0);
    var colour = land.rgb;
#ifdef SHAPES
    let noise = textureLoad(grain, vec2<i32>(place * 8.0) & vec2(511), 0).rgb - 0.5;
    colour = with_seed_or_gem(weathered(land, noise), place);
#endif
#ifdef HEAPS
    let noise = textureSampleLevel(grain, grain_sampler, place / 64.0, 0.0).rgb - 0.5;
    let to_border = min(fract(place), 1.0 - fract(place)) * look.pixels_per_cell;
    let border = saturate(1.0 - min(to_border.x, to_border.y)) * saturate(look.pixels_per_cell / 14.0 - 1.3);
    colour = weathered(land, noise) * (1.0 - 0.3 * border * (1.0 - land.a));
#endif
    return vec4(colour * (colour * (colour * 0.3053 + 0.6822) + 0.0125), 1.0);
}
