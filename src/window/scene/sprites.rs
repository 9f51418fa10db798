//! All sprites as one mesh, made anew each frame: a single draw call, and no entity for an ant.

use bevy::asset::uuid_handle;
use bevy::camera::visibility::NoFrustumCulling;
use bevy::mesh::MeshVertexBufferLayoutRef;
use bevy::prelude::*;
use bevy::render::render_resource::{AsBindGroup, BlendState, RenderPipelineDescriptor, SpecializedMeshPipelineError};
use bevy::shader::ShaderRef;
use bevy::sprite_render::{AlphaMode2d, Material2d, Material2dKey, Material2dPlugin};

use super::{Quads, cast, image};
use crate::window::{Viewer, art};

const SHADER: Handle<Shader> = uuid_handle!("5b0e6a0c-6c1d-4f0b-9a55-0d8f1f6f7a02");

pub fn plugin(app: &mut App) {
    bevy::asset::load_internal_asset!(app, SHADER, "../../../assets/shaders/sprites.wgsl", Shader::from_wgsl);
    app.add_plugins(Material2dPlugin::<Atlas>::default()).add_systems(Startup, spawn).add_systems(Update, refresh);
}

#[derive(Asset, TypePath, AsBindGroup, Clone)]
struct Atlas {
    #[texture(0)]
    #[sampler(1)]
    sheet: Handle<Image>,
    #[uniform(2)]
    view_end: Vec4,
}

impl Material2d for Atlas {
    fn fragment_shader() -> ShaderRef {
        SHADER.into()
    }

    fn alpha_mode(&self) -> AlphaMode2d {
        AlphaMode2d::Blend
    }

    fn specialize(
        descriptor: &mut RenderPipelineDescriptor,
        _: &MeshVertexBufferLayoutRef,
        _: Material2dKey<Self>,
    ) -> Result<(), SpecializedMeshPipelineError> {
        super::ignore_depth(descriptor);
        for target in descriptor.fragment.iter_mut().flat_map(|fragment| &mut fragment.targets).flatten() {
            target.blend = Some(BlendState::PREMULTIPLIED_ALPHA_BLENDING);
        }
        Ok(())
    }
}

fn spawn(
    mut commands: Commands,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<Atlas>>,
    mut images: ResMut<Assets<Image>>,
) {
    let sheet = image(art::ATLAS_WIDTH as usize, art::ATLAS_HEIGHT as usize, art::atlas());
    commands.spawn((
        Mesh2d(meshes.add(Quads::default().into_mesh())),
        MeshMaterial2d(materials.add(Atlas { sheet: images.add(sheet), view_end: Vec4::ZERO })),
        Transform::from_xyz(0.0, 0.0, 1.0),
        NoFrustumCulling,
    ));
}

fn refresh(
    viewer: NonSend<Viewer>,
    window: Single<&Window>,
    mesh: Single<(&Mesh2d, &MeshMaterial2d<Atlas>)>,
    mut materials: ResMut<Assets<Atlas>>,
    mut meshes: ResMut<Assets<Mesh>>,
) -> Result {
    let mut quads = Quads::new(&window);
    if viewer.side_game.is_none() && viewer.lens.visible().is_positive() {
        cast::draw(&viewer, &mut quads);
    }
    let end = viewer.lens.viewport().max * window.scale_factor();
    let view_end = Vec4::new(end.x, end.y, 0.0, 0.0);
    if let Some(mut atlas) = materials.get_mut(mesh.1).filter(|atlas| atlas.view_end != view_end) {
        atlas.view_end = view_end;
    }
    Ok(meshes.insert(mesh.0, quads.into_mesh())?)
}
