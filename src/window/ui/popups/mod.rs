//! What lies over everything else: the help, notices and dialogs.

mod clip_progress;
mod help;
mod notice;
mod typed_path;

use bevy::prelude::World;
use bevy_egui::egui::Ui;

use super::panel::run;

/// While the map `is_captured` for a picture or a GIF, nothing is shown that could cover it.
pub fn show(world: &mut World, ui: &mut Ui, is_captured: bool) {
    run(world, ui, clip_progress::show);
    if !is_captured {
        run(world, ui, help::show);
        run(world, ui, typed_path::show);
        run(world, ui, notice::show);
    }
}
