//! Saves a picture of the window into the current folder, or one of the map alone where it is asked for.

use std::path::PathBuf;

use bevy::prelude::*;
use bevy::render::view::screenshot::{Screenshot, ScreenshotCaptured};

use super::capture::{Capture, map_area};
use crate::error::Result;
use crate::files;
use crate::window::base::actions::{ActionSystems, PlayerAction};
use crate::window::base::choices::FileAction;
use crate::window::base::map_camera::MapCamera;
use crate::window::base::notices::Notice;
use crate::window::base::text_size::PointSize;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<TakesMapAlone>().add_systems(PreUpdate, take.in_set(ActionSystems::Apply));
}

/// Whether this frame must have no card or notice over its map.
#[derive(Resource, Default)]
pub struct TakesMapAlone(pub bool);

fn take(
    mut actions: MessageReader<PlayerAction>,
    (camera, point): (Res<MapCamera>, PointSize),
    mut takes_map: ResMut<TakesMapAlone>,
    mut commands: Commands,
) {
    let asked = actions.read().filter_map(|action| match action {
        PlayerAction::Screenshot => Some((None, URect::from_corners(UVec2::ZERO, UVec2::MAX))),
        PlayerAction::UseFile(FileAction::SavePicture | FileAction::SaveChart, path) => {
            Some((Some(path.clone()), map_area(&camera, &point)))
        }
        _ => None,
    });
    let asked = asked.last();
    takes_map.0 = matches!(asked, Some((Some(_), _)));
    let Some((path, area)) = asked else { return };
    let save = move |captured: On<ScreenshotCaptured>, mut notices: MessageWriter<Notice>| {
        notices.write(Notice::of_saving(save(captured.image.clone(), area, path.clone())));
    };
    commands.spawn(Screenshot::primary_window()).observe(save);
}

fn save(screenshot: Image, area: URect, path: Option<PathBuf>) -> Result<PathBuf> {
    let file = Capture::of(screenshot, area, 1)?.to_png()?;
    match path {
        Some(path) => files::save(&path, &file).map(|()| path),
        None => files::save_spare("myrmex", "png", &file),
    }
}
