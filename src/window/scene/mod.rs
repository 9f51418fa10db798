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
use bevy_egui::egui::{Pos2, Rect};

pub fn plugin(app: &mut App) {
    app.add_plugins((ground::plugin, sprites::plugin));
}

/// Quads on their way into a mesh.
#[derive(Default)]
struct Quads {
    half_window: Vec2,
    positions: Vec<[f32; 3]>,
    uvs: Vec<[f32; 2]>,
    colours: Vec<[f32; 4]>,
}

impl Quads {
    fn new(window: &Window) -> Self {
        Self { half_window: window.size() / 2.0, ..default() }
    }

    /// The corners go clockwise from that of `uv.min`.
    fn push(&mut self, corners: [Pos2; 4], uv: Rect, colour: [f32; 4]) {
        self.positions.extend(corners.map(|point| [point.x - self.half_window.x, self.half_window.y - point.y, 0.0]));
        self.uvs.extend(corners_of(uv).map(|corner| [corner.x, corner.y]));
        self.colours.extend([colour; 4]);
    }

    fn into_mesh(mut self) -> Mesh {
        if self.positions.is_empty() {
            // Bevy can't allocate an empty mesh.
            self.push([Pos2::ZERO; 4], Rect::ZERO, [0.0; 4]);
        }
        let firsts = (0..self.positions.len() as u32).step_by(4);
        let indices = firsts.flat_map(|first| [0, 2, 1, 0, 3, 2].map(|corner| first + corner)).collect();
        Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::default())
            .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, self.positions)
            .with_inserted_attribute(Mesh::ATTRIBUTE_UV_0, self.uvs)
            .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, self.colours)
            .with_inserted_indices(Indices::U32(indices))
    }
}

fn corners_of(area: Rect) -> [Pos2; 4] {
    [area.left_top(), area.right_top(), area.right_bottom(), area.left_bottom()]
}

fn image(width: usize, height: usize, rgba: Vec<u8>) -> Image {
    use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};
    let size = Extent3d { width: width as u32, height: height as u32, depth_or_array_layers: 1 };
    let mut image =
        Image::new_uninit(size, TextureDimension::D2, TextureFormat::Rgba8Unorm, RenderAssetUsages::RENDER_WORLD);
    image.data = Some(rgba);
    image
}
