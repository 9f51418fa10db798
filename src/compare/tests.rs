//! What a comparison accepts, what it plays, and whether its intervals hold the truth.

use statrs::distribution::{ContinuousCDF, Normal};

use super::measure::Measure;
use super::question::Played;
use super::report::Estimate;
use super::verdict::{change_in_words, clearest_change};
use super::*;
use crate::basics::chance::{Chance, Stream};
use crate::basics::error::Result;
use crate::basics::statistics::Confidence;
use crate::brains::{BrainSpec, Roster};
use crate::play::setup::Setup;
use crate::settings::Settings;

fn ask(vary: &str, maps: u32) -> Result<Question> {
    let settings = Settings { width: 64, height: 64, seconds: 8, workers: 30, ..Settings::default() };
    let brains = ["classic", "mine=classic", "random"].map(|spec| BrainSpec::parse(spec, &Roster::default()).unwrap());
    Question::new(&Setup::new(settings, 3, brains.into()), vary, maps)
}

fn played(question: &Question, jobs: usize) -> Vec<Played> {
    let mut all = Vec::new();
    let keep = |played| {
        all.push(played);
        Ok(())
    };
    question.play(jobs, keep).unwrap();
    all
}

#[test]
fn values_are_lists_and_ranges() {
    for (vary, wanted) in [
        (" Colony.Capacity = 5, 10,", "5 10"),
        ("colony.capacity=2..10:4,20", "2 6 10 20"),
        ("colony.capacity=1..3", "1 2 3"),
        ("colony.workers=100..0", "100 75 50 25 0"),
        ("map.rock_share=0..0.3:0.1", "0.0 0.1 0.2 0.3"),
        ("map.rock_share=0.3..0:0.1", "0.3 0.2 0.1 0.0"),
        ("colony.workers=50,100,200", "50 100 200"),
        ("colony.workers=400,200,100", "400 200 100"),
        ("colony.workers=800,1, 200", "800 1 200"),
        ("map.layout=zones,scattered", "zones scattered"),
        ("mine.trust=0,100", "0 100"),
    ] {
        let values = Vec::from_iter(ask(vary, 1).unwrap().values.iter().map(|variant| variant.value.bare()));
        assert_eq!(values.join(" "), wanted);
    }
}

#[test]
fn what_could_not_be_played_is_refused_with_the_cause() {
    for (vary, cause) in [
        ("colony.capacity", "KEY=A,B"),
        ("colony.capacity=5", "2 to 16 values"),
        ("colony.workers=0..2000000:1", "2 to 16 values"),
        ("colony.workers=500,1,000", "`1,000` could be one number or two"),
        ("colony.workers=800,1,200", "write `1200`"),
        ("colony.workers=100..1,000", "one number or two"),
        ("colony.capacity=5,10,5", "5 is given twice"),
        ("colony.capacity=1..3,2", "2 is given twice"),
        ("colony.capacity=5,101", "from 1 to 100"),
        ("colony.capacity=1..9:0", "the step"),
        ("map.rock_share=0..0.3:nan", "the step"),
        ("combat.enabled=false..true", "no range"),
        ("map.cell_min=0,51", "map.cell_min=51: `map.cell_min` (51) is above"),
        ("colony.capcity=1,2", "did you mean `colony.capacity`"),
        ("warden.heal=0,1", "a brain that plays: `classic`, `mine`, `random`"),
        ("classic.heal=0,1", "unknown dial"),
        ("classic.trust=0,101", "from 0 to 100"),
        ("random.trust=0,1", "has no dials"),
    ] {
        let error = ask(vary, 1).err().expect(vary).to_string();
        assert!(error.contains(cause), "{vary}: {error}");
    }
    assert!(ask("colony.capacity=1,2", u32::MAX).is_err());
}

#[test]
fn the_report_is_the_same_for_any_jobs_and_counts_only_whole_maps() {
    let question = ask("colony.workers=10,80", 4).unwrap();
    let json = |played: &[Played]| serde_json::to_string(&Report::of(&question, played)).unwrap();
    let in_turn = played(&question, 1);
    let mut at_once = played(&question, 3);
    at_once.reverse();
    assert_eq!(json(&in_turn), json(&at_once));
    assert_eq!(json(&in_turn[..5]), json(&in_turn[..4]));
    let report = Report::of(&question, &in_turn);
    let ants = |value: usize| -> u32 {
        let colonies = in_turn.iter().filter(|played| played.value == value).flat_map(|played| &played.result.colonies);
        colonies.map(|colony| colony.workers + colony.commanders).sum()
    };
    assert_eq!(report.values[1].estimate(Measure::Ants).change, Some(f64::from(ants(1) - ants(0)) / 4.0));
}

