//! Changing the past, and runs side by side.

use super::*;
use crate::battle::{Brush, Order};
use crate::map::Resource::Food;
use crate::settings::{Setting, Value};
use crate::window::screens::live::LiveMatch;

fn capacity(units: u32) -> PlayerAction {
    PlayerAction::ChangeSetting(Setting::named("colony.capacity").unwrap(), Value::Whole(units))
}

impl Player {
    pub(super) fn sees_part(&self, part: &str) -> bool {
        self.texts().iter().any(|painted| painted.text.contains(part))
    }

    fn first_runs_checksum(&mut self) -> String {
        self.wait_for_thread("the first run ends", |player| player.get::<LiveMatch>().first_run().unwrap().is_over);
        self.get::<LiveMatch>().first_run().unwrap().result.checksum.clone()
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
fn with_nothing_changed_it_ends_on_the_same_checksum_whatever_was_done_before_and_after() {
    let mut player = Player::new(&[]);
    let paint = PlayerAction::Paint { brush: Brush::Heap(Food, 40), centre: player.open_cell(), radius: 5 };
    let queen = vec![PlayerAction::TakeQueen(Some(1)), PlayerAction::GiveOrder(Order::Raid)];
    for actions in
        [vec![paint], vec![PlayerAction::ChangeBrain(0, brain("classic:explore=90"))], vec![capacity(9)], queen]
    {
        player.step(30);
        player.act(actions);
    }
    player.play_to_the_end();
    let checksum = player.game().result().checksum;
    for tick in [60, 0, 100] {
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
    let checksum_with = |actions: &[PlayerAction]| {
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
    let first = player.get::<LiveMatch>().first_run().unwrap().result.colonies[0].score;
    let gain = crate::format::signed(player.game().colony(0).score as i64 - first as i64);
    assert!(player.sees("Capacity 5 to 1 at 0:02") && player.sees(&format!("Ember {gain}")));
}

#[test]
fn a_later_change_can_be_taken_back_before_it_comes() {
    let mut player = Player::new(&[]);
    player.step(60);
    player.act([capacity(9)]);
    player.step(10);
    player.seek(30);
    player.act([PlayerAction::Branch]);
    player.act([capacity(5)]);
    player.play_to_the_end();
    assert_eq!(player.game().settings().capacity, 5);
}

#[test]
fn a_match_that_is_cut_short_in_its_past_ends_with_a_card_that_says_so() {
    let mut player = Player::new(&[]);
    player.step(100);
    player.seek(60);
    player.act([PlayerAction::ChangeSetting(Setting::named("match.seconds").unwrap(), Value::Whole(1))]);
    player.wait(5);
    assert!(player.sees("Watch replay") && player.sees("Length 15 to 1 at 0:03"));
}

#[test]
fn earlier_runs_say_what_differed_and_the_plots_read_them_out() {
    let mut player = Player::new(&[]);
    player.play_to_the_end();
    let score = crate::format::grouped(player.get::<LiveMatch>().history().curves().all()[15].colonies[0].score);
    player.act([capacity(2)]);
    player.act([PlayerAction::Restart]);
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
    let mut player = Player::of(crate::setup::Setup { brains: vec![bot], ..setup(&[]) });
    player.press(" ");
    player.wait_for_thread("some ticks are played", |player| player.game().tick() > 20);
    player.press(" ");
    player.seek(5);
    player.act([capacity(1)]);
    assert!(
        player.notice().contains("only between built-in brains") && player.get::<LiveMatch>().first_run().is_none()
    );
    assert_eq!(player.get::<crate::window::screens::live::LastSetup>().settings.capacity, 5);
}
