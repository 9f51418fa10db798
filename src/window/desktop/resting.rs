//! Where nothing moves, frames come only with input and now and then, which leaves the cores to a comparison.

use std::time::Duration;

use bevy::prelude::*;
use bevy::winit::{UpdateMode, WinitSettings};

use crate::platform::IS_BROWSER;
use crate::window::base::schedules::UpdateSystems;
use crate::window::base::screen::Screen;
use crate::window::screens::comparison::Comparison;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<WinitSettings>();
    app.add_systems(Update, rest_on_still_screens.in_set(UpdateSystems::Desktop));
}

/// How often a screen on which nothing moves is drawn, if there is no input.
const RESTING_FRAME: Duration = Duration::from_millis(400);

fn rest_on_still_screens(
    screen: Res<State<Screen>>,
    comparison: Option<Res<Comparison>>,
    mut winit: ResMut<WinitSettings>,
) {
    // A browser has no threads, so there a comparison gets its time from the frames.
    let has_work = IS_BROWSER && comparison.is_some_and(|comparison| comparison.is_running());
    if screen.has_pace() || has_work {
        *winit = WinitSettings::default();
    } else {
        let resting = UpdateMode::reactive_low_power(RESTING_FRAME);
        *winit = WinitSettings { focused_mode: resting, unfocused_mode: resting };
    }
}
