//! Tests of what is noted of a match as it goes by.

use std::time::Duration;

use super::moments::Moments;
use super::*;
use crate::battle::tests::{Plan, at, seat_for, settings};
use crate::battle::{Action, Caste, Match, Order};
use crate::brains::BrainSpec;
use crate::map::Resource;
use crate::play::presets::FRONTIER;
use crate::play::session::Session;
use crate::play::setup::Setup;

struct Watcher {
    recent: Recent,
    history: History,
}

impl Watcher {
    fn of(game: &Match) -> Self {
        Self { recent: Recent::new(game), history: History::new(game) }
    }

    fn record(&mut self, game: &Match) {
        self.recent.record(game);
        self.history.record(game, &self.recent);
    }

    fn to_the_end(game: &mut Match) -> Self {
        let mut watcher = Self::of(game);
        while !game.is_over() {
            game.step();
            watcher.record(game);
        }
        watcher
    }

    fn feed(&self) -> Vec<String> {
        self.history.events().iter().map(|event| event.text(&self.recent)).collect()
    }
}

/// A queen who changes her order on every tick.
struct Fickle;

impl crate::Brain for Fickle {
    type Memory = ();

    fn decide(&self, senses: &crate::Senses, (): &mut (), _: &mut crate::Chance) -> crate::Decision {
        Action::Wait.and_order(if senses.order() == Order::Food { Order::Home } else { Order::Food })
    }
}

#[test]
fn a_fickle_queen_floods_neither_the_feed_nor_the_map() {
    let mut game = Plan::new("match.seconds=10").brain(seat_for(Fickle)).start().0;
    let watcher = Watcher::to_the_end(&mut game);
    assert_eq!(watcher.feed(), ["Ember calls everyone home"]);
    assert!(watcher.recent.latest_broadcast(0).unwrap().tick < 170);
}

#[test]
fn a_battle_is_told_once_with_its_place_and_its_winner() {
    let walls = (28..33).flat_map(|y| [(26, y), (35, y)]);
    let plan = Plan::new("map.width=60 map.height=200").nests(&[(5, 190), (55, 190)]);
    let mut scene = plan.rock(walls).start();
    let mut watcher = Watcher::of(&scene.0);
    for round in 0..20 {
        let (winner, loser) = if round % 4 == 3 { (0, 1) } else { (1, 0) };
        scene.commander(winner, (29 + winner as i32, 30));
        scene.worker(loser, (29 + winner as i32, 30));
        scene.wait(1);
        watcher.record(&scene.0);
    }
    let while_it_rages = "Sky is beating Ember at the north pass, killing 15 and losing 5";
    assert_eq!(watcher.feed(), ["Sky draws first blood from Ember", while_it_rages]);
    let killed_by_commanders =
        |incident: &&Incident| matches!(incident.kind, IncidentKind::Death { killer_caste: Caste::Commander, .. });
    assert_eq!(watcher.recent.incidents().filter(killed_by_commanders).count(), 20);
    for _ in 0..401 {
        scene.wait(1);
        watcher.record(&scene.0);
    }
    assert!(watcher.recent.battles().is_empty() && watcher.recent.incidents().next().is_none());
    assert_eq!(watcher.feed()[1], "Sky beats Ember at the north pass, killing 15 and losing 5");
}

#[test]
fn a_battle_that_flares_up_again_keeps_its_line() {
    let mut scene = Plan::new("map.width=60 map.height=200").nests(&[(5, 190), (55, 190)]).start();
    let mut watcher = Watcher::of(&scene.0);
    for tick in 0..240 {
        if tick % 160 < 20 {
            scene.commander(1, (30, 30));
            scene.worker(0, (30, 30));
        }
        scene.wait(1);
        watcher.record(&scene.0);
        if tick == 150 {
            assert!(watcher.recent.battles().is_empty());
        }
    }
    assert_eq!(watcher.feed()[1..], ["Sky is beating Ember in the north, killing 40 and losing 0"]);
}

#[test]
fn a_heap_is_found_once_and_then_emptied() {
    let plan = Plan::new("map.width=60 map.height=60").nests(&[(5, 50), (55, 50)]);
    let mut scene = plan.stock((30, 5), [0, 3]).stock((32, 7), [0, 2]).stock((55, 30), [0, 4]).start();
    assert_eq!(
        Vec::from_iter(Heap::all(scene.0.board(), Resource::Points).iter().map(|heap| heap.units(scene.0.board()))),
        [5, 4]
    );
    let mut watcher = Watcher::of(&scene.0);
    let takers = [scene.worker(1, (30, 5)), scene.worker(1, (32, 7))].map(|ant| (ant, Action::Take(Resource::Points)));
    for tick in 1..=40 {
        scene.play(if tick < 4 { &[] } else { &takers[..] });
        watcher.record(&scene.0);
    }
    assert_eq!(watcher.feed(), ["Sky finds the north heap", "The north heap runs out: Sky took 5"]);
    assert_eq!(watcher.recent.takings().rates(&watcher.history.heaps()[0].heap)[..2], [0.0, 2.5]);
}

#[test]
fn a_chain_is_cut_by_the_death_of_its_only_link() {
    let plan = Plan::new("map.width=200 map.height=40 orders.queen_radius=20 orders.commander_radius=20");
    let mut scene = plan.nests(&[(5, 20), (195, 20)]).start();
    let link = scene.commander(0, (22, 20));
    for south in 16..24 {
        scene.commander(0, (38, south));
    }
    scene.edit(link, |ant| ant.wounded = true);
    let mut watcher = Watcher::of(&scene.0);
    for tick in 0..140 {
        if tick == 70 {
            scene.commander(1, (22, 20));
        }
        scene.wait(1);
        watcher.record(&scene.0);
    }
    assert_eq!(watcher.feed(), ["Sky draws first blood from Ember", "Ember's chain is cut"]);
    assert_eq!(watcher.history.events()[1].cell, at((22, 20)));
}

