//! Marks what is selected.

use bevy::prelude::*;
use bevy_egui::egui;

use super::ants::DrawnAnts;
use super::pen::{Pen, stroke};
use super::sprites::WHITE;
use super::view::SceneSystems;
use crate::basics::palette::{self, COLONY_COLOURS};
use crate::battle::Speaker;
use crate::window::base::map_camera::{LEAST_MOUND_SIDE, MapCamera, centre_of};
use crate::window::controls::selection::Selected;
use crate::window::controls::selection::Selection;
use crate::window::screens::shown::ShownMatch;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, draw_selection.in_set(SceneSystems::Selected));
}

const MOST_TRAIL_STEPS: usize = 4000;

fn draw_selection(
    mut pen: ResMut<Pen>,
    selection: Res<Selection>,
    (shown, drawn): (ShownMatch, DrawnAnts),
    camera: Res<MapCamera>,
) {
    let (game, zoom, outline) = (shown.game(), camera.zoom(), stroke(1.5, WHITE, 1.0));
    match selection.get() {
        Some(Selected::Cell(cell)) => {
            let half_side = (0.5_f32).max(3.5 / zoom) + 0.75 / zoom;
            let corners = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0), (-1.0, -1.0)].map(egui::Vec2::from);
            pen.strip(
                &camera,
                outline,
                corners.into_iter().map(|corner| (centre_of(cell) + corner * half_side, corner)),
            );
        }
        Some(Selected::Colony(colony)) => {
            let cells = (game.settings().mound_radius as f32 + 1.0).max(LEAST_MOUND_SIDE / 2.0 / zoom);
            pen.ring(&camera, outline, centre_of(game.colony(colony).nest), cells);
        }
        Some(Selected::Ant(id)) => {
            let Some(details) = game.details(id) else { return };
            let (at, skipped) =
                (drawn.place_of(details.ant), (details.trail.len() as usize).saturating_sub(MOST_TRAIL_STEPS));
            let trail: Vec<_> =
                details.trail.cells(game.colony(id.colony()).nest).skip(skipped).map(centre_of).collect();
            trail.array_windows().for_each(|&step| pen.line(&camera, stroke(1.5, WHITE, 0.7), step));
            for (_, cell) in game.flags_of(details.ant).on_map(game.colony(id.colony()).nest) {
                pen.ring(&camera, stroke(2.0, COLONY_COLOURS[id.colony()], 1.0), centre_of(cell), 1.0 + 8.0 / zoom);
            }
            pen.ring(&camera, outline, at, 0.8 + 6.0 / zoom);
            if let [Some(Speaker::Queen(from) | Speaker::Commander(from))] = game.speakers(&[*details.ant])[..] {
                pen.line(&camera, stroke(1.0, palette::GOLD, 1.0), [at, centre_of(from)]);
            }
        }
        None => {}
    }
}
