//! The "Story" tab: the plots, the earlier runs, and a feed of what has changed the match.

mod earlier_runs;
mod plots;

use bevy::prelude::{InMut, Res};
use bevy_egui::egui::Ui;

use self::plots::{Curve, Plots};
use crate::watch::tracking::{History, Recent};
use crate::window::screens::live::LiveMatch;
use crate::window::screens::runs::EarlierRuns;
use crate::window::screens::shown::{ShownGame, ShownStory};
use crate::window::ui::common::event_line;
use crate::window::ui::widgets::{self, Actions};

const EVENTS_SHOWN: usize = 60;

pub fn show(
    InMut(ui): InMut<Ui>,
    game: ShownGame,
    story: ShownStory,
    live: Option<Res<LiveMatch>>,
    earlier: Res<EarlierRuns>,
    mut actions: Actions,
) {
    let (Some(history), Some(recent)) = (story.history(), story.recent()) else { return };
    let plots = Plots::new(&game, history, live.as_deref(), &earlier);
    let height = (ui.available_height() * 0.17).clamp(64.0, 170.0);
    for curve in [Curve::Score, Curve::Population] {
        widgets::section(ui, curve.title());
        plots.show(ui, curve, height);
    }
    earlier_runs::show(ui, &earlier, live.as_deref(), &mut actions);
    widgets::section(ui, "Events");
    events_until(ui, game.tick(), history, recent, &mut actions);
}

/// The battles that still rage come first, as their lines are being rewritten, and then the latest events.
fn events_until(ui: &mut Ui, now: u32, history: &History, recent: &Recent, actions: &mut Actions) {
    let events = history.events();
    let past = &events[..events.partition_point(|event| event.tick <= now)];
    if past.is_empty() {
        widgets::hint(ui, "Roads, battles and changes of lead will appear here.");
    }
    ui.spacing_mut().item_spacing.y = 0.0;
    ui.spacing_mut().interact_size.y = 19.0;
    let mut lines = Vec::from_iter(past.iter().rev());
    lines.sort_by_key(|event| event.battle_going_on(recent).is_none());
    for event in lines.into_iter().take(EVENTS_SHOWN) {
        event_line::show(ui, event, recent, actions);
    }
}
