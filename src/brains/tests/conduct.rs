//! What every built-in brain does, whatever its style.

use std::collections::BTreeMap;

use super::*;
use crate::basics::grid::Direction;

#[test]
fn workers_bring_home_what_is_asked_for() {
    for_each_brain(|brain| {
        for (order, brought) in
            [(Order::Food, (true, false)), (Order::Points, (false, true)), (Order::Gather, (true, true))]
        {
            let mut scene = in_plenty(brain, "");
            scene.order(0, order);
            scene.wait(200);
            assert_eq!((scene.colony(0).food > 0, scene.colony(0).score > 0), brought, "{order:?}");
        }
    });
}

#[test]
fn workers_deliver_what_they_already_carry_when_the_order_changes() {
    for_each_brain(|brain| {
        for order in [Order::Points, Order::Raid, Order::Home] {
            let mut scene = in_plenty(brain, "");
            let food_carried = |scene: &Scene| own_ants(scene).map(|ant| u64::from(ant.load[0])).sum::<u64>();
            scene.order(0, Order::Food);
            assert!(scene.wait_until(100, |scene| food_carried(scene) > 10));
            scene.order(0, order);
            scene.wait(1);
            let owed = food_carried(&scene) + scene.colony(0).food;
            scene.wait(200);
            assert_eq!((scene.colony(0).food, food_carried(&scene)), (owed, 0), "{order:?}");
        }
    });
}

#[test]
fn workers_mark_the_way_home_from_a_good_find() {
    for_each_brain(|brain| {
        let mut scene = in_plenty(brain, "");
        assert!(scene.wait_until(100, |scene| scene.log().marks.iter().any(|mark| mark.cell.steps_to(at(HOME)) == 1)));
    });
}

#[test]
fn called_home_all_come_and_stay_the_commanders_after_passing_the_word_on() {
    for_each_brain(|brain| {
        let mut scene = in_plenty(brain, "colony.commanders=3 orders.workers_hear_queen=false");
        scene.wait(60);
        scene.order(0, Order::Home);
        scene.wait(2);
        let posts = |scene: &Scene| -> Vec<Cell> {
            own_ants(scene).filter(|ant| ant.caste == Caste::Commander).map(|ant| ant.cell).collect()
        };
        let before = posts(&scene);
        scene.wait(5);
        assert!(posts(&scene) == before && before.iter().any(|&post| post != at(HOME)));
        assert!(scene.wait_until(400, all_home_and_unloaded));
        assert!(!scene.wait_until(50, |scene| !all_home_and_unloaded(scene)));
        scene.order(0, Order::Gather);
        assert!(scene.wait_until(10, |scene| own_ants(scene).all(|ant| ant.cell != at(HOME))));
    });
}

#[test]
fn on_a_raid_workers_take_nothing_and_find_enemies() {
    for_each_brain(|brain| {
        let mut scene = in_plenty(brain, "");
        for row in 0..24 {
            scene.worker(1, (34, 2 * row));
        }
        scene.order(0, Order::Raid);
        assert!(scene.wait_until(600, |scene| scene.result().fights >= 4));
        assert!(own_ants(&scene).all(|ant| ant.carried() == 0));
        assert_eq!((scene.colony(0).food, scene.colony(0).score), (0, 0));
    });
}

#[test]
fn a_commander_attacks_a_worker_that_it_sees() {
    for_each_brain(|brain| {
        let mut scene = colony_of(brain, "colony.workers=0 colony.commanders=1").start();
        let prey = scene.worker(1, (25, 27));
        assert!(scene.wait_until(20, |scene| !scene.is_alive(prey)));
    });
}

#[test]
fn a_commander_gives_up_on_an_enemy_that_it_cannot_reach() {
    for_each_brain(|brain| {
        let cage = [(24, 24), (26, 24), (25, 23), (25, 25)];
        for (more, rock) in [("", &cage[..]), ("combat.enabled=false", &[])] {
            let plan = colony_of(brain, &format!("colony.workers=0 colony.commanders=1 {more}"));
            let mut scene = plan.rock(rock.iter().copied()).start();
            scene.worker(1, (25, 24));
            let commander = AntId::new(0, 1);
            let is_near = |scene: &Scene, cells| at((25, 24)).within(cells, scene.ant(commander).cell);
            assert!(scene.wait_until(20, |scene| is_near(scene, 2)), "{more}");
            assert!(scene.wait_until(400, |scene| !is_near(scene, 10)), "{more}");
        }
    });
}

