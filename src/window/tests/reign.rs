//! Playing as the queen, and the challenges.

use bevy_egui::egui::{Modifiers, PointerButton};

use super::*;
use crate::battle::{Brush, Flag, Order};
use crate::challenge::Bests;
use crate::play::setup::Setup;
use crate::settings::{Setting, Value};
use crate::window::controls::captions::{CAPTIONS, Captions};
use crate::window::controls::layers::ShownLayers;
use crate::window::controls::tools::Tools;
use crate::window::desktop::purpose::FilePurpose;
use crate::window::screens::challenges::Challenges;
use crate::window::screens::live::MatchChange;
use crate::window::screens::live::QueenAction;
use crate::window::screens::live::{LastSetup, LiveMatch};
use crate::window::screens::next_match::NextMatchAction;
use crate::window::screens::timeline::TimelineAction;

const OWN: &str = include_str!("../../../tests/fixtures/release-2/challenge.toml");

impl Player {
    fn as_queen() -> Self {
        let mut player = Self::of(Setup { brains: vec![brain("harvester")], ..setup(&["orders.flags=true"]) });
        player.paint_food_at_home();
        player.tap("Play as queen");
        (0..4).for_each(|_| player.settle());
        player
    }

    fn paint_food_at_home(&mut self) {
        let (brush, centre) = (Brush::Heap(crate::map::Resource::Food, 20), self.game().colony(0).nest);
        self.act([MatchChange::Paint { brush, centre, radius: 6 }]);
    }

    fn click_with(&mut self, cell: Cell, button: PointerButton, modifiers: Modifiers) {
        let pos = self.camera().point_from_cell(cell);
        self.frame([Event::PointerMoved(pos)]);
        for pressed in [true, false] {
            self.frame([Event::PointerButton { pos, button, pressed, modifiers }]);
        }
        self.wait(3);
    }
}

#[test]
fn clicks_plant_the_flags_and_with_shift_inspect() {
    let (mut player, places) = (Player::as_queen(), [Cell::new(30, 30), Cell::new(60, 50)]);
    assert_eq!(player.get::<ShownLayers>().seen_as, Some(0));
    player.click_with(places[0], PointerButton::Primary, Modifiers::NONE);
    player.click_with(places[1], PointerButton::Secondary, Modifiers::NONE);
    player.click_with(Cell::new(5, 5), PointerButton::Primary, Modifiers::SHIFT);
    player.step(5);
    let own = player.game().colony(0);
    let standing = Vec::from_iter(own.flags.latest().on_map(own.nest));
    assert_eq!(standing, [(Flag::Forage, places[0]), (Flag::War, places[1])]);
    assert!(player.selected().is_some());
}

#[test]
fn a_reign_hatches_by_itself_warns_of_the_end_and_is_kept_by_a_rematch() {
    let mut player = Player::as_queen();
    assert!(player.sees(Order::Gather.meaning()) && !player.sees_part("Time to call"));
    player.act([MatchChange::Paint { brush: Brush::Rock, centre: player.open_cell(), radius: 2 }]);
    assert_eq!(player.game().board().rock_edits(), 0);
    player.step(player.game().ticks_left() as usize - 50);
    assert!(player.game().colony(0).hatched > 0);
    assert!(player.sees_part("Time to call everyone home"));
    player.play_to_the_end();
    player.wait_for_thread("the brain's queen has played", |player| player.sees_part("From this seat"));
    let has_won = player.game().leader() == Some(0);
    assert_eq!((player.sees("You win"), player.sees_part("You ended")), (has_won, !has_won));
    assert_eq!(player.get::<ShownLayers>().seen_as, None);

    let mut unruled = Player::of(player.get::<LiveMatch>().setup().clone());
    unruled.paint_food_at_home();
    unruled.play_to_the_end();
    assert_eq!(player.get::<LiveMatch>().with_own_queen().unwrap().summary().result, unruled.game().result());

    player.press("r");
    player.wait(3);
    player.act([NextMatchAction::TypeSeed("99".into())]);
    player.tap("Easy");
    assert_eq!((player.own_colony(), player.game().seed()), (Some(0), 7));
    assert!(player.game().colonies().map(|colony| &colony.label).eq(["harvester", "classic", "classic"]));
}

