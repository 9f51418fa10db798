//! The help: the rules of the screen that is on, and what the pointer and the keys do there.

use bevy::prelude::{InMut, Res, State};
use bevy_egui::egui::{Align2, Grid, ScrollArea, Ui, Window, vec2};

use crate::window::base::screen::Screen;
use crate::window::controls::panels::{PanelAction, PanelState};
use crate::window::ui::side_games::SideGames;
use crate::window::ui::widgets::{self, Actions};
use crate::window::ui::{keys, pages, theme};

const BATTLE_RULES: &str = "Food hatches ants, and the most points at the end win. Commanders find heaps and tell \
    their queen, who plants her flag. The few workers who read it lay a trail of pheromone for the rest. Enemies that meet fight.";

pub fn show(
    InMut(ui): InMut<Ui>,
    panels: Res<PanelState>,
    screen: Res<State<Screen>>,
    side_games: Res<SideGames>,
    mut actions: Actions,
) {
    let rules = match **screen {
        Screen::Live | Screen::Replay | Screen::Editor => BATTLE_RULES,
        Screen::Comparison => pages::comparison::HELP,
        Screen::Challenges => pages::challenges::HELP,
        Screen::SideGame(game) => side_games.of(game).rules,
    };
    let window_height = ui.ctx().content_rect().height();
    let mut is_open = panels.shows_help();
    Window::new("How to play")
        .open(&mut is_open)
        .frame(widgets::dialog_frame(ui.ctx()))
        .collapsible(false)
        .resizable(false)
        .anchor(Align2::CENTER_CENTER, vec2(0.0, 0.0))
        .default_size([440.0, window_height - 60.0])
        .show(ui.ctx(), |ui| {
            ScrollArea::vertical().max_height(window_height - 90.0).show(ui, |ui| {
                ui.label(rules);
                ui.add_space(4.0);
                controls(ui, **screen, &side_games);
            });
        });
    if is_open != panels.shows_help() {
        actions.send(PanelAction::ToggleHelp);
    }
}

fn controls(ui: &mut Ui, screen: Screen, side_games: &SideGames) {
    Grid::new("keys").min_row_height(15.0).spacing([18.0, 2.0]).striped(true).show(ui, |ui| {
        if !screen.hides_match() {
            row(ui, "Click", "Inspect a cell, an ant or an anthill");
            row(ui, "As a queen", "Click plants the forage flag, right-click the war flag, and Shift-click inspects");
            row(ui, "Drag, arrows", "Move the map");
            row(ui, "Wheel", "Zoom");
        }
        for binding in keys::of_screen(screen, side_games) {
            row(ui, &binding.shown, &binding.meaning);
        }
    });
}

fn row(ui: &mut Ui, control: &str, meaning: &str) {
    ui.colored_label(theme::ACCENT, control);
    ui.label(meaning);
    ui.end_row();
}
