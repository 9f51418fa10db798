//! What is pointed out on the map to a player who is queen: finds, losses, and where her word has not come.

use std::collections::HashMap;

use bevy::prelude::{InMut, Local, Res};
use bevy_egui::egui::{Align2, Pos2, Rect, Ui, Vec2, vec2};

use super::plate::Plate;
use crate::basics::grid::Cell;
use crate::basics::limits::TICKS_PER_SECOND;
use crate::battle::Match;
use crate::watch::tracking::{History, Recent};
use crate::window::base::art::Picture;
use crate::window::base::map_camera::{MapCamera, centre_of};
use crate::window::base::numbers::compact;
use crate::window::controls::layers::Viewpoint;
use crate::window::screens::shown::{ShownGame, ShownSource, ShownStory};
use crate::window::story::reign;
use crate::window::ui::theme;

/// A heap that has been found is news for so long.
const NEWS_TICKS: u32 = 4 * TICKS_PER_SECOND;
/// A call that has not reached an ant after so long has met a gap in the chain.
const SPREADING_TICKS: u32 = 3 * TICKS_PER_SECOND / 2;
const LEAST_HEAP: u64 = 100;
const LEAST_UNAWARE: u32 = 4;
const MOST_GROUPS: usize = 3;
/// No other label's centre may lie within this area round a label's own, in points.
const ROOM: Vec2 = vec2(170.0, 42.0);

pub fn show(
    InMut(ui): InMut<Ui>,
    mut found_at: Local<HashMap<Cell, u32>>,
    game: ShownGame,
    story: ShownStory,
    source: ShownSource,
    camera: Res<MapCamera>,
    viewpoint: Viewpoint,
) {
    let Some(colony) = source.reigning() else {
        found_at.clear();
        return;
    };
    let (Some(history), Some(recent)) = (story.history(), story.recent()) else { return };
    // After a rewind, a heap that was found later will be news again.
    found_at.retain(|_, tick| *tick <= game.tick());

    let anthill_name = camera.point_from_cell(game.colony(colony).nest) - vec2(0.0, 36.0);
    let mut labels = Labels { ui, camera: &camera, taken: vec![anthill_name] };
    // What matters most comes first, as a later label gives way to an earlier one.
    labels.losses(&game, recent, colony);
    labels.heaps(&game, history, &viewpoint, &mut found_at);
    labels.ants_out_of_earshot(&game, recent, colony);
}

struct Labels<'a> {
    ui: &'a Ui,
    camera: &'a MapCamera,
    /// The centres of the labels that are there already.
    taken: Vec<Pos2>,
}

impl Labels<'_> {
    /// Paints the plate `lift` points above the cell, unless another label is in the way.
    fn place(&mut self, plate: Plate, cell: Cell, lift: f32) {
        let at = self.camera.point_from_cell(cell) - vec2(0.0, lift);
        let is_in_the_way = |&other: &Pos2| Rect::from_center_size(other, ROOM).contains(at);
        if !self.taken.iter().any(is_in_the_way) {
            self.taken.push(at);
            plate.paint(self.ui, at, Align2::CENTER_CENTER);
        }
    }

    fn losses(&mut self, game: &Match, recent: &Recent, colony: usize) {
        for group in reign::recent_losses(game, recent, colony).iter().take(MOST_GROUPS) {
            let plate = Plate::new(format!("{} dead", group.count), theme::ALARM).with_icon(Picture::WOUND);
            self.place(plate, group.centre, 0.0);
        }
    }

    /// `found_at` has the tick at which each heap first came out of the dark, by the heap's centre.
    fn heaps(&mut self, game: &Match, history: &History, viewpoint: &Viewpoint, found_at: &mut HashMap<Cell, u32>) {
        let now = game.tick();
        for named in history.heaps().iter().filter(|named| named.units >= LEAST_HEAP) {
            // The label stays on the part that has been found, as the heap's middle may still lie in the fog.
            let explored = named.heap.cells().filter(|&cell| !viewpoint.is_dark(cell));
            let Some(place) = explored.min_by_key(|cell| (cell.distance_squared(named.centre), cell.key())) else {
                continue;
            };
            let found = *found_at.entry(named.centre).or_insert(now);
            let units_left = named.heap.units(game.board());
            let is_nearly_gone = units_left * 20 <= named.units;
            if is_nearly_gone {
                continue;
            }
            let is_news = now - found < NEWS_TICKS && viewpoint.viewer().is_some();
            let plate = if is_news {
                // News from beyond the view is shown too, at its edge.
                Plate::new(format!("found {}", compact(units_left)), theme::ACCENT)
            } else if self.camera.visible().contains(centre_of(place)) {
                Plate::new(compact(units_left), theme::TEXT)
            } else {
                continue;
            };
            self.place(plate.with_icon(Picture::of_resource(named.heap.resource)), place, -16.0);
        }
    }

    fn ants_out_of_earshot(&mut self, game: &Match, recent: &Recent, colony: usize) {
        let Some(call) = recent.latest_broadcast(colony) else { return };
        let is_still_spreading = game.tick() < call.tick + SPREADING_TICKS;
        if is_still_spreading {
            return;
        }
        let groups = reign::groups(reign::unaware(game, colony).map(|ant| ant.cell));
        for group in groups.iter().take(MOST_GROUPS).filter(|group| group.count >= LEAST_UNAWARE) {
            self.place(Plate::new(format!("{} out of earshot", group.count), theme::FAINT), group.centre, 14.0);
        }
    }
}
