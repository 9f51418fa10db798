//! Saves a picture of the window into the current folder, or one of the map alone where it is asked for.

use bevy::prelude::*;
use bevy::render::view::screenshot::{Screenshot, ScreenshotCaptured};

use super::capture::{Capture, map_area};
use crate::basics::error::Result;
use crate::platform::NamedFile;
use crate::window::base::action::Action;
use crate::window::base::map_camera::MapCamera;
use crate::window::base::notices::Notice;
use crate::window::base::schedules::{ActionSystems, HandleActions};
use crate::window::base::text_size::PointSize;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<TakesMapAlone>().add_message::<TakePicture>();
    app.add_systems(HandleActions, take_picture.in_set(ActionSystems::Desktop));
}

const WHOLE_WINDOW: URect = URect { min: UVec2::ZERO, max: UVec2::MAX };

#[derive(Message, Clone)]
pub enum TakePicture {
    Window,
    /// The map's part of the window, into this file.
    Map(NamedFile),
}

impl Action for TakePicture {}

/// Whether this frame must have no card or notice over its map.
#[derive(Resource, Default)]
pub struct TakesMapAlone(pub bool);

fn take_picture(
    mut actions: MessageReader<TakePicture>,
    camera: Res<MapCamera>,
    point: PointSize,
    mut takes_map_alone: ResMut<TakesMapAlone>,
    mut commands: Commands,
) {
    // The renderer takes one screenshot a frame.
    let picture = actions.read().last().cloned();
    *takes_map_alone = TakesMapAlone(matches!(picture, Some(TakePicture::Map(_))));
    let Some(picture) = picture else { return };

    let map_area = map_area(&camera, &point);
    let on_capture = move |captured: On<ScreenshotCaptured>, mut notices: MessageWriter<Notice>| {
        notices.write(Notice::of_saving(save(&picture, captured.image.clone(), map_area)));
    };
    commands.spawn((Name::new("Screenshot"), Screenshot::primary_window())).observe(on_capture);
}

fn save(picture: &TakePicture, screenshot: Image, map_area: URect) -> Result<NamedFile> {
    match picture {
        TakePicture::Window => {
            let png = Capture::of(screenshot, WHOLE_WINDOW, 1)?.to_png()?;
            NamedFile::save_spare("myrmex", "png", &png)
        }
        TakePicture::Map(file) => {
            file.save(&Capture::of(screenshot, map_area, 1)?.to_png()?)?;
            Ok(file.clone())
        }
    }
}
