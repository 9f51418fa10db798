//! The leaves and crystals that show where food and points lie.
//!
//! The map is cut into square blocks, which have about the same size on the screen at any zoom. A block
//! gets a piece for each resource that it has, and the piece shrinks as that resource is carried away.

use std::f32::consts::TAU;
use std::ops::Range;

use bevy::platform::collections::HashSet;
use bevy::prelude::*;
use bevy_egui::egui;

use super::sprites::{Atlas, facing, square, tint};
use super::view::{Depth, SceneSystems};
use crate::basics::chance::mix;
use crate::basics::grid::Cell;
use crate::basics::palette;
use crate::battle::{Board, Match};
use crate::map::Resource;
use crate::window::base::art::Picture;
use crate::window::base::map_camera::{MapCamera, centre_of};
use crate::window::base::pace::FrameTicks;
use crate::window::base::screen::ShowsMatch;
use crate::window::screens::shown::ShownGame;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, keep_pieces_in_view.in_set(SceneSystems::Heaps));
}

/// A block is at least this many points wide on the screen.
const LEAST_BLOCK_POINTS: f32 = 7.5;
/// From this zoom on, a full cell has several pieces.
const SEVERAL_PIECES_ZOOM: f32 = 20.0;
/// If the view would have more pieces than this, larger blocks are used.
const MOST_PIECES: usize = 2200;
/// While a match runs, the pieces are resized only once in so many ticks.
const RESIZE_TICKS: u32 = 5;
/// A piece's size goes in steps up to this one, so that few deliveries change it.
const LARGEST_SIZE: f32 = 12.0;
/// A large block is judged by about this many cells along each side.
const SAMPLES_A_SIDE: i32 = 8;

/// One leaf or crystal. Its look follows from these fields alone, so a piece that differs is spawned anew.
#[derive(Component, Clone, Copy, PartialEq, Eq, Hash)]
#[require(Name::new("Heap piece"), DespawnOnExit::<ShowsMatch>(ShowsMatch))]
pub struct HeapPiece {
    /// The stocked cell of its block that the piece lies on.
    pub cell: Cell,
    block_side: i32,
    is_food: bool,
    /// The size goes from 0 to [`LARGEST_SIZE`].
    pub size: u8,
    /// The pieces on one cell lie in a ring, and this one is number `slot` of `together`.
    slot: u8,
    together: u8,
}

fn keep_pieces_in_view(
    pieces: Query<(Entity, &HeapPiece)>,
    game: ShownGame,
    camera: Res<MapCamera>,
    atlas: Res<Atlas>,
    ticks: Res<FrameTicks>,
    mut commands: Commands,
) {
    let needs_resizing = game.is_changed() && is_time_to_resize(&game, &ticks);
    let is_outdated = needs_resizing || camera.is_changed() || pieces.is_empty();
    if !is_outdated || !camera.visible().is_positive() {
        return;
    }

    let mut missing: HashSet<HeapPiece> = wanted_pieces(&game, &camera).into_iter().collect();
    for (entity, piece) in &pieces {
        let is_wanted = missing.remove(piece);
        if !is_wanted {
            commands.entity(entity).despawn();
        }
    }
    for piece in missing {
        commands.spawn((piece, atlas.sprite(piece.picture(), piece.shade()), piece.transform()));
    }
}

/// A change that no running match has made, such as a brush's or a single step's, shows at once.
fn is_time_to_resize(game: &Match, ticks: &FrameTicks) -> bool {
    let is_running = ticks.played() > 0 && ticks.glide() != 1.0;
    let has_passed_resize_tick = game.tick() % RESIZE_TICKS < ticks.played();
    !is_running || has_passed_resize_tick
}

/// The pieces of the smallest blocks that are neither too small on the screen nor too many.
fn wanted_pieces(game: &Match, camera: &MapCamera) -> Vec<HeapPiece> {
    block_sides()
        .filter(|&side| side as f32 * camera.zoom() >= LEAST_BLOCK_POINTS)
        .find_map(|side| pieces_in_view(game, camera, side))
        .unwrap_or_default()
}

/// The sides go 1, 2, 3, 4, 6, 8, 12 and so on. They are few, so that a slow zoom seldom changes the blocks.
fn block_sides() -> impl Iterator<Item = i32> {
    let larger = (0..12).flat_map(|doublings| [2 << doublings, 3 << doublings]);
    std::iter::once(1).chain(larger)
}

/// Returns `None` if blocks of this side would give too many pieces.
fn pieces_in_view(game: &Match, camera: &MapCamera, side: i32) -> Option<Vec<HeapPiece>> {
    let board = game.board();
    let view = camera.visible().expand(side as f32);
    let columns = cells_from_block_edge(view.x_range(), side, board.size().width);
    let rows = cells_from_block_edge(view.y_range(), side, board.size().height);

    let mut pieces = Vec::new();
    for top in rows.step_by(side as usize) {
        for left in columns.clone().step_by(side as usize) {
            let block = Block { left, top, side };
            for (resource, tally) in Resource::ALL.into_iter().zip(block.tallies(board)) {
                if tally.units > 0 {
                    pieces.extend(block.pieces(resource, tally, game.settings().cell_max, camera.zoom()));
                }
            }
        }
        if pieces.len() > MOST_PIECES {
            return None;
        }
    }
    Some(pieces)
}

