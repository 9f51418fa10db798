//! What the window remembers.

use std::path::Path;

use bevy::ecs::system::RunSystemOnce;

use super::*;
use crate::window::base::choices::Layers;
use crate::window::base::text_size::TextSize;
use crate::window::controls::captions::CAPTIONS;
use crate::window::controls::layers::ShownLayers;
use crate::window::desktop::preferences::{self, Preferences};
use crate::window::desktop::sound::Sound;

impl Player {
    fn remembering(folder: &Path) -> Self {
        let mut player = Self::new(&[]);
        player.0.insert_resource(Preferences::open(Some(folder)));
        player.0.world_mut().run_system_once(preferences::apply).unwrap();
        player.wait(3);
        player
    }
}

#[test]
fn what_two_windows_change_is_all_there_the_next_time() {
    let folder = tempfile::tempdir().unwrap();
    let (own, map) = (folder.path().join("myrmex"), folder.path().join("saved map.txt"));
    let [mut one, mut other] = [(); 2].map(|()| Player::remembering(&own));
    one.settle();
    assert!(one.sees(CAPTIONS[0]) && !own.exists());
    one.act([PlayerAction::DismissCaptions, PlayerAction::ToggleMute]);
    one.use_file(FileAction::SaveMap, &map);
    one.resize(1100.0, 800.0);
    one.settle();
    ["Layers", "Territory", "125%"].into_iter().for_each(|text| other.tap(text));
    other.settle();

    let mut next = Player::remembering(&own);
    assert_eq!(next.get::<Preferences>().window_size(), Some(bevy::math::vec2(1100.0, 800.0)));
    assert!(!next.sees(CAPTIONS[0]) && next.get::<Sound>().muted && next.get::<ShownLayers>().territory);
    assert_eq!(next.get::<TextSize>().wanted, 1.25);
    assert_eq!(next.game().checksum(), one.game().checksum());
    ["File", "Open recent", "saved map.txt"].into_iter().for_each(|text| next.tap(text));
    assert!(next.notice().starts_with("Loaded"), "{}", next.notice());
}

#[test]
fn a_file_of_version_1_opens_whole() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("window.toml"), include_str!("../../../tests/fixtures/release-2/window.toml"))
        .unwrap();
    let player = Player::remembering(folder.path());
    let mut layers = Layers { bloom: true, minimap: false, territory: true, ..Layers::default() };
    layers.pheromone[1] = false;
    assert!(**player.get::<ShownLayers>() == layers);
    assert_eq!((player.get::<Sound>().volume, player.get::<TextSize>().wanted), (0.25, 1.25));
}

#[test]
fn a_file_that_is_newer_damaged_or_read_only_is_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("window.toml");
    let files =
        ["version = 2\ncaptions_seen = true\n", "version = 1\ncaptions_se", "version = 1\nsize = -3", "version = 1\n"];
    for (index, content) in files.into_iter().enumerate() {
        std::fs::write(&path, content).unwrap();
        let mut permissions = path.metadata().unwrap().permissions();
        permissions.set_readonly(index == files.len() - 1);
        std::fs::set_permissions(&path, permissions).unwrap();
        let mut player = Player::remembering(folder.path());
        assert!(player.sees(CAPTIONS[0]));
        player.act([PlayerAction::DismissCaptions]);
        player.settle();
        assert_eq!(std::fs::read_to_string(&path).unwrap(), content);
    }
}
