//! Who plays whom, what the results show, and how they are kept.

use std::collections::BTreeSet;
use std::path::Path;

use super::results::Contents;
use super::*;
use crate::basics::chance::{Chance, Stream};
use crate::basics::error::Result;
use crate::basics::statistics::{self, Interval};
use crate::battle::tests::settings;
use crate::battle::{ColonyResult, MatchResult};
use crate::brains::{BrainSpec, Roster};
use crate::play::setup::Setup;

const VERSION_1: &str = include_str!("../../tests/fixtures/results-v1.jsonl");

fn plan_of(brains: &[&str], assignments: &str, maps: u32) -> Result<Plan> {
    let brains = brains.iter().map(|spec| BrainSpec::parse(spec, &Roster::default()).unwrap()).collect();
    Plan::new(Setup::new(settings(assignments), 1, brains), maps, None)
}

/// A folder's worth of entries with these labels.
fn open_plan(labels: impl Iterator<Item = usize>, maps: u32) -> Plan {
    let playing =
        labels.map(|label| BrainSpec::parse(&format!("{label}=random"), &Roster::default()).unwrap()).collect();
    Plan::new(Setup::new(settings(""), 1, Vec::new()), maps, Some(Entries { playing, ..Entries::default() })).unwrap()
}

impl Plan {
    fn fixtures(&self, shard: Option<Shard>) -> Vec<Fixture> {
        shard.unwrap_or(Shard::WHOLE).of(self.schedule().first_round()).collect()
    }

    fn labels(&self) -> Vec<String> {
        self.field.labels().map(str::to_owned).collect()
    }
}

fn plan(brains: usize, seats: usize, maps: u32) -> Plan {
    plan_of(&vec!["random"; brains], &format!("match.colonies={seats}"), maps).unwrap()
}

/// The results that the plan would give if each brain scored as `score` says; `None` for a failure.
fn records(plan: &Plan, score: impl Fn(&Fixture, usize) -> Option<u64>) -> Vec<Record> {
    let record = |fixture: &Fixture| {
        let scores: Vec<_> = fixture.seating.iter().map(|&brain| score(fixture, brain)).collect();
        let colonies = fixture.seating.iter().zip(&scores).map(|(&brain, score)| ColonyResult {
            brain: plan.labels()[brain].clone(),
            score: score.unwrap_or(1_000_000),
            food: 0,
            workers: 0,
            commanders: 0,
            hatched: 0,
            kills: 0,
            deaths: 0,
            carried_points: 0,
            faults: 1,
            error: score.is_none().then(|| "It broke.".into()),
            fuel: None,
        });
        let best: Vec<_> =
            (0..scores.len()).filter(|&seat| scores.iter().all(|&rival| rival <= scores[seat])).collect();
        let winner = if let [only] = best[..] { Some(only) } else { None };
        let checksum = String::new();
        let colonies = colonies.collect();
        let result = MatchResult { seed: fixture.seed, ticks: 1, winner, checksum, fights: 0, ant_steps: 0, colonies };
        Record {
            field: plan.field.clone(),
            first_seed: plan.first_seed(),
            seating: fixture.seating.clone(),
            command: "myrmex play".into(),
            result,
            details: Vec::new(),
            replay: None,
            sketch: None,
        }
    };
    plan.fixtures(None).iter().map(record).collect()
}

fn standings(plan: &Plan, score: impl Fn(&Fixture, usize) -> Option<u64>) -> Standings {
    Standings::of(&plan.field, records(plan, score))
}

#[track_caller]
fn assert_near(interval: Option<Interval>, expected: Interval) {
    let interval = interval.unwrap();
    let tolerance = (expected[1] - expected[0]) / 1000.0;
    assert!((0..2).all(|end| (interval[end] - expected[end]).abs() <= tolerance), "{interval:?}, not {expected:?}");
}

#[test]
fn every_brain_sits_in_every_seat_equally_often_and_never_twice_in_a_match() {
    for (brains, seats, matches) in
        [(2, 3, 2), (3, 3, 6), (4, 3, 24), (5, 3, 60), (8, 2, 56), (9, 2, 27), (5, 5, 25), (8, 8, 24), (64, 8, 64)]
    {
        let fixtures = plan(brains, seats, 1).fixtures(None);
        assert_eq!((fixtures.len(), BTreeSet::from_iter(&fixtures).len()), (matches, matches));
        let seats = seats.min(brains);
        assert!(fixtures.iter().all(|fixture| BTreeSet::from_iter(&fixture.seating).len() == seats));
        for (brain, seat) in (0..brains).flat_map(|brain| (0..seats).map(move |seat| (brain, seat))) {
            assert_eq!(fixtures.iter().filter(|fixture| fixture.seating[seat] == brain).count(), matches / brains);
        }
    }
}

