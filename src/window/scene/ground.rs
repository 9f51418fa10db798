//! The quad that shows earth, rock, resources and pheromone.

use bevy::asset::uuid_handle;
use bevy::camera::visibility::NoFrustumCulling;
use bevy::image::{ImageAddressMode, ImageSampler, ImageSamplerDescriptor};
use bevy::mesh::MeshVertexBufferLayoutRef;
use bevy::prelude::*;
use bevy::render::render_resource::{
    AsBindGroup, CompareFunction, RenderPipelineDescriptor, ShaderType, SpecializedMeshPipelineError,
};
use bevy::shader::ShaderRef;
use bevy::sprite_render::{Material2d, Material2dKey, Material2dPlugin};

use super::ants::Crowded;
use super::region::Region;
use super::relief;
use super::sprites::image;
use super::tile::{self, Request};
use super::view::{Depth, Detail, SceneSystems};
use crate::palette::{self, Rgb};
use crate::window::base::events::MatchJumped;
use crate::window::base::map_camera::MapCamera;
use crate::window::base::screen::ShowsMatch;
use crate::window::controls::layers::ShownLayers;
use crate::window::screens::shown::ShownMatch;

const SHADER: Handle<Shader> = uuid_handle!("5b0e6a0c-6c1d-4f0b-9a55-0d8f1f6f7a01");

pub fn plugin(app: &mut App) {
    bevy::asset::load_internal_asset!(app, SHADER, "../../../assets/shaders/ground.wgsl", Shader::from_wgsl);
    app.add_plugins(Material2dPlugin::<Ground>::default())
        .init_resource::<GroundAssets>()
        .add_systems(OnEnter(ShowsMatch), spawn)
        .add_systems(Update, (cover_view, repaint).in_set(SceneSystems::Rest));
}

#[derive(Asset, TypePath, AsBindGroup, Clone)]
#[bind_group_data(Detail)]
struct Ground {
    detail: Detail,
    #[uniform(0)]
    look: Look,
    #[texture(1)]
    #[sampler(2)]
    colours: Handle<Image>,
    #[texture(3)]
    stocks: Handle<Image>,
    #[texture(4)]
    #[sampler(5)]
    grain: Handle<Image>,
}

/// The shader says what these mean.
#[derive(ShaderType, Clone, Default)]
struct Look {
    region: Vec4,
    pixels_per_cell: f32,
    rock_less_earth: Vec4,
    food: Vec4,
    points: Vec4,
}

impl From<&Ground> for Detail {
    fn from(ground: &Ground) -> Self {
        ground.detail
    }
}

impl Material2d for Ground {
    fn fragment_shader() -> ShaderRef {
        SHADER.into()
    }

    fn specialize(
        descriptor: &mut RenderPipelineDescriptor,
        _: &MeshVertexBufferLayoutRef,
        key: Material2dKey<Self>,
    ) -> Result<(), SpecializedMeshPipelineError> {
        // It is drawn first, so a depth test would only cost time.
        if let Some(depth) = &mut descriptor.depth_stencil {
            (depth.depth_write_enabled, depth.depth_compare) = (Some(false), Some(CompareFunction::Always));
        }
        // A shader for each detail: a software renderer would run both sides of an `if`.
        if let Some(fragment) = &mut descriptor.fragment {
            fragment.shader_defs.push(["COLOURS", "SHAPES", "HEAPS"][key.bind_group_data as usize].into());
        }
        Ok(())
    }
}

#[derive(Resource)]
struct GroundAssets(Handle<Mesh>, Handle<Ground>);

impl FromWorld for GroundAssets {
    fn from_world(world: &mut World) -> Self {
        let mut grain = image(relief::GRAIN_SIDE, relief::GRAIN_SIDE, relief::grain());
        let mut repeating = ImageSamplerDescriptor::linear();
        repeating.set_address_mode(ImageAddressMode::Repeat);
        grain.sampler = ImageSampler::Descriptor(repeating);
        let ground = Ground {
            detail: Detail::Colours,
            look: default(),
            colours: world.add_asset(image(1, 1, vec![0; 4])),
            stocks: world.add_asset(image(1, 1, vec![0; 4])),
            grain: world.add_asset(grain),
        };
        Self(world.add_asset(Rectangle::new(1.0, 1.0)), world.add_asset(ground))
    }
}

/// What the textures hold.
#[derive(Component, Default)]
struct Painted {
    request: Option<Request>,
    /// Bare earth and rock, which seldom change.
    land: Vec<[u8; 4]>,
    /// Their region, and how often rock had been painted.
    land_is_for: Option<(Region, u32)>,
}

fn spawn(mut commands: Commands, assets: Res<GroundAssets>) {
    let quad = (Mesh2d(assets.0.clone()), MeshMaterial2d(assets.1.clone()), Transform::from_scale(Vec3::ZERO));
    commands.spawn((quad, Painted::default(), NoFrustumCulling, DespawnOnExit(ShowsMatch)));
}

fn cover_view(mut quad: Single<&mut Transform, With<Painted>>, camera: Res<MapCamera>) {
    let visible = camera.visible();
    let scale = Vec3::new(visible.width(), visible.height(), 1.0).max(Vec3::ZERO);
    quad.set_if_neq(Transform::from_translation(Depth::Ground.at(visible.center())).with_scale(scale));
}

fn repaint(
    quad: Single<(&mut Painted, &MeshMaterial2d<Ground>)>,
    (shown, mut jumped): (ShownMatch, MessageReader<MatchJumped>),
    (camera, layers, crowded): (Res<MapCamera>, Res<ShownLayers>, Res<Crowded>),
    mut materials: ResMut<Assets<Ground>>,
    mut images: ResMut<Assets<Image>>,
) -> Result {
    let ((mut painted, material), game) = (quad.into_inner(), shown.game());
    // The editor builds its board anew, and so counts its rock from 0 again.
    if jumped.read().count() > 0 && shown.is_edited() {
        painted.land_is_for = None;
    }
    if !camera.visible().is_positive() {
        painted.request = None;
        return Ok(());
    }
    let (region, detail) = (Region::covering(camera.visible(), camera.map()), Detail::at(&camera));
    let request = Request { region, detail, layers: **layers, is_crowded: crowded.0 };
    let is_stale = painted.request.replace(request) != Some(request) || shown.is_changed();
    let Some(mut ground) = materials.get_mut(material).filter(|_| is_stale || camera.is_changed()) else {
        return Ok(());
    };
    if is_stale {
        let land_is_for = (region, game.board().rock_edits());
        if painted.land_is_for.replace(land_is_for) != Some(land_is_for) {
            painted.land = relief::land(game.board(), region);
        }
        let colours = tile::colours(game, shown.heatmaps(), &painted.land, request);
        images.insert(&ground.colours, image(region.columns, region.rows, colours))?;
        if detail == Detail::Shapes {
            images.insert(&ground.stocks, image(region.columns, region.rows, tile::stocks(game, region)))?;
        }
    }
    let shade = |colour: Rgb| Vec3::from(colour.map(f32::from)).extend(255.0) / 255.0;
    let [width, height] = [region.columns, region.rows].map(|texels| texels as i32 * region.stride);
    ground.detail = detail;
    ground.look = Look {
        region: IVec4::new(region.x, region.y, width, height).as_vec4(),
        pixels_per_cell: camera.zoom(),
        rock_less_earth: (shade(palette::ROCK) - shade(palette::EARTH)) * 0.9,
        food: shade(palette::FOOD),
        points: shade(palette::POINTS),
    };
    Ok(())
}
