//! Bevy as it is set up for a real window. Tests run the game's plugins without this.

use std::time::Duration;

use bevy::app::{PanicHandlerPlugin, TerminalCtrlCHandlerPlugin};
use bevy::ecs::schedule::SingleThreadedExecutor;
use bevy::log::{Level, LogPlugin};
use bevy::prelude::*;
use bevy::render::{RenderApp, RenderPlugin};
use bevy::winit::{UpdateMode, WinitSettings};

use super::base::screen::Screen;

pub fn new() -> App {
    let window =
        Window { title: "Myrmex".into(), name: Some("myrmex".into()), resolution: (1280, 720).into(), ..default() };
    let plugins = DefaultPlugins
        .set(WindowPlugin { primary_window: Some(window), close_when_requested: false, ..default() })
        // A desktop with no portal is no error: paths are typed instead, and the title bar keeps its usual colours.
        .set(LogPlugin { level: Level::ERROR, filter: "rfd=off,sctk_adwaita=off".into(), ..default() })
        // Or the ground would vanish for a moment when a zoom first needs another shader.
        .set(RenderPlugin { synchronous_pipeline_compilation: true, ..default() })
        .disable::<PanicHandlerPlugin>()
        .disable::<TerminalCtrlCHandlerPlugin>();
    let mut app = App::new();
    app.add_plugins(plugins).add_systems(Update, rest_on_still_screens);
    app
}

/// The systems are many and short, so handing them to other threads costs more than it gains.
pub fn run_systems_in_turn(app: &mut App) {
    let in_turn = |world: &mut World| {
        let mut schedules = world.resource_mut::<Schedules>();
        schedules.iter_mut().for_each(|(_, schedule)| _ = schedule.set_executor(SingleThreadedExecutor::new()));
    };
    in_turn(app.world_mut());
    // Elsewhere the renderer needs the usual executor to reach the main thread.
    if let Some(renderer) = app.get_sub_app_mut(RenderApp).filter(|_| cfg!(target_os = "linux")) {
        in_turn(renderer.world_mut());
    }
}

/// Where nothing moves, frames come only with input and now and then, which leaves the cores to a comparison.
fn rest_on_still_screens(screen: Res<State<Screen>>, mut winit: ResMut<WinitSettings>) {
    if screen.is_changed() {
        let mode = UpdateMode::reactive_low_power(Duration::from_millis(400));
        let resting = WinitSettings { focused_mode: mode, unfocused_mode: mode };
        *winit = if screen.has_pace() { WinitSettings::default() } else { resting };
    }
}