#[test]
fn a_dial_is_turned_for_its_own_brain_alone_and_judged_by_its_score() {
    let question = ask("mine.switch=0,100", 2).unwrap();
    let brains = Vec::from_iter(question.setup(1, 1).brains.iter().map(ToString::to_string));
    assert_eq!(brains, ["classic", "mine=classic:switch=100", "random"]);
    let row = &Report::of(&question, &played(&question, 1)).values[0];
    assert!(row.colonies[1].score.mean > 0.0);
    assert_eq!(row.estimate(question.measure()).mean, row.colonies[1].score.mean);
}

#[test]
fn values_that_change_nothing_and_a_colony_that_only_one_value_has_claim_nothing() {
    let question = ask("colony.commander_cost=999999,1000000", 2).unwrap();
    assert!(Report::of(&question, &played(&question, 2)).verdict.ends_with("each value gave the same match"));
    let question = ask("match.colonies=1,2", 1).unwrap();
    let report = Report::of(&question, &played(&question, 2));
    assert!(report.verdict.starts_with("No clear difference") && report.values[1].colonies[1].score.change.is_none());
}

#[test]
fn nothing_is_played_after_a_stop() {
    let mut count = 0;
    let stop = |_| {
        count += 1;
        Err(crate::basics::error::Error::failure("stopped"))
    };
    assert_eq!(ask("colony.capacity=1,2", 1000).unwrap().play(1, stop).unwrap_err().to_string(), "stopped");
    assert!((1..1000).contains(&count));
}

#[test]
fn a_change_is_said_as_a_share_unless_the_first_value_scores_nothing() {
    let said = |own: [f64; 3], first: [f64; 3]| {
        let words = change_in_words(&own, &first);
        format!("{}, {}", words.amount, words.range)
    };
    assert_eq!(said([150.0, 165.0, 180.0], [100.0, 110.0, 120.0]), "50% more, 50% to 50%");
    assert_eq!(said([70.0, 75.0, 80.0], [100.0; 3]), "25% less, 13% to 37%");
    assert_eq!(said([0.0, 0.0, 9.0], [100.0; 3]), "97% less, 84% to 100%");
    assert_eq!(said([1900.0, 2000.0, 2100.0], [0.0; 3]), "2,000 more, 1,752 to 2,248");
}

/// Maps differ far more than values do, as real ones do.
#[test]
fn in_a_simulation_with_a_known_answer_nineteen_intervals_in_twenty_hold_it() {
    const TRIALS: u32 = 1500;
    let mut chance = Chance::new(1, Stream::Seating);
    let bell = Vec::from_iter((0..1000).map(|step| Normal::standard().inverse_cdf((f64::from(step) + 0.5) / 1000.0)));
    let mut noise = |size: f64| size * bell[chance.below(1000) as usize];
    for maps in [5, 20] {
        let confidence = Confidence::of(maps, 1);
        let mut held = [0; 4];
        for _ in 0..TRIALS {
            let luck = Vec::from_iter((0..maps).map(|_| 1000.0 + noise(150.0)));
            let mut scores = |factor: f64| Vec::from_iter(luck.iter().map(|luck| luck * factor + noise(30.0)));
            let first = scores(1.0);
            let own = scores(1.1);
            let estimate = Estimate::of(&own, Some(&first), confidence);
            let holds =
                |interval: Option<[f64; 2]>, truth| interval.is_some_and(|[low, high]| low <= truth && truth <= high);
            let outcomes = [
                holds(estimate.interval, 1100.0),
                holds(estimate.change_interval, 100.0),
                holds(confidence.unwrap().ratio_interval(&own, &first), 1.1),
                clearest_change(&[1.0; 6].map(&mut scores)).is_none(),
            ];
            for (count, holds) in held.iter_mut().zip(outcomes) {
                *count += u32::from(holds);
            }
        }
        let shares = held.map(|count| f64::from(count) / f64::from(TRIALS));
        assert!(shares.iter().all(|share| (0.93..0.975).contains(share)), "{maps} maps: {shares:?}");
    }
}

#[test]
fn earshot_and_the_time_that_orders_take_follow_the_radii() {
    let mut base = ask("colony.capacity=1,2", 1).unwrap().setup(0, 0);
    base.brains.truncate(1);
    base.settings.queen_radius = 8192;
    let question = Question::new(&base, "orders.commander_radius=0,8192", 3).unwrap();
    let report = Report::of(&question, &played(&question, 2));
    let [deaf, all] = [0, 1].map(|value| &report.values[value]);
    // The queen reaches every commander in one tick, and they every worker in the next.
    assert_eq!((all.estimate(Measure::InEarshot).mean, all.estimate(Measure::OrderSeconds).mean), (1.0, 0.1));
    assert!(deaf.estimate(Measure::InEarshot).mean < 0.7 && deaf.estimate(Measure::OrderSeconds).mean > 1.0);
    let json = serde_json::to_value(&report).unwrap();
    assert!(json["values"][1]["in_earshot"]["change_interval"][0].as_f64().unwrap() > 0.0);
}
