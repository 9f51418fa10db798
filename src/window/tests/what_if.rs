//! Changing the past, and runs side by side.

use super::*;
use crate::battle::{Brush, Order};
use crate::map::Resource::Food;
use crate::replay::{Cursor, Replay};
use crate::settings::{Setting, Value};
use crate::window::base::screen::Restart;
use crate::window::desktop::clip::ClipAction;
use crate::window::screens::live::MatchChange;
use crate::window::screens::live::QueenAction;
use crate::window::screens::live::{LastSetup, LiveMatch};
use crate::window::screens::next_match::NextMatchAction;
use crate::window::screens::runs::EarlierRuns;
use crate::window::screens::timeline::TimelineAction;

fn capacity(units: u32) -> NextMatchAction {
    NextMatchAction::ChangeSetting(Setting::named("colony.capacity").unwrap(), Value::Whole(units))
}

impl Player {
    pub(super) fn sees_part(&self, part: &str) -> bool {
        self.texts().iter().any(|painted| painted.text.contains(part))
    }

    fn first_runs_checksum(&mut self) -> String {
        self.wait_for_thread("the first run ends", |player| {
            player.get::<LiveMatch>().first_run().unwrap().summary().is_over
        });
        self.get::<LiveMatch>().first_run().unwrap().summary().result.checksum.clone()
    }

    /// For work that gets only the time that other tests leave.
    #[track_caller]
    pub(super) fn wait_for_thread(&mut self, what: &str, holds: impl Fn(&Self) -> bool) {
        self.wait_until(what, |player| {
            holds(player) || {
                std::thread::sleep(Duration::from_millis(100));
                false
            }
        });
        self.wait(3);
    }
}

#[test]
fn with_nothing_changed_it_ends_on_the_same_checksum_whatever_was_done_before() {
    let mut player = Player::new(&[]);
    let paint = MatchChange::Paint { brush: Brush::Heap(Food, 40), centre: player.open_cell(), radius: 5 };
    player.step(30);
    player.act([paint]);
    player.step(30);
    player.act([NextMatchAction::ChangeBrain(0, brain("classic:explore=90"))]);
    player.step(30);
    player.act([capacity(9)]);
    player.step(30);
    player.act([MatchChange::TakeQueen(Some(1)), MatchChange::Queen(QueenAction::GiveOrder(Order::Raid))]);
    player.play_to_the_end();
    let checksum = player.game().result().checksum;
    for tick in [200, 120, 299] {
        player.seek(tick);
        player.wait(2);
        player.tap("What if…");
        assert!(player.game().tick() == tick && !player.sees("Catch up"));
        player.play_to_the_end();
        assert_eq!([player.game().result().checksum, player.first_runs_checksum()], [&*checksum; 2]);
    }
    assert!(player.sees("The same scores."));
}

#[test]
fn a_change_in_the_past_plays_as_if_it_had_been_made_then_and_the_first_run_is_played_to_its_end() {
    let checksum_with = |actions: &[NextMatchAction]| {
        let mut player = Player::new(&[]);
        player.step(40);
        player.act(actions.to_vec());
        player.play_to_the_end();
        player.game().result().checksum
    };
    let mut player = Player::new(&[]);
    player.step(150);
    player.seek(40);
    player.act([capacity(1)]);
    player.play_to_the_end();
    assert_eq!(player.game().result().checksum, checksum_with(&[capacity(1)]));
    assert_eq!(player.first_runs_checksum(), checksum_with(&[]));
    let first = player.get::<LiveMatch>().first_run().unwrap().summary().result.colonies[0].score;
    let gain = crate::basics::format::signed(player.game().colony(0).score as i64 - first as i64);
    assert!(player.sees("Capacity from 5 to 1 at 0:02") && player.sees(&format!("Ember {gain}")));
}

#[test]
fn a_branch_starts_from_the_rules_of_its_moment_and_the_next_match_has_them_too() {
    let mut player = Player::new(&[]);
    player.step(20);
    player.act([capacity(7)]);
    player.step(50);
    player.act([capacity(9), NextMatchAction::ChangeBrain(0, brain("classic:explore=90"))]);
    player.step(10);
    player.seek(30);
    player.act([TimelineAction::Branch]);
    player.play_to_the_end();
    assert_eq!(player.game().settings().capacity, 7);
    assert_eq!(player.get::<LiveMatch>().changes_in_words(), ["Capacity from 5 to 7 at 0:01"]);
    for setup in [player.get::<NextMatch>().setup(), player.get::<LastSetup>()] {
        assert_eq!((setup.settings.capacity, setup.brain(0).to_string()), (7, "classic".into()));
    }
}

#[test]
fn the_run_that_the_end_card_names_is_the_one_listed_under_that_number() {
    let mut player = Player::new(&[]);
    player.step(100);
    player.act([Restart]);
    player.press(" ");
    for units in [1, 2] {
        player.step(150);
        player.seek(80);
        player.act([capacity(units)]);
    }
    player.play_to_the_end();
    let checksum = player.first_runs_checksum();
    assert!(player.sees("AGAINST RUN 2, AS IT FIRST WENT"));
    let listed = player.get::<EarlierRuns>();
    assert_eq!(Vec::from_iter(listed.iter().map(|run| run.number)), [3, 2, 1]);
    assert_eq!(listed[1].summary.result.checksum, checksum);
    assert!(!player.sees("set up as this one") && player.sees_part("without Capacity from 5 to 2"));
}