#[test]
fn shards_share_out_every_match_exactly_once() {
    let plan = plan(6, 3, 3);
    let mut all = plan.fixtures(None);
    all.sort();
    for count in [1, 2, 7, 100] {
        let shard = |index| plan.fixtures(Some(format!("{index}/{count}").parse().unwrap()));
        let mut shared: Vec<_> = (1..=count).flat_map(shard).collect();
        shared.sort();
        assert_eq!(shared, all);
    }
}

#[test]
fn seeds_wrap_round_after_the_largest() {
    let brains = vec![BrainSpec::parse("random", &Roster::default()).unwrap(); 2];
    let plan = Plan::new(Setup::new(settings(""), u64::MAX, brains), 2, None).unwrap();
    assert_eq!(plan.fixtures(None).iter().map(|fixture| fixture.seed).collect::<Vec<_>>(), [u64::MAX, u64::MAX, 0, 0]);
}

#[test]
fn copies_of_a_brain_get_labels_that_can_be_typed_again() {
    let plan = plan_of(&["exec:bot --x=1", "exec:bot --x=1", "exec:bot --x=1"], "", 1).unwrap();
    assert_eq!(BTreeSet::from_iter(plan.labels()).len(), 3);
    for spec in plan.setup(&plan.fixtures(None)[0]).brains {
        let again = BrainSpec::parse(&spec.to_string(), &Roster::default()).unwrap();
        assert_eq!((again.label(), again.program().unwrap().line()), (spec.label(), "bot --x=1"));
    }
}

#[test]
fn the_interval_of_a_mean_is_students() {
    assert_eq!((statistics::mean_interval(&[]), statistics::mean_interval(&[5.0])), (None, None));
    for (count, t) in [(2_u32, 12.706), (3, 4.303), (4, 3.182), (5, 2.776), (11, 2.228), (31, 2.042), (101, 1.984)] {
        let values: Vec<f64> = (1..=count).map(f64::from).collect();
        // The numbers from 1 to n have a sample variance of n(n + 1) / 12.
        let mean = f64::from(count + 1) / 2.0;
        let standard_error = (f64::from(count + 1) / 12.0).sqrt();
        assert_near(statistics::mean_interval(&values), [mean - t * standard_error, mean + t * standard_error]);
    }
}

#[test]
fn the_jackknife_of_a_mean_is_the_usual_interval() {
    let values = [3.0, 9.0, 4.0, 8.0, 1.0];
    let without_each = values.map(|value| (25.0 - value) / 4.0);
    assert_near(statistics::jackknife_interval(5.0, &without_each, 0.0), statistics::mean_interval(&values).unwrap());
}

#[test]
fn an_unbroken_run_is_not_taken_for_certainty() {
    // Wilson's interval for 8 wins of 8.
    assert_near(statistics::share_interval(&[1.0; 8], 8), [0.6756, 1.0]);
    for maps in [2, 5, 50] {
        let best = &standings(&plan(2, 2, maps), |_, brain| Some(brain as u64)).standings[0];
        let [low, high] = best.rating_interval.unwrap();
        assert!(low + 30.0 < best.rating && best.rating + 30.0 < high, "{best:?}");
    }
}

#[test]
fn odds_of_ten_to_one_are_four_hundred_points() {
    // With the share of a tie that is added, these are 100 to 10, and 1000 to 10.
    let ratings =
        super::ratings::ratings(&vec![vec![0.0, 99.75, 999.75], vec![9.75, 0.0, 99.75], vec![9.75, 9.75, 0.0]]);
    assert_eq!(ratings.iter().map(|rating| rating.round()).collect::<Vec<_>>(), [1900.0, 1500.0, 1100.0]);
}

