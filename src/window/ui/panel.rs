//! Running a panel, which is a system that is handed the `Ui` to draw in.

use bevy::prelude::{InMut, IntoSystem, World};
use bevy_egui::egui::Ui;

pub fn run<Marker>(world: &mut World, ui: &mut Ui, panel: impl IntoSystem<InMut<'static, Ui>, (), Marker> + 'static) {
    world.run_system_cached_with(panel, ui).expect("a screen's panels borrow only what exists on that screen");
}
