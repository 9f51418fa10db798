// Tinted quads from the atlas. Alpha is premultiplied, so a tint with no alpha adds light.

#import bevy_sprite::mesh2d_vertex_output::VertexOutput

@group(#{MATERIAL_BIND_GROUP}) @binding(0) var atlas: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(1) var atlas_sampler: sampler;

@fragment
fn fragment(mesh: VertexOutput) -> @location(0) vec4<f32> {
    let texel = textureSampleBias(atlas, atlas_sampler, mesh.uv, -0.4);
    // The atlas was premultiplied in gamma space. Squaring is near enough to make it linear.
    return vec4(texel.rgb * texel.rgb / max(texel.a, 0.01), texel.a) * mesh.color;
}
