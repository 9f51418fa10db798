//! Tests of the look back on a match, and of going back in a live one.

use std::time::Duration;

use super::{Run, explanation, reign};
use crate::basics::format::grouped;
use crate::basics::palette::COLONY_NAMES;
use crate::battle::Match;
use crate::battle::tests::{generated, seat, settings};
use crate::brains::BrainSpec;
use crate::play::presets::FRONTIER;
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
fn a_lead_and_an_explanation_need_rivals() {
    for (colonies, has_rivals) in [(1, false), (2, true)] {
        let settings = settings(&format!("map.width=64 map.height=64 match.seconds=15 match.colonies={colonies}"));
        let mut game = generated(&settings, 1, &[seat("classic:switch=0")], Default::default());
        let (history, recent) = follow_to_the_end(&mut game);
        assert!(game.colonies().any(|colony| colony.score > 50));
        assert_eq!(history.events().iter().any(|event| event.text(&recent).contains("lead")), has_rivals);
        assert_eq!(explanation::of_result(&game, &history).is_some(), has_rivals);
    }
}

#[test]
fn the_explanation_gives_the_true_margin_and_the_feed_dates_no_lead_after_the_last() {
    for seed in 1..=6 {
        let settings = settings("map.width=90 map.height=90 match.seconds=30");
        let mut game = generated(&settings, seed, &["grower", "raider", "marshal"].map(seat), Default::default());
        let (history, _) = follow_to_the_end(&mut game);
        let winner = game.leader().unwrap();
        let is_ahead = |sample: &&Sample| {
            sample.colonies.iter().filter(|rival| rival.score >= sample.colonies[winner].score).count() == 1
        };
        let ahead = history.curves().until(game.tick()).iter().rev().take_while(is_ahead).last().unwrap().tick;
        let [first, second] = explanation::of_result(&game, &history).unwrap();
        let rival = game.ranking()[1];
        let margin = grouped(game.colony(winner).score - rival.score);
        let beginning = format!("{} beat {} by {margin} point", COLONY_NAMES[winner], COLONY_NAMES[rival.index]);
        assert!(first.starts_with(&beginning) && second.contains(COLONY_NAMES[rival.index]), "{first} {second}");
        let mut leads = history.events().iter().filter(|event| event.kind == EventKind::Lead);
        assert!(leads.all(|lead| lead.tick <= ahead), "seed {seed}");
        assert!(history.events().is_sorted_by_key(|event| event.tick));
    }
}

#[test]
fn the_explanation_names_the_advantage_that_a_colony_was_given() {
    let rules = "map.width=120 map.height=120 match.seconds=40 match.colonies=2 map.starts=even combat.enabled=false";
    // The first rival hatches nothing, as it never asks for food. The second never asks for points until it is late.
    for (rival, cause, detail) in [
        ("classic:switch=0", "it had more workers", "it had hatched"),
        ("classic:switch=90", "each of its workers brought more home", " heap"),
    ] {
        let mut game = generated(&settings(rules), 1, &["classic:switch=40", rival].map(seat), Default::default());
        let (history, _) = follow_to_the_end(&mut game);
        let [first, second] = explanation::of_result(&game, &history).unwrap();
        assert!(first.starts_with("Ember") && first.contains(cause) && second.contains(detail), "{first} {second}");
    }
}

#[test]
fn a_home_heap_is_no_reason_when_the_rival_took_about_as_much_from_its_own() {
    let setup = Setup::new(FRONTIER.settings(), 7_547_089_997_885_663, FRONTIER.brains(&Default::default()));
    let mut game = setup.start(&setup.map().unwrap()).unwrap();
    let (history, _) = follow_to_the_end(&mut game);
    let [_, second] = explanation::of_result(&game, &history).unwrap();
    assert!(second.starts_with("It gained most at the third north heap"), "{second}");
}

#[test]
fn a_queen_who_hatched_little_is_told_so() {
    let rules = "map.width=120 map.height=120 match.seconds=40 match.colonies=2 map.starts=even";
    let brains = ["classic:switch=40", "classic:switch=0"].map(seat);
    let mut game = generated(&settings(rules), 1, &brains, Default::default());
    let (history, _) = follow_to_the_end(&mut game);
    assert_eq!(reign::why_not(&game, &history, 0), None);
    let why = reign::why_not(&game, &history, 1).unwrap();
    assert!(why.contains(&format!("You hatched {} ant", game.colony(1).hatched)), "{why}");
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
