//! The window. Bevy draws the [`scene`], egui draws the [`ui`] and takes all input, and both only
//! look at the [`Viewer`], which plays the match.

mod art;
mod dialogs;
mod effects;
mod gaits;
mod lens;
mod presets;
mod probe;
mod scene;
mod screenshot;
mod sound;
mod startup;
#[cfg(test)]
mod tests;
mod ui;
mod viewer;

use bevy::core_pipeline::tonemapping::{DebandDither, Tonemapping};
use bevy::prelude::*;
use bevy_egui::{EguiContexts, EguiPlugin, EguiPrimaryContextPass, egui};

pub use startup::Screen;
pub use viewer::Viewer;

use crate::error::Error;
use crate::palette;

impl Screen {
    /// Returns when the window is closed.
    pub fn show(self, viewer: Viewer) -> crate::error::Result<()> {
        let mut app = self.into_app();
        let [red, green, blue] = palette::VOID;
        app.insert_non_send(viewer)
            .insert_resource(ClearColor(Color::srgb_u8(red, green, blue)))
            .add_plugins((EguiPlugin { bindless_mode_array_size: None }, scene::plugin, screenshot::plugin))
            .add_systems(Startup, spawn_camera)
            .add_systems(PreUpdate, advance.after(bevy::input::InputSystems))
            .add_systems(EguiPrimaryContextPass, show_ui);
        match app.run() {
            AppExit::Success => Ok(()),
            AppExit::Error(code) => Err(Error::failure(format!("the window closed with error {code}"))),
        }
    }
}

fn spawn_camera(mut commands: Commands) {
    // Each of these would cost a software renderer a large share of its frames.
    commands.spawn((Camera2d, Msaa::Off, Tonemapping::None, DebandDither::Disabled));
}

fn advance(mut viewer: NonSendMut<Viewer>, time: Res<Time<Real>>) {
    viewer.advance(time.delta());
}

fn show_ui(
    mut contexts: EguiContexts,
    mut viewer: NonSendMut<Viewer>,
    probe: Local<probe::Probe>,
    entities: Query<()>,
) -> Result {
    let context = contexts.ctx_mut()?;
    let whole_window = egui::UiBuilder::new().layer_id(egui::LayerId::background()).max_rect(context.viewport_rect());
    ui::show(&mut egui::Ui::new(context.clone(), "window".into(), whole_window), &mut viewer);
    probe.report(context, &viewer, entities.count());
    Ok(())
}