#[test]
fn wounded_ants_go_home_heal_and_set_out_again() {
    for_each_brain(|brain| {
        let mut scene = colony_of(brain, "colony.workers=1 colony.commanders=1").start();
        scene.wait(15);
        for serial in [1, 2] {
            scene.edit(AntId::new(0, serial), |ant| ant.wounded = true);
        }
        assert!(scene.wait_until(18, |scene| own_ants(scene).all(|ant| !ant.wounded)));
        assert!(scene.wait_until(5, |scene| own_ants(scene).all(|ant| ant.cell != at(HOME))));
    });
}

#[test]
fn ants_find_their_way_home_round_painted_rock() {
    for_each_brain(|brain| {
        for seed in 0..5 {
            let mut scene = colony_of(brain, "colony.commanders=2").seed(seed).start();
            scene.wait(60);
            for centre in [(27, 24), (13, 24), (20, 17), (20, 31), (36, 24)] {
                scene.paint(Brush::Rock, centre, 4);
            }
            scene.order(0, Order::Home);
            let walled_in = |scene: &Scene, ant: &Ant| {
                Direction::ALL.iter().filter(|&&way| scene.board().is_rock(ant.cell.step(way))).count() >= 3
            };
            let done = |scene: &Scene| own_ants(scene).all(|ant| ant.cell == at(HOME) || walled_in(scene, ant));
            assert!(scene.wait_until(600, done), "seed {seed}");
            assert_eq!(scene.faults(), 0);
        }
    });
}

#[test]
fn a_worker_whose_trail_is_walled_off_on_her_way_out_does_not_roam_for_ever() {
    for_each_brain(|brain| {
        let mut scene = colony_of(brain, "colony.workers=1 map.width=1000 map.height=1000").start();
        let worker = AntId::new(0, 1);
        scene.order(0, Order::Gather);
        scene.wait(100);
        let behind = scene.ant(worker).cell.step(scene.sense(worker, |senses| senses.step_back()).unwrap());
        scene.paint(Brush::Rock, behind.xy(), 0);
        assert!(scene.wait_until(600, all_home_and_unloaded));
    });
}

#[test]
fn the_classic_queen_asks_for_food_then_points_then_calls_home_in_time() {
    let mut scene = in_plenty("classic", "match.seconds=40 colony.commanders=1");
    assert_eq!(orders_of(&mut scene), [Order::Food, Order::Points, Order::Home]);
    let colony = &scene.result().colonies[0];
    assert!(colony.hatched > 0 && colony.score > 0 && colony.carried_points == 0, "{colony:?}");
}

#[test]
fn the_queen_replaces_a_dead_commander() {
    for_each_brain(|brain| {
        let mut scene = colony_of(brain, "colony.commanders=1").start();
        let commander = AntId::new(0, 1);
        scene.edit(commander, |ant| {
            ant.cell = at((60, 30));
            ant.wounded = true;
            ant.recovering = true;
        });
        scene.commander(1, (60, 30));
        scene.wait(1);
        scene.feed(0, 8);
        scene.wait(1);
        assert_eq!((scene.is_alive(commander), scene.colony(0).commanders), (false, 1));
    });
}

