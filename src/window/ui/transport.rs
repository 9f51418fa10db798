//! The bar under the map: pause, step, speed and restart.

use bevy::prelude::{InMut, Res, State, Time, Virtual};
use bevy_egui::egui::{Button, Label, Slider, Ui};

use super::menus;
use super::side_games::SideGames;
use super::widgets::{self, Actions};
use crate::watch::Speed;
use crate::window::base::map_camera::CameraMove;
use crate::window::base::pace::Pace;
use crate::window::base::pace::PaceAction;
use crate::window::base::screen::Restart;
use crate::window::base::screen::Screen;
use crate::window::base::screen::ScreenAction;
use crate::window::controls::panels::PanelAction;
use crate::window::controls::panels::PanelState;
use crate::window::desktop::files::RecentFiles;
use crate::window::desktop::purpose::FilePurpose;
use crate::window::scene::director::Director;
use crate::window::scene::director::ToggleDirector;
use crate::window::screens::shown::ShownMatch;
use crate::window::screens::timeline::TimelineAction;

pub fn pace_controls(
    InMut(ui): InMut<Ui>,
    pace: Res<Pace>,
    time: Res<Time<Virtual>>,
    screen: Res<State<Screen>>,
    mut actions: Actions,
) {
    let toggle = if time.is_paused() { widgets::primary("Resume") } else { Button::new("Pause") };
    actions.on_click(ui.add_sized([68.0, 22.0], toggle).on_hover_text("Space"), PaceAction::TogglePause);
    if !screen.is_side_game() {
        actions.on_each_click(ui.button("Back").on_hover_text("One tick back (A)"), TimelineAction::StepBack);
    }
    actions.on_each_click(ui.button("Step").on_hover_text("One step (S)"), PaceAction::Step);

    let mut speed = pace.speed();
    ui.spacing_mut().slider_width = 84.0;
    if ui
        .add(Slider::new(&mut speed.0, 0..=Speed::FASTEST.0).show_value(false))
        .on_hover_text("Speed (+ and -)")
        .changed()
    {
        actions.send(PaceAction::SetSpeed(speed));
    }
    ui.add_sized([28.0, 22.0], Label::new(speed.name()));
}

pub fn match_controls(
    InMut(ui): InMut<Ui>,
    shown: ShownMatch,
    (panels, director, recent): (Res<PanelState>, Res<Director>, Res<RecentFiles>),
    side_games: Res<SideGames>,
    mut actions: Actions,
) {
    if !shown.is_edited() {
        menus::restart_buttons(ui, &shown, &mut actions);
        let toggle = widgets::toggle(ui, director.is_on, "Director").on_hover_text("The camera finds the action (D)");
        actions.on_click(toggle, ToggleDirector);
    }
    let [anthills, map] = [CameraMove::FrameAnthills, CameraMove::FrameMap];
    actions.on_click(ui.button("Anthills").on_hover_text("Frame the anthills (F)"), anthills);
    actions.on_click(ui.button("Whole map").on_hover_text("V"), map);
    menus::file(ui, &shown, &recent, &mut actions);
    games_and_help(ui, &panels, &side_games, &mut actions);
}

pub fn other_controls(
    InMut(ui): InMut<Ui>,
    screen: Res<State<Screen>>,
    panels: Res<PanelState>,
    side_games: Res<SideGames>,
    mut actions: Actions,
) {
    if screen.is_side_game() {
        actions.on_click(ui.button("Restart").on_hover_text("The same game again (R)"), Restart);
    }
    if **screen == Screen::Comparison {
        menus::file_button(ui, FilePurpose::SaveTable, &mut actions);
        menus::file_button(ui, FilePurpose::SaveChart, &mut actions);
    }
    if screen.has_files_of_its_own() {
        menus::file_button(ui, FilePurpose::Open, &mut actions);
        menus::file_button(ui, FilePurpose::SaveResult, &mut actions);
    }
    games_and_help(ui, &panels, &side_games, &mut actions);
    actions.on_click(ui.button("Back to the battle").on_hover_text("Esc"), ScreenAction::ReturnToBattle);
}

fn games_and_help(ui: &mut Ui, panels: &PanelState, side_games: &SideGames, actions: &mut Actions) {
    menus::games(ui, side_games, actions);
    actions.on_click(widgets::toggle(ui, panels.shows_help(), "Help (H)"), PanelAction::ToggleHelp);
}
