//! The two meshes that show soil, rock and pheromone. The one for open ground has the cheaper shader.

use bevy::asset::{RenderAssetUsages, uuid_handle};
use bevy::camera::visibility::NoFrustumCulling;
use bevy::image::{ImageAddressMode, ImageSampler, ImageSamplerDescriptor};
use bevy::mesh::{MeshVertexBufferLayoutRef, PrimitiveTopology};
use bevy::prelude::*;
use bevy::render::render_resource::{
    AsBindGroup, CompareFunction, RenderPipelineDescriptor, ShaderType, SpecializedMeshPipelineError,
};
use bevy::shader::ShaderRef;
use bevy::sprite_render::{Material2d, Material2dKey, Material2dPlugin};
use bevy_egui::egui;

use super::ants::Crowded;
use super::pheromone::{Marks, Threads};
use super::region::Region;
use super::relief::{self, Land};
use super::soil::Soil;
use super::sprites::image;
use super::view::{Depth, SceneSystems};
use crate::basics::palette::{self, COLONY_COLOURS};
use crate::window::base::events::MatchJumped;
use crate::window::base::map_camera::MapCamera;
use crate::window::base::screen::ShowsMatch;
use crate::window::base::text_size::PointSize;
use crate::window::controls::layers::Layers;
use crate::window::controls::layers::ShownLayers;
use crate::window::screens::shown::ShownMatch;

const SHADER: Handle<Shader> = uuid_handle!("5b0e6a0c-6c1d-4f0b-9a55-0d8f1f6f7a01");

pub fn plugin(app: &mut App) {
    bevy::asset::load_internal_asset!(app, SHADER, "../../../assets/shaders/ground.wgsl", Shader::from_wgsl);
    app.add_plugins(Material2dPlugin::<Ground>::default())
        .init_resource::<GroundAssets>()
        .add_systems(OnEnter(ShowsMatch), spawn)
        .add_systems(Update, repaint.in_set(SceneSystems::Ground));
}

/// From this zoom on, soil and rock show their grain. Below the other, a thread would be a mere speck.
const NEAR_ZOOM: f32 = 8.0;
const THREADS_ZOOM: f32 = 0.8;
/// Wear and stains are painted afresh this often.
const WEATHERING_TICKS: u32 = 10;

/// The shader says what these mean.
#[derive(Asset, TypePath, AsBindGroup, Clone)]
#[bind_group_data(Variant)]
struct Ground {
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

/// A shader for each, as a software renderer would run both sides of an `if`.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Variant {
    has_rock: bool,
    is_near: bool,
    has_bloom: bool,
}

impl From<&Ground> for Variant {
    fn from(ground: &Ground) -> Self {
        ground.variant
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
        let Variant { has_rock, is_near, has_bloom } = key.bind_group_data;
        let wanted = [("ROCK", has_rock), ("NEAR", is_near), ("BLOOM", has_bloom)];
        if let Some(fragment) = &mut descriptor.fragment {
            fragment.shader_defs.extend(wanted.into_iter().filter(|&(_, is_on)| is_on).map(|(name, _)| name.into()));
        }
        Ok(())
    }
}

#[derive(Resource)]
struct GroundAssets {
    soil: Handle<Image>,
    relief: Handle<Image>,
    /// The open ground, and the rocky.
    parts: [(Handle<Mesh>, Handle<Ground>); 2],
}

impl FromWorld for GroundAssets {
    fn from_world(world: &mut World) -> Self {
        let mut grain = image(relief::GRAIN_SIDE, relief::GRAIN_SIDE, relief::grain());
        let mut repeating = ImageSamplerDescriptor::linear();
        repeating.set_address_mode(ImageAddressMode::Repeat);
        grain.sampler = ImageSampler::Descriptor(repeating);
        let [soil, relief] = [(); 2].map(|()| world.add_asset(image(1, 1, vec![0; 4])));
        let look = Look { rock: Vec3::from(palette::ROCK.map(f32::from)) / 255.0, ..default() };
        let grain = world.add_asset(grain);
        let ground = Ground { variant: default(), look, soil: soil.clone(), relief: relief.clone(), grain };
        let parts = [(); 2].map(|()| (world.add_asset(mesh_of([])), world.add_asset(ground.clone())));
        Self { soil, relief, parts }
    }
}

/// What the textures hold, each with all that it depends on besides the match.
#[derive(Component, Default)]
struct Painted {
    land: Land,
    /// Its region, and how often rock had been painted.
    land_is_for: Option<(Region, u32)>,
    weathered: Soil,
    weathered_is_for: Option<(Region, Layers, u32)>,
    /// By colony, for those whose pheromone is shown.
    marks: Vec<(usize, Marks)>,
    soil: Soil,
    /// And the marks; with whether there are threads, and a crowd.
    soil_is_for: Option<(Region, Layers, bool, bool)>,
}

fn spawn(mut commands: Commands, assets: Res<GroundAssets>) {
    let parts = assets.parts.clone().map(|(mesh, material)| (Mesh2d(mesh), MeshMaterial2d(material), NoFrustumCulling));
    let ground = (Painted::default(), Transform::default(), Visibility::default(), DespawnOnExit(ShowsMatch));
    commands.spawn((ground, Children::spawn(SpawnIter(parts.into_iter()))));
}

