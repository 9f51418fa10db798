//! The way that news of a heap takes in `frontier`: a commander, the chain, the flag, its readers and their trail.

use super::*;
use crate::battle::{Flag, Intervention, Match, QueenCommand};
use crate::map::Map;

const NEST: Xy = (150, 150);
/// Beyond the queen's call, and beyond where a worker looks by herself.
const HEAP: Xy = (255, 150);

/// One colony with one heap of points.
fn lone_colony(brain: &str, more: &str) -> Match {
    let mut settings = FRONTIER.settings();
    let usual = "map.width=300 map.height=300 match.colonies=1 match.seconds=50 colony.workers=160 \
                 colony.commanders=30 orders.queen_radius=60";
    for change in usual.split(' ').chain(more.split_whitespace()) {
        settings.assign(change).unwrap();
    }
    let mut map = Map::bare(settings.size());
    map.nests = vec![at(NEST)];
    for cell in map.size().disc(at(HEAP), 12) {
        map.stock[cell] = [0, 60];
    }
    Match::new(&settings, 1, &map, &[seat(brain)], ThreadPool::default())
}

/// The ticks on which the flag, a reader and four other workers are first at the heap.
#[derive(Debug, Default)]
struct Arrivals {
    flag: Option<u32>,
    reader: Option<u32>,
    followers: Option<u32>,
}

fn play(game: &mut Match) -> Arrivals {
    let mut arrivals = Arrivals::default();
    while !game.is_over() {
        game.step();
        let mut flags = game.colony(0).flags.latest().on_map(at(NEST));
        if flags.any(|(flag, cell)| flag == Flag::Forage && cell.within(14, at(HEAP))) {
            arrivals.flag.get_or_insert(game.tick());
        }
        let loaded = game.ants().filter(|ant| ant.carried() > 0 && ant.cell.within(14, at(HEAP)));
        let (readers, others): (Vec<&Ant>, _) = loaded.partition(|ant| ant.reads_flags(game.settings().flag_readers));
        if !readers.is_empty() {
            arrivals.reader.get_or_insert(game.tick());
        }
        if others.len() >= 4 {
            arrivals.followers.get_or_insert(game.tick());
        }
    }
    arrivals
}

#[test]
fn a_far_heap_gets_the_flag_then_its_readers_and_then_the_rest() {
    for brain in FRONTIER.line_up {
        let mut game = lone_colony(brain, "");
        let Arrivals { flag, reader, followers } = play(&mut game);
        assert!(flag.is_some() && flag < reader && reader < followers, "{brain}: {flag:?} {reader:?} {followers:?}");
        assert_eq!(game.colony(0).faults, 0);
    }
}

#[test]
fn each_link_of_that_way_counts() {
    let score = |brain, more| {
        let mut game = lone_colony(brain, more);
        play(&mut game);
        game.colony(0).score
    };
    let whole = score("harvester", "");
    for broken in ["pheromone.enabled=false", "orders.commander_radius=0", "orders.flag_readers=0"] {
        let score = score("harvester", broken);
        assert!(score * 10 < whole * 7, "{broken}: {score} of {whole}");
    }
}

#[test]
fn a_players_flag_becomes_a_road_too() {
    let mut game = lone_colony("harvester", "colony.commanders=0 match.seconds=30");
    let place = Cell::default().shifted(at(NEST).offset_to(at(HEAP)));
    for command in [QueenCommand::TakeQueen, QueenCommand::Flag(Flag::Forage, Some(place))] {
        game.intervene(&Intervention::Colony { colony: 0, command }).unwrap();
    }
    let Arrivals { reader, followers, .. } = play(&mut game);
    assert!(reader.is_some() && reader < followers, "{reader:?} {followers:?}");
}

#[test]
fn they_score_without_faults_under_any_mix_of_the_new_settings() {
    let mixes = [
        "orders.reports=loads",
        "orders.flag_readers=100",
        "orders.flag_readers=0",
        "orders.flags=false",
        "colony.commanders=0 colony.commander_cost=1000000",
        "map.layout=scattered",
        "map.starts=random map.rock_share=0.3",
    ];
    for mix in mixes {
        let mut settings = FRONTIER.settings();
        for change in format!("map.width=200 map.height=200 match.seconds=25 combat.enabled=false {mix}").split(' ') {
            settings.assign(change).unwrap();
        }
        let mut game = generated(&settings, 1, &FRONTIER.line_up.map(seat), ThreadPool::default());
        while !game.is_over() {
            game.step();
        }
        assert!(game.colonies().all(|colony| colony.score > 30 && colony.faults == 0), "{mix}: {:?}", game.result());
    }
}
