//! The meshes, material and textures by which the renderer draws the ground.
//!
//! The ground is in two parts, so that open ground can have a cheaper shader than ground with rock.

use bevy::asset::{RenderAssetUsages, load_internal_asset, uuid_handle};
use bevy::camera::visibility::NoFrustumCulling;
use bevy::ecs::system::SystemParam;
use bevy::image::{ImageAddressMode, ImageSampler, ImageSamplerDescriptor};
use bevy::mesh::{MeshVertexBufferLayoutRef, PrimitiveTopology};
use bevy::prelude::*;
use bevy::render::render_resource::{
    AsBindGroup, CompareFunction, RenderPipelineDescriptor, ShaderType, SpecializedMeshPipelineError,
};
use bevy::shader::ShaderRef;
use bevy::sprite_render::{Material2d, Material2dKey, Material2dPlugin};
use bevy_egui::egui;

use super::noise::{GRAIN_SIDE, grain};
use super::relief::Land;
use super::sprites::image;
use super::view::Depth;
use crate::basics::palette;

pub(super) fn plugin(app: &mut App) {
    load_internal_asset!(app, SHADER, "../../../assets/shaders/ground.wgsl", Shader::from_wgsl);
    app.add_plugins(Material2dPlugin::<GroundMaterial>::default());
    app.init_resource::<GroundAssets>();
}

const SHADER: Handle<Shader> = uuid_handle!("5b0e6a0c-6c1d-4f0b-9a55-0d8f1f6f7a01");

/// The shader, `ground.wgsl`, says what each binding holds.
#[derive(Asset, TypePath, AsBindGroup, Clone)]
#[bind_group_data(Variant)]
struct GroundMaterial {
    variant: Variant,
    #[uniform(0)]
    look: Look,
    #[texture(1)]
    #[sampler(2)]
    soil: Handle<Image>,
    #[texture(3)]
    relief: Handle<Image>,
    #[texture(4)]
    #[sampler(5)]
    grain: Handle<Image>,
}

#[derive(ShaderType, Clone, Default)]
struct Look {
    soil: Vec4,
    relief: Vec4,
    rock: Vec3,
    pixels_per_texel: f32,
}

/// Each variant is compiled as a shader of its own, as a software renderer would run both sides of an `if`.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Variant {
    has_rock: bool,
    is_near: bool,
    has_bloom: bool,
}

impl From<&GroundMaterial> for Variant {
    fn from(material: &GroundMaterial) -> Self {
        material.variant
    }
}

impl Material2d for GroundMaterial {
    fn fragment_shader() -> ShaderRef {
        SHADER.into()
    }

    fn specialize(
        descriptor: &mut RenderPipelineDescriptor,
        _: &MeshVertexBufferLayoutRef,
        key: Material2dKey<Self>,
    ) -> Result<(), SpecializedMeshPipelineError> {
        // The ground is drawn first, so a depth test would only cost time.
        if let Some(depth) = &mut descriptor.depth_stencil {
            depth.depth_write_enabled = Some(false);
            depth.depth_compare = Some(CompareFunction::Always);
        }
        if let Some(fragment) = &mut descriptor.fragment {
            let Variant { has_rock, is_near, has_bloom } = key.bind_group_data;
            for (name, is_defined) in [("ROCK", has_rock), ("NEAR", is_near), ("BLOOM", has_bloom)] {
                if is_defined {
                    fragment.shader_defs.push(name.into());
                }
            }
        }
        Ok(())
    }
}

/// The ground's assets last from match to match, and each repaint replaces what they hold.
#[derive(Resource)]
pub struct GroundAssets {
    soil: Handle<Image>,
    relief: Handle<Image>,
    parts: [Part; 2],
}

/// Either the open ground or the rocky.
struct Part {
    has_rock: bool,
    mesh: Handle<Mesh>,
    material: Handle<GroundMaterial>,
}

