//! What the brains of the arena do beyond the others.

use std::collections::{BTreeMap, BTreeSet};

use super::*;
use crate::battle::{Flag, Flags, Match};
use crate::map::{GivenMap, Map, SHIPPED_MAPS};
use crate::platform::NamedFile;
use crate::settings::Settings;

/// A short match in a small arena.
fn small_arena(more: &str) -> Settings {
    let mut settings = ARENA.settings();
    let small = "map.width=200 map.height=200 match.seconds=35 colony.workers=30 colony.worker_cost=7 \
                 colony.commander_cost=11 orders.queen_radius=30 orders.commander_radius=20 map.resource_share=0.07";
    for change in small.split(' ').chain(more.split_whitespace()) {
        settings.assign(change).unwrap();
    }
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
    let mut walked = BTreeMap::<AntId, BTreeSet<Cell>>::new();
    let mut checked = 0;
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
    let mut orders = vec![Vec::new(); 3];
    let mut raised = BTreeSet::new();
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

/// The skills that a colony has been seen to use.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct SkillsSeen {
    flags: bool,
    marks: bool,
    healing: bool,
    chains: bool,
}

#[test]
fn a_dial_at_0_takes_its_skill_from_that_colony_alone() {
    for brain in ARENA.line_up {
        let dulled = format!("{brain}:flags=0,marks=0,heal=0,relays=0");
        let mut seen = [SkillsSeen::default(); 2];
        play(arena(&[&dulled, brain], "match.colonies=2"), |game| {
            for colony in game.colonies().filter(|colony| colony.flags.latest() != Flags::default()) {
                seen[colony.index].flags = true;
            }
            for mark in &game.log().marks {
                seen[usize::from(mark.colony)].marks = true;
            }
            for (ant, _, choice) in game.choices().filter(|(ant, ..)| ant.caste == Caste::Commander) {
                if choice.action == crate::Action::Heal {
                    seen[ant.colony()].healing = true;
                }
                let note = || game.details(ant.id()).and_then(|details| details.note).unwrap_or_default();
                if game.tick() % 50 == 0 && note().contains("chain") {
                    seen[ant.colony()].chains = true;
                }
            }
        });
        let usual = SkillsSeen { flags: true, marks: true, healing: true, chains: brain == "warden" };
        assert_eq!(seen, [SkillsSeen::default(), usual], "{brain}");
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
    for y in 0..100 {
        map.rock[at((80, y))] = true;
    }
    for cell in map.size().disc(at((40, 88)), 6) {
        map.stock[cell] = [20, 200];
    }
    for (brain, flags) in ARENA.line_up.into_iter().flat_map(|brain| [(brain, false), (brain, true)]) {
        let settings = settings(&format!("match.seconds=40 match.colonies=1 orders.flags={flags}"));
        let mut on_edge = 0;
        let mut all = 0;
        let game = play(Match::new(&settings, 1, &map, &[seat(brain)], ThreadPool::default()), |game| {
            let is_on_edge = |ant: &&Ant| [0, 79, 159].contains(&ant.cell.x) || [0, 119].contains(&ant.cell.y);
            on_edge += game.ants().filter(is_on_edge).count();
            all += game.ants().count();
        });
        assert!(on_edge * 12 < all && game.colony(0).score > 1000, "{brain}, {flags}: {on_edge} of {all}");
    }
}

#[test]
fn they_score_at_unusual_settings() {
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
}

#[test]
fn they_score_on_every_shipped_map() {
    for &(name, text) in SHIPPED_MAPS {
        let map = GivenMap::from_text(name, text).unwrap().map;
        // A map may have fewer anthills than there are brains, so each brain plays against itself.
        for brain in ARENA.line_up {
            let seats: Vec<_> = map.nests.iter().map(|_| seat(brain)).collect();
            let settings = small_arena(&format!("combat.enabled=false match.colonies={}", seats.len()));
            let game = play(Match::new(&settings, 1, &map, &seats, ThreadPool::default()), |_| {});
            assert!(game.colonies().all(|colony| colony.score > 100), "{brain} on {name}: {:?}", game.result());
        }
    }
}

#[test]
fn they_all_score_while_they_fight_over_one_heap() {
    let map = GivenMap::open(&NamedFile::at("centre")).unwrap().map;
    let game = Match::new(&small_arena(""), 1, &map, &ARENA.line_up.map(seat), ThreadPool::default());
    assert!(play(game, |_| {}).colonies().all(|colony| colony.score > 0));
}
