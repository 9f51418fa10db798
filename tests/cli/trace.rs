//! `--trace`, read as a notebook would and checked against the rules.

use std::collections::{BTreeMap, BTreeSet};

use serde::Deserialize;
use serde_json::Value;

use crate::support::{SMALL, Sandbox, list, myrmex, number};

type Xy = (i32, i32);

#[derive(Deserialize)]
struct Header {
    format: String,
    version: u32,
    width: i32,
    height: i32,
    rocks: BTreeSet<Xy>,
    cells: Vec<(i32, i32, u64, u64)>,
    nests: Vec<Xy>,
}

#[derive(Deserialize)]
struct Line {
    tick: usize,
    colonies: Vec<Colony>,
    ants: Vec<Ant>,
    cells: Vec<(i32, i32, u64, u64)>,
    marks: Vec<(usize, i32, i32, usize)>,
    fights: Vec<Fight>,
}

#[derive(Deserialize)]
struct Colony {
    score: u64,
    food: u64,
    order: String,
}

#[derive(Debug, Deserialize)]
struct Ant {
    id: u32,
    colony: usize,
    caste: String,
    x: i32,
    y: i32,
    wounded: bool,
    food: u64,
    points: u64,
    order: String,
}

#[derive(Deserialize)]
struct Fight {
    x: i32,
    y: i32,
    winner: u32,
    loser: u32,
}

impl Line {
    fn ant(&self, id: u32) -> Option<&Ant> {
        self.ants.iter().find(|ant| ant.id == id)
    }
}

fn traced() -> (Header, Vec<Line>, Value) {
    let sandbox = Sandbox::new();
    let result =
        sandbox.run(&format!("run --seed 7 --json --trace t.jsonl {SMALL} --set map.resource_share=0.3")).json();
    let text = sandbox.read("t.jsonl");
    let (header, lines) = text.split_once('\n').unwrap();
    let lines = lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    (serde_json::from_str(header).unwrap(), lines, result)
}

#[test]
fn a_trace_runs_from_the_map_and_the_start_to_the_printed_result() {
    let (header, lines, result) = traced();
    assert_eq!((&*header.format, header.version, header.width, header.height), ("myrmex-trace", 1, 64, 64));
    assert!(lines.iter().map(|line| line.tick).eq(0..=300));
    assert_eq!(lines[0].ants.len(), 3 * 26);
    assert!(lines[0].ants.iter().all(|ant| (ant.x, ant.y) == header.nests[ant.colony] && ant.order == "gather"));
    let (end, earlier) = lines.split_last().unwrap();
    assert_eq!(result["ant_steps"], earlier.iter().map(|line| line.ants.len() - 3).sum::<usize>());
    assert_eq!(result["fights"], lines.iter().map(|line| line.fights.len()).sum::<usize>());
    for (index, (colony, printed)) in end.colonies.iter().zip(list(&result["colonies"])).enumerate() {
        let ants = || end.ants.iter().filter(|ant| ant.colony == index);
        let count = |caste| ants().filter(|ant| ant.caste == caste).count() as u64;
        assert_eq!(
            [colony.score, colony.food, count("worker"), count("commander"), ants().map(|ant| ant.points).sum()],
            ["score", "food", "workers", "commanders", "carried_points"].map(|key| number(&printed[key]))
        );
        assert_eq!(ants().find(|ant| ant.caste == "queen").unwrap().order, colony.order);
    }
}

#[test]
fn tracing_changes_no_result_and_repeats_byte_for_byte() {
    let (sandbox, run) = (Sandbox::new(), format!("run --seed 2 --json {SMALL}"));
    let plain = myrmex(&run).text();
    assert_eq!(sandbox.run(&format!("{run} --trace a.jsonl")).text(), plain);
    assert_eq!(sandbox.run(&format!("{run} --trace b.jsonl --threads 1")).text(), plain);
    assert!(sandbox.read("a.jsonl") == sandbox.read("b.jsonl"));
}

