//! How news of a heap becomes a road: the report running up the chain, and the way that the flag readers are sent.

use bevy::prelude::*;
use bevy_egui::egui::Pos2;

use super::pen::{Pen, Stroke};
use super::sprites::WHITE;
use super::view::SceneSystems;
use crate::basics::palette::{self, COLONY_COLOURS, Rgb};
use crate::watch::tracking::{Road, Stage};
use crate::window::base::map_camera::{MapCamera, centre_of};
use crate::window::base::pace::FrameTicks;
use crate::window::controls::layers::Viewpoint;
use crate::window::screens::shown::{ShownGame, ShownStory};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, draw_roads.in_set(SceneSystems::Roads));
}

/// By the rules a report takes no time at all, so its picture is drawn out to this many ticks.
const REPORT_TICKS: f32 = 30.0;
/// The way to a flag is pointed out until the road is open, but for at most this many ticks.
const POINTING_TICKS: f32 = 400.0;
const FADING_TICKS: f32 = 50.0;
const DASH_AND_GAP_POINTS: f32 = 14.0;
const MOST_DASHES: f32 = 200.0;
/// The dashes take up this share of a way.
const DASH_SHARE: f32 = 0.45;
/// The dashes drift outwards by this share of their spacing in a tick.
const DRIFT: f32 = 0.1;

/// Whether the report that led to `road` is still shown on its way to the queen. `now` is in ticks.
pub fn is_being_reported(road: &Road, now: f32) -> bool {
    !road.chain.is_empty() && now - (road.flagged as f32) < REPORT_TICKS
}

/// A road's freshness falls from 1 to 0 once the road is open, or has taken too long. `now` is in ticks.
pub fn freshness(road: &Road, now: f32) -> f32 {
    let mut fades_from = road.flagged as f32 + POINTING_TICKS;
    if road.stage == Stage::Open {
        fades_from = fades_from.min(road.since as f32);
    }
    (1.0 - (now - fades_from) / FADING_TICKS).clamp(0.0, 1.0)
}

fn draw_roads(
    mut pen: Pen,
    game: ShownGame,
    story: ShownStory,
    viewpoint: Viewpoint,
    ticks: Res<FrameTicks>,
    camera: Res<MapCamera>,
) {
    let Some(recent) = story.recent() else { return };
    let now = ticks.time_at(&game);
    for road in recent.roads().iter().filter(|road| viewpoint.shows_calls_of(road.colony)) {
        let colour = palette::blend(COLONY_COLOURS[road.colony], WHITE, 0.55);
        let freshness = freshness(road, now);
        if is_being_reported(road, now) {
            draw_report(&mut pen, road, colour, now);
        } else if freshness > 0.0 {
            let stroke = Stroke::new(1.3, colour, 0.75 * freshness);
            let nest = centre_of(game.colony(road.colony).nest);
            draw_drifting_dashes(&mut pen, stroke, nest, centre_of(road.end), camera.zoom(), now);
        }
    }
}

/// A report is a bright line that grows from the heap to the anthill, and lights up each commander on its way.
fn draw_report(pen: &mut Pen, road: &Road, colour: Rgb, now: f32) {
    let stroke = Stroke::new(2.0, colour, 1.0);
    let progress = (now - road.flagged as f32) / REPORT_TICKS;
    let hops_done = progress * (road.chain.len() - 1) as f32;
    for (hop, link) in road.chain.array_windows().enumerate() {
        let share_done = (hops_done - hop as f32).min(1.0);
        if share_done < 0.0 {
            break;
        }
        let [from, to] = link.map(centre_of);
        pen.line(stroke, from, from.lerp(to, share_done));
        pen.ring(stroke, from, 1.0 + pen.cells(4.0 + 5.0 * share_done));
    }
}

fn draw_drifting_dashes(pen: &mut Pen, stroke: Stroke, from: Pos2, to: Pos2, zoom: f32, now: f32) {
    let dashes = (from.distance(to) * zoom / DASH_AND_GAP_POINTS).clamp(1.0, MOST_DASHES);
    let drift = (now * DRIFT).fract();
    let place_after = |dashes_passed: f32| from.lerp(to, (dashes_passed / dashes).min(1.0));
    for dash in 0..dashes as u32 {
        let start = dash as f32 + drift;
        pen.line(stroke, place_after(start), place_after(start + DASH_SHARE));
    }
}
