//! The legend, the captions and the help.

use bevy::prelude::{InMut, Res, State};
use bevy_egui::egui::{self, Align2, Color32, Grid, RichText, ScrollArea, Sense, Ui, vec2};

use super::bindings;
use super::side_games::SideGames;
use super::widgets::Actions;
use super::{challenge_list, comparison_sheet, theme, widgets};
use crate::battle::{Caste, Flags};
use crate::settings::Settings;
use crate::watch::reign;
use crate::window::base::art::Picture;
use crate::window::base::screen::Screen;
use crate::window::controls::captions::DismissCaptions;
use crate::window::controls::captions::{self, Captions};
use crate::window::controls::layers::ShownLayers;
use crate::window::controls::panels::PanelAction;
use crate::window::controls::panels::PanelState;
use crate::window::screens::shown::ShownMatch;

const GAME: &str = "Food hatches ants, and the most points at the end win. Commanders find heaps and tell their queen, \
    who plants her flag. The few workers who read it lay a trail for the rest. Enemies that meet fight.";

const POINTER: [(&str, &str); 4] = [
    ("Click", "Inspect a cell, an ant or an anthill"),
    ("As a queen", "Click plants the forage flag, right-click the war flag, and Shift-click inspects"),
    ("Drag, arrows", "Move the map"),
    ("Wheel", "Zoom"),
];

/// What a player who is queen should do now.
fn advice(shown: &ShownMatch) -> Option<&'static str> {
    let (game, colony) = (shown.game(), shown.reigning()?);
    if reign::is_time_to_recall(game, colony) {
        return Some("Time to call everyone home: press 4.");
    }
    let has_none = game.colony(colony).player_queen.as_ref()?.flags == Some(Flags::default());
    (game.settings().flags && has_none).then_some("Click a heap to send workers there. Right-click to send commanders.")
}

/// A caption takes the legend's room, so that the map keeps its size.
pub fn legend_or_caption(
    InMut(ui): InMut<Ui>,
    (layers, captions): (Res<ShownLayers>, Res<Captions>),
    shown: ShownMatch,
    mut actions: Actions,
) {
    let caption =
        advice(&shown).or(captions.current(shown.game().settings()).filter(|_| captions::are_shown_over(&shown)));
    let room = ui.scope(|ui| {
        ui.set_min_size(vec2(ui.available_width(), 22.0));
        if caption.is_some() {
            ui.set_invisible();
        }
        if layers.legend {
            legend(ui, shown.game().settings());
        }
    });
    if let Some(caption) = caption {
        let room = room.response.rect;
        let font = egui::FontId::proportional((room.width() / 36.0).clamp(11.0, 17.0));
        ui.painter().text(room.center(), Align2::CENTER_CENTER, caption, font, theme::ACCENT);
        if shown.reigning().is_none() {
            let response = ui.interact(room, ui.id().with("caption"), Sense::click());
            actions.on_click(response.on_hover_text("Click to skip these"), DismissCaptions);
        }
    }
}

fn legend(ui: &mut Ui, settings: &Settings) {
    // Of no colony, and light enough to make out at this size.
    let own = theme::TEXT;
    let mut entries = vec![
        (Picture::GEM, Color32::WHITE, "points win"),
        (Picture::LEAF, Color32::WHITE, "food"),
        (Picture::of_caste(Caste::Worker), own, "worker"),
        (Picture::of_caste(Caste::Commander), own, "commander"),
        (Picture::of_caste(Caste::Worker), Color32::from_gray(130), "old orders"),
        (Picture::GLOW, theme::colony(0), "trail"),
        (Picture::RING, own, "new order"),
        (Picture::SPARK, theme::ALARM, "fight"),
        (Picture::WOUND, Color32::WHITE, "wounded"),
    ];
    if settings.has_few_flag_readers() {
        // A reader is told from her sisters by being paler, so they need a colour here.
        entries[2].1 = theme::colony(0);
        entries.insert(3, (Picture::of_caste(Caste::Worker), Color32::WHITE, "flag reader"));
    }
    if settings.flags {
        entries.extend([(Picture::FORAGE_FLAG, own, "forage"), (Picture::WAR_FLAG, own, "war")]);
    }
    ui.spacing_mut().item_spacing = vec2(12.0, 0.0);
    ui.spacing_mut().icon_spacing = 3.0;
    ui.horizontal_wrapped(|ui| {
        for (picture, tint, meaning) in entries {
            let entry = egui::Button::image_and_text(
                picture.icon(ui.ctx(), 16.0, tint),
                RichText::new(meaning).size(12.0).weak(),
            );
            ui.add(entry.frame(false).sense(Sense::hover()));
        }
    });
}

pub fn help(
    InMut(ui): InMut<Ui>,
    panels: Res<PanelState>,
    screen: Res<State<Screen>>,
    side_games: Res<SideGames>,
    mut actions: Actions,
) {
    let (rules, pointer) = match **screen {
        Screen::Comparison => (comparison_sheet::HELP, &[][..]),
        Screen::Challenges => (challenge_list::HELP, &[][..]),
        Screen::SideGame(game) => (side_games.of(game).rules, &[][..]),
        Screen::Live | Screen::Replay | Screen::Editor => (GAME, &POINTER[..]),
    };
    let (context, window, mut is_open) = (ui.ctx(), ui.ctx().content_rect(), panels.shows_help());
    let dialog = egui::Window::new("How to play").open(&mut is_open).frame(widgets::dialog_frame(context));
    dialog
        .collapsible(false)
        .resizable(false)
        .anchor(Align2::CENTER_CENTER, vec2(0.0, 0.0))
        .default_size([440.0, window.height() - 60.0])
        .show(context, |ui| {
            ScrollArea::vertical().max_height(window.height() - 90.0).show(ui, |ui| {
                ui.label(rules);
                ui.add_space(4.0);
                Grid::new("keys").min_row_height(15.0).spacing([18.0, 2.0]).striped(true).show(ui, |ui| {
                    let bindings = bindings::of_screen(**screen, &side_games);
                    let keys = bindings.iter().map(|binding| (&*binding.shown, &*binding.meaning));
                    for (shown, meaning) in pointer.iter().copied().chain(keys) {
                        ui.colored_label(theme::ACCENT, shown);
                        ui.label(meaning);
                        ui.end_row();
                    }
                });
            });
        });
    if is_open != panels.shows_help() {
        actions.send(PanelAction::ToggleHelp);
    }
}