#[test]
fn the_file_of_record_holds_the_run_that_was_played_to_the_end() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("r.myrmex");
    let record = Some(crate::platform::disk::StagedFile::create(&path).unwrap());
    let mut player = Player::opening(Opening::Match { setup: Box::new(setup(&[])), paused: true, record }, 1.0);
    player.step(100);
    player.seek(40);
    player.act([capacity(1)]);
    player.wait(2);
    assert!(player.notice().contains("r.myrmex will hold this run") && !path.exists());
    player.play_to_the_end();
    assert!(player.notice().starts_with("Saved the match as"));
    let saved = std::fs::read(&path).unwrap();
    let mut cursor = Cursor::new(Replay::from_bytes(saved.clone()).unwrap(), Default::default()).unwrap();
    while cursor.advance().unwrap() {}
    assert!(cursor.game().is_over() && cursor.game().checksum() == player.game().checksum());

    player.seek(10);
    player.act([TimelineAction::Branch]);
    player.wait(2);
    assert!(player.notice().contains("r.myrmex keeps the run that ended"));
    player.play_to_the_end();
    assert_eq!(std::fs::read(&path).unwrap(), saved);
}

#[test]
fn a_double_click_never_throws_the_match_away() {
    for button in ["Catch up", "What if…"] {
        let mut player = Player::new(&[]);
        player.step(100);
        let places = |player: &Player| ["Rematch", "New map"].map(|text| player.point_of(text));
        let before = places(&player);
        player.seek(40);
        player.wait(2);
        assert_eq!(places(&player), before);
        let point = player.point_of(button);
        (0..2).for_each(|_| player.click(point));
        assert!(player.game().tick() >= 40 && player.game().seed() == 7, "{button}");
    }
}

#[test]
fn a_button_that_comes_under_the_pointer_discards_nothing_until_it_can_have_been_seen() {
    let mut player = Player::new(&[]);
    player.step(100);
    let point = player.point_of("New map");
    player.act([ClipAction::Choose(Some(0..20))]);
    player.frame([Event::PointerMoved(point)]);
    player.wait(2);
    player.act([ClipAction::Choose(None)]);
    player.wait(1);
    player.click(point);
    assert_eq!(player.game().seed(), 7);
    player.settle();
    player.click(point);
    assert_ne!(player.game().seed(), 7);
}

#[test]
fn a_turned_dial_is_marked_once_for_each_drag() {
    let mut player = Player::new(&[]);
    for (ticks, dial) in [(20, 50), (1, 60), (100, 10)] {
        player.step(ticks);
        player.act([NextMatchAction::ChangeBrain(0, brain(&format!("classic:explore={dial}")))]);
    }
    let changes = player.get::<LiveMatch>().history().rule_changes();
    assert_eq!(Vec::from_iter(changes.iter().map(|change| change.tick)), [20, 121]);
    assert_eq!(changes[1].to_string(), "Ember's Urge to explore from 60 to 10");
    player.wait(2);
    assert!(player.sees("Changed: Ember's Urge to explore from 60 to 10"));
    player.act([Restart]);
    player.wait(3);
    assert!(player.sees("classic with Urge to explore 10") && !player.sees("classic:explore=10"));
}

#[test]
fn what_if_needs_no_rewinding_and_after_the_end_goes_back_to_half_time() {
    for (ticks, from) in [(40, 40), (300, 150)] {
        let mut player = Player::new(&[]);
        player.step(ticks);
        player.wait(3);
        player.tap("What if…");
        player.wait_until("it has branched", |player| player.get::<LiveMatch>().first_run().is_some());
        player.wait(2);
        assert!(player.game().tick() == from && player.sees("Pheromone"));
    }
}

#[test]
fn a_match_that_is_cut_short_in_its_past_ends_with_a_card_that_says_so() {
    let mut player = Player::new(&[]);
    player.step(100);
    player.seek(60);
    player.act([NextMatchAction::ChangeSetting(Setting::named("match.seconds").unwrap(), Value::Whole(1))]);
    player.wait(5);
    assert!(player.sees("Watch replay") && player.sees("Length from 15 to 1 at 0:03"));
}

#[test]
fn earlier_runs_say_what_differed_and_the_plots_read_them_out() {
    let mut player = Player::new(&[]);
    player.play_to_the_end();
    let score =
        crate::basics::format::grouped(player.get::<LiveMatch>().history().curves().all()[15].colonies[0].score);
    player.act([capacity(2)]);
    player.act([Restart]);
    player.wait(3);
    assert!(player.sees("Capacity 5") && player.sees_part(" won, "));
    player.tap("Run 1");
    let end_of_plot = egui::pos2(1266.0, player.point_of("SCORE").y + 40.0);
    player.frame([Event::PointerMoved(end_of_plot)]);
    player.settle();
    assert!(player.sees(&score), "{score}");
}

#[cfg(unix)]
#[test]
fn with_a_program_it_says_why_not() {
    let bot = brain("exec:sh -c 'read greeting; echo ready; exit'");
    let mut player = Player::of(crate::play::setup::Setup { brains: vec![bot], ..setup(&[]) });
    player.press(" ");
    player.wait_for_thread("some ticks are played", |player| player.game().tick() > 20);
    player.press(" ");
    player.seek(5);
    player.act([capacity(1)]);
    assert!(
        player.notice().contains("only between built-in brains") && player.get::<LiveMatch>().first_run().is_none()
    );
    assert_eq!(player.get::<LastSetup>().settings.capacity, 5);
}
