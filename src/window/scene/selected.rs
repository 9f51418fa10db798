//! Marks the cell, anthill or ant that is selected.

use bevy::prelude::*;
use bevy_egui::egui::{self, Pos2};

use super::ants::DrawnAnts;
use super::pen::{Pen, Stroke};
use super::sprites::WHITE;
use super::view::SceneSystems;
use crate::basics::grid::Cell;
use crate::basics::palette::COLONY_COLOURS;
use crate::battle::{Ant, AntId, Match, Speaker, Trail};
use crate::window::base::colours::GOLD;
use crate::window::base::map_camera::{LEAST_MOUND_SIDE, centre_of};
use crate::window::controls::selection::{Selected, Selection};
use crate::window::screens::shown::ShownGame;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, mark_selection.in_set(SceneSystems::Selected));
}

/// Of a longer trail, only the latest steps are drawn.
const MOST_TRAIL_STEPS: usize = 4000;

fn mark_selection(mut pen: Pen, selection: Res<Selection>, game: ShownGame, drawn: DrawnAnts) {
    match selection.get() {
        Some(Selected::Cell(cell)) => mark_cell(&mut pen, cell),
        Some(Selected::Colony(colony)) => mark_anthill(&mut pen, &game, colony),
        Some(Selected::Ant(id)) => mark_ant(&mut pen, &game, &drawn, id),
        None => {}
    }
}

fn outline_stroke() -> Stroke {
    Stroke::new(1.5, WHITE, 1.0)
}

fn mark_cell(pen: &mut Pen, cell: Cell) {
    // The square lies just outside the cell, and from afar it is larger than the cell, or it would vanish.
    let half_side = pen.cells(3.5).max(0.5) + pen.cells(0.75);
    let diagonals = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0), (-1.0, -1.0)].map(egui::Vec2::from);
    pen.strip(outline_stroke(), diagonals.map(|outward| (centre_of(cell) + outward * half_side, outward)));
}

fn mark_anthill(pen: &mut Pen, game: &Match, colony: usize) {
    let least_radius = pen.cells(LEAST_MOUND_SIDE / 2.0);
    let radius = (game.settings().mound_radius as f32 + 1.0).max(least_radius);
    pen.ring(outline_stroke(), centre_of(game.colony(colony).nest), radius);
}

/// Besides the ant, this shows what it knows: its way home, its flags, and whom it listens to.
fn mark_ant(pen: &mut Pen, game: &Match, drawn: &DrawnAnts, id: AntId) {
    let Some(details) = game.details(id) else { return };
    let nest = game.colony(id.colony()).nest;
    let place = drawn.place_of(details.ant);

    draw_trail(pen, details.trail, nest);
    let flag_stroke = Stroke::new(2.0, COLONY_COLOURS[id.colony()], 1.0);
    for (_, cell) in game.flags_of(details.ant).on_map(nest) {
        pen.ring(flag_stroke, centre_of(cell), 1.0 + pen.cells(8.0));
    }
    pen.ring(outline_stroke(), place, 0.8 + pen.cells(6.0));
    if let Some(speaker) = speaker_of(game, details.ant) {
        pen.line(Stroke::new(1.0, GOLD, 1.0), place, centre_of(speaker));
    }
}

fn draw_trail(pen: &mut Pen, trail: &Trail, nest: Cell) {
    let skipped = (trail.len() as usize).saturating_sub(MOST_TRAIL_STEPS);
    let places: Vec<Pos2> = trail.cells(nest).skip(skipped).map(centre_of).collect();
    let stroke = Stroke::new(1.5, WHITE, 0.7);
    for &[from, to] in places.array_windows() {
        pen.line(stroke, from, to);
    }
}

/// The cell of the queen or commander that `ant` listens to, if it hears one.
fn speaker_of(game: &Match, ant: &Ant) -> Option<Cell> {
    match game.speakers(&[*ant])[..] {
        [Some(Speaker::Queen(cell) | Speaker::Commander(cell))] => Some(cell),
        _ => None,
    }
}
