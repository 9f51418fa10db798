//! The window. Bevy draws the [`scene`], egui draws the [`ui`] and takes all input, and both only
//! look at the [`Viewer`], which plays the match.

mod art;
mod dialogs;
mod effects;
mod gaits;
mod lens;
mod presets;
mod probe;
mod rescue;
mod scene;
mod screenshot;
mod sound;
mod startup;
#[cfg(test)]
mod tests;
mod ui;
mod viewer;

use std::sync::{Arc, Mutex};

use bevy::core_pipeline::tonemapping::{DebandDither, Tonemapping};
use bevy::prelude::*;
use bevy::window::WindowCloseRequested;
use bevy_egui::{EguiContexts, EguiPlugin, EguiPrimaryContextPass, egui};

pub use startup::Screen;
pub use viewer::{SideGame, Viewer};

use crate::error::Error;
use crate::palette;
use crate::sync::lock;

/// How the last duties went, carried out of the app, which is gone once it has run.
#[derive(Resource, Clone)]
struct Closing(Arc<Mutex<crate::error::Result<()>>>);

impl Screen {
    /// Returns when the window is closed.
    pub fn show(self, viewer: Viewer) -> crate::error::Result<()> {
        let mut app = self.into_app();
        let [red, green, blue] = palette::VOID;
        let closing = Closing(Arc::new(Mutex::new(Ok(()))));
        app.insert_non_send(viewer)
            .insert_resource(closing.clone())
            .insert_resource(ClearColor(Color::srgb_u8(red, green, blue)))
            .add_plugins((EguiPlugin { bindless_mode_array_size: None }, scene::plugin, screenshot::plugin))
            .add_systems(Startup, spawn_camera)
            .add_systems(PreUpdate, (open_dropped_files, advance, close_on_request).chain())
            .add_systems(EguiPrimaryContextPass, show_ui);
        match app.run() {
            AppExit::Success => std::mem::replace(&mut *lock(&closing.0), Ok(())),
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

fn open_dropped_files(mut drops: MessageReader<FileDragAndDrop>, mut viewer: NonSendMut<Viewer>) {
    for drop in drops.read() {
        if let FileDragAndDrop::DroppedFile { path_buf, .. } = drop {
            viewer.run_errand(dialogs::Errand::Open, path_buf);
        }
    }
}

fn close_on_request(
    mut requests: MessageReader<WindowCloseRequested>,
    mut viewer: NonSendMut<Viewer>,
    mut exit: MessageWriter<AppExit>,
    closing: Res<Closing>,
) {
    if requests.read().count() > 0 && viewer.may_close() {
        *lock(&closing.0) = viewer.show.finish_recording();
        exit.write(AppExit::Success);
    }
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
