//! Simon, a side game.

mod panels;
mod watched;

use bevy::prelude::*;

pub use watched::{SCREEN, SimonAction, WatchedSimon};

use self::watched::GAME;
use super::base::pace::TickSystems;
use super::base::schedules::{ActionSystems, HandleActions};
use super::base::screen::Screen;
use super::ui::binding::Binding;
use super::ui::layout;
use super::ui::side_games::{SideGameScreen, SideGames};
use super::ui::widgets::Actions;
use crate::basics::chance;
use crate::simon::{Colour, Options, Perks, USUAL_PLAYERS, USUAL_ROUNDS};

pub(super) fn plugin(app: &mut App) {
    app.world_mut().resource_mut::<SideGames>().add(SideGameScreen {
        game: GAME,
        rules: panels::RULES,
        keys: || Binding::digits("Press", &Colour::ALL.map(|colour| (colour.name(), SimonAction::PressPad(colour)))),
        open: open_the_usual_game,
        panel: |world, ui| layout::run(world, ui, panels::panel),
        board: |world, ui| layout::run(world, ui, panels::board),
    });
    app.add_message::<SimonAction>();
    app.add_systems(
        HandleActions,
        (watched::step_or_restart, watched::play_or_open, watched::hold_speed_for_person)
            .chain()
            .in_set(ActionSystems::OtherScreens),
    );
    app.add_systems(FixedUpdate, watched::play_tick.in_set(TickSystems::Play).run_if(in_state(SCREEN)));
    app.add_systems(Update, close_simon.run_if(state_changed::<Screen>.and_then(not(in_state(SCREEN)))));
}

fn open_the_usual_game(actions: &mut Actions) {
    let options =
        Options { seed: chance::draw_seed(), players: USUAL_PLAYERS, rounds: USUAL_ROUNDS, perks: Perks::None };
    actions.send(SimonAction::Open { options, joined: false });
}

fn close_simon(mut commands: Commands) {
    commands.remove_resource::<WatchedSimon>();
}