impl FromWorld for GroundAssets {
    fn from_world(world: &mut World) -> Self {
        let soil = world.add_asset(blank_image());
        let relief = world.add_asset(blank_image());
        let material = GroundMaterial {
            variant: Variant::default(),
            look: Look { rock: Vec3::from(palette::ROCK.map(f32::from)) / 255.0, ..default() },
            soil: soil.clone(),
            relief: relief.clone(),
            grain: world.add_asset(repeating_grain()),
        };
        let parts = [false, true].map(|has_rock| Part {
            has_rock,
            mesh: world.add_asset(mesh_of([])),
            material: world.add_asset(material.clone()),
        });
        Self { soil, relief, parts }
    }
}

impl GroundAssets {
    /// The components of the two entities that draw the ground.
    pub fn part_bundles(&self) -> impl Iterator<Item = impl Bundle + use<>> {
        self.parts.iter().map(|part| {
            let name = Name::new(if part.has_rock { "Rocky ground" } else { "Open ground" });
            (name, Mesh2d(part.mesh.clone()), MeshMaterial2d(part.material.clone()), NoFrustumCulling)
        })
    }
}

fn blank_image() -> Image {
    image(1, 1, vec![0; 4])
}

fn repeating_grain() -> Image {
    let mut sampler = ImageSamplerDescriptor::linear();
    sampler.set_address_mode(ImageAddressMode::Repeat);
    Image { sampler: ImageSampler::Descriptor(sampler), ..image(GRAIN_SIDE, GRAIN_SIDE, grain()) }
}

fn mesh_of(areas: impl IntoIterator<Item = egui::Rect>) -> Mesh {
    // A mesh can't be empty, so it always gets one rectangle without an area.
    let areas = areas.into_iter().chain([egui::Rect::ZERO]);
    let positions: Vec<Vec3> = areas.flat_map(two_triangles).map(|corner| Depth::Ground.at(corner)).collect();
    Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::default())
        .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, positions)
}

fn two_triangles(area: egui::Rect) -> [egui::Pos2; 6] {
    [area.min, area.left_bottom(), area.max, area.max, area.right_top(), area.min]
}

/// Where the textures lie on the map, and how much detail the shader adds to them.
pub struct Shading {
    pub soil_area: egui::Rect,
    pub relief_area: egui::Rect,
    pub pixels_per_texel: f32,
    /// Whether soil and rock show their grain.
    pub is_near: bool,
    pub has_bloom: bool,
}

/// Hands what has been painted to the renderer.
#[derive(SystemParam)]
pub struct GroundSurface<'w> {
    assets: Res<'w, GroundAssets>,
    materials: ResMut<'w, Assets<GroundMaterial>>,
    meshes: ResMut<'w, Assets<Mesh>>,
    images: ResMut<'w, Assets<Image>>,
}

impl GroundSurface<'_> {
    pub fn set_land(&mut self, land: &Land, relief_rgba: Vec<u8>, map: egui::Rect) -> Result {
        for part in &self.assets.parts {
            let strips = land.strips.iter().filter(|strip| strip.has_rock == part.has_rock);
            self.meshes.insert(&part.mesh, mesh_of(strips.map(|strip| strip.area.intersect(map))))?;
        }
        self.images.insert(&self.assets.relief, image(land.region.columns, land.region.rows, relief_rgba))?;
        Ok(())
    }

    pub fn set_soil(&mut self, soil: Image) -> Result {
        self.images.insert(&self.assets.soil, soil)?;
        Ok(())
    }

    pub fn set_shading(&mut self, shading: Shading) {
        let Shading { soil_area, relief_area, pixels_per_texel, is_near, has_bloom } = shading;
        for part in &self.assets.parts {
            let Some(mut material) = self.materials.get_mut(&part.material) else { continue };
            material.variant = Variant { has_rock: part.has_rock, is_near, has_bloom };
            material.look.soil = corner_and_scale(soil_area);
            material.look.relief = corner_and_scale(relief_area);
            material.look.pixels_per_texel = pixels_per_texel;
        }
    }
}

/// The form in which the shader needs an area, to turn a place on the map into one in a texture.
fn corner_and_scale(area: egui::Rect) -> Vec4 {
    Vec4::new(area.min.x, area.min.y, 1.0 / area.width(), 1.0 / area.height())
}