fn mesh_of(areas: impl IntoIterator<Item = egui::Rect>) -> Mesh {
    // A mesh can't be empty.
    let corners = areas.into_iter().chain([egui::Rect::ZERO]).flat_map(|area| {
        [area.min, area.left_bottom(), area.max, area.max, area.right_top(), area.min].map(|at| Depth::Ground.at(at))
    });
    Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::default())
        .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, Vec::from_iter(corners))
}

fn repaint(
    (mut painted, assets): (Single<&mut Painted>, Res<GroundAssets>),
    (shown, mut jumped): (ShownMatch, MessageReader<MatchJumped>),
    (camera, layers, crowded): (Res<MapCamera>, Res<ShownLayers>, Res<Crowded>),
    point: PointSize,
    (mut materials, mut meshes): (ResMut<Assets<Ground>>, ResMut<Assets<Mesh>>),
    mut images: ResMut<Assets<Image>>,
) -> Result {
    let (game, layers) = (shown.game(), **layers);
    if jumped.read().count() > 0 {
        painted.weathered_is_for = None;
        // The editor builds its board anew, and so counts its rock from 0 again.
        painted.land_is_for.take_if(|_| shown.is_edited());
    }
    if !camera.visible().is_positive() {
        painted.soil_is_for = None;
        return Ok(());
    }
    let region = Region::covering(camera.visible(), camera.map());
    let has_threads = camera.zoom() >= THREADS_ZOOM && region.stride == 1 && !crowded.0 && !shown.is_edited();
    let is_stale = differs(&mut painted.soil_is_for, (region, layers, has_threads, crowded.0)) || shown.is_changed();
    if !is_stale && !camera.is_changed() {
        return Ok(());
    }
    let land_region = region.widened(camera.map());
    if differs(&mut painted.land_is_for, (land_region, game.board().rock_edits())) {
        let (land, relief) = Land::survey(game.board(), land_region);
        for ((mesh, _), has_rock) in assets.parts.iter().zip([false, true]) {
            let strips = land.strips.iter().filter(|&&(_, is_rocky)| is_rocky == has_rock);
            meshes.insert(mesh, mesh_of(strips.map(|(strip, _)| strip.intersect(camera.map()))))?;
        }
        (painted.land, painted.weathered_is_for) = (land, None);
        images.insert(&assets.relief, image(land_region.columns, land_region.rows, relief))?;
    }
    if is_stale {
        painted.soil = painted.stained(&shown, region, layers, has_threads, crowded.0);
    }
    let (area, picture) = match shown.heatmaps().filter(|_| has_threads) {
        Some(heatmaps) => {
            let mut threads = Threads::over(&painted.soil, &camera);
            for (colony, marks) in &painted.marks {
                threads.add(marks, heatmaps, COLONY_COLOURS[*colony], game.tick() as f32);
            }
            (threads.area, image(threads.columns, threads.rows, threads.into_rgba()))
        }
        None => (region.area(), image(region.columns, region.rows, painted.soil.to_rgba())),
    };
    images.insert(&assets.soil, picture)?;
    let placed = |area: egui::Rect| Vec4::new(area.min.x, area.min.y, 1.0 / area.width(), 1.0 / area.height());
    for ((_, material), has_rock) in assets.parts.iter().zip([false, true]) {
        let Some(mut ground) = materials.get_mut(material) else { continue };
        let (is_near, has_bloom) = (camera.zoom() >= NEAR_ZOOM, has_threads && layers.bloom);
        ground.variant = Variant { has_rock, is_near, has_bloom };
        (ground.look.soil, ground.look.relief) = (placed(area), placed(land_region.area()));
        ground.look.pixels_per_texel = camera.zoom() * point.pixels() * region.stride as f32;
    }
    Ok(())
}

/// Remembers `now`, and says whether it is new.
fn differs<T: PartialEq + Copy>(last: &mut Option<T>, now: T) -> bool {
    last.replace(now) != Some(now)
}

impl Painted {
    fn stained(
        &mut self,
        shown: &ShownMatch,
        region: Region,
        layers: Layers,
        has_threads: bool,
        is_crowded: bool,
    ) -> Soil {
        let game = shown.game();
        if differs(&mut self.weathered_is_for, (region, layers, game.tick() / WEATHERING_TICKS)) {
            self.weathered = Soil::weathered(&self.land, region, game, shown.map(), shown.heatmaps(), layers);
        }
        let colonies = (0..game.colonies().len()).filter(|&colony| layers.pheromone[colony]);
        self.marks = colonies.map(|colony| (colony, Marks::of(game, colony, region))).collect();
        let (mut soil, halo) = (self.weathered.clone(), if has_threads { 0.2 } else { 0.3 });
        shown.recent().into_iter().for_each(|recent| soil.add_blood(recent, game.tick()));
        for (colony, marks) in &self.marks {
            marks.texels().for_each(|(texel, strength)| soil.cover(texel, COLONY_COLOURS[*colony], halo * strength));
        }
        if is_crowded {
            soil.add_crowd(game);
        }
        soil
    }
}
