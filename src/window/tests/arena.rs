//! Flags on the map, the command that repeats a match, and the editor's mirror.

use bevy::prelude::*;

use super::player::{Player, setup};
use crate::basics::grid::{Cell, Size};
use crate::battle::{Brush, Caste, Flag};
use crate::brains::Roster;
use crate::map::Map;
use crate::play::presets::{ARENA, FRONTIER};
use crate::play::setup::Setup;
use crate::window::controls::captions::FRONTIER_CAPTIONS;
use crate::window::controls::selection::Selected;
use crate::window::controls::selection::SelectionAction;
use crate::window::scene::flags::FlagSprite;
use crate::window::screens::editor::EditorAction;
use crate::window::screens::editor::MapEdit;
use crate::window::screens::next_match::NextMatchAction;

#[test]
fn flags_stand_on_the_map_and_the_inspector_says_which_an_ant_holds() {
    let brains = ARENA.brains(&Roster::default());
    let mut player = Player::of(Setup { brains, ..setup(&["map.starts=even", "orders.flags=true"]) });
    player.step(150);
    let game = player.game();
    let planted = game.colonies().flat_map(|colony| colony.flags.latest().on_map(colony.nest));
    let planted: Vec<_> =
        planted.map(|(_, cell)| Vec2::new(f32::from(cell.x) + 0.5, -f32::from(cell.y) - 0.5)).collect();
    let holder =
        *game.ants().find(|ant| ant.caste == Caste::Worker && game.flags_of(ant).get(Flag::Forage).is_some()).unwrap();
    let (_, cell) = game.flags_of(&holder).on_map(game.colony(holder.colony()).nest).next().unwrap();

    let world = player.0.world_mut();
    let mut sprites = world.query_filtered::<(&Transform, &Visibility), With<FlagSprite>>();
    let shown = sprites.iter(world).filter(|(_, visibility)| **visibility != Visibility::Hidden);
    assert_eq!(Vec::from_iter(shown.map(|(transform, _)| transform.translation.truncate())), planted);
    player.act([SelectionAction::Select(Some(Selected::Ant(holder.id())))]);
    player.wait(3);
    assert!(player.texts().iter().any(|painted| painted.text.contains(&format!("forage at ({}, {})", cell.x, cell.y))));
}

#[test]
fn the_command_of_the_match_on_screen_is_shown_and_copied() {
    let mut player = Player::of(Setup::new(
        crate::settings::Settings::default(),
        7,
        crate::play::presets::STANDARD.brains(&Roster::default()),
    ));
    assert!(player.sees("myrmex play --seed 7"));
    player.act([NextMatchAction::PlayPreset(ARENA)]);
    player.wait(3);
    assert!(player.sees("myrmex play --seed 7 --preset arena") && player.sees("warlord"));
    player.tap("Copy");
    assert_eq!(player.notice(), "The command is copied.");
}

#[test]
fn the_mirror_repeats_strokes_and_anthills_and_one_undo_takes_all_back() {
    let mut player = Player::new(&[]);
    player.act([EditorAction::Open(Map::bare(Size { width: 41, height: 41 }).into())]);
    player.wait(3);
    player.tap("×4");
    let corners = [(5, 8), (32, 5), (35, 32), (8, 35)].map(|(x, y)| Cell::new(x, y));
    player.act([MapEdit::PutAnthill(None, corners[0])]);
    assert_eq!(player.map().nests, corners);
    player.act([MapEdit::PutAnthill(Some(0), Cell::new(20, 3))]);
    assert_eq!(player.map().nests, [(20, 3), (37, 20), (20, 37), (3, 20)].map(|(x, y)| Cell::new(x, y)));
    player.act([MapEdit::RemoveAnthill(2)]);
    assert_eq!(player.map().nests, []);

    player.tap("Left, right");
    player.act([MapEdit::Paint { brush: Brush::Rock, centre: corners[0], radius: 0 }, MapEdit::EndStroke]);
    assert_eq!(Vec::from_iter(player.map().rocks()), [corners[0], Cell::new(35, 8)]);
    player.act([MapEdit::Undo]);
    assert_eq!(player.map().rocks().count(), 0);
    // Or the unsaved map would be rescued into the current folder.
    (0..2).for_each(|_| player.act([EditorAction::CloseWindow]));
}

#[test]
fn in_frontier_the_map_tells_how_a_flag_becomes_a_road() {
    let mut setup = Setup::new(FRONTIER.settings(), 7, FRONTIER.brains(&Roster::default()));
    setup.settings.seconds = 30;
    let mut player = Player::of(setup);
    player.set_frame_time(5 * crate::window::base::pace::TICK);
    player.press("v ");
    let stages = ["heap reported", "flag readers sent", "trail laid", "road open"];
    let mut seen = Vec::new();
    while !player.game().is_over() {
        player.wait(1);
        for words in stages.into_iter().chain(FRONTIER_CAPTIONS) {
            if player.sees(words) && !seen.contains(&words) {
                seen.push(words);
            }
        }
    }
    let (labels, captions): (Vec<&str>, Vec<&str>) = seen.into_iter().partition(|words| stages.contains(words));
    // A short road is open before its report has faded, so the later stages come in any order.
    assert_eq!((labels[0], labels.len()), (stages[0], stages.len()));
    assert_eq!(captions, FRONTIER_CAPTIONS);
}
