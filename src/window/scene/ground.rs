//! The quad that shows earth, rock, resources and pheromone.

use bevy::asset::uuid_handle;
use bevy::camera::visibility::NoFrustumCulling;
use bevy::image::{ImageAddressMode, ImageSampler, ImageSamplerDescriptor};
use bevy::mesh::MeshVertexBufferLayoutRef;
use bevy::prelude::*;
use bevy::render::render_resource::{AsBindGroup, RenderPipelineDescriptor, ShaderType, SpecializedMeshPipelineError};
use bevy::shader::ShaderRef;
use bevy::sprite_render::{Material2d, Material2dKey, Material2dPlugin};

use super::tile::{self, Region, Tile};
use super::{Detail, Quads, corners_of, image, relief};
use crate::palette::{self, Rgb};
use crate::window::Viewer;

const SHADER: Handle<Shader> = uuid_handle!("5b0e6a0c-6c1d-4f0b-9a55-0d8f1f6f7a01");

pub fn plugin(app: &mut App) {
    bevy::asset::load_internal_asset!(app, SHADER, "../../../assets/shaders/ground.wgsl", Shader::from_wgsl);
    app.add_plugins(Material2dPlugin::<Ground>::default()).add_systems(Startup, spawn).add_systems(Update, refresh);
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
        super::ignore_depth(descriptor);
        // A shader for each detail: a software renderer would run both sides of an `if`.
        if let Some(fragment) = &mut descriptor.fragment {
            fragment.shader_defs.push(["COLOURS", "SHAPES", "HEAPS"][key.bind_group_data as usize].into());
        }
        Ok(())
    }
}

fn spawn(
    mut commands: Commands,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<Ground>>,
    mut images: ResMut<Assets<Image>>,
) {
    let mut grain = image(relief::GRAIN_SIDE, relief::GRAIN_SIDE, relief::grain());
    let mut repeating = ImageSamplerDescriptor::linear();
    repeating.set_address_mode(ImageAddressMode::Repeat);
    grain.sampler = ImageSampler::Descriptor(repeating);
    let ground = Ground {
        detail: Detail::Colours,
        look: default(),
        colours: images.add(image(1, 1, vec![0; 4])),
        stocks: images.add(image(1, 1, vec![0; 4])),
        grain: images.add(grain),
    };
    commands.spawn((
        Mesh2d(meshes.add(Quads::default().into_mesh())),
        MeshMaterial2d(materials.add(ground)),
        NoFrustumCulling,
    ));
}

fn refresh(
    viewer: NonSend<Viewer>,
    window: Single<&Window>,
    quad: Single<(&Mesh2d, &MeshMaterial2d<Ground>)>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<Ground>>,
    mut images: ResMut<Assets<Image>>,
    mut tile: Local<Tile>,
) -> Result {
    if viewer.side_game.is_some() {
        return Ok(());
    }
    let (lens, mut quads) = (&viewer.lens, Quads::new(&window));
    if let Some(mut ground) = materials.get_mut(quad.1).filter(|_| lens.visible().is_positive()) {
        let region = Region::covering(lens.visible(), lens.map());
        if let Some(colours) = tile.repaint(&viewer, region) {
            images.insert(&ground.colours, image(region.columns, region.rows, colours))?;
            if Detail::at(lens) == Detail::Shapes {
                images
                    .insert(&ground.stocks, image(region.columns, region.rows, tile::stocks(viewer.game(), region)))?;
            }
        }
        let shade = |colour: Rgb| Vec3::from(colour.map(f32::from)).extend(255.0) / 255.0;
        let [width, height] = [region.columns, region.rows].map(|texels| texels as i32 * region.stride);
        ground.detail = Detail::at(lens);
        ground.look = Look {
            region: IVec4::new(region.x, region.y, width, height).as_vec4(),
            pixels_per_cell: lens.zoom(),
            rock_less_earth: (shade(palette::ROCK) - shade(palette::EARTH)) * 0.9,
            food: shade(palette::FOOD),
            points: shade(palette::POINTS),
        };
        quads.push(
            corners_of(lens.visible()).map(|place| lens.point_from_place(place)),
            corners_of(lens.visible()),
            [1.0; 4],
        );
    }
    Ok(meshes.insert(quad.0, quads.into_mesh())?)
}
