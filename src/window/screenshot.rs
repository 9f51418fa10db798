//! Saves a picture of the window into the current folder.

use std::path::PathBuf;

use bevy::prelude::*;
use bevy::render::view::screenshot::{Screenshot, ScreenshotCaptured};

use super::Viewer;
use crate::error::Error;
use crate::files;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, take);
}

fn take(mut commands: Commands, mut viewer: NonSendMut<Viewer>) {
    if std::mem::take(&mut viewer.desk.wants_screenshot) {
        commands.spawn(Screenshot::primary_window()).observe(save);
    }
}

fn save(captured: On<ScreenshotCaptured>, mut viewer: NonSendMut<Viewer>) {
    let names = (1..10_000).map(|number| PathBuf::from(format!("myrmex-{number:03}.png")));
    let saved = names
        .into_iter()
        .find(|name| !name.exists())
        .ok_or(Error::failure("this folder is full of screenshots"))
        .and_then(|path| {
            let picture = captured.image.clone().try_into_dynamic().map_err(Error::failure)?.to_rgb8();
            files::save(&path, &files::png(picture.width(), picture.height(), picture.as_raw())?)?;
            Ok(format!("Saved {}", std::path::absolute(&path).unwrap_or(path).display()))
        });
    viewer.desk.report(saved);
}
