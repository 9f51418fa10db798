//! The sprite sheet, drawn from its SVG source when the window opens.

use std::sync::LazyLock;

use bevy_egui::egui::{self, Color32, Rect, pos2, vec2};
use resvg::{tiny_skia, usvg};

use crate::battle::Caste;
use crate::map::Resource;

pub const SHEET_WIDTH: u32 = 1024;
pub const SHEET_HEIGHT: u32 = 512;
const TILE: f32 = 128.0;
const POSES: u32 = 5;

static SOURCE: LazyLock<usvg::Tree> = LazyLock::new(|| {
    usvg::Tree::from_str(include_str!("../../assets/sprites.svg"), &Default::default(), &Default::default())
        .expect("the sheet is valid SVG")
});

/// A square of the sheet: its column, row and side, in tiles.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Sprite(u8, u8, u8);

impl Sprite {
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

    pub fn uv(self) -> Rect {
        let tile = vec2(TILE / SHEET_WIDTH as f32, TILE / SHEET_HEIGHT as f32);
        Rect::from_min_size(pos2(f32::from(self.0) * tile.x, f32::from(self.1) * tile.y), tile * f32::from(self.2))
    }

    /// For panels.
    pub fn icon(self, context: &egui::Context, side: f32, tint: Color32) -> egui::Image<'static> {
        let texture = egui::load::SizedTexture::new(icon_sheet(context, side), vec2(side, side));
        egui::Image::new(texture).uv(self.uv()).tint(tint)
    }
}

/// Premultiplied RGBA, halved in size `halvings` times.
pub fn sheet(halvings: u32) -> Vec<u8> {
    let mut pixmap =
        tiny_skia::Pixmap::new(SHEET_WIDTH >> halvings, SHEET_HEIGHT >> halvings).expect("the sheet has a size");
    let scale = 1.0 / (1 << halvings) as f32;
    resvg::render(&SOURCE, tiny_skia::Transform::from_scale(scale, scale), &mut pixmap.as_mut());
    pixmap.take()
}

/// egui's textures have no mipmaps here, so it gets the sheet at the size that it needs.
fn icon_sheet(context: &egui::Context, side: f32) -> egui::TextureId {
    let halvings = (TILE / (side * context.pixels_per_point())).log2().clamp(0.0, 3.0) as u32;
    let key = egui::Id::new(("icon sheet", halvings));
    let kept = context.data(|data| data.get_temp::<egui::TextureHandle>(key));
    let handle = kept.unwrap_or_else(|| {
        let size = [SHEET_WIDTH, SHEET_HEIGHT].map(|side| (side >> halvings) as usize);
        let image = egui::ColorImage::from_rgba_premultiplied(size, &sheet(halvings));
        let handle = context.load_texture("icons", image, egui::TextureOptions::LINEAR);
        context.data_mut(|data| data.insert_temp(key, handle.clone()));
        handle
    });
    handle.id()
}
