//! What Bevy draws: one quad for the ground, and one mesh of sprites above it.
//!
//! Both are laid out in the window's own points, so the Bevy camera never moves.

mod cast;
mod ground;
mod relief;
mod sprites;
mod tile;

use bevy::asset::RenderAssetUsages;
use bevy::mesh::{Indices, PrimitiveTopology};
use bevy::prelude::*;
use bevy::render::render_resource::{
    CompareFunction, Extent3d, RenderPipelineDescriptor, TextureDimension, TextureFormat,
};
use bevy_egui::egui::{Pos2, Rect};

use super::Viewer;
use super::lens::Lens;

pub fn plugin(app: &mut App) {
    app.add_plugins((ground::plugin, sprites::plugin)).add_systems(Update, hide_behind_side_games);
}

fn hide_behind_side_games(viewer: NonSend<Viewer>, mut meshes: Query<&mut Visibility, With<Mesh2d>>) {
    let wanted = if viewer.side_game.is_none() { Visibility::Inherited } else { Visibility::Hidden };
    for mut visibility in &mut meshes {
        visibility.set_if_neq(wanted);
    }
}

/// How a cell shows what it holds.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Detail {
    Colours,
    /// The ground's shader draws a seed or a gem.
    Shapes,
    Heaps,
}

impl Detail {
    fn at(lens: &Lens) -> Self {
        const MOST_HEAPS: f32 = 3500.0;
        match lens.zoom() {
            ..4.0 => Self::Colours,
            zoom if zoom < 13.0 || lens.viewport().area() > MOST_HEAPS * zoom * zoom => Self::Shapes,
            _ => Self::Heaps,
        }
    }
}

/// Quads on their way into a mesh.
#[derive(Default)]
struct Quads {
    half_window: Vec2,
    pixels_per_point: f32,
    indices: Vec<u32>,
    positions: Vec<[f32; 3]>,
    uvs: Vec<[f32; 2]>,
    colours: Vec<[f32; 4]>,
}

impl Quads {
    fn new(window: &Window) -> Self {
        Self { half_window: window.size() / 2.0, pixels_per_point: window.scale_factor(), ..default() }
    }

    /// A triangle or a quad, with its corners clockwise.
    fn push<const CORNERS: usize>(&mut self, corners: [Pos2; CORNERS], uvs: [Pos2; CORNERS], colour: [f32; 4]) {
        let first = self.positions.len() as u32;
        self.indices.extend((2..CORNERS as u32).flat_map(|corner| [first, first + corner, first + corner - 1]));
        self.positions.extend(corners.map(|point| [point.x - self.half_window.x, self.half_window.y - point.y, 0.0]));
        self.uvs.extend(uvs.map(|uv| [uv.x, uv.y]));
        self.colours.extend([colour; CORNERS]);
    }

    fn into_mesh(mut self) -> Mesh {
        if self.positions.is_empty() {
            // Bevy can't allocate an empty mesh.
            self.push([Pos2::ZERO; 3], [Pos2::ZERO; 3], [0.0; 4]);
        }
        Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::default())
            .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, self.positions)
            .with_inserted_attribute(Mesh::ATTRIBUTE_UV_0, self.uvs)
            .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, self.colours)
            .with_inserted_indices(Indices::U32(self.indices))
    }
}

fn corners_of(area: Rect) -> [Pos2; 4] {
    [area.left_top(), area.right_top(), area.right_bottom(), area.left_bottom()]
}

fn image(width: usize, height: usize, rgba: Vec<u8>) -> Image {
    let size = Extent3d { width: width as u32, height: height as u32, depth_or_array_layers: 1 };
    let mut image =
        Image::new_uninit(size, TextureDimension::D2, TextureFormat::Rgba8Unorm, RenderAssetUsages::RENDER_WORLD);
    image.data = Some(rgba);
    image
}

/// The two meshes are drawn in order, so a depth test would only cost time.
fn ignore_depth(descriptor: &mut RenderPipelineDescriptor) {
    if let Some(depth) = &mut descriptor.depth_stencil {
        depth.depth_write_enabled = Some(false);
        depth.depth_compare = Some(CompareFunction::Always);
    }
}
