//! The sprite sheet, drawn from its SVG source when the window opens.
//!
//! The atlas holds the sheet at several sizes side by side, because egui has no mipmaps, and a software renderer is
//! slow to choose among them.

use std::sync::LazyLock;

use bevy::prelude::Component;
use bevy_egui::egui::{self, Color32, Pos2, Rect, Vec2, pos2, vec2};
use resvg::{tiny_skia, usvg};

use crate::battle::{Caste, Flag};
use crate::map::Resource;

pub const ATLAS_WIDTH: u32 = 1024;
pub const ATLAS_HEIGHT: u32 = 768;
const SHEET_HEIGHT: f32 = 512.0;
const MOST_HALVINGS: u32 = 4;
const TILE: f32 = 128.0;
/// A walking ant has this many poses, which lie in one row of the sheet. It stands still in the middle one.
const POSES: u32 = 5;
const WORKER_ROW: u8 = 0;
const COMMANDER_ROW: u8 = 1;
/// A copy of the sheet may be stretched by this much before the next larger one is taken.
const MOST_STRETCH: f32 = 1.15;

/// A square of the sheet, measured in tiles.
#[derive(Component, Clone, Copy, PartialEq, Eq)]
pub struct Picture {
    column: u8,
    row: u8,
    side: u8,
}

impl Picture {
    pub const QUEEN: Self = Self::tile(0, 2);
    pub const LEAF: Self = Self::tile(1, 2);
    pub const GEM: Self = Self::tile(2, 2);
    pub const WOUND: Self = Self::tile(3, 2);
    pub const CROWN: Self = Self::tile(4, 2);
    pub const GLOW: Self = Self::tile(0, 3);
    pub const RING: Self = Self::tile(1, 3);
    pub const SPARK: Self = Self::tile(2, 3);
    pub const EGG: Self = Self::tile(3, 3);
    pub const BOULDER: Self = Self::tile(4, 3);
    pub const FORAGE_FLAG: Self = Self::tile(5, 3);
    pub const WAR_FLAG: Self = Self::tile(6, 3);
    pub const BODY: Self = Self::tile(7, 3);
    pub const MOUND: Self = Self { column: 5, row: 0, side: 3 };

    const fn tile(column: u8, row: u8) -> Self {
        Self { column, row, side: 1 }
    }

    /// As `stride` counts up, the poses swing to and fro. At 0 the ant stands still.
    pub fn walking(caste: Caste, stride: u32) -> Self {
        let strides_there_and_back = 2 * (POSES - 1);
        let swing = (stride + POSES / 2) % strides_there_and_back;
        let pose = swing.min(strides_there_and_back - swing) as u8;
        match caste {
            Caste::Worker => Self::tile(pose, WORKER_ROW),
            Caste::Commander => Self::tile(pose, COMMANDER_ROW),
            Caste::Queen => Self::QUEEN,
        }
    }

    pub fn of_caste(caste: Caste) -> Self {
        Self::walking(caste, 0)
    }

    pub fn of_resource(resource: Resource) -> Self {
        match resource {
            Resource::Food => Self::LEAF,
            Resource::Points => Self::GEM,
        }
    }

    pub fn of_flag(flag: Flag) -> Self {
        match flag {
            Flag::Forage => Self::FORAGE_FLAG,
            Flag::War => Self::WAR_FLAG,
        }
    }

    /// The share of its square's width that the picture needs. A software renderer pays for clear pixels too.
    pub fn width(self) -> f32 {
        let is_walking = matches!(self.row, WORKER_ROW | COMMANDER_ROW) && self != Self::MOUND;
        if is_walking { 0.75 } else { 1.0 }
    }

    /// The texels of the atlas that best show the picture with a side of `pixels`.
    pub fn texels(self, pixels: f32) -> Rect {
        let side = f32::from(self.side);
        let shrinkage = (TILE * side / pixels * MOST_STRETCH) as u32;
        let halvings = shrinkage.max(1).ilog2().min(MOST_HALVINGS);
        let copy = SheetCopy::halved(halvings);
        let tile = TILE * copy.scale;
        let corner = copy.corner + vec2(self.column.into(), self.row.into()) * tile;
        Rect::from_min_size(corner, Vec2::splat(tile * side))
    }

    /// The picture as an image for a panel.
    pub fn icon(self, context: &egui::Context, side: f32, tint: Color32) -> egui::Image<'static> {
        let texture = egui::load::SizedTexture::new(egui_atlas(context), vec2(side, side));
        let texels = self.texels(side * context.pixels_per_point());
        let share_of_atlas = |texel: Pos2| pos2(texel.x / ATLAS_WIDTH as f32, texel.y / ATLAS_HEIGHT as f32);
        let uv = Rect::from_min_max(share_of_atlas(texels.min), share_of_atlas(texels.max));
        egui::Image::new(texture).uv(uv).tint(tint)
    }
}

/// The atlas's texels, as premultiplied RGBA.
pub static ATLAS: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let svg = include_str!("../../../assets/sprites.svg");
    let source = usvg::Tree::from_str(svg, &Default::default(), &Default::default()).expect("the sheet is valid SVG");
    let mut pixmap = tiny_skia::Pixmap::new(ATLAS_WIDTH, ATLAS_HEIGHT).expect("the atlas has a size");
    for halvings in 0..=MOST_HALVINGS {
        let SheetCopy { corner, scale } = SheetCopy::halved(halvings);
        let placed = tiny_skia::Transform::from_scale(scale, scale).post_translate(corner.x, corner.y);
        resvg::render(&source, placed, &mut pixmap.as_mut());
    }
    pixmap.take()
});

/// Where one copy of the sheet lies in the atlas.
struct SheetCopy {
    corner: Pos2,
    scale: f32,
}

impl SheetCopy {
    fn halved(halvings: u32) -> Self {
        if halvings == 0 {
            return Self { corner: Pos2::ZERO, scale: 1.0 };
        }
        // The smaller copies stand in a row under the first, each to the right of all the larger ones.
        let scale = 1.0 / (1 << halvings) as f32;
        let width_of_larger_ones = ATLAS_WIDTH as f32 * (1.0 - 2.0 * scale);
        Self { corner: pos2(width_of_larger_ones, SHEET_HEIGHT), scale }
    }
}

/// Loads the atlas into egui the first time that it is needed.
fn egui_atlas(context: &egui::Context) -> egui::TextureId {
    let key = egui::Id::new("atlas");
    if let Some(handle) = context.data(|data| data.get_temp::<egui::TextureHandle>(key)) {
        return handle.id();
    }
    let image = egui::ColorImage::from_rgba_premultiplied([ATLAS_WIDTH as usize, ATLAS_HEIGHT as usize], &ATLAS);
    let handle = context.load_texture("atlas", image, egui::TextureOptions::LINEAR);
    // egui frees a texture once its last handle is dropped.
    context.data_mut(|data| data.insert_temp(key, handle.clone()));
    handle.id()
}