#[test]
fn a_queen_takes_up_no_brush_and_misses_no_caption() {
    let mut player = Player::as_queen();
    player.press("b");
    assert!(player.get::<Tools>().brush().is_none());
    player.press(" ");
    player.play_to_the_end();
    player.wait(250);
    assert_eq!(player.get::<Captions>().current(player.game().settings()), Some(CAPTIONS[0]));
}

#[test]
fn the_crown_follows_a_changed_past_and_can_be_laid_down_after_the_end() {
    let mut player = Player::as_queen();
    player.step(60);
    player.press("q");
    player.step(10);
    player.seek(30);
    player.act([MatchChange::Queen(QueenAction::GiveOrder(Order::Raid))]);
    player.play_to_the_end();
    assert_eq!((player.own_colony(), player.get::<LastSetup>().crown), (Some(0), Some(0)));
    ["q", "r"].into_iter().for_each(|key| player.press(key));
    player.wait(3);
    assert_eq!(player.own_colony(), None);
}

#[test]
fn a_challenge_of_ones_own_is_locked_judged_and_remembered_with_its_replay() {
    let (mut player, folder) = (Player::new(&[]), tempfile::tempdir().unwrap());
    player.0.insert_resource(Challenges::new(Bests::within(Some(&NamedFile::at(folder.path())))));
    let path = folder.path().join("own.toml");
    std::fs::write(&path, OWN.replace("[100, 200, 300]", "[1, 2, 30000]")).unwrap();
    player.use_file(FilePurpose::Open, &path);
    assert!(player.sees("Score 100 points.") && player.sees("Begin (Space)"));

    let capacity = NextMatchAction::ChangeSetting(Setting::named("colony.capacity").unwrap(), Value::Whole(50));
    let paint = MatchChange::Paint { brush: Brush::Rock, centre: player.open_cell(), radius: 2 };
    player.also(capacity).act([MatchChange::TakeQueen(None), paint]);
    player.step(20);
    player.seek(5);
    player.act([MatchChange::Queen(QueenAction::GiveOrder(Order::Raid))]);
    player.act([TimelineAction::CatchUp]);
    player.wait(2);
    assert_eq!((player.game().tick(), player.game().settings().capacity, player.own_colony()), (20, 5, Some(0)));
    assert!(player.game().board().rock_edits() == 0 && player.notice().contains("can't be changed"));

    player.play_to_the_end();
    assert!(player.sees("★★☆") && player.sees("They lie to the south."));
    let challenge = player.get::<LiveMatch>().challenge.clone().unwrap();
    let (bests, checksum) = (Bests::within(Some(&NamedFile::at(folder.path()))), player.game().checksum());
    let kept = bests.of(&challenge).unwrap();
    assert_eq!(kept.best, player.get::<LiveMatch>().challenge_with_result().unwrap().1);
    player.use_file(FilePurpose::Open, kept.replay.unwrap().to_string().as_ref());
    player.seek(300);
    assert_eq!(player.game().checksum(), checksum);
}

#[test]
fn a_card_of_the_list_starts_its_challenge_and_a_new_map_leaves_it() {
    let mut player = Player::opening(Opening::Challenges(None), 1.0);
    let title = format!("1. {}", player.get::<Challenges>().shipped()[0].challenge.title);
    player.tap(&title);
    assert_eq!((player.screen(), player.own_colony(), player.game().tick()), (Screen::Live, Some(0), 0));
    player.press("n");
    player.wait(3);
    assert!(player.own_colony().is_none() && player.get::<LiveMatch>().challenge.is_none());
}