#[test]
fn ratings_are_unbiased_and_their_intervals_hold_the_truth_in_a_field_of_any_size() {
    const TOURNAMENTS: u64 = 40;
    for brains in [2, 4, 16, 32] {
        let plan = plan(brains, 2, 20);
        // Evenly spread, with the best 400 above the mean, or 200 where it would hardly ever lose.
        let best = if brains > 2 { 400.0 } else { 200.0 };
        let strength = |brain: usize| best * (2.0 * brain as f64 / (brains - 1) as f64 - 1.0);
        let mut errors = Vec::new();
        let mut held = 0;
        for tournament in 0..TOURNAMENTS {
            // Strengths with Gumbel noise give exactly the odds that ratings stand for.
            let standings = standings(&plan, |fixture, brain| {
                let keys = [fixture.seed, fixture.seating[0] as u64, fixture.seating[1] as u64, brain as u64];
                let mut chance =
                    keys.into_iter().fold(Chance::new(tournament, Stream::Seating), |chance, key| chance.fork(key));
                let uniform = (f64::from(chance.below(1 << 30)) + 0.5) / f64::from(1 << 30);
                Some((1e6 + 100.0 * (strength(brain) - 400.0 * (-uniform.ln()).log10())) as u64)
            });
            let label = &plan.labels()[brains - 1];
            let standing = standings.standings.iter().find(|standing| standing.brain == *label).unwrap();
            errors.push(standing.rating - 1500.0 - best);
            if standing.rating_interval.is_some_and(|[low, high]| (low..high).contains(&(1500.0 + best))) {
                held += 1;
            }
        }
        let bias = statistics::mean(&errors);
        assert!(bias.abs() < 30.0 && held >= TOURNAMENTS * 85 / 100, "{brains} brains: off by {bias}, held {held}");
    }
}

#[test]
fn intervals_count_maps_and_not_matches() {
    let standings = standings(&plan(4, 3, 3), |fixture, _| Some(1000 + 10 * fixture.seed));
    let half = 4.303 * 10.0 / 3.0_f64.sqrt();
    assert_eq!((standings.matches, standings.standings[0].matches), (72, 54));
    assert_near(standings.standings[0].mean_score_interval, [1020.0 - half, 1020.0 + half]);
}

#[test]
fn luck_of_position_cancels_and_is_too_close_to_call() {
    let standings = standings(&plan(3, 3, 30), |fixture, brain| Some(u64::from(fixture.seating[0] == brain)));
    assert!(standings.standings.iter().all(|standing| (standing.wins, standing.rating) == (60, 1500.0)));
    assert!(standings.too_close_to_call && standings.report(false, None).contains("are too close to call"));
}

#[test]
fn a_better_brain_is_named_once_there_are_enough_maps() {
    let report = |maps| standings(&plan(2, 2, maps), |_, brain| Some(brain as u64)).report(false, None);
    assert!(report(1).contains("too close to call") && report(4).contains("too close to call"));
    assert!(report(5).contains("random #2 is the best."), "{}", report(5));
}

#[test]
fn a_failed_bot_comes_last_whatever_it_scored() {
    let standings = standings(&plan(2, 2, 2), |_, brain| (brain == 1).then_some(0));
    let last = &standings.standings[1];
    assert_eq!((&*last.brain, last.wins, last.failures, last.faults), ("random", 0, 4, 4));
    assert!(standings.report(false, None).contains("It broke."));
}

#[test]
fn long_commands_that_differ_at_the_end_can_be_told_apart() {
    let [old, new] = ["old", "new"].map(|name| format!("exec:python3 {}{name}/bot.py", "folder/".repeat(9)));
    let report = standings(&plan_of(&[&old, &new], "", 9).unwrap(), |_, brain| Some(brain as u64)).report(false, None);
    assert!(report.contains("new/bot.py is the best."), "{report}");
}

#[test]
fn neither_the_order_of_results_nor_repeats_change_the_standings() {
    let plan = plan(4, 3, 5);
    let records = records(&plan, |fixture, brain| Some((fixture.seed * 7 + (brain * fixture.seating[0]) as u64) % 5));
    let jumbled = records.iter().rev().chain(&records[..9]).cloned().collect();
    assert_eq!(Standings::of(&plan.field, jumbled), Standings::of(&plan.field, records));
}

fn read(bytes: &[u8]) -> Result<Contents> {
    Contents::read(bytes, Path::new("r.jsonl"))
}

#[test]
fn a_version_1_results_file_opens_whole() {
    let records = read(VERSION_1.as_bytes()).unwrap().records;
    let standings = Standings::of(&records[0].field.clone(), records);
    assert_eq!((standings.matches, standings.maps, standings.incomplete_maps), (12, 2, 0));
    let failures: Vec<_> = standings.standings.iter().map(|standing| (&*standing.brain, standing.failures)).collect();
    assert_eq!(failures, [("classic", 0), ("random", 0), ("quitter", 8)]);
}

