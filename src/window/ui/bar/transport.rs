//! The bar's row of buttons: pause, step, speed, restart and the menus.

use bevy::ecs::system::SystemParam;
use bevy::prelude::{InMut, Res, State, Time, Virtual};
use bevy_egui::egui::{Button, Label, Slider, Ui};

use crate::watch::Speed;
use crate::window::base::map_camera::CameraMove;
use crate::window::base::pace::{Pace, PaceAction};
use crate::window::base::screen::{Restart, Screen, ScreenAction};
use crate::window::controls::panels::{PanelAction, PanelState};
use crate::window::desktop::files::RecentFiles;
use crate::window::desktop::purpose::FilePurpose;
use crate::window::scene::director::{Director, ToggleDirector};
use crate::window::screens::shown::{ShownGame, ShownSource};
use crate::window::screens::timeline::TimelineAction;
use crate::window::ui::common::menus;
use crate::window::ui::side_games::SideGames;
use crate::window::ui::widgets::{self, Actions};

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
    ui.spacing_mut().slider_width = 64.0;
    let slider = ui.add(Slider::new(&mut speed.0, 0..=Speed::FASTEST.0).show_value(false));
    if slider.on_hover_text("Speed (+ and -)").changed() {
        actions.send(PaceAction::SetSpeed(speed));
    }
    ui.add_sized([28.0, 22.0], Label::new(speed.name()));
}

/// The buttons of the screens that show a match.
pub fn match_controls(
    InMut(ui): InMut<Ui>,
    game: ShownGame,
    source: ShownSource,
    director: Res<Director>,
    recent_files: Res<RecentFiles>,
    games_and_help: GamesAndHelp,
    mut actions: Actions,
) {
    if !source.is_edited() {
        menus::restart_buttons(ui, source.live(), &mut actions);
        let toggle = widgets::toggle(ui, director.is_on, "Director").on_hover_text("The camera finds the action (D)");
        actions.on_click(toggle, ToggleDirector);
    }
    actions.on_click(ui.button("Whole map").on_hover_text("V"), CameraMove::FrameMap);
    menus::file(ui, &game, &source, &recent_files, &mut actions);
    games_and_help.show(ui, &mut actions);
}

/// The buttons of the screens that hide the match.
pub fn other_controls(
    InMut(ui): InMut<Ui>,
    screen: Res<State<Screen>>,
    games_and_help: GamesAndHelp,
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
    games_and_help.show(ui, &mut actions);
    actions.on_click(ui.button("Back to the battle").on_hover_text("Esc"), ScreenAction::ReturnToBattle);
}

/// The buttons that every screen has.
#[derive(SystemParam)]
pub struct GamesAndHelp<'w> {
    side_games: Res<'w, SideGames>,
    panels: Res<'w, PanelState>,
}

impl GamesAndHelp<'_> {
    fn show(&self, ui: &mut Ui, actions: &mut Actions) {
        actions.on_click(ui.button("Challenges"), ScreenAction::ShowChallenges);
        menus::side_games(ui, &self.side_games, actions);
        actions.on_click(widgets::toggle(ui, self.panels.shows_help(), "Help (H)"), PanelAction::ToggleHelp);
    }
}
