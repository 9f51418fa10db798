//! Close up, a few leaves or gems on each cell that holds any.

use std::f32::consts::TAU;

use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use bevy_egui::egui;

use super::sprites::{Atlas, square, tint};
use super::view::{Depth, Detail, SceneSystems, facing};
use crate::chance::mix;
use crate::grid::Cell;
use crate::map::{self, Stock};
use crate::palette;
use crate::window::base::art::Picture;
use crate::window::base::map_camera::{MapCamera, centre_of};
use crate::window::base::screen::ShowsMatch;
use crate::window::screens::shown::ShownMatch;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, keep_to_those_in_view.in_set(SceneSystems::Rest));
}

/// One of the sprites that stand for what this cell held when they were spawned.
#[derive(Component)]
struct HeapPiece(Cell, Stock);

fn keep_to_those_in_view(
    pieces: Query<(Entity, &HeapPiece)>,
    shown: ShownMatch,
    camera: Res<MapCamera>,
    atlas: Res<Atlas>,
    mut commands: Commands,
) {
    if !shown.is_changed() && !camera.is_changed() && !pieces.is_empty() {
        return;
    }
    let game = shown.game();
    let in_view = (Detail::at(&camera) == Detail::Heaps).then(|| camera.visible_cells(1.0)).into_iter().flatten();
    let stocked = in_view.map(|cell| (cell, game.board().stock(cell))).filter(|&(_, stock)| stock != [0; 2]);
    let mut is_drawn: HashMap<_, bool> = stocked.map(|heap| (heap, false)).collect();
    for (entity, &HeapPiece(cell, stock)) in &pieces {
        match is_drawn.get_mut(&(cell, stock)) {
            Some(is_drawn) => *is_drawn = true,
            None => commands.entity(entity).despawn(),
        }
    }
    for ((cell, stock), _) in is_drawn.into_iter().filter(|&(_, is_drawn)| !is_drawn) {
        for resource in map::Resource::ALL {
            for transform in arrange(cell, resource, stock[resource as usize], game.settings().cell_max) {
                let sprite = atlas.sprite(Picture::of_resource(resource), tint([215; 3], 1.0));
                commands.spawn((HeapPiece(cell, stock), sprite, transform, DespawnOnExit(ShowsMatch)));
            }
        }
    }
}

fn arrange(cell: Cell, resource: map::Resource, units: u32, cell_max: u32) -> impl Iterator<Item = Transform> {
    let fullness = palette::fullness(units, cell_max);
    let pieces = (1 + (fullness * fullness * 2.5) as u32).min(units);
    let scatter = mix(cell.key() * 2 + resource as u64);
    (0..pieces).map(move |piece| {
        let outward = egui::Vec2::angled(f32::from(scatter as u8) / 40.0 + piece as f32 * TAU / pieces as f32);
        let place = centre_of(cell) + outward * if pieces > 1 { 0.2 } else { 0.12 };
        // A depth of its own, or two that overlap would flicker.
        let lift = f32::from((scatter >> 8) as u16) / 131_072.0 + piece as f32 / 8.0;
        Transform {
            translation: Depth::Heaps.at(place) + Vec3::Z * lift,
            rotation: if resource == map::Resource::Food { facing(outward) } else { Quat::IDENTITY },
            scale: square(0.36 + 0.34 * fullness),
        }
    })
}