#[test]
fn the_units_in_a_trace_add_up_on_every_tick() {
    let (header, lines, _) = traced();
    let by_place = |&(x, y, food, points): &(i32, i32, u64, u64)| ((x, y), [food, points]);
    let mut ground: BTreeMap<Xy, [u64; 2]> = header.cells.iter().map(by_place).collect();
    let mut ever_born = BTreeSet::new();
    let (mut hatching_costs, mut totals) = (0, BTreeSet::new());
    for line in &lines {
        ground.extend(line.cells.iter().map(by_place));
        for ant in line.ants.iter().filter(|ant| ever_born.insert(ant.id) && line.tick > 0) {
            hatching_costs += if ant.caste == "worker" { 5 } else { 8 };
        }
        let carried = line.ants.iter().map(|ant| [ant.food, ant.points]);
        let delivered = line.colonies.iter().map(|colony| [colony.food, colony.score]);
        let everywhere = ground.values().copied().chain(carried).chain(delivered);
        totals.insert(everywhere.fold([hatching_costs, 0], |sum, units| [sum[0] + units[0], sum[1] + units[1]]));
        assert_eq!(totals.len(), 1, "tick {}: {totals:?}", line.tick);
    }
    assert!(hatching_costs > 0);
}

#[test]
fn ants_in_a_trace_step_on_open_ground_and_vanish_only_by_losing_a_fight() {
    let (header, lines, result) = traced();
    assert!(number(&result["fights"]) > 0);
    for (before, now) in lines.iter().zip(&lines[1..]) {
        for old in &before.ants {
            let lost = now.fights.iter().find(|fight| fight.loser == old.id);
            assert_eq!(now.ant(old.id).is_none(), lost.is_some(), "tick {}: {old:?}", now.tick);
            let (x, y) = now.ant(old.id).map(|ant| (ant.x, ant.y)).or(lost.map(|fight| (fight.x, fight.y))).unwrap();
            let rests = old.caste == "queen" || before.fights.iter().any(|fight| fight.winner == old.id);
            assert!((x - old.x).abs() + (y - old.y).abs() <= i32::from(!rests), "tick {}: {old:?}", now.tick);
            assert!((0..64).contains(&x) && (0..64).contains(&y) && !header.rocks.contains(&(x, y)));
        }
        for fight in &now.fights {
            let [winner, loser] = [fight.winner, fight.loser].map(|id| before.ant(id).unwrap());
            assert!(winner.colony != loser.colony && (winner.caste == loser.caste || winner.caste == "commander"));
            assert!(now.ant(winner.id).is_none_or(|survivor| survivor.wounded || winner.caste != loser.caste));
        }
    }
}

#[test]
fn marks_in_a_trace_lie_behind_loaded_workers_and_count_up_and_down_by_the_rules() {
    let (_, lines, _) = traced();
    // For each colony and cell: the count, and the tick from which its decay is counted.
    let mut counters: BTreeMap<(usize, Xy), (usize, usize)> = BTreeMap::new();
    for (before, now) in lines.iter().zip(&lines[1..]) {
        for (count, since) in counters.values_mut() {
            *count -= usize::from(*count > 0 && (now.tick - *since).is_multiple_of(40));
        }
        for &(colony, x, y, _) in &now.marks {
            assert!(
                before.ants.iter().any(|ant| (ant.colony, ant.x, ant.y) == (colony, x, y) && ant.food + ant.points > 0)
            );
            let counter = counters.entry((colony, (x, y))).or_default();
            *counter = if counter.0 == 0 { (1, now.tick) } else { (counter.0 + 1, counter.1) };
        }
        for &(colony, x, y, count) in &now.marks {
            assert_eq!(count, counters[&(colony, (x, y))].0, "tick {}", now.tick);
        }
    }
    assert!(!counters.is_empty());
}
