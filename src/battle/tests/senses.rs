//! What each caste knows.

use super::*;

fn sighting(scene: &mut Scene, ant: AntId) -> Option<(Xy, Caste)> {
    scene.sense(ant, |senses| senses.nearest_enemy()).map(|enemy| (enemy.offset, enemy.caste))
}

#[test]
fn an_ant_knows_its_own_state() {
    let mut scene = Plan::new("").start();
    let worker = scene.laden_worker(0, NESTS[0], [1, 3]);
    scene.edit(worker, |ant| ant.wounded = true);
    scene.play(&[(queen(0), Wait.and_order(Order::Points))]);
    scene.sense(worker, |senses| {
        assert_eq!((senses.caste(), senses.wounded(), senses.order()), (Caste::Worker, true, Order::Points));
        assert_eq!((senses.carried(Food), senses.carried(Points), senses.load()), (1, 3, 4));
        assert!(senses.at_home());
    });
}

#[test]
fn an_ant_knows_whether_its_last_action_took_effect() {
    let mut scene = Plan::new("").rock([(21, 20)]).start();
    let worker = scene.worker(0, FIELD);
    for (action, worked) in [(Move(East), false), (Wait, true), (Take(Food), false), (Move(West), true)] {
        scene.play(&[(worker, action)]);
        assert_eq!(scene.sense(worker, |senses| senses.last_action_worked()), worked, "{action:?}");
    }
}

#[test]
fn an_ant_feels_its_own_cell_and_the_four_beside_it() {
    let mut scene = Plan::new("").rock([(20, 19)]).stock(FIELD, [1, 2]).stock((21, 20), [30, 0]).start();
    let worker = scene.worker(0, FIELD);
    scene.worker(0, (19, 20));
    scene.worker(1, (20, 21));
    scene.commander(1, (20, 21));
    scene.sense(worker, |senses| {
        let feel = |patch: Patch| (patch.is_blocked(), patch.units(Food), patch.units(Points), patch.enemies());
        assert_eq!(feel(senses.here()), (false, 1, 2, 0));
        assert_eq!(
            Direction::ALL.map(|way| feel(senses.beside(way))),
            [(true, 0, 0, 0), (false, 30, 0, 0), (false, 0, 0, 2), (false, 0, 0, 0)]
        );
    });
}

#[test]
fn the_edge_and_a_rivals_mound_feel_blocked_and_only_its_own_anthill_like_home() {
    let mut scene = Plan::new("map.mound_radius=0").nests(&[(0, 0), (2, 0)]).start();
    let worker = scene.worker(0, (1, 0));
    scene.sense(worker, |senses| {
        assert_eq!(Direction::ALL.map(|way| senses.beside(way).is_blocked()), [true, true, false, false]);
        assert_eq!(Direction::ALL.map(|way| senses.beside(way).is_home()), [false, false, false, true]);
        let edge = senses.beside(North);
        assert_eq!((edge.units(Food), edge.pheromone(), edge.enemies(), senses.at_home()), (0, 0, 0, false));
    });
}

#[test]
fn on_a_shared_cell_each_colony_counts_only_the_others() {
    let mut scene = Plan::new("combat.enabled=false").start();
    let ants = [0, 1, 1, 2, 2, 2].map(|colony| scene.worker(colony, FIELD));
    scene.wait(1);
    assert_eq!(ants.map(|ant| scene.sense(ant, |senses| senses.here().enemies())), [5, 4, 4, 3, 3, 3]);
}

#[test]
fn the_dead_are_neither_felt_nor_seen() {
    let mut scene = Plan::new("").start();
    let commander = scene.commander(0, FIELD);
    scene.worker(1, FIELD);
    scene.wait(1);
    assert_eq!(scene.sense(commander, |senses| senses.here().enemies()), 0);
    assert_eq!(sighting(&mut scene, commander), None);
}

#[test]
fn a_commander_sees_in_a_straight_line_over_rock_its_sight_included() {
    for (place, offset) in [((25, 20), Some((5, 0))), ((17, 16), Some((-3, -4))), ((25, 21), None), ((24, 24), None)] {
        let mut scene = Plan::new("colony.sight=5").rock([(22, 20)]).start();
        let commander = scene.commander(0, FIELD);
        scene.worker(1, place);
        assert_eq!(sighting(&mut scene, commander), offset.map(|offset| (offset, Caste::Worker)));
    }
}

