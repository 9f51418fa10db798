//! The order of the systems in a frame.

use bevy::app::MainScheduleOrder;
use bevy::ecs::schedule::{LogLevel, ScheduleBuildSettings, ScheduleLabel, SingleThreadedExecutor};
use bevy::prelude::*;
use bevy::render::RenderApp;
use bevy_egui::EguiPrimaryContextPass;

use super::screen::{Screen, ShowsMatch};

pub(super) fn plugin(app: &mut App) {
    let mut order = app.world_mut().resource_mut::<MainScheduleOrder>();
    order.insert_after(PreUpdate, HandleActions);
    order.insert_after(Last, EndOfFrame);

    app.configure_sets(
        HandleActions,
        (
            ActionSystems::Input,
            ActionSystems::Shortcuts,
            ActionSystems::Pace,
            ActionSystems::Files,
            ActionSystems::Clip,
            ActionSystems::NextMatch,
            ActionSystems::LiveMatch,
            ActionSystems::OtherScreens,
            ActionSystems::Choices,
            ActionSystems::View,
            ActionSystems::Desktop,
        )
            .chain(),
    );
    app.configure_sets(
        Update,
        (UpdateSystems::Screens, UpdateSystems::Controls, UpdateSystems::Scene, UpdateSystems::Desktop).chain(),
    );
    forbid_ambiguous_orders(app);
}

/// Runs before the frame's change of screen and its ticks. It gets this frame's keys, and the last frame's clicks.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub struct HandleActions;

/// Runs after all of Bevy's own schedules, so it sees an `AppExit` before the app ends.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub struct EndOfFrame;

/// The steps of [`HandleActions`], in order. An action that is sent to a later step is carried out in the same frame.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ActionSystems {
    /// Keys, dropped files and dialogs become actions.
    Input,
    /// An action whose meaning depends on what is on screen becomes plainer ones.
    Shortcuts,
    Pace,
    Files,
    Clip,
    NextMatch,
    LiveMatch,
    OtherScreens,
    /// The selection, the tools and the layers.
    Choices,
    /// The panels, the camera and the size of text.
    View,
    /// Dialogs, screenshots and sound.
    Desktop,
}

/// The steps of `Update`, one for each of the window's folders that has work there.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum UpdateSystems {
    Screens,
    Controls,
    Scene,
    Desktop,
}

/// In the game's schedules, two systems that share data and have no order stop the app at its start.
fn forbid_ambiguous_orders(app: &mut App) {
    let labels = [
        Startup.intern(),
        HandleActions.intern(),
        OnEnter(Screen::Live).intern(),
        OnEnter(Screen::Replay).intern(),
        OnEnter(Screen::Editor).intern(),
        OnEnter(ShowsMatch).intern(),
        RunFixedMainLoop.intern(),
        FixedUpdate.intern(),
        Update.intern(),
        EguiPrimaryContextPass.intern(),
        EndOfFrame.intern(),
    ];
    for label in labels {
        app.edit_schedule(label, |schedule| {
            schedule.set_build_settings(ScheduleBuildSettings { ambiguity_detection: LogLevel::Error, ..default() });
        });
    }
}

/// The systems are many and short, so handing them to other threads costs more than it gains.
pub fn run_systems_in_turn(app: &mut App) {
    use_one_thread(app.world_mut());
    // On other systems the renderer needs the usual executor to reach the main thread.
    if cfg!(target_os = "linux")
        && let Some(renderer) = app.get_sub_app_mut(RenderApp)
    {
        use_one_thread(renderer.world_mut());
    }
}

fn use_one_thread(world: &mut World) {
    for (_, schedule) in world.resource_mut::<Schedules>().iter_mut() {
        schedule.set_executor(SingleThreadedExecutor::new());
    }
}
