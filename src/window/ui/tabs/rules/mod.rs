//! The "Rules" tab: the next match's seed and brains, and every setting.

mod line_up;
mod new_match;
mod settings;

use bevy::prelude::{InMut, Res};
use bevy_egui::egui::{CollapsingHeader, Ui};

use crate::battle::Match;
use crate::settings::Settings;
use crate::window::screens::live::{LastSetup, LiveMatch};
use crate::window::screens::next_match::{NextMatch, NextMatchAction};
use crate::window::screens::shown::{ShownGame, ShownSource};
use crate::window::ui::theme;
use crate::window::ui::widgets::{self, Actions};

pub fn show(
    InMut(ui): InMut<Ui>,
    next: Res<NextMatch>,
    last: Res<LastSetup>,
    game: ShownGame,
    source: ShownSource,
    mut actions: Actions,
) {
    let live = source.live();
    if live.is_some_and(|live| live.challenge.is_some()) {
        ui.label("A challenge's rules are locked.");
        actions.on_click(ui.button("Leave the challenge"), NextMatchAction::NewMatch);
        return;
    }
    ui.add_space(4.0);
    new_match::show(ui, &next, &game, &source, &mut actions);
    match live {
        Some(live) => say_when_changes_act(ui, live),
        None => say_what_the_replay_has(ui, &game),
    }
    CollapsingHeader::new(widgets::heading("brains")).show_unindented(ui, |ui| {
        let playing = if live.is_some() { Some(&**last) } else { None };
        let past = live.and_then(|live| Some(live.setup_at(live.playback()?.position())));
        line_up::show(ui, &next, playing, past.as_ref(), &mut actions);
    });
    settings::show(ui, next.setup(), &last.settings, live, &mut actions);
}

fn say_when_changes_act(ui: &mut Ui, live: &LiveMatch) {
    if live.playback().is_none() {
        let hint = "Changes act on the next tick. Those marked * wait for “New match”, and are gold until then.";
        widgets::hint(ui, hint);
    } else if let Err(why_not) = live.check_branching() {
        ui.colored_label(theme::ACCENT, why_not.to_string());
    } else {
        let offer = "What if? Change a setting here, or paint the map, and the match plays on from this moment.";
        ui.colored_label(theme::ACCENT, offer);
    }
}

fn say_what_the_replay_has(ui: &mut Ui, game: &Match) {
    let changes: String =
        game.settings().changes_from(&Settings::default()).map(|change| format!(", {change}")).collect();
    widgets::hint(ui, &format!("These are for “New match”. The replay has the defaults{changes}."));
}
