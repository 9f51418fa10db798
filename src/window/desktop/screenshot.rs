//! Saves a picture of the window into the current folder.

use bevy::prelude::*;
use bevy::render::view::screenshot::{Screenshot, ScreenshotCaptured};

use crate::error::Error;
use crate::files;
use crate::window::base::actions::{ActionSystems, PlayerAction};
use crate::window::base::notices::Notice;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PreUpdate, take.in_set(ActionSystems::Apply));
}

fn take(mut actions: MessageReader<PlayerAction>, mut commands: Commands) {
    if actions.read().filter(|action| matches!(action, PlayerAction::Screenshot)).count() > 0 {
        commands.spawn(Screenshot::primary_window()).observe(save);
    }
}

fn save(captured: On<ScreenshotCaptured>, mut notices: MessageWriter<Notice>) {
    let saved = captured.image.clone().try_into_dynamic().map_err(Error::failure).and_then(|picture| {
        let picture = picture.to_rgb8();
        files::save_spare("myrmex", "png", &files::png(picture.width(), picture.height(), picture.as_raw())?)
    });
    notices.write(match saved {
        Ok(path) => Notice::info(format!("Saved {}", path.display())),
        Err(error) => Notice::warning(error.to_string()),
    });
}
