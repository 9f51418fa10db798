//! How news of a heap becomes a road: the report running up the chain, and the way that the flag readers are sent.

use bevy::prelude::*;
use bevy_egui::egui::Pos2;

use super::pen::{Pen, stroke};
use super::sprites::WHITE;
use super::view::SceneSystems;
use crate::basics::palette::{self, COLONY_COLOURS, Rgb};
use crate::watch::{Road, Stage};
use crate::window::base::map_camera::{MapCamera, centre_of};
use crate::window::base::pace::FrameTicks;
use crate::window::controls::layers::Viewpoint;
use crate::window::screens::shown::ShownMatch;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, draw_roads.in_set(SceneSystems::Roads));
}

/// A report takes no time at all, so it is drawn out to this many ticks.
pub const REPORT_TICKS: f32 = 30.0;
/// The way to a flag is pointed out for so long at most, and fades for so long once the road is open.
const POINTING_TICKS: f32 = 400.0;
const FADING_TICKS: f32 = 50.0;
/// A dash and its gap, in points.
const DASH_POINTS: f32 = 14.0;

/// Whether the report that led to `road` is still shown on its way to the queen. `now` is in ticks.
pub fn is_being_reported(road: &Road, now: f32) -> bool {
    !road.chain.is_empty() && now - (road.flagged as f32) < REPORT_TICKS
}

/// From 1 down to 0, once `road` is open or has taken too long.
pub fn freshness(road: &Road, now: f32) -> f32 {
    let mut fades_from = road.flagged as f32 + POINTING_TICKS;
    if road.stage == Stage::Open {
        fades_from = fades_from.min(road.since as f32);
    }
    (1.0 - (now - fades_from) / FADING_TICKS).clamp(0.0, 1.0)
}

fn draw_roads(
    mut pen: ResMut<Pen>,
    shown: ShownMatch,
    ticks: Res<FrameTicks>,
    camera: Res<MapCamera>,
    viewpoint: Viewpoint,
) {
    let Some(recent) = shown.recent() else { return };
    let now = ticks.time_at(shown.game());
    for road in recent.roads().iter().filter(|road| viewpoint.shows_calls_of(road.colony)) {
        let colour = palette::blend(COLONY_COLOURS[road.colony], WHITE, 0.55);
        let opacity = freshness(road, now);
        if is_being_reported(road, now) {
            draw_report(&mut pen, &camera, road, colour, (now - road.flagged as f32) / REPORT_TICKS);
        } else if opacity > 0.0 {
            let way = [shown.game().colony(road.colony).nest, road.end].map(centre_of);
            draw_dashes(&mut pen, &camera, way, colour, opacity, now);
        }
    }
}

/// A bright line that grows from the heap to the anthill, and lights up each commander on its way.
fn draw_report(pen: &mut Pen, camera: &MapCamera, road: &Road, colour: Rgb, progress: f32) {
    let line = stroke(2.0, colour, 1.0);
    let hops_done = progress * (road.chain.len() - 1) as f32;
    for (hop, link) in road.chain.windows(2).enumerate() {
        let share = (hops_done - hop as f32).min(1.0);
        if share < 0.0 {
            break;
        }
        let (from, to) = (centre_of(link[0]), centre_of(link[1]));
        pen.line(camera, line, [from, from.lerp(to, share)]);
        pen.ring(camera, line, from, 1.0 + (4.0 + 5.0 * share) / camera.zoom());
    }
}

/// The dashes drift outwards.
fn draw_dashes(pen: &mut Pen, camera: &MapCamera, [from, to]: [Pos2; 2], colour: Rgb, opacity: f32, now: f32) {
    let dashes = (from.distance(to) * camera.zoom() / DASH_POINTS).clamp(1.0, 200.0);
    let drift = (now * 0.1).fract();
    let at = |dash: f32| from.lerp(to, (dash / dashes).min(1.0));
    for dash in 0..dashes as u32 {
        let start = dash as f32 + drift;
        pen.line(camera, stroke(1.3, colour, 0.75 * opacity), [at(start), at(start + 0.45)]);
    }
}
