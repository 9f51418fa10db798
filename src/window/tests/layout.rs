//! Small windows.

use bevy::prelude::{AssetEvent, Assets, Image, Messages};
use bevy_egui::EguiManagedTextures;

use super::*;
use crate::basics::palette::COLONY_NAMES;
use crate::battle::AntId;
use crate::window::controls::captions::CAPTIONS;
use crate::window::controls::panels::PanelAction;
use crate::window::controls::panels::Tab;
use crate::window::controls::selection::Selected;
use crate::window::controls::selection::SelectionAction;

#[test]
fn a_window_of_any_size_survives_and_recovers() {
    let mut player = Player::new(&[]);
    player.play_to_the_end();
    player.press("h");
    let view = player.camera().visible();
    for (width, height) in [(0.0, 0.0), (1.0, 1.0), (200.0, 600.0), (345.0, 300.0), (420.0, 90.0), (1280.0, 20.0)] {
        for &tab in Tab::VARIANTS {
            player.act([PanelAction::ShowTab(tab)]);
            player.resize(width, height);
        }
    }
    player.resize(1280.0, 720.0);
    player.settle();
    assert!(player.sees("MYRMEX") && player.sees("See the map"));
    assert!(player.camera().visible().center().distance(view.center()) < 5.0);
}

/// Pages scroll up and down, so only what is cut at the sides or shortened is lost.
#[track_caller]
pub fn assert_legible(player: &mut Player) {
    let window = player.egui().viewport_rect();
    let is_name_plate = |text: &str| COLONY_NAMES.iter().any(|name| text.starts_with(&format!("{name}  ")));
    let is_on_map = |text: &str| is_name_plate(text) || text.starts_with('+');
    // Of any length, and whole under the pointer.
    let is_command = |text: &str| text.starts_with("myrmex play");
    for PaintedText { text, area, clip, is_shortened } in player.texts() {
        let room = clip.intersect(window).expand(0.5);
        let fits = room.left() <= area.left() && area.right() <= room.right() && !is_shortened;
        assert!(
            fits || text.is_empty() || is_on_map(text) || is_command(text),
            "`{text}` at {area:?} is cut by {room:?}"
        );
    }
}

#[test]
fn no_text_is_clipped_at_800_by_600() {
    for colonies in [3, 8] {
        let mut player = Player::new(&[&format!("match.colonies={colonies}")]);
        player.resize(800.0, 600.0);
        player.press("q");
        player.play_to_the_end();
        assert_legible(&mut player);
        player.tap("See the map");
        for selection in [Selected::Cell(Cell::new(9, 9)), Selected::Ant(AntId::new(1, 0)), Selected::Colony(2)] {
            player.act([SelectionAction::Select(Some(selection))]);
            player.wait(3);
            assert_legible(&mut player);
        }
        for &tab in Tab::VARIANTS {
            player.act([PanelAction::ShowTab(tab)]);
            player.wait(3);
            assert_legible(&mut player);
        }
        player.tap("Rules");
        player.resize(800.0, 1400.0);
        for section in ["ORDERS", "COLONY", "MAP", "MATCH", "BRAINS"] {
            player.tap(section);
        }
        player.resize(800.0, 600.0);
        let page = player.point_of("Pheromone");
        for _ in 0..16 {
            assert_legible(&mut player);
            player.wheel(page, -4.0);
            assert!(COLONY_NAMES[..colonies].iter().all(|name| player.sees(name)), "the scores stay in sight");
        }
        assert!(player.sees("Flag readers *"), "the last of the rules can be reached");
        player.press("h");
        assert!(player.sees("This help"));
        assert_legible(&mut player);
    }
}

