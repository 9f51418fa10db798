//! Leaves and crystals, about as far apart on the screen at any zoom. Each stands for a block of
//! cells, and is sized by what is left there.

use std::f32::consts::TAU;

use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use bevy_egui::egui;

use super::sprites::{Atlas, square, tint};
use super::view::{Depth, SceneSystems, facing};
use crate::basics::chance::mix;
use crate::basics::grid::Cell;
use crate::basics::palette;
use crate::battle::Match;
use crate::map::Resource::{self, Food};
use crate::window::base::art::Picture;
use crate::window::base::map_camera::{MapCamera, centre_of};
use crate::window::base::pace::FrameTicks;
use crate::window::base::screen::ShowsMatch;
use crate::window::screens::shown::ShownMatch;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, keep_to_those_in_view.in_set(SceneSystems::Heaps));
}

/// In points.
const LEAST_SPACING: f32 = 7.5;
/// From this zoom on, a full cell has several pieces.
const SEVERAL_ZOOM: f32 = 20.0;
/// Beyond so many, blocks are made larger.
const MOST_PIECES: usize = 2200;
/// A running match changes them only this often.
const RESIZE_TICKS: u32 = 5;
const SIZES: f32 = 12.0;
/// Of a large block, only so many cells along each side are looked at.
const MOST_LOOKED_AT: i32 = 8;

#[derive(Component, Clone, Copy, PartialEq, Eq, Hash)]
pub struct HeapPiece {
    /// The stocked cell of its block that it lies on.
    pub cell: Cell,
    /// The side of its block.
    block: i32,
    is_food: bool,
    /// Up to [`SIZES`].
    pub size: u8,
    /// Which of how many on its cell.
    among: (u8, u8),
}

fn keep_to_those_in_view(
    pieces: Query<(Entity, &HeapPiece)>,
    shown: ShownMatch,
    camera: Res<MapCamera>,
    atlas: Res<Atlas>,
    ticks: Res<FrameTicks>,
    mut commands: Commands,
) {
    let is_due = ticks.played() == 0 || shown.game().tick() % RESIZE_TICKS < ticks.played() || ticks.glide() == 1.0;
    if !(shown.is_changed() && is_due || camera.is_changed() || pieces.is_empty()) || !camera.visible().is_positive() {
        return;
    }
    // The sides are few, so that a slow zoom seldom changes them.
    let sides = (0..12).flat_map(|power| [2 << power, 3 << power]);
    let sides = [1].into_iter().chain(sides).filter(|&side| side as f32 * camera.zoom() >= LEAST_SPACING);
    let mut tries = sides.map(|side| pieces_in_view(shown.game(), &camera, side));
    let wanted = tries.find(|pieces| pieces.len() <= MOST_PIECES).unwrap_or_default();
    let mut is_drawn: HashMap<_, bool> = wanted.into_iter().map(|piece| (piece, false)).collect();
    for (entity, piece) in &pieces {
        match is_drawn.get_mut(piece) {
            Some(is_drawn) => *is_drawn = true,
            None => commands.entity(entity).despawn(),
        }
    }
    for (piece, _) in is_drawn.into_iter().filter(|&(_, is_drawn)| !is_drawn) {
        let picture = if piece.is_food { Picture::LEAF } else { Picture::GEM };
        let sprite = atlas.sprite(picture, tint([185 + (piece.scatter() >> 40) as u8 % 60; 3], 1.0));
        commands.spawn((piece, sprite, piece.transform(), DespawnOnExit(ShowsMatch)));
    }
}

/// It stops once there are too many.
fn pieces_in_view(game: &Match, camera: &MapCamera, block: i32) -> Vec<HeapPiece> {
    let (board, view, mut pieces) = (game.board(), camera.visible().expand(block as f32), Vec::new());
    let (size, stride) = (board.size(), (block / MOST_LOOKED_AT).max(1) as usize);
    let starts = |low: f32, high: f32, side: u32| {
        (low.max(0.0) as i32 / block * block..(high as i32).min(side as i32)).step_by(block as usize)
    };
    let within = |start: i32, side: u32| (start..(start + block).min(side as i32)).step_by(stride);
    for top in starts(view.min.y, view.max.y, size.height) {
        for left in starts(view.min.x, view.max.x, size.width) {
            // For each resource, its units, and the cell that has drawn the highest lot.
            let mut found = [(0, (0, Cell::default())); 2];
            for y in within(top, size.height) {
                for cell in
                    within(left, size.width).map(|x| Cell::new(x, y)).filter(|&cell| board.stock(cell) != [0; 2])
                {
                    for (found, units) in found.iter_mut().zip(board.stock(cell)).filter(|&(_, units)| units > 0) {
                        *found = (found.0 + units, found.1.max((mix(cell.key() + 1), cell)));
                    }
                }
            }
            for (resource, (units, (_, cell))) in Resource::ALL.into_iter().zip(found).filter(|(_, found)| found.0 > 0)
            {
                let looked_at = (block as u32).div_ceil(stride as u32).pow(2);
                let fullness = palette::fullness(units.div_ceil(looked_at), game.settings().cell_max);
                let count = if camera.zoom() < SEVERAL_ZOOM {
                    1
                } else {
                    (1 + (fullness * fullness * 2.9) as u32).min(units) as u8
                };
                let (is_food, size) = (resource == Food, (fullness * SIZES) as u8);
                pieces.extend((0..count).map(|which| HeapPiece { cell, block, is_food, size, among: (which, count) }));
            }
        }
        if pieces.len() > MOST_PIECES {
            break;
        }
    }
    pieces
}

impl HeapPiece {
    fn scatter(self) -> u64 {
        mix(self.cell.key() * 2 + u64::from(self.is_food))
    }

    fn transform(self) -> Transform {
        let (scatter, (which, count)) = (self.scatter(), self.among);
        let outward = egui::Vec2::angled(f32::from(scatter as u8) / 40.0 + f32::from(which) * TAU / f32::from(count));
        // A depth of its own, or two that overlap would flicker.
        let lift = f32::from((scatter >> 8) as u16) / 131_072.0 + f32::from(which) / 8.0;
        let tilt = Quat::from_rotation_z(f32::from((scatter >> 24) as i8) / 250.0);
        let side = (0.42 + 1.1 * f32::from(self.size) / SIZES) * self.block as f32 / f32::from(count).powf(0.6);
        Transform {
            translation: Depth::Heaps
                .at(centre_of(self.cell) + outward * (0.2 + f32::from((scatter >> 48) as u8) / 1500.0))
                + Vec3::Z * lift,
            rotation: if self.is_food { facing(outward) } else { tilt },
            scale: square(side * (0.85 + f32::from((scatter >> 32) as u8) / 1000.0)),
        }
    }
}
