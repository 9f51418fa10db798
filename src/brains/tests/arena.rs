//! What the brains of the arena do beyond the others.

use std::collections::{BTreeMap, BTreeSet};

use super::*;
use crate::battle::{Flag, Flags, Match};
use crate::map::{GivenMap, Map};
use crate::platform::NamedFile;
use crate::settings::Settings;

/// A short match in a small arena.
fn small_arena(more: &str) -> Settings {
    let mut settings = ARENA.settings();
    let small = "map.width=200 map.height=200 match.seconds=35 colony.workers=30 colony.worker_cost=7 \
                 colony.commander_cost=11 orders.queen_radius=30 orders.commander_radius=20 map.resource_share=0.07";
    small.split(' ').chain(more.split_whitespace()).for_each(|change| settings.assign(change).unwrap());
    settings
}

fn play(mut game: Match, mut watch: impl FnMut(&Match)) -> Match {
    while !game.is_over() {
        game.step();
        watch(&game);
    }
    game
}

fn arena(brains: &[&str], more: &str) -> Match {
    generated(&small_arena(more), 1, &Vec::from_iter(brains.iter().copied().map(seat)), ThreadPool::default())
}

#[test]
fn a_loaded_worker_comes_home_only_over_ground_that_she_has_walked() {
    let (mut walked, mut checked) = (BTreeMap::<AntId, BTreeSet<Cell>>::new(), 0);
    play(arena(&ARENA.line_up, ""), |game| {
        for ant in game.ants().filter(|ant| ant.caste == Caste::Worker) {
            let is_new = walked.entry(ant.id()).or_insert([game.colony(ant.colony()).nest].into()).insert(ant.cell);
            checked += u32::from(ant.carried() == 5);
            assert!(ant.carried() < 5 || !is_new, "tick {}: {ant:?}", game.tick());
        }
    });
    assert!(checked > 10_000);
}

#[test]
fn queens_raise_both_flags_and_never_go_back_on_an_order() {
    let (mut orders, mut raised) = (vec![Vec::new(); 3], BTreeSet::new());
    let game = play(arena(&ARENA.line_up, ""), |game| {
        for colony in game.colonies() {
            orders[colony.index].push(colony.order);
            raised.extend(colony.flags.latest().on_map(colony.nest).map(|(flag, _)| (colony.index, flag.name())));
        }
    });
    assert_eq!(raised.len(), 3 * Flag::ALL.len(), "{raised:?}");
    for (mut orders, colony) in orders.into_iter().zip(game.colonies()) {
        orders.dedup();
        assert!(orders.is_sorted_by_key(|&order| order as u8) && orders.ends_with(&[Order::Home]), "{orders:?}");
        assert!(colony.faults == 0 && colony.score > 0);
    }
}

#[test]
fn a_dial_at_0_takes_its_skill_from_that_colony_alone() {
    for brain in ARENA.line_up {
        let dulled = format!("{brain}:flags=0,marks=0,heal=0,relays=0");
        // For each colony: whether it has raised a flag, marked, healed, and stood in a chain.
        let mut seen = [[false; 4]; 2];
        play(arena(&[&dulled, brain], "match.colonies=2"), |game| {
            game.colonies().for_each(|colony| seen[colony.index][0] |= colony.flags.latest() != Flags::default());
            game.log().marks.iter().for_each(|&(colony, _)| seen[usize::from(colony)][1] = true);
            for (ant, _, choice) in game.choices().filter(|(ant, ..)| ant.caste == Caste::Commander) {
                seen[ant.colony()][2] |= choice.action == crate::Action::Heal;
                let note = || game.details(ant.id()).and_then(|details| details.note).unwrap_or_default();
                seen[ant.colony()][3] |= game.tick() % 50 == 0 && note().contains("chain");
            }
        });
        assert_eq!(seen, [[false; 4], [true, true, true, brain == "warden"]], "{brain}");
    }
}

#[test]
fn without_relays_a_worker_afield_ignores_the_order_that_a_commander_brings() {
    for (brain, obeys) in [("warden", true), ("warden:relays=0", false)] {
        let plan = colony_of(brain, "colony.workers=1 colony.commanders=1 orders.workers_hear_queen=false");
        let mut scene = plan.start();
        scene.wait(10);
        scene.order(0, Order::Home);
        scene.wait(15);
        let worker = scene.ant(AntId::new(0, 2));
        assert_eq!((worker.call.order(), worker.cell == at(HOME)), (Order::Home, obeys), "{brain}");
    }
}

#[test]
fn every_dial_changes_the_match() {
    for entry in Roster::default().entries().iter().filter(|entry| ARENA.line_up.contains(&&*entry.name)) {
        // Nobody musters before there has been a fight.
        let seconds = if entry.dials.iter().any(|dial| dial.name == "wave") { 35 } else { 20 };
        let changes = format!("match.seconds={seconds} match.colonies=2");
        let checksum = |spec: &str| play(arena(&[spec], &changes), |_| {}).checksum();
        let usual = checksum(&entry.name);
        for dial in entry.dials {
            let specs = [0, dial.max].map(|value| format!("{}:{}={value}", entry.name, dial.name));
            assert!(specs.iter().any(|spec| checksum(spec) != usual), "{specs:?}");
        }
    }
}

#[test]
fn they_find_a_lone_heap_and_do_not_line_the_edge() {
    let mut map = Map::bare(settings("map.width=160 map.height=120").size());
    map.nests = vec![at((27, 59))];
    (0..100).for_each(|y| map.rock[at((80, y))] = true);
    map.size().disc(at((40, 88)), 6).for_each(|cell| map.stock[cell] = [20, 200]);
    for (brain, flags) in ARENA.line_up.into_iter().flat_map(|brain| [(brain, false), (brain, true)]) {
        let settings = settings(&format!("match.seconds=40 match.colonies=1 orders.flags={flags}"));
        let (mut on_edge, mut all) = (0, 0);
        let game = play(Match::new(&settings, 1, &map, &[seat(brain)], ThreadPool::default()), |game| {
            let is_on_edge = |ant: &&Ant| [0, 79, 159].contains(&ant.cell.x) || [0, 119].contains(&ant.cell.y);
            (on_edge, all) = (on_edge + game.ants().filter(is_on_edge).count(), all + game.ants().count());
        });
        assert!(on_edge * 12 < all && game.colony(0).score > 1000, "{brain}, {flags}: {on_edge} of {all}");
    }
}

#[test]
fn they_score_at_unusual_settings_and_on_the_shipped_maps() {
    let unusual = [
        "colony.worker_cost=1000000",
        "colony.commander_cost=1000000",
        "colony.capacity=1",
        "colony.capacity=100",
        "colony.commanders=0 orders.queen_radius=0 orders.commander_radius=0",
        "pheromone.enabled=false orders.flags=false",
        "map.layout=scattered map.points_per_food=100",
        "map.rock_share=0.4 map.starts=random",
    ];
    for more in unusual {
        let game = play(arena(&ARENA.line_up, &format!("combat.enabled=false {more}")), |_| {});
        assert!(game.colonies().all(|colony| colony.score > 30), "{more}: {:?}", game.result());
    }
    let map = GivenMap::open(&NamedFile::at("centre")).unwrap().map;
    let game = Match::new(&small_arena(""), 1, &map, &ARENA.line_up.map(seat), ThreadPool::default());
    assert!(play(game, |_| {}).colonies().all(|colony| colony.score > 0));
}
