//! Where nothing moves, frames come only with input and now and then, which leaves the cores to a comparison.

use std::time::Duration;

use bevy::prelude::*;
use bevy::winit::{UpdateMode, WinitSettings};

use crate::window::base::screen::Screen;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<WinitSettings>();
    app.add_systems(Update, rest_on_still_screens.run_if(state_changed::<Screen>));
}

/// How often a screen on which nothing moves is drawn, if there is no input.
const RESTING_FRAME: Duration = Duration::from_millis(400);

fn rest_on_still_screens(screen: Res<State<Screen>>, mut winit: ResMut<WinitSettings>) {
    if screen.has_pace() {
        *winit = WinitSettings::default();
    } else {
        let resting = UpdateMode::reactive_low_power(RESTING_FRAME);
        *winit = WinitSettings { focused_mode: resting, unfocused_mode: resting };
    }
}