#[test]
fn a_plot_keeps_clear_of_its_heading() {
    let mut player = Player::new(&[]);
    player.resize(800.0, 600.0);
    while !player.game().is_over() {
        let is_heading = |painted: &&PaintedText| ["SCORE", "POPULATION"].contains(&&*painted.text);
        assert_eq!(player.texts().iter().filter(is_heading).count(), 2);
        for heading in player.texts().iter().filter(is_heading) {
            let mut others = player.texts().iter().filter(|painted| !is_heading(painted) && !painted.text.is_empty());
            let touching = others.find(|painted| painted.area.intersects(heading.area));
            assert_eq!(touching.map(|painted| &painted.text), None, "{}", heading.text);
        }
        player.step(3);
    }
}

#[test]
fn legend_captions_and_notices_keep_off_the_map_and_leave_it_its_size() {
    let mut player = Player::new(&[]);
    let map = player.camera().viewport();
    assert!(player.point_of(CAPTIONS[0]).y < map.top());
    player.tap(CAPTIONS[0]);
    assert!(!player.sees(CAPTIONS[0]) && player.point_of("worker").y < map.top());
    player.tap("Copy");
    assert!(player.point_of("The command is copied.").y < map.top());
    assert_eq!(player.camera().viewport(), map);
}

#[test]
fn a_caption_is_whole_in_the_smallest_window() {
    let mut player = Player::new(&[]);
    player.resize(640.0, 480.0);
    let caption = player.texts().iter().find(|painted| painted.text == CAPTIONS[0]).unwrap();
    assert!(caption.clip.contains_rect(caption.area), "{:?} is cut by {:?}", caption.area, caption.clip);
}

#[test]
fn rates_are_behind_a_key() {
    let mut player = Player::new(&[]);
    let sees_rates = |player: &Player| player.texts().iter().any(|painted| painted.text.contains("frames/s"));
    assert!(!sees_rates(&player));
    player.strike(&[(LogicalKey::F3, KeyCode::F3)]);
    player.wait(3);
    assert!(sees_rates(&player));
}

#[test]
fn a_delivery_is_written_on_a_dark_ground() {
    let mut player = Player::new(&[]);
    player.press(" ");
    let delivery = loop {
        assert!(!player.game().is_over(), "nobody scored");
        player.wait(1);
        if let Some(painted) = player.texts().iter().find(|painted| painted.text.starts_with('+')) {
            break painted.area;
        }
    };
    let is_its_ground = |&(ground, opacity): &(egui::Rect, u8)| {
        ground.contains_rect(delivery) && ground.height() < 2.0 * delivery.height() && opacity > 240
    };
    assert!(player.get::<Probe>().fills.iter().any(is_its_ground));
}

#[test]
fn a_lone_colonys_map_is_framed_whole() {
    let given_map = Some(crate::map::GivenMap::open(&NamedFile::at("bridges")).unwrap());
    let mut player = Player::of(crate::play::setup::Setup { given_map, ..setup(&[]) });
    player.settle();
    assert!(player.camera().visible().expand(0.01).contains_rect(player.camera().map()));
}

#[test]
fn the_renderer_hears_of_new_letters_in_the_frame_that_shows_them() {
    let font_of = |player: &Player| {
        // egui's first texture is its font.
        let mut textures = player.get::<EguiManagedTextures>().iter();
        let (_, font) =
            textures.find(|((_, id), _)| egui::TextureId::Managed(*id) == egui::TextureId::default()).unwrap();
        (font.handle.id(), player.get::<Assets<Image>>().get(&font.handle).unwrap().data.clone())
    };
    let mut player = Player::new(&[]);
    let mut frames_with_new_letters = 0;
    for &tab in Tab::VARIANTS {
        player.0.world_mut().write_message(PanelAction::ShowTab(tab));
        for _ in 0..3 {
            let (_, letters_before) = font_of(&player);
            let mut cursor = player.get::<Messages<AssetEvent<Image>>>().get_cursor_current();
            player.wait(1);
            let (font, letters) = font_of(&player);
            if letters != letters_before {
                frames_with_new_letters += 1;
                assert!(cursor.read(player.get()).any(|event| event.is_added(font) || event.is_modified(font)));
            }
        }
    }
    assert!(frames_with_new_letters > 0);
}
