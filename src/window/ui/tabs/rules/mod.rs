//! The "Rules" tab: the main knobs with what they move, the next match's seed and brains, and the other settings.

mod line_up;
mod main_knobs;
mod new_match;
mod settings;

use bevy::prelude::{InMut, Res};
use bevy_egui::egui::{CollapsingHeader, Ui};

use self::settings::SettingRows;
use crate::battle::Match;
use crate::settings::{CATALOG, Settings};
use crate::window::screens::live::{LastSetup, LiveMatch};
use crate::window::screens::next_match::{NextMatch, NextMatchAction};
use crate::window::screens::shown::{ShownGame, ShownSource, ShownStory};
use crate::window::ui::theme;
use crate::window::ui::widgets::{self, Actions};

pub fn show(
    InMut(ui): InMut<Ui>,
    next: Res<NextMatch>,
    last: Res<LastSetup>,
    game: ShownGame,
    story: ShownStory,
    source: ShownSource,
    mut actions: Actions,
) {
    let live = source.live();
    if live.is_some_and(|live| live.challenge.is_some()) {
        ui.label("A challenge's rules are locked.");
        actions.on_click(ui.button("Leave the challenge"), NextMatchAction::NewMatch);
        return;
    }
    let rows = SettingRows::new(next.setup(), &last.settings, live);
    main_knobs::show(ui, &rows, story.history(), game.tick(), &mut actions);
    // What comes and goes lies below the knobs, so that they keep still under the pointer.
    match live {
        Some(live) => offer_what_if(ui, live),
        None => say_what_the_replay_has(ui, &game),
    }
    ui.separator();
    new_match::show(ui, &next, &game, &source, &mut actions);
    widgets::hint(ui, "Settings marked * wait for “New match”.");
    CollapsingHeader::new(widgets::heading("brains")).show_unindented(ui, |ui| {
        let playing = if live.is_some() { Some(&**last) } else { None };
        let past = live.and_then(|live| Some(live.setup_at(live.playback()?.position())));
        line_up::show(ui, &next, playing, past.as_ref(), &mut actions);
    });
    rows.show_by_section(ui, |setting| !main_knobs::includes(setting), &mut actions);
}

fn offer_what_if(ui: &mut Ui, live: &LiveMatch) {
    if live.playback().is_none() || live.branch_progress().is_some() {
        return;
    }
    if let Err(why_not) = live.check_branching() {
        ui.colored_label(theme::ACCENT, why_not.to_string());
    } else {
        let offer = "What if? Change a setting, or paint the map, and the match plays on from this moment.";
        ui.colored_label(theme::ACCENT, offer);
    }
}

fn say_what_the_replay_has(ui: &mut Ui, game: &Match) {
    let defaults = Settings::default();
    let mut words = "These are for “New match”. The replay has the defaults".to_owned();
    for setting in CATALOG.iter().filter(|setting| setting.get(game.settings()) != setting.get(&defaults)) {
        words += &format!(", {} {}", setting.label, setting.get(game.settings()).spoken());
    }
    widgets::hint(ui, &format!("{words}."));
}
