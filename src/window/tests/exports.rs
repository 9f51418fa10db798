//! Pictures, GIFs and curves.

use bevy::asset::RenderAssetUsages;
use bevy::prelude::{Entity, Image, With};
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};
use bevy::render::view::screenshot::{Screenshot, ScreenshotCaptured};

use super::*;
use crate::platform::NamedFile;
use crate::window::desktop::clip::ClipAction;
use crate::window::desktop::files::FileAction;
use crate::window::desktop::purpose::FilePurpose;

impl Player {
    /// Stands in for the renderer, with a window all of one grey, which tells the tick.
    pub(super) fn answer_screenshots(&mut self) {
        let grey = self.game().tick() as u8 * 8 + 8;
        self.screenshots().into_iter().for_each(|entity| self.answer(entity, grey));
    }

    fn screenshots(&mut self) -> Vec<Entity> {
        let world = self.0.world_mut();
        world.query_filtered::<Entity, With<Screenshot>>().iter(world).collect()
    }

    fn answer(&mut self, entity: Entity, grey: u8) {
        let size = Extent3d { width: 1280, height: 720, depth_or_array_layers: 1 };
        let format = TextureFormat::Rgba8UnormSrgb;
        let image = Image::new_fill(size, TextureDimension::D2, &[grey; 4], format, RenderAssetUsages::MAIN_WORLD);
        self.0.world_mut().trigger(ScreenshotCaptured { entity, image });
        self.0.world_mut().despawn(entity);
    }

    /// A GIF of three frames, whose screenshots have these greys and come back in the order of `order`.
    fn make_gif(&mut self, path: &std::path::Path, greys: [u8; 3], order: [usize; 3]) {
        self.step(10);
        self.act([ClipAction::Choose(Some(3..5))]);
        self.act([FileAction::Use(FilePurpose::SaveClip, NamedFile::at(path))]);
        let mut asked = Vec::new();
        for _ in 0..20 {
            let new = Vec::from_iter(self.screenshots().into_iter().filter(|entity| !asked.contains(entity)));
            asked.extend(new);
            self.wait(1);
        }
        order.into_iter().for_each(|frame| self.answer(asked[frame], greys[frame]));
        self.wait_for_thread("the GIF is done", |player| !player.notice().is_empty());
    }
}

#[test]
fn a_picture_is_of_the_map_alone_and_the_curves_have_every_second() {
    let (folder, mut player) = (tempfile::tempdir().unwrap(), Player::new(&[]));
    player.play_to_the_end();
    player.act([FileAction::Use(FilePurpose::SavePicture, NamedFile::at(folder.path().join("map.png")))]);
    assert!(!player.sees("See the map"));
    player.seek(1);
    player.answer_screenshots();
    let file = std::io::Cursor::new(std::fs::read(folder.path().join("map.png")).unwrap());
    let (width, height) = png::Decoder::new(file).read_info().unwrap().info().size();
    assert!((vec2(width as f32, height as f32) - player.camera().viewport().size()).length() < 2.0);

    player.use_file(FilePurpose::SaveCurves, &folder.path().join("curves.csv"));
    assert_eq!(std::fs::read_to_string(folder.path().join("curves.csv")).unwrap().lines().count(), 1 + 16 * 3);
}

#[test]
fn a_gif_has_a_frame_for_each_tick_of_its_stretch_and_a_cancelled_one_leaves_the_older_file() {
    let (folder, mut player) = (tempfile::tempdir().unwrap(), Player::new(&[]));
    let path = folder.path().join("clip.gif");
    player.step(25);
    ["File", "Make a GIF…"].into_iter().for_each(|text| player.tap(text));
    assert!(player.sees("0:00 to 0:02"));
    player.act([ClipAction::Choose(Some(22..99))]);
    player.act([FileAction::Use(FilePurpose::SaveClip, NamedFile::at(&path))]);
    while !player.notice().starts_with("Saved") {
        assert_eq!(player.notice(), "");
        player.answer_screenshots();
        player.wait(1);
    }
    let file = std::fs::read(&path).unwrap();
    let frames = Vec::from_iter(gif::DecodeOptions::new().read_info(&*file).unwrap().into_iter().map(Result::unwrap));
    assert_eq!(Vec::from_iter(frames.iter().map(|frame| frame.delay)), [5; 4]);
    assert_eq!(player.game().tick(), 25);

    player.act([ClipAction::Choose(Some(0..20))]);
    player.use_file(FilePurpose::SaveClip, &path);
    assert!(player.sees("Making the GIF"));
    player.tap("Cancel");
    assert!(!player.sees("Making the GIF"));
    assert_eq!((std::fs::read(&path).unwrap(), std::fs::read_dir(folder.path()).unwrap().count()), (file, 1));
}

#[test]
fn a_gif_is_the_same_in_whatever_order_its_frames_come_and_is_refused_if_one_is_black() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("clip.gif");
    let [in_order, jumbled] = [[0, 1, 2], [2, 0, 1]].map(|order| {
        Player::new(&[]).make_gif(&path, [40, 120, 250], order);
        std::fs::read(&path).unwrap()
    });
    assert_eq!(in_order, jumbled);
    let mut player = Player::new(&[]);
    player.make_gif(&path, [40, 0, 250], [0, 1, 2]);
    assert!(player.notice().contains("hidden or covered"), "{}", player.notice());
    assert_eq!(std::fs::read(&path).unwrap(), in_order);
}