#[test]
fn no_ant_stays_stuck_or_commits_a_fault() {
    for_each_brain(|brain| {
        /// An ant that keeps this close to one spot for so long, without a fight, is stuck or circling.
        const CELLS: u32 = 6;
        const TICKS: u32 = 600;
        for (seed, more) in [(1, ""), (2, "map.rock_share=0.3"), (3, "map.rock_share=0.4"), (4, "combat.enabled=false")]
        {
            let small = "map.width=200 map.height=200 match.seconds=90 colony.workers=20 colony.worker_cost=60";
            let mut game =
                generated(&settings(&format!("{small} {more}")), seed, &[seat(brain)], ThreadPool::default());
            let mut anchors: BTreeMap<AntId, (Cell, u32)> = BTreeMap::new();
            while !game.is_over() {
                game.step();
                for ant in game.ants().filter(|ant| ant.caste != Caste::Queen) {
                    let (spot, since) = anchors.entry(ant.id()).or_insert((ant.cell, game.tick()));
                    let is_at_home = ant.cell == game.colony(ant.colony()).nest;
                    if !spot.within(CELLS, ant.cell) || is_at_home || ant.recovering {
                        *spot = ant.cell;
                        *since = game.tick();
                    }
                    let doing = || game.details(ant.id()).unwrap().note;
                    // The links of a chain are meant to stand still.
                    if game.tick() - *since > TICKS / 2 && doing().is_some_and(|note| note.contains("chain")) {
                        *since = game.tick();
                    }
                    assert!(game.tick() - *since < TICKS, "seed {seed}, tick {}: {:?}, {ant:?}", game.tick(), doing());
                }
            }
            assert!(game.colonies().all(|colony| colony.faults == 0 && colony.score > 0), "{:?}", game.result());
        }
    });
}

#[test]
fn each_beats_random_which_also_keeps_the_rules() {
    for_each_brain(|brain| {
        let settings = settings("map.width=100 map.height=100 match.seconds=30 match.colonies=2 colony.workers=20");
        let mut scene = Scene(generated(&settings, 1, &[seat("random"), seat(brain)], ThreadPool::default()));
        scene.wait(settings.total_ticks());
        assert_eq!((scene.leader(), scene.faults()), (Some(1), 0));
    });
}

#[test]
fn every_ant_says_what_it_is_doing() {
    for_each_brain(|brain| {
        let mut scene = in_plenty(brain, "colony.commanders=3");
        scene.wait(1);
        assert!(scene.ants().filter(|ant| ant.colony == 0).all(|ant| scene.details(ant.id()).unwrap().note.is_some()));
    });
}

#[test]
fn every_dial_changes_the_match() {
    for brain in RIVALS.into_iter().chain(["classic"]) {
        let play = |dial: &str| {
            let mut scene = in_plenty(&format!("{brain}:{dial}"), "match.seconds=15 colony.worker_cost=30");
            scene.wait(300);
            scene.checksum()
        };
        let usual = play("");
        for dial in ["explore=100", "trust=0", "switch=5", "recall=0"] {
            assert_ne!(play(dial), usual, "{brain}:{dial}");
        }
    }
}

#[test]
fn no_rival_commits_a_fault_under_extreme_settings_and_orders() {
    let small = "map.width=40 map.height=40 match.seconds=15 colony.workers=15";
    let extremes = [
        "colony.workers=0 colony.commanders=20",
        "colony.commanders=0 colony.capacity=1 colony.worker_cost=1 colony.commander_cost=1",
        "colony.capacity=100 colony.worker_cost=1000000 colony.commander_cost=1000000 map.resource_share=1",
        "orders.queen_radius=0 orders.commander_radius=0 colony.sight=32 pheromone.enabled=false",
        "orders.queen_radius=8192 orders.commander_radius=8192 map.rock_share=0.4 map.mound_radius=0",
        "map.width=16 map.height=16 match.colonies=8 map.mound_radius=16",
        "match.seconds=1 map.resource_share=0",
    ];
    for (seed, more) in (0..).zip(extremes) {
        for (player_is_queen, preset) in
            [(false, STANDARD), (true, STANDARD), (false, ARENA), (true, ARENA), (false, FRONTIER)]
        {
            let settings = settings(&format!("{small} {more} orders.flags={}", preset.settings().flags));
            let mut scene = Scene(generated(&settings, seed, &preset.line_up.map(seat), ThreadPool::default()));
            for order in Order::ALL.into_iter().rev() {
                if player_is_queen {
                    for colony in 0..3 {
                        scene.order(colony, order);
                    }
                }
                scene.wait(settings.total_ticks() / 5);
            }
            assert_eq!(scene.faults(), 0, "{more}");
        }
    }
}
