//! How the schedules are checked and run. It is set once all plugins have added their systems.

use bevy::ecs::schedule::{LogLevel, ScheduleBuildSettings, ScheduleLabel, SingleThreadedExecutor};
use bevy::prelude::*;
use bevy::render::RenderApp;
use bevy_egui::EguiPrimaryContextPass;

use super::schedules::{EndOfFrame, HandleActions};
use super::screen::{Screen, ShowsMatch};

/// In the game's schedules, two systems that share data and have no order stop the app at its start.
pub fn forbid_ambiguous_orders(app: &mut App) {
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
