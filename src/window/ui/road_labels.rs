//! Words beside a new forage flag, which say how far its road has got.

use bevy::prelude::{InMut, Res};
use bevy_egui::egui::{Align2, Ui, vec2};

use super::labels::plate;
use super::theme;
use crate::watch::Stage;
use crate::window::base::map_camera::{MapCamera, centre_of};
use crate::window::base::pace::FrameTicks;
use crate::window::controls::layers::Viewpoint;
use crate::window::scene::roads::{freshness, is_being_reported};
use crate::window::screens::shown::ShownMatch;

/// Each colony's latest few, as more would hide the map.
const LABELS_EACH: usize = 2;

pub fn show(
    InMut(ui): InMut<Ui>,
    shown: ShownMatch,
    camera: Res<MapCamera>,
    ticks: Res<FrameTicks>,
    viewpoint: Viewpoint,
) {
    let Some(recent) = shown.recent() else { return };
    let now = ticks.time_at(shown.game());
    for colony in (0..shown.game().colonies().len()).filter(|&colony| viewpoint.shows_calls_of(colony)) {
        let fresh = recent.roads().iter().rev().filter(|road| road.colony == colony && freshness(road, now) > 0.0);
        for road in fresh.take(LABELS_EACH).filter(|road| camera.visible().contains(centre_of(road.end))) {
            let words = match road.stage {
                _ if is_being_reported(road, now) => "heap reported",
                Stage::Flagged => "flag readers sent",
                Stage::Trail => "trail laid",
                Stage::Open => "road open",
            };
            // Rivals flag the same heaps, so each label lies on its own colony's side.
            let homewards = (centre_of(shown.game().colony(colony).nest) - centre_of(road.end)).normalized();
            let at = camera.point_from_cell(road.end) + homewards * vec2(64.0, 30.0);
            let words = [(words.to_owned(), theme::colony_text(colony))];
            plate(ui, at, Align2::CENTER_CENTER, None, words, freshness(road, now));
        }
    }
}