#[test]
fn a_file_cut_anywhere_keeps_its_whole_lines() {
    let lines: Vec<&str> = VERSION_1.split_inclusive('\n').collect();
    let second = lines.iter().find(|line| line.contains("error")).unwrap().replace("bot", "“bot”\\n\\u0001");
    let file = format!("{}{second}", lines[0]).into_bytes();
    for length in lines[0].len() + 1..file.len() - 1 {
        for zeros in [0, 9] {
            let contents = read(&[&file[..length], &vec![0; zeros]].concat()).unwrap();
            assert_eq!((contents.records.len(), contents.torn_at), (1, Some(lines[0].len() as u64)), "at {length}");
        }
    }
    assert_eq!(read(&file[..file.len() - 1]).unwrap().records.len(), 2);
}

#[test]
fn results_that_have_lost_their_line_breaks_are_not_taken_for_a_cut_line() {
    for joint in ["\r", ""] {
        let error = read(VERSION_1.replace('\n', joint).as_bytes()).err().unwrap();
        assert!(error.to_string().contains("line 1: this result is damaged"), "{error}");
    }
}

#[test]
fn results_survive_an_editor() {
    let edited = format!("\u{feff}{}", VERSION_1.replace('\n', " \r\n\r\n"));
    assert_eq!(read(edited.as_bytes()).unwrap().records, read(VERSION_1.as_bytes()).unwrap().records);
}

#[test]
fn a_line_that_is_no_result_of_this_tournament_is_named() {
    let first = VERSION_1.lines().next().unwrap();
    for (line, why) in [
        ("hello".to_owned(), "not a line that"),
        (first[..100].to_owned(), "damaged"),
        (first.replace("\"version\":1", "\"version\":2"), "newer"),
        (first.replace("[0,1]", "[0,7]"), "seats"),
        (first.replace("[0,1]", "[1,1]"), "seats"),
        (first.replace("\"tournament\":\"", "\"tournament\":\"x"), "other brains"),
    ] {
        let message = read(format!("{first}\n{line}\n{first}\n").as_bytes()).err().unwrap().to_string();
        assert!(message.starts_with("r.jsonl: line 2: ") && message.contains(why), "{message}");
    }
}

#[test]
fn in_an_open_field_every_pair_meets_and_a_late_entry_brings_in_only_its_own_matches() {
    let labelled = |plan: &Plan| {
        let named = |fixture: Fixture| {
            let labels = fixture.seating.iter().map(|&brain| plan.field.entrants[brain].label.clone());
            (fixture.seed, Vec::from_iter(labels))
        };
        BTreeSet::from_iter(plan.fixtures(None).into_iter().map(named))
    };
    for brains in 3..40 {
        // The newcomer is first, so every other entrant's place changes.
        let before = open_plan(1..=brains, 5);
        let after = open_plan(0..=brains, 5);
        assert!(
            labelled(&after).difference(&labelled(&before)).all(|(_, seated)| seated.contains(&"0".to_owned())),
            "{brains}"
        );
        let standings = standings(&after, |_, brain| Some(brain as u64));
        assert!(standings.head_to_head.iter().all(|pair| pair.ahead + pair.behind > 0), "{brains}");
    }
}

#[test]
fn the_best_five_of_thirty_meet_on_every_map_and_the_report_is_short() {
    let plan = open_plan(0..30, 7);
    let records = records(&plan, |_, brain| Some(brain as u64));
    let played = |fixture: &Fixture| records.iter().find(|record| record.fixture() == *fixture);
    let finals = plan.schedule().finals(played).unwrap();
    assert_eq!(BTreeSet::from_iter(finals.iter().flat_map(|fixture| fixture.seating.clone())), (25..30).collect());
    let mut best = finals
        .iter()
        .chain(&plan.fixtures(None))
        .filter(|one| one.seating.contains(&28) && one.seating.contains(&29))
        .map(|one| one.seed)
        .collect::<Vec<_>>();
    best.sort_unstable();
    assert!(best.chunk_by(|a, b| a == b).filter(|map| map.len() >= 9).count() == 7);
    assert!(plan.schedule().finals(|fixture| played(fixture).filter(|record| record.result.seed != 5)).is_none());
    let standings = Standings::of(&plan.field, records);
    assert!(standings.report(false, None).lines().count() < 60);
    assert_eq!(standings.incomplete_maps, 7, "the final is missing");
}

/// What 400 simulated contests of four brains show of the first two.
struct Coverage {
    /// How often, in percent, the interval held the true rating and the true share, and the two were told apart.
    rating: f64,
    share: f64,
    told_apart: f64,
}