#[test]
fn a_colony_has_explored_what_lies_near_its_steps_and_nothing_else() {
    let mut scene = Plan::new("map.width=60 map.height=60").nests(&[(5, 50), (55, 50)]).start();
    scene.worker(0, (30, 10));
    let heatmaps = Heatmaps::new(&scene.0);
    let asked = [(0, (30, 10)), (0, (38, 10)), (0, (42, 10)), (0, (38, 18)), (1, (30, 10))];
    assert_eq!(
        asked.map(|(colony, place)| heatmaps.explored().by(colony, at(place))),
        [true, true, false, false, false]
    );
}

#[test]
fn a_road_is_cut_when_its_yield_falls_after_deaths_on_it_and_not_when_it_only_falls() {
    for is_ambushed in [true, false] {
        let rules = "map.width=200 map.height=60 colony.capacity=100";
        let mut scene = Plan::new(rules).nests(&[(5, 30), (195, 55)]).stock((100, 30), [0, 9000]).start();
        let mut watcher = Watcher::of(&scene.0);
        let mut takers = Vec::new();
        for tick in 0..400 {
            if tick % 100 == 0 {
                takers = vec![scene.worker(0, (100, 30)), scene.worker(0, (100, 30))];
            }
            if is_ambushed && (280..300).contains(&tick) {
                scene.worker(0, (50, 30));
                scene.commander(1, (50, 30));
            }
            let takings = Vec::from_iter(takers.iter().map(|&ant| (ant, Action::Take(Resource::Points))));
            scene.play(if tick < 300 { &takings[..] } else { &[] });
            watcher.record(&scene.0);
        }
        let cut = "Sky cuts Ember's road to the middle heap, which costs Ember 24 points a second".to_owned();
        assert_eq!(watcher.feed().contains(&cut), is_ambushed, "{:?}", watcher.feed());
    }
}

#[test]
fn the_feed_of_a_frontier_match_is_short_never_silent_and_tells_causes() {
    let mut kinds = Vec::new();
    for seed in 1..=3 {
        let setup = Setup::of_preset(FRONTIER, seed, &Default::default());
        let mut game = setup.start(&setup.map().unwrap()).unwrap();
        let watcher = Watcher::to_the_end(&mut game);
        let events = watcher.history.events();
        assert!(events.len() <= 30, "seed {seed}: {:#?}", watcher.feed());
        let ticks = Vec::from_iter([0].into_iter().chain(events.iter().map(|event| event.tick)).chain([game.tick()]));
        assert!(ticks.is_sorted() && ticks.windows(2).all(|pair| pair[1] - pair[0] <= 300), "seed {seed}: {ticks:?}");
        kinds.extend(events.iter().map(|event| event.kind.clone()));
    }
    assert!(kinds.contains(&EventKind::RoadOpened) && kinds.contains(&EventKind::HeapEmptied));
}

#[test]
fn a_road_is_followed_from_the_report_up_the_chain_to_its_opening() {
    let rules = "map.width=200 map.height=60 orders.flags=true orders.reports=sightings orders.flag_readers=0 \
                 orders.queen_radius=30 orders.commander_radius=30";
    let mut scene = Plan::new(rules).nests(&[(5, 30)]).stock((85, 30), [0, 99]).start();
    for east in [30, 58, 85] {
        scene.commander(0, (east, 30));
    }
    scene.wait(5);
    let mut watcher = Watcher::of(&scene.0);
    let queen = crate::battle::AntId::new(0, 0);
    scene.play(&[(queen, crate::Decision::from(Action::Wait).and_flag(crate::Flag::Forage, Some((80, 0))))]);
    watcher.record(&scene.0);
    assert_eq!(watcher.recent.roads()[0].chain, [85, 58, 30, 5].map(|east| at((east, 30))));

    let workers = [(); 4].map(|()| scene.worker(0, (85, 30)));
    scene.play(&workers.map(|ant| (ant, Action::Take(Resource::Points))));
    let mut stages = vec![watcher.recent.roads()[0].stage];
    for _ in 0..12 {
        scene.play(&workers.map(|ant| (ant, Action::MarkAndMove(crate::Direction::West))));
        watcher.record(&scene.0);
        stages.push(watcher.recent.roads()[0].stage);
    }
    stages.dedup();
    assert_eq!(stages, [Stage::Flagged, Stage::Trail, Stage::Open]);
}

#[test]
fn moments_stay_within_their_memory_and_keep_the_latest() {
    let brains = vec![BrainSpec::parse("classic", &Default::default()).unwrap()];
    let setup = Setup::new(settings("map.width=64 map.height=64 match.seconds=5"), 1, brains);
    let mut session = Session::start(&setup, true).unwrap();
    let mut traces = Traces::new(session.game());
    let mut moments = Moments::within(1 << 20);
    while session.advance(Duration::ZERO) {
        traces.record(session.game());
        moments.keep(session.bookmark().unwrap(), &traces);
        assert!(moments.bytes() <= 1 << 20);
    }
    let kept_before = |tick| moments.before(tick).map_or(0, |moment| moment.bookmark.tick());
    assert_eq!(kept_before(99), 99);
    assert!((10..100).all(|tick| tick - kept_before(tick) < 50), "they are thinned evenly");
}
