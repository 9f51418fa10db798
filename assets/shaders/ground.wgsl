// The ground. Each texture read is dear without a GPU, so soil and pheromone arrive ready mixed, and
// detail is added only at the zooms where it shows. Colours are in gamma space until the end.

#import bevy_sprite::mesh2d_vertex_output::VertexOutput

struct Look {
    // For each texture, the place of its corner, and one over the cells that it covers.
    soil: vec4<f32>,
    relief: vec4<f32>,
    rock: vec3<f32>,
    // Of the relief.
    pixels_per_texel: f32,
}

@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<uniform> look: Look;
@group(#{MATERIAL_BIND_GROUP}) @binding(1) var soil: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(2) var smoothly: sampler;
// The distance into rock, finely in red and coarsely in green; in blue, how much the slope faces the sun.
@group(#{MATERIAL_BIND_GROUP}) @binding(3) var relief: texture_2d<f32>;
// Noise that repeats every 64 cells, ever finer from red to blue.
@group(#{MATERIAL_BIND_GROUP}) @binding(4) var grain: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(5) var grain_sampler: sampler;

const TERRACE: f32 = 2.3;

fn read(picture: texture_2d<f32>, area: vec4<f32>, place: vec2<f32>) -> vec4<f32> {
    return textureSampleLevel(picture, smoothly, (place - area.xy) * area.zw, 0.0);
}

// Four terraces, each lighter than the one below, with a rim that catches the sun.
fn rock_light(depth: f32, sun: f32) -> f32 {
    let level = min(floor((depth + 0.25) / TERRACE), 3.0);
    let inside = depth + 0.25 - level * TERRACE;
    let risen = saturate(inside * look.pixels_per_texel);
    let rim = risen * saturate(1.0 - inside / (0.45 + 1.2 / look.pixels_per_texel));
    return (0.7 + 0.15 * (level + risen)) * (1.0 + sun * (0.05 + 0.8 * rim));
}

fn bloom(place: vec2<f32>) -> vec3<f32> {
    var sum = vec3(0.0);
    for (var tap = 0; tap < 24; tap++) {
        let turn = f32(tap) * 2.39996;
        let pixels = sqrt(f32(tap) + 0.5) * 2.4;
        let near = read(soil, look.soil, place + vec2(cos(turn), sin(turn)) * pixels / look.pixels_per_texel).rgb;
        sum += near * saturate(max(near.r, max(near.g, near.b)) * 3.0 - 0.9);
    }
    return sum / 50.0;
}

@fragment
fn fragment(mesh: VertexOutput) -> @location(0) vec4<f32> {
    // The map's y runs south, and the world's north.
    let place = vec2(mesh.world_position.x, -mesh.world_position.y);
    var colour = read(soil, look.soil, place).rgb;
#ifdef NEAR
    let noise = textureSampleLevel(grain, grain_sampler, place / 64.0, 0.0).rgb - 0.5;
    let grit = saturate((noise.b + noise.g * 0.7 - 0.46) * look.pixels_per_texel * 0.7);
    colour += (noise.r * 0.14 + noise.g * 0.12 + noise.b * 0.1 + grit * 0.42) * vec3(0.17, 0.14, 0.12);
#endif
#ifdef ROCK
    let shape = read(relief, look.relief, place);
    var edge = shape.r * 2.0 - 1.0;
    var depth = max(shape.g * 10.0 - 1.0, 0.0);
    var stone = look.rock * (0.86 + 0.28 * shape.a);
#ifdef NEAR
    edge += noise.g * 0.2;
    depth = max(depth + noise.g * 0.2 + noise.r * 0.5 * saturate(depth), 0.0);
    stone *= 1.0 + noise.g * 0.08 + noise.b * 0.06 - grit * 0.12;
#endif
    stone *= rock_light(depth, shape.b * 2.0 - 1.0);
    colour = mix(colour, stone, saturate(edge * look.pixels_per_texel + 0.5));
#endif
#ifdef BLOOM
    colour += bloom(place) * (1.0 - colour);
#endif
    return vec4(colour * (colour * (colour * 0.3053 + 0.6822) + 0.0125), 1.0);
}
