//! The system's dialog for picking a file.

use bevy::tasks::{IoTaskPool, Task};
use bevy::winit::WINIT_WINDOWS;
use rfd::AsyncFileDialog;

use super::NamedFile;

/// Gives `None` if the dialog is cancelled, or the desktop has none.
pub type Picking = Task<Option<NamedFile>>;

/// Must be called on the main thread, as macOS demands.
pub fn pick_to_open(title: &str) -> Picking {
    let picked = dialog(title).pick_file();
    IoTaskPool::get().spawn(async { Some(NamedFile::at(picked.await?.path())) })
}

/// Must be called on the main thread, as macOS demands.
pub fn pick_to_save(title: &str, suggested_name: &str) -> Picking {
    let mut dialog = dialog(title).set_file_name(suggested_name);
    // Windows takes a missing ending from the filter.
    if let Some((_, ending)) = suggested_name.rsplit_once('.') {
        dialog = dialog.add_filter(format!("*.{ending}"), &[ending]);
    }
    let picked = dialog.save_file();
    IoTaskPool::get().spawn(async { Some(NamedFile::at(picked.await?.path())) })
}

fn dialog(title: &str) -> AsyncFileDialog {
    let dialog = AsyncFileDialog::new().set_title(title);
    // Without a parent, the dialog can fall behind the game.
    WINIT_WINDOWS.with_borrow(|open| match open.windows.values().next() {
        Some(window) => dialog.set_parent(&**window),
        None => dialog,
    })
}
