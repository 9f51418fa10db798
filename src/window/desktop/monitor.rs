//! Keeps the window within its monitor, and alive when that monitor goes.

use bevy::prelude::*;
use bevy::window::{Monitor, OnMonitor, PrimaryMonitor, RawHandleWrapper};
use winit::raw_window_handle::RawWindowHandle;

use crate::window::base::schedules::UpdateSystems;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(untie_from_monitor);
    app.add_systems(Update, fit_monitor.in_set(UpdateSystems::Desktop));
}

/// The share of a monitor that is left beside the title bar and the desktop's own bars.
const USABLE: Vec2 = Vec2::new(0.96, 0.9);

/// Bevy despawns a window with the monitor that it is on, so closing a laptop's lid would end the game.
fn untie_from_monitor(tied: On<Insert, OnMonitor>, mut commands: Commands) {
    commands.entity(tied.entity).try_remove::<OnMonitor>();
}

/// Shrinks a window that is too large for its monitor. This is done once, as soon as a monitor is known.
fn fit_monitor(
    window: Single<(&mut Window, Option<&RawHandleWrapper>)>,
    monitors: Query<(&Monitor, Has<PrimaryMonitor>)>,
    mut is_done: Local<bool>,
) {
    if *is_done {
        return;
    }
    // Any monitor will do where none is the primary one.
    let Some((monitor, _)) = monitors.iter().max_by_key(|&(_, is_primary)| is_primary) else { return };
    *is_done = true;
    let (mut window, handle) = window.into_inner();
    // Wayland may round a scale of 1.25 up to 2, so the room can't be known. Its compositors bound a window themselves.
    if handle.is_some_and(|handle| matches!(handle.get_window_handle(), RawWindowHandle::Wayland(_))) {
        return;
    }
    let room = monitor.physical_size().as_vec2() / window.scale_factor() * USABLE;
    let is_room_known = room.min_element() > 0.0;
    let is_too_large = window.size().cmpgt(room).any();
    if is_room_known && is_too_large {
        let size = window.size().min(room).floor();
        window.resolution.set(size.x, size.y);
        window.position = WindowPosition::Centered(MonitorSelection::Current);
    }
}
