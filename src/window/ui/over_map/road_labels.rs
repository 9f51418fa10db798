//! Words beside a new forage flag, which say how far its road has got.

use bevy::prelude::{InMut, Res};
use bevy_egui::egui::{Align2, Rect, Ui, Vec2, vec2};

use super::plate::Plate;
use crate::watch::tracking::{Road, Stage};
use crate::window::base::map_camera::{MapCamera, centre_of};
use crate::window::base::pace::FrameTicks;
use crate::window::controls::layers::Viewpoint;
use crate::window::scene::roads::{freshness, is_being_reported};
use crate::window::screens::shown::{ShownGame, ShownStory};
use crate::window::ui::theme;

/// Only a colony's latest roads have labels, as more would hide the map.
const LABELS_EACH: usize = 2;
/// From afar, an anthill's name stands so many points above it.
const NAME_LIFT: f32 = 36.0;
/// The most room that a label takes, in points.
const ROOM: Vec2 = vec2(110.0, 20.0);

pub fn show(
    InMut(ui): InMut<Ui>,
    game: ShownGame,
    story: ShownStory,
    camera: Res<MapCamera>,
    ticks: Res<FrameTicks>,
    viewpoint: Viewpoint,
) {
    let Some(recent) = story.recent() else { return };
    let now = ticks.time_at(&game);
    // The anthills' names go first.
    let area_of_name = |nest| Rect::from_center_size(camera.point_from_cell(nest) - vec2(0.0, NAME_LIFT), ROOM);
    let mut taken: Vec<Rect> = game.colonies().map(|colony| area_of_name(colony.nest)).collect();
    for colony in game.colonies().filter(|colony| viewpoint.shows_calls_of(colony.index)) {
        let latest_first = recent.roads().iter().rev();
        let fresh = latest_first.filter(|road| road.colony == colony.index && freshness(road, now) > 0.0);
        for road in fresh.take(LABELS_EACH) {
            if !camera.visible().contains(centre_of(road.end)) {
                continue;
            }
            // Rivals flag the same heaps, so each label lies on its own colony's side.
            let homewards = (centre_of(colony.nest) - centre_of(road.end)).normalized();
            let at = camera.point_from_cell(road.end) + homewards * vec2(64.0, 30.0);
            let area = Rect::from_center_size(at, ROOM);
            if taken.iter().any(|other| other.intersects(area)) {
                continue;
            }
            taken.push(area);
            let plate = Plate::new(stage_in_words(road, now), theme::colony_text(colony.index));
            plate.with_opacity(freshness(road, now)).paint(ui, at, Align2::CENTER_CENTER);
        }
    }
}

fn stage_in_words(road: &Road, now: f32) -> &'static str {
    if is_being_reported(road, now) {
        return "heap reported";
    }
    match road.stage {
        Stage::Flagged => "flag readers sent",
        Stage::Trail => "trail laid",
        Stage::Open => "road open",
    }
}