/// The cells of `view` along one axis of the map, from the start of the block that it begins in.
fn cells_from_block_edge(view: egui::Rangef, block_side: i32, map_side: u32) -> Range<i32> {
    let first_block = view.min.max(0.0) as i32 / block_side;
    first_block * block_side..(view.max as i32).min(map_side as i32)
}

/// A square of cells.
#[derive(Clone, Copy)]
struct Block {
    left: i32,
    top: i32,
    side: i32,
}

/// What a block has of one resource, on the cells that were sampled.
#[derive(Clone, Copy, Default)]
struct Tally {
    units: u32,
    winner: Ticket,
}

/// A block's pieces lie on the stocked cell with the highest lot. A cell always draws the same lot, so they keep still.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Ticket {
    lot: u64,
    cell: Cell,
}

impl Block {
    /// The cells from one sample to the next.
    fn stride(self) -> usize {
        (self.side / SAMPLES_A_SIDE).max(1) as usize
    }

    /// A tally for each of [`Resource::ALL`].
    fn tallies(self, board: &Board) -> [Tally; 2] {
        let right = (self.left + self.side).min(board.size().width as i32);
        let bottom = (self.top + self.side).min(board.size().height as i32);
        let mut tallies = [Tally::default(); 2];
        for y in (self.top..bottom).step_by(self.stride()) {
            for x in (self.left..right).step_by(self.stride()) {
                let cell = Cell::new(x, y);
                for (tally, units) in tallies.iter_mut().zip(board.stock(cell)) {
                    if units > 0 {
                        tally.units += units;
                        tally.winner = tally.winner.max(Ticket { lot: mix(cell.key() + 1), cell });
                    }
                }
            }
        }
        tallies
    }

    fn pieces(self, resource: Resource, tally: Tally, cell_max: u32, zoom: f32) -> impl Iterator<Item = HeapPiece> {
        let samples = (self.side as u32).div_ceil(self.stride() as u32).pow(2);
        let fullness = palette::fullness(tally.units.div_ceil(samples), cell_max);
        let together = if zoom < SEVERAL_PIECES_ZOOM { 1 } else { pieces_close_up(fullness, tally.units) };
        (0..together).map(move |slot| HeapPiece {
            cell: tally.winner.cell,
            block_side: self.side,
            is_food: resource == Resource::Food,
            size: (fullness * LARGEST_SIZE) as u8,
            slot,
            together,
        })
    }
}

/// Close up a cell has one to three pieces, but never more than it has units.
fn pieces_close_up(fullness: f32, units: u32) -> u8 {
    let extra_pieces = (fullness * fullness * 2.9) as u32;
    (1 + extra_pieces).min(units) as u8
}

/// The random numbers that keep a heap from looking like a grid. A cell always gets the same ones.
struct Scatter {
    direction: u8,
    lift: u16,
    tilt: i8,
    size: u8,
    shade: u8,
    distance: u8,
}

impl HeapPiece {
    fn scatter(self) -> Scatter {
        let bits = mix(self.cell.key() * 2 + u64::from(self.is_food));
        Scatter {
            direction: bits as u8,
            lift: (bits >> 8) as u16,
            tilt: (bits >> 24) as i8,
            size: (bits >> 32) as u8,
            shade: (bits >> 40) as u8,
            distance: (bits >> 48) as u8,
        }
    }

    fn picture(self) -> Picture {
        if self.is_food { Picture::LEAF } else { Picture::GEM }
    }

    fn shade(self) -> Color {
        let grey = 185 + self.scatter().shade % 60;
        tint([grey; 3], 1.0)
    }

    fn transform(self) -> Transform {
        let scatter = self.scatter();
        let slot = f32::from(self.slot);
        let together = f32::from(self.together);

        let outward = egui::Vec2::angled(f32::from(scatter.direction) / 40.0 + slot * TAU / together);
        let distance = 0.2 + f32::from(scatter.distance) / 1500.0;
        // Each piece has a depth of its own, or two that overlap would flicker.
        let lift = f32::from(scatter.lift) / 131_072.0 + slot / 8.0;
        let translation = Depth::Heaps.at(centre_of(self.cell) + outward * distance) + Vec3::Z * lift;

        // Leaves fan out from the middle of the cell, and crystals stand nearly upright.
        let rotation =
            if self.is_food { facing(outward) } else { Quat::from_rotation_z(f32::from(scatter.tilt) / 250.0) };

        let share_of_block = 0.42 + 1.1 * f32::from(self.size) / LARGEST_SIZE;
        let side = share_of_block * self.block_side as f32 / together.powf(0.6);
        let variation = 0.85 + f32::from(scatter.size) / 1000.0;
        Transform { translation, rotation, scale: square(side * variation) }
    }
}