#[test]
fn a_commander_sees_the_nearest_enemy_of_any_caste_even_from_a_corner() {
    let mut scene = Plan::new("colony.sight=32").start();
    let corner = scene.commander(0, (79, 47));
    let by_the_mound = scene.commander(0, (12, 5));
    scene.worker(0, (78, 47));
    scene.worker(1, (79, 42));
    scene.commander(2, (76, 44));
    assert_eq!(sighting(&mut scene, corner), Some(((-3, -3), Caste::Commander)));
    assert_eq!(sighting(&mut scene, by_the_mound), Some(((0, -3), Caste::Queen)));
}

#[test]
fn chance_picks_between_enemies_equally_near() {
    for places in [[(17, 20), (23, 20)], [(17, 20); 2]] {
        assert_odds([1, 1], |seed| {
            let mut scene = Plan::new("combat.enabled=false").seed(seed).start();
            let commander = scene.commander(0, FIELD);
            scene.worker(1, places[0]);
            scene.commander(2, places[1]);
            let (_, caste) = sighting(&mut scene, commander).unwrap();
            usize::from(caste == Caste::Worker)
        });
    }
}

#[test]
fn only_commanders_see_afar_and_only_the_queen_knows_the_colonys_state() {
    let mut scene = Plan::new("").start();
    let ants = [queen(0), scene.commander(0, NESTS[0]), scene.worker(0, NESTS[0])];
    scene.worker(1, (5, 2));
    let knows =
        |senses: &Senses| [senses.report().is_some(), senses.nearest_enemy().is_some(), senses.call_age().is_some()];
    assert_eq!(ants.map(|ant| scene.sense(ant, knows)), [[true, false, false], [false, true, true], [false; 3]]);
}

#[test]
fn the_queen_knows_the_time_the_score_the_store_and_the_head_count() {
    let mut scene = Plan::new("colony.workers=4 colony.commanders=2").start();
    let worker = scene.laden_worker(0, NESTS[0], [0, 1]);
    scene.feed(0, 7);
    scene.play(&[(worker, Drop(Points))]);
    let report = scene.sense(queen(0), |senses| senses.report()).unwrap();
    assert_eq!((report.ticks_left, report.score, report.food, report.workers, report.commanders), (2399, 1, 7, 5, 2));
}

#[test]
fn the_queen_learns_of_a_death_on_the_very_next_tick_and_only_then() {
    let mut scene = Plan::new("orders.queen_radius=0").start();
    scene.worker(0, FIELD);
    let commander = scene.commander(0, (30, 30));
    scene.edit(commander, |ant| ant.wounded = true);
    scene.commander(1, FIELD);
    scene.commander(1, (30, 30));
    for lost in [1, 0] {
        scene.wait(1);
        let report = scene.sense(queen(0), |senses| senses.report()).unwrap();
        assert_eq!((report.workers, report.commanders), (0, 0));
        assert_eq!((report.workers_lost, report.commanders_lost), (lost, lost));
    }
}

#[test]
fn every_ant_knows_the_settings_now_in_force() {
    let mut scene = Plan::new("colony.sight=3").start();
    let worker = scene.worker(0, FIELD);
    scene.set("colony.capacity", "9");
    scene.set("orders.commander_radius", "7");
    scene.set("pheromone.decay_seconds", "0.5");
    let rules = scene.sense(worker, |senses| senses.rules().clone());
    assert_eq!((rules.sight, rules.capacity, rules.commander_radius, rules.decay_ticks), (3, 9, 7, 10));
}

#[test]
fn each_ant_has_a_memory_and_a_source_of_chance_of_its_own() {
    struct Diarist;
    impl Brain for Diarist {
        type Memory = Vec<u32>;

        fn decide(&self, _: &Senses, diary: &mut Vec<u32>, chance: &mut crate::Chance) -> Decision {
            diary.push(chance.below(u32::MAX));
            Wait.into()
        }

        fn note(&self, diary: &Vec<u32>) -> Option<String> {
            Some(diary.iter().map(|number| format!("{number} ")).collect())
        }
    }
    let settings = settings("map.width=32 map.height=32 colony.workers=3 colony.commanders=1");
    let mut scene = Scene(generated(&settings, 1, &[seat_for(Diarist)], ThreadPool::default()));
    scene.wait(4);
    let diaries: String = scene.ants().map(|ant| scene.details(ant.id()).unwrap().note.unwrap()).collect();
    let numbers: Vec<&str> = diaries.split_whitespace().collect();
    assert_eq!(numbers.len(), 3 * 5 * 4);
    assert_eq!(numbers.iter().collect::<std::collections::BTreeSet<_>>().len(), numbers.len());
}
