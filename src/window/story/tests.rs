//! Tests of the look back on a match, and of going back in a live one.

use std::time::Duration;

use super::Run;
use crate::basics::palette::COLONY_NAMES;
use crate::battle::Match;
use crate::battle::tests::{generated, seat, settings};
use crate::brains::BrainSpec;
use crate::play::setup::Setup;
use crate::watch::figures::Sample;
use crate::watch::tracking::{EventKind, History, Recent};

fn follow_to_the_end(game: &mut Match) -> (History, Recent) {
    let mut recent = Recent::new(game);
    let mut history = History::new(game);
    while !game.is_over() {
        game.step();
        recent.record(game);
        history.record(game, &recent);
    }
    (history, recent)
}

#[test]
fn a_lead_and_a_turning_point_need_rivals() {
    for (colonies, has_rivals) in [(1, false), (2, true)] {
        let settings = settings(&format!("map.width=64 map.height=64 match.seconds=15 match.colonies={colonies}"));
        let mut game = generated(&settings, 1, &[seat("classic:switch=0")], Default::default());
        let (history, recent) = follow_to_the_end(&mut game);
        assert!(game.colonies().any(|colony| colony.score > 50));
        assert_eq!(history.events().iter().any(|event| event.text(&recent).contains("lead")), has_rivals);
        assert_eq!(history.turning_point(&game).is_some(), has_rivals);
    }
}

#[test]
fn the_turning_point_and_the_feed_both_give_the_time_at_which_the_winner_went_ahead_for_good() {
    for seed in 1..=6 {
        let settings = settings("map.width=90 map.height=90 match.seconds=30");
        let mut game = generated(&settings, seed, &["grower", "raider", "marshal"].map(seat), Default::default());
        let (history, _) = follow_to_the_end(&mut game);
        let winner = game.leader().unwrap();
        let is_ahead = |sample: &&Sample| {
            sample.colonies.iter().filter(|rival| rival.score >= sample.colonies[winner].score).count() == 1
        };
        let ahead = history.curves().until(game.tick()).iter().rev().take_while(is_ahead).last().unwrap().tick;
        let point = history.turning_point(&game).unwrap();
        assert!(point.text.starts_with(COLONY_NAMES[winner]), "seed {seed}: {}", point.text);
        assert_eq!(point.tick, ahead, "seed {seed}");
        let mut leads = history.events().iter().filter(|event| event.kind == EventKind::Lead);
        assert!(leads.all(|lead| lead.tick <= ahead), "seed {seed}");
        assert!(history.events().is_sorted_by_key(|event| event.tick));
    }
}

fn start_run(assignments: &str) -> Run {
    let brains = vec![BrainSpec::parse("classic", &Default::default()).unwrap()];
    Run::start(&Setup::new(settings(assignments), 1, brains), []).unwrap()
}

#[test]
fn a_step_back_in_a_live_match_starts_from_a_moment_near_by_and_finds_the_match_as_it_was() {
    let mut run = start_run("map.width=64 map.height=64 match.seconds=60 colony.workers=30");
    let mut checksums = vec![run.session().game().checksum()];
    while run.advance(Duration::ZERO) {
        checksums.push(run.session().game().checksum());
    }
    for tick in [1199, 700, 3] {
        let mut past = run.past(tick).unwrap();
        assert!(tick - past.game().tick() < 300, "tick {tick} is sought from {}", past.game().tick());
        while past.is_seeking() {
            past.work();
        }
        assert_eq!(past.game().checksum(), checksums[tick as usize]);
    }
}
