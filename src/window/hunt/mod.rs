//! The treasure hunt, a side game.

mod panels;
mod watched;

use std::sync::Arc;

use bevy::prelude::*;
use bevy_egui::egui::Key;

pub use watched::{SCREEN, WatchedHunt};

use self::watched::{GAME, OpenHunt};
use super::base::map_camera::CameraMove;
use super::base::pace::TickSystems;
use super::base::schedules::{ActionSystems, HandleActions};
use super::base::screen::Screen;
use super::ui::binding::Binding;
use super::ui::layout;
use super::ui::side_games::{SideGameScreen, SideGames};
use super::ui::widgets::Actions;
use crate::hunt::Hunt;

pub(super) fn plugin(app: &mut App) {
    app.world_mut().resource_mut::<SideGames>().add(SideGameScreen {
        game: GAME,
        rules: panels::RULES,
        keys: || Binding::new("V", "View the whole map").key(Key::V, CameraMove::FrameMap),
        open: open_the_valley,
        panel: |world, ui| layout::run(world, ui, panels::panel),
        board: |world, ui| layout::run(world, ui, panels::board),
    });
    app.add_message::<OpenHunt>();
    app.add_systems(
        HandleActions,
        (watched::step_or_restart, watched::use_files, watched::open_hunt).chain().in_set(ActionSystems::OtherScreens),
    );
    app.add_systems(FixedUpdate, watched::play_tick.in_set(TickSystems::Play).run_if(in_state(SCREEN)));
    app.add_systems(Update, watched::move_walkers.run_if(in_state(SCREEN)));
    app.add_systems(Update, close_hunt.run_if(state_changed::<Screen>.and_then(not(in_state(SCREEN)))));
}

fn open_the_valley(actions: &mut Actions) {
    let hunt = Hunt::from_text(include_str!("../../../assets/hunts/valley.txt")).expect("the shipped hunt is valid");
    actions.send(OpenHunt { name: "The valley".into(), start: Arc::new(hunt) });
}

fn close_hunt(mut commands: Commands) {
    commands.remove_resource::<WatchedHunt>();
}
