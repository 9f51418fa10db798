//! What is pointed out on the map to a player who is queen: finds, losses, and where her word has not come.

use std::collections::HashMap;

use bevy::prelude::{InMut, Local, Res};
use bevy_egui::egui::{Align2, Color32, Rect, Ui, Vec2, vec2};

use super::labels::plate;
use super::theme;
use crate::basics::format::compact;
use crate::basics::grid::Cell;
use crate::basics::limits::TICKS_PER_SECOND;
use crate::watch::reign;
use crate::window::base::art::Picture;
use crate::window::base::map_camera::{MapCamera, centre_of};
use crate::window::controls::layers::Viewpoint;
use crate::window::screens::shown::ShownMatch;

const NEWS_TICKS: u32 = 4 * TICKS_PER_SECOND;
/// A call that has not reached an ant after so long has met a gap in the chain.
const SPREADING_TICKS: u32 = 3 * TICKS_PER_SECOND / 2;
const LEAST_HEAP: u64 = 100;
const LEAST_UNAWARE: u32 = 4;
const MOST_HEAPS: usize = 20;
const MOST_GROUPS: usize = 3;
/// Round a label's centre, in points.
const ROOM: Vec2 = vec2(170.0, 42.0);

pub fn show(
    InMut(ui): InMut<Ui>,
    mut found_at: Local<HashMap<Cell, u32>>,
    (shown, camera, viewpoint): (ShownMatch, Res<MapCamera>, Viewpoint),
) {
    let Some((colony, live)) = shown.reigning().zip(shown.live()) else { return found_at.clear() };
    let (game, now) = (shown.game(), shown.game().tick());
    found_at.retain(|_, tick| *tick <= now);
    let is_in_view = |cell| camera.visible().contains(centre_of(cell));
    // What matters most comes first, and nothing is written over it.
    let mut taken = vec![camera.point_from_cell(game.colony(colony).nest) - vec2(0.0, 36.0)];
    let mut say = |cell, lift: f32, icon, text: String, colour: Color32| {
        let at = camera.point_from_cell(cell) - vec2(0.0, lift);
        if taken.iter().all(|&other| !Rect::from_center_size(other, ROOM).contains(at)) {
            taken.push(at);
            plate(ui, at, Align2::CENTER_CENTER, icon, [(text, colour)], 1.0);
        }
    };

    let Some(recent) = shown.recent() else { return };
    for group in reign::recent_losses(game, recent, colony).iter().take(MOST_GROUPS) {
        say(group.centre, 0.0, Some(Picture::WOUND), format!("{} dead", group.count), theme::ALARM);
    }
    let heaps = live.history().heaps().iter().filter(|named| named.units >= LEAST_HEAP).take(MOST_HEAPS);
    for named in heaps.filter(|named| named.heap.cells().any(|cell| !viewpoint.is_dark(cell))) {
        let since = now - *found_at.entry(named.centre).or_insert(now);
        let (is_news, units) = (since < NEWS_TICKS && viewpoint.viewer().is_some(), named.heap.units(game.board()));
        // News from beyond the view is shown at its edge.
        if units * 20 > named.units && (is_news || is_in_view(named.centre)) {
            let icon = Picture::of_resource(named.heap.resource);
            let (text, colour) = if is_news { ("found ", theme::ACCENT) } else { ("", theme::TEXT) };
            say(named.centre, -16.0, Some(icon), format!("{text}{}", compact(units)), colour);
        }
    }

    if recent.latest_broadcast(colony).is_some_and(|call| call.tick + SPREADING_TICKS <= now) {
        let groups = reign::groups(reign::unaware(game, colony).map(|ant| ant.cell));
        for group in groups.iter().take(MOST_GROUPS).filter(|group| group.count >= LEAST_UNAWARE) {
            say(group.centre, 14.0, None, format!("{} out of earshot", group.count), theme::FAINT);
        }
    }
}
