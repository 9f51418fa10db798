//! What the window remembers.

use std::path::Path;

use bevy::ecs::system::RunSystemOnce;

use super::*;
use crate::window::base::text_size::TextSize;
use crate::window::controls::captions::CAPTIONS;
use crate::window::controls::captions::DismissCaptions;
use crate::window::controls::layers::Layers;
use crate::window::controls::layers::SetLayers;
use crate::window::controls::layers::ShownLayers;
use crate::window::desktop::preferences::{self, Preferences};
use crate::window::desktop::purpose::FilePurpose;
use crate::window::desktop::sound::Sound;
use crate::window::desktop::sound::SoundAction;

impl Player {
    fn remembering(folder: &Path) -> Self {
        let mut player = Self::new(&[]);
        player.0.insert_resource(Preferences::open(Some(&NamedFile::at(folder))));
        player.0.world_mut().run_system_once(preferences::restore_choices).unwrap();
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
    one.also(DismissCaptions).act([SoundAction::ToggleMute]);
    one.use_file(FilePurpose::SaveMap, &map);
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
fn a_file_that_is_newer_foreign_or_read_only_is_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("window.toml");
    let prose = "This is some other file.\n".repeat(20);
    let files = ["version = 2\ncaptions_seen = true\n", &prose, "version = 1\n"];
    for (index, content) in files.into_iter().enumerate() {
        std::fs::write(&path, content).unwrap();
        let mut permissions = path.metadata().unwrap().permissions();
        permissions.set_readonly(index == files.len() - 1);
        std::fs::set_permissions(&path, permissions).unwrap();
        let mut player = Player::remembering(folder.path());
        assert!(player.sees(CAPTIONS[0]));
        assert_eq!(player.notice().contains("window.toml"), index < 2);
        player.act([DismissCaptions]);
        player.settle();
        assert_eq!(std::fs::read_to_string(&path).unwrap(), content);
    }
}

#[test]
fn a_bad_key_costs_that_key_alone_and_is_named() {
    let folder = tempfile::tempdir().unwrap();
    let text = "version = 1\nsize = -3\nvolume = loud\nmuted = true\n[layers]\nreach = 7\nterritory = true\n";
    std::fs::write(folder.path().join("window.toml"), text).unwrap();
    let mut player = Player::remembering(folder.path());
    assert!(player.get::<Sound>().muted && player.get::<ShownLayers>().territory);
    assert!(["size", "line 3", "reach"].iter().all(|name| player.notice().contains(name)), "{}", player.notice());
    player.act([DismissCaptions]);
    player.settle();
    let next = Player::remembering(folder.path());
    assert!(next.notice().is_empty() && !next.sees(CAPTIONS[0]) && next.get::<Sound>().muted);
}

#[test]
fn two_windows_keep_each_others_layers_and_files_whatever_those_are_called() {
    let folder = tempfile::tempdir().unwrap();
    let names = ["Class “B” maps – Zoé’s.txt", "plain.txt"];
    let mut players = [(); 2].map(|()| Player::remembering(folder.path()));
    for (index, player) in players.iter_mut().enumerate() {
        let mut layers = Layers { territory: index == 0, traffic: index == 1, ..Layers::default() };
        layers.pheromone[index] = false;
        player.act([SetLayers(layers)]);
        player.use_file(FilePurpose::SaveMap, &folder.path().join(names[index]));
        player.settle();
    }
    let next = Player::remembering(folder.path());
    let layers = next.get::<ShownLayers>();
    assert!(layers.territory && layers.traffic && layers.pheromone[..3] == [false, false, true]);
    let recent = next.get::<crate::window::desktop::files::RecentFiles>();
    assert!(recent.len() == 2 && recent[1].ends_with(names[0]), "{:?}", **recent);
}

#[test]
fn a_minimised_window_is_remembered_at_its_last_real_size() {
    let folder = tempfile::tempdir().unwrap();
    let mut player = Player::remembering(folder.path());
    player.resize(1100.0, 800.0);
    player.resize(0.0, 0.0);
    player.settle();
    assert_eq!(
        Preferences::open(Some(&NamedFile::at(folder.path()))).window_size(),
        Some(bevy::math::vec2(1100.0, 800.0))
    );
}
