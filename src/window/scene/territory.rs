//! The territory layer: who has the most ants about each place, and where two colonies' grounds meet.

use bevy::prelude::*;
use bevy_egui::egui::{self, Pos2, pos2};

use super::pen::{Pen, stroke};
use super::relief::blurred;
use super::sprites::{Overlay, WHITE};
use super::view::{Depth, SceneSystems};
use crate::basics::palette::COLONY_COLOURS;
use crate::battle::Match;
use crate::window::base::map_camera::MapCamera;
use crate::window::base::screen::ShowsMatch;
use crate::window::controls::layers::ShownLayers;
use crate::window::screens::shown::ShownMatch;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(ShowsMatch), |mut commands: Commands| _ = commands.spawn(Territory::default()))
        .add_systems(Update, (survey, draw).chain().in_set(SceneSystems::Territory));
}

/// Along the map's longer side.
const SQUARES: f32 = 80.0;
const BLURS: usize = 7;
/// What an ant counts for, by its caste.
const WEIGHTS: [f32; 3] = [20.0, 3.0, 1.0];
/// A lone worker holds nothing.
const LEAST_PRESENCE: f32 = 0.07;

#[derive(Component, Default)]
#[require(Sprite, Visibility::Hidden, DespawnOnExit::<ShowsMatch>(ShowsMatch))]
pub struct Territory {
    pub borders: Vec<Border>,
}

pub struct Border {
    ends: [Pos2; 2],
    colony: usize,
    /// Whether a rival holds the other side.
    pub is_front: bool,
}

fn survey(
    mut territory: Single<&mut Territory>,
    mut overlay: Overlay<Territory>,
    shown: ShownMatch,
    layers: Res<ShownLayers>,
) {
    if !layers.territory || shown.is_edited() {
        territory.borders.clear();
        return overlay.hide();
    }
    if !shown.is_changed() && !overlay.is_hidden() {
        return;
    }
    let size = shown.game().board().size();
    let map = egui::vec2(size.width as f32, size.height as f32);
    let squares = (map * SQUARES / map.max_elem()).ceil();
    let (columns, side) = (squares.x as usize, map / squares);
    let presences = presences(shown.game(), columns, squares.y as usize, side);
    let mut texels = vec![[0; 4]; presences[0].len()];
    territory.borders.clear();
    for (colony, own) in presences.iter().enumerate() {
        let rivals = |square: usize| {
            let others = presences.iter().enumerate().filter(|&(other, _)| other != colony);
            others.map(|(_, presence)| presence[square]).fold(0.0, f32::max)
        };
        let leads = Vec::from_iter((0..own.len()).map(|square| own[square] - rivals(square).max(LEAST_PRESENCE)));
        let [red, green, blue] = COLONY_COLOURS[colony].map(|channel| (u32::from(channel).pow(2) / 255) as u8);
        for (texel, lead) in texels.iter_mut().zip(&leads).filter(|&(_, &lead)| lead > 0.0) {
            *texel = [red, green, blue, (3.0 + 9.0 * lead / (lead + 0.3)) as u8];
        }
        for (square, ends) in crossings(&leads, columns) {
            let ends = ends.map(|end| ((end.to_vec2() + egui::Vec2::splat(0.5)) * side).to_pos2());
            territory.borders.push(Border { ends, colony, is_front: rivals(square) > LEAST_PRESENCE });
        }
    }
    overlay.show(egui::Rect::from_min_size(Pos2::ZERO, map), Depth::Territory, columns, texels);
}

/// For each colony, its ants in and around each square.
fn presences(game: &Match, columns: usize, rows: usize, side: egui::Vec2) -> Vec<Vec<f32>> {
    let mut counts = vec![vec![0.0; columns * rows]; game.colonies().len()];
    game.ants().for_each(|ant| {
        let (column, row) = ((f32::from(ant.cell.x) / side.x) as usize, (f32::from(ant.cell.y) / side.y) as usize);
        counts[ant.colony()][row * columns + column] += WEIGHTS[ant.caste as usize];
    });
    counts.into_iter().map(|counts| (0..BLURS).fold(counts, |counts, _| blurred(&counts, columns))).collect()
}

/// The pieces of the line along which `values` are 0, by marching squares.
fn crossings(values: &[f32], columns: usize) -> Vec<(usize, [Pos2; 2])> {
    let place = |square: usize| pos2((square % columns) as f32, (square / columns) as f32);
    let crossing = |&[from, to]: &[usize; 2]| {
        let is_crossed = (values[from] > 0.0) != (values[to] > 0.0);
        is_crossed.then(|| place(from).lerp(place(to), values[from] / (values[from] - values[to])))
    };
    let mut pieces = Vec::new();
    for square in (0..values.len() - columns).filter(|square| square % columns + 1 < columns) {
        let corners = [square, square + 1, square + columns + 1, square + columns, square];
        let points = Vec::from_iter(corners.array_windows().filter_map(crossing));
        pieces.extend(points.as_chunks().0.iter().map(|&ends| (square, ends)));
    }
    pieces
}

fn draw(mut pen: ResMut<Pen>, territory: Single<&Territory>, camera: Res<MapCamera>) {
    for &Border { ends, colony, is_front } in &territory.borders {
        let stroke = if is_front { stroke(2.2, WHITE, 0.75) } else { stroke(1.2, COLONY_COLOURS[colony], 0.7) };
        pen.line(&camera, stroke, ends);
    }
}
