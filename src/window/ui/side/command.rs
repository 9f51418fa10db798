//! The command, or in a browser the link, that repeats the match on screen.

use bevy::prelude::{InMut, MessageWriter, Res};
use bevy_egui::egui::{RichText, Ui};

use crate::basics::escape::{printable, shell_word};
use crate::platform::{IS_BROWSER, program_name};
use crate::window::base::notices::Notice;
use crate::window::screens::live::{LastSetup, LiveMatch};
use crate::window::screens::replay::WatchedReplay;
use crate::window::ui::widgets;

pub fn show(
    InMut(ui): InMut<Ui>,
    replay: Option<Res<WatchedReplay>>,
    last: Res<LastSetup>,
    live: Option<Res<LiveMatch>>,
    mut notices: MessageWriter<Notice>,
) {
    let has_changed_rules = live.is_some_and(|live| !live.history().rule_changes().is_empty());
    if IS_BROWSER {
        if replay.is_none() {
            link(ui, &last, has_changed_rules, &mut notices);
        }
        return;
    }
    let for_replay = replay.as_deref().and_then(command_to_watch);
    let Some(command) = for_replay.as_ref().or(last.command.as_ref()) else {
        widgets::hint(ui, "Save this map and open it, for a command that repeats the match.");
        return;
    };
    ui.horizontal(|ui| {
        widgets::from_the_right(ui, |ui| {
            let copy = ui.small_button("Copy").on_hover_text("Copy the command that repeats this match, as it began");
            if copy.clicked() {
                ui.ctx().copy_text(command.clone());
                notices.write(copied("command", has_changed_rules));
            }
            // The program's folder would leave no room for the rest.
            let options = command.strip_prefix(&program_name()).unwrap_or(command);
            let text = RichText::new(format!("myrmex{}", printable(options, 1000)));
            widgets::label_in_the_rest(ui, text.small().weak());
        });
    });
}

/// The page's own address is the link.
fn link(ui: &mut Ui, last: &LastSetup, has_changed_rules: bool, notices: &mut MessageWriter<Notice>) {
    if last.link.is_none() {
        widgets::hint(ui, "A link can't carry your own map, bot or challenge. Send the replay instead.");
        return;
    }
    ui.horizontal(|ui| {
        widgets::from_the_right(ui, |ui| {
            if ui.small_button("Copy").clicked() {
                #[cfg(target_family = "wasm")]
                crate::platform::page::copy_address();
                notices.write(copied("link", has_changed_rules));
            }
            widgets::label_in_the_rest(ui, RichText::new("A link that repeats this match, as it began").small().weak());
        });
    });
}

fn copied(what: &str, has_changed_rules: bool) -> Notice {
    if has_changed_rules {
        Notice::info(format!("The {what} is copied, without your changes to the rules. After Rematch it has them."))
    } else {
        Notice::info(format!("The {what} is copied."))
    }
}

/// Only a replay that came from a file has such a command.
fn command_to_watch(watched: &WatchedReplay) -> Option<String> {
    let file = watched.replay().origin.as_ref()?;
    Some(format!("{} replay {}", program_name(), shell_word(&file.to_string())))
}
