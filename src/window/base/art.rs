//! The sprite sheet, drawn from its SVG source when the window opens.
//!
//! The atlas holds the sheet at several sizes side by side. egui has no mipmaps, and a software
//! renderer is slow to choose among them.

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
const POSES: u32 = 5;

/// A square of the sheet: its column, row and side, in tiles.
#[derive(Component, Clone, Copy, PartialEq, Eq)]
pub struct Picture(u8, u8, u8);

impl Picture {
    pub const QUEEN: Self = Self(0, 2, 1);
    pub const LEAF: Self = Self(1, 2, 1);
    pub const GEM: Self = Self(2, 2, 1);
    pub const WOUND: Self = Self(3, 2, 1);
    pub const CROWN: Self = Self(4, 2, 1);
    pub const GLOW: Self = Self(0, 3, 1);
    pub const RING: Self = Self(1, 3, 1);
    pub const SPARK: Self = Self(2, 3, 1);
    pub const EGG: Self = Self(3, 3, 1);
    pub const BOULDER: Self = Self(4, 3, 1);
    pub const FORAGE_FLAG: Self = Self(5, 3, 1);
    pub const WAR_FLAG: Self = Self(6, 3, 1);
    pub const BODY: Self = Self(7, 3, 1);
    pub const MOUND: Self = Self(5, 0, 3);

    /// `stride` counts poses, which swing to and fro; 0 stands still.
    pub fn walking(caste: Caste, stride: u32) -> Self {
        let swing = (stride + POSES / 2) % (2 * POSES - 2);
        let pose = swing.min(2 * POSES - 2 - swing) as u8;
        match caste {
            Caste::Worker => Self(pose, 0, 1),
            Caste::Commander => Self(pose, 1, 1),
            Caste::Queen => Self::QUEEN,
        }
    }

    pub fn of_caste(caste: Caste) -> Self {
        Self::walking(caste, 0)
    }

    pub fn of_resource(resource: Resource) -> Self {
        [Self::LEAF, Self::GEM][resource as usize]
    }

    pub fn of_flag(flag: Flag) -> Self {
        [Self::FORAGE_FLAG, Self::WAR_FLAG][flag as usize]
    }

    /// The share of its square's width that it needs. A software renderer pays for clear pixels too.
    pub fn width(self) -> f32 {
        let is_walking = self.1 < 2 && self != Self::MOUND;
        if is_walking { 0.75 } else { 1.0 }
    }

    /// The texels of the atlas that show it at about the size of so many pixels.
    pub fn texels(self, pixels: f32) -> Rect {
        let halvings = ((TILE * f32::from(self.2) / pixels * 1.15) as u32).max(1).ilog2().min(MOST_HALVINGS);
        let (corner, scale) = copy_of_sheet(halvings);
        let tile = TILE * scale;
        Rect::from_min_size(corner + vec2(self.0.into(), self.1.into()) * tile, Vec2::splat(tile * f32::from(self.2)))
    }

    /// For panels.
    pub fn icon(self, context: &egui::Context, side: f32, tint: Color32) -> egui::Image<'static> {
        let texture = egui::load::SizedTexture::new(egui_atlas(context), vec2(side, side));
        let (texels, atlas) =
            (self.texels(side * context.pixels_per_point()), vec2(ATLAS_WIDTH as f32, ATLAS_HEIGHT as f32));
        let [min, max] = [texels.min, texels.max].map(|corner| (corner.to_vec2() / atlas).to_pos2());
        egui::Image::new(texture).uv(Rect { min, max }).tint(tint)
    }
}

/// Premultiplied RGBA.
pub static ATLAS: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let svg = include_str!("../../../assets/sprites.svg");
    let source = usvg::Tree::from_str(svg, &Default::default(), &Default::default()).expect("the sheet is valid SVG");
    let mut pixmap = tiny_skia::Pixmap::new(ATLAS_WIDTH, ATLAS_HEIGHT).expect("the atlas has a size");
    for halvings in 0..=MOST_HALVINGS {
        let (corner, scale) = copy_of_sheet(halvings);
        let placed = tiny_skia::Transform::from_scale(scale, scale).post_translate(corner.x, corner.y);
        resvg::render(&source, placed, &mut pixmap.as_mut());
    }
    pixmap.take()
});

/// The corner and the scale of one copy. The smaller ones stand in a row under the first.
fn copy_of_sheet(halvings: u32) -> (Pos2, f32) {
    let scale = 1.0 / (1 << halvings) as f32;
    (if halvings == 0 { Pos2::ZERO } else { pos2(ATLAS_WIDTH as f32 * (1.0 - 2.0 * scale), SHEET_HEIGHT) }, scale)
}

fn egui_atlas(context: &egui::Context) -> egui::TextureId {
    let key = egui::Id::new("atlas");
    let handle = context.data(|data| data.get_temp::<egui::TextureHandle>(key)).unwrap_or_else(|| {
        let image = egui::ColorImage::from_rgba_premultiplied([ATLAS_WIDTH as usize, ATLAS_HEIGHT as usize], &ATLAS);
        let handle = context.load_texture("atlas", image, egui::TextureOptions::LINEAR);
        context.data_mut(|data| data.insert_temp(key, handle.clone()));
        handle
    });
    handle.id()
}