/// `map_effect` is how many rating points a map may suit a brain, or not.
fn coverage(strengths: [f64; 4], maps: u32, map_effect: i32) -> Coverage {
    const CONTESTS: u64 = 400;
    let plan = plan(4, 3, maps);
    let contest = |plan: &Plan, number: u64| {
        standings(plan, |fixture, brain| {
            let mut of_map = Chance::new(number, Stream::Map).fork(fixture.seed).fork(brain as u64);
            let suiting = f64::from(of_map.between(-map_effect, map_effect));
            let mut of_match = fixture.seating.iter().fold(of_map, |chance, &seated| chance.fork(seated as u64));
            let uniform = (f64::from(of_match.below(1 << 30)) + 0.5) / f64::from(1 << 30);
            Some((1e6 + 100.0 * (strengths[brain] + suiting - 400.0 * (-uniform.ln()).log10())) as u64)
        })
    };
    let labels = plan.labels();
    let figures = |standings: &Standings| {
        let own = standings.standings.iter().find(|standing| standing.brain == labels[0]).unwrap();
        let is_theirs = |pair: &&super::head_to_head::HeadToHead| {
            [&pair.brain, &pair.rival].iter().all(|&one| labels[..2].contains(one))
        };
        let pair = standings.head_to_head.iter().find(is_theirs).unwrap();
        let share = pair.ahead as f64 / (pair.ahead + pair.behind) as f64;
        let [low, high] = pair.share_interval.unwrap();
        let shares = if pair.brain == labels[0] { [low, share, high] } else { [high, share, low].map(|end| 1.0 - end) };
        let [low, high] = own.rating_interval.unwrap();
        ([low, own.rating, high], shares, !pair.too_close_to_call)
    };
    let all = Vec::from_iter((0..CONTESTS).map(|number| figures(&contest(&plan, number))));
    // The truth is what the contests give together.
    let true_rating = statistics::mean(&Vec::from_iter(all.iter().map(|(ratings, ..)| ratings[1])));
    let true_share = statistics::mean(&Vec::from_iter(all.iter().map(|(_, shares, _)| shares[1])));
    let percent = |count: usize| 100.0 * count as f64 / CONTESTS as f64;
    Coverage {
        rating: percent(all.iter().filter(|([low, _, high], ..)| (*low..=*high).contains(&true_rating)).count()),
        share: percent(all.iter().filter(|(_, [low, _, high], _)| (*low..=*high).contains(&true_share)).count()),
        told_apart: percent(all.iter().filter(|(.., is_apart)| *is_apart).count()),
    }
}

#[test]
fn intervals_hold_the_truth_nineteen_times_in_twenty_on_few_maps_and_on_many() {
    for (maps, map_effect) in [(5, 0), (5, 200), (20, 0), (20, 200)] {
        let unequal = coverage([150.0, 50.0, -50.0, -150.0], maps, map_effect);
        let equal = coverage([0.0; 4], maps, map_effect);
        let case = format!("{maps} maps, effect {map_effect}");
        for held in [unequal.rating, unequal.share, equal.rating, equal.share] {
            assert!((92.0..=98.0).contains(&held), "{case}: {held}% held the truth");
        }
        assert!(equal.told_apart <= 7.0, "{case}: {}% told equals apart", equal.told_apart);
    }
}

#[test]
fn eighty_to_ten_on_five_maps_is_a_clear_lead() {
    let [low, _] = statistics::share_interval(&[18.0, 17.0, 16.0, 16.0, 13.0].map(|wins| wins / 18.0), 90).unwrap();
    assert!(low > 0.6, "{low}");
}

#[test]
fn the_headline_calls_nobody_the_best_who_is_level_with_the_third() {
    // The first always beats the second, who always beats the third, who is level with the first.
    let standings = standings(&plan(4, 2, 9), |fixture, brain| {
        let is_level = fixture.seating.contains(&0) && fixture.seating.contains(&2);
        Some(if is_level { u64::from(fixture.seating[0] == brain) } else { 9 - brain as u64 })
    });
    let report = standings.report(false, None);
    assert!(standings.too_close_to_call && !report.contains("is the best"), "{report}");
    assert!(report.contains("random and random #3 are too close to call"), "{report}");
}

#[test]
fn the_match_worth_watching_has_fights_and_is_no_goalless_draw_and_no_failure() {
    let scores = |fixture: &Fixture, brain: usize| {
        let by_brain = match fixture.seed {
            1 => [Some(0), Some(0)],
            2 => [Some(900), None],
            3 => [Some(700), Some(650)],
            _ => [Some(9), Some(8)],
        };
        by_brain[brain]
    };
    let mut all = standings(&plan(2, 2, 4), scores);
    assert_eq!(all.worth_watching().unwrap().result.seed, 3);
    all.records.last_mut().unwrap().result.fights = 1;
    assert_eq!(all.worth_watching().unwrap().result.seed, 4);
}
