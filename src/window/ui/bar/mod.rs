//! The bar under the map: the minimap and the timeline, and below them a row of buttons.

mod clip;
mod minimap;
mod past_controls;
mod sizes;
mod timeline;
mod transport;

use bevy::prelude::World;
use bevy_egui::egui::Ui;

use super::panel::run;
use crate::window::base::screen::Screen;
use crate::window::desktop::clip::Clip;

pub fn show(world: &mut World, ui: &mut Ui, screen: Screen) {
    if !screen.hides_match() {
        ui.horizontal(|ui| {
            run(world, ui, minimap::show);
            if screen != Screen::Editor {
                run(world, ui, timeline::show);
                run(world, ui, past_controls::show);
            }
        });
        run(world, ui, timeline::show_flaw);
    }
    ui.horizontal_wrapped(|ui| buttons(world, ui, screen));
}

fn buttons(world: &mut World, ui: &mut Ui, screen: Screen) {
    if world.resource::<Clip>().stretch().is_some() {
        run(world, ui, clip::show);
        return;
    }
    if screen != Screen::Editor && screen.has_pace() {
        run(world, ui, transport::pace_controls);
    }
    if screen.hides_match() {
        run(world, ui, transport::other_controls);
    } else {
        run(world, ui, transport::match_controls);
    }
}
