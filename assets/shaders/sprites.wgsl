// Tinted quads from the atlas. Alpha is premultiplied, so a tint with no alpha adds light.

#import bevy_sprite::mesh2d_vertex_output::VertexOutput

@group(#{MATERIAL_BIND_GROUP}) @binding(0) var atlas: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(1) var atlas_sampler: sampler;
// The pixel at which the panels begin.
@group(#{MATERIAL_BIND_GROUP}) @binding(2) var<uniform> view_end: vec4<f32>;

@fragment
fn fragment(mesh: VertexOutput) -> @location(0) vec4<f32> {
    let texel = textureSampleLevel(atlas, atlas_sampler, mesh.uv, 0.0);
    // The atlas was premultiplied in gamma space. Squaring is near enough to make it linear.
    return vec4(texel.rgb * texel.rgb / max(texel.a, 0.01), texel.a) * mesh.color * f32(all(mesh.position.xy < view_end.xy));
}
