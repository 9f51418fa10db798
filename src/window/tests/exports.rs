//! Pictures, GIFs and curves.

use bevy::asset::RenderAssetUsages;
use bevy::prelude::{Entity, Image, With};
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};
use bevy::render::view::screenshot::{Screenshot, ScreenshotCaptured};

use super::*;

impl Player {
    /// Stands in for the renderer, with a window all of one grey, which tells the tick.
    pub(super) fn answer_screenshots(&mut self) {
        let (grey, world) = (self.game().tick() as u8 * 8, self.0.world_mut());
        for entity in Vec::from_iter(world.query_filtered::<Entity, With<Screenshot>>().iter(world)) {
            let (size, format) =
                (Extent3d { width: 1280, height: 720, depth_or_array_layers: 1 }, TextureFormat::Rgba8UnormSrgb);
            let image = Image::new_fill(size, TextureDimension::D2, &[grey; 4], format, RenderAssetUsages::MAIN_WORLD);
            world.trigger(ScreenshotCaptured { entity, image });
            world.despawn(entity);
        }
    }
}

#[test]
fn a_picture_is_of_the_map_alone_and_the_curves_have_every_second() {
    let (folder, mut player) = (tempfile::tempdir().unwrap(), Player::new(&[]));
    player.play_to_the_end();
    player.act([PlayerAction::UseFile(FileAction::SavePicture, folder.path().join("map.png"))]);
    assert!(!player.sees("See the map"));
    player.seek(1);
    player.answer_screenshots();
    let file = std::io::Cursor::new(std::fs::read(folder.path().join("map.png")).unwrap());
    let (width, height) = png::Decoder::new(file).read_info().unwrap().info().size();
    assert!((vec2(width as f32, height as f32) - player.camera().viewport().size()).length() < 2.0);

    player.use_file(FileAction::SaveCurves, &folder.path().join("curves.csv"));
    assert_eq!(std::fs::read_to_string(folder.path().join("curves.csv")).unwrap().lines().count(), 1 + 16 * 3);
}

#[test]
fn a_gif_has_a_frame_for_each_tick_of_its_stretch_and_a_cancelled_one_leaves_the_older_file() {
    let (folder, mut player) = (tempfile::tempdir().unwrap(), Player::new(&[]));
    let path = folder.path().join("clip.gif");
    player.step(25);
    ["File", "Make a GIF…"].into_iter().for_each(|text| player.tap(text));
    assert!(player.sees("0:00 to 0:02"));
    player.act([PlayerAction::ChooseClip(Some(22..99))]);
    player.act([PlayerAction::UseFile(FileAction::SaveClip, path.clone())]);
    while !player.notice().starts_with("Saved") {
        assert_eq!(player.notice(), "");
        player.answer_screenshots();
        player.wait(1);
    }
    let file = std::fs::read(&path).unwrap();
    let frames = Vec::from_iter(gif::DecodeOptions::new().read_info(&*file).unwrap().into_iter().map(Result::unwrap));
    assert_eq!(Vec::from_iter(frames.iter().map(|frame| frame.delay)), [5; 4]);
    assert_eq!(player.game().tick(), 25);

    player.act([PlayerAction::ChooseClip(Some(0..20))]);
    player.use_file(FileAction::SaveClip, &path);
    assert!(player.sees("Making the GIF"));
    player.tap("Cancel");
    assert!(!player.sees("Making the GIF"));
    assert_eq!((std::fs::read(&path).unwrap(), std::fs::read_dir(folder.path()).unwrap().count()), (file, 1));
}
