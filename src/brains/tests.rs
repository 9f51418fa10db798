//! What `--brain` accepts, and how the built-in brains behave. Nothing here pins their tuning.

use std::collections::BTreeMap;

use super::*;
use crate::battle::tests::{Plan, Scene, Xy, at, generated, seat, settings};
use crate::battle::{Ant, AntId, Brush, Caste, Crew, Order};
use crate::grid::Cell;

fn parse(text: &str) -> BrainSpec {
    BrainSpec::parse(text, &Roster::default()).unwrap()
}

#[test]
fn a_spec_is_a_name_with_an_optional_label_and_dials() {
    for (text, name, label) in [
        ("random", "random", "random"),
        (" Classic ", "classic", "classic"),
        ("Zoé's team = random", "random", "Zoé's team"),
        ("classic:trust=1,explore=99", "classic", "classic:explore=99,trust=1"),
        ("Classic : Trust = 1, explore=99", "classic", "classic:explore=99,trust=1"),
        ("bold=classic:explore=99", "classic", "bold"),
    ] {
        let spec = parse(text);
        assert_eq!((&*spec.entry().unwrap().name, &*spec.label()), (name, label));
        let again = parse(&spec.to_string());
        assert_eq!((again.label(), again.temper), (spec.label(), spec.temper));
    }
    assert_eq!(parse("classic:recall=60").temper, Temper { recall: 60, ..classic::TEMPER });
}

#[test]
fn a_bad_spec_is_refused_with_what_would_do() {
    for (text, mention) in [
        ("clasic", "did you mean `classic`"),
        ("", "classic, random"),
        ("mine=", "classic, random"),
        ("=classic", "printable characters"),
        ("a\x1bb=classic", "printable characters"),
        ("random:explore=1", "has no dials"),
        ("classic:speed=1", "explore, trust, switch, recall"),
        ("classic:explore=101", "from 0 to 100"),
        ("classic:explore", "from 0 to 100"),
    ] {
        let error = BrainSpec::parse(text, &Roster::default()).err().unwrap();
        assert!(error.exit_status() == 2 && error.to_string().contains(mention), "{text}: {error}");
    }
}

#[test]
fn an_added_brain_replaces_its_namesake() {
    let mut roster = Roster::default();
    let count = roster.entries().len();
    roster.add("classic", "Not so classic.", random::Random, None);
    assert_eq!(roster.entries().len(), count);
    assert_eq!(BrainSpec::parse("classic", &roster).unwrap().entry().unwrap().blurb, "Not so classic.");
}

const HOME: Xy = (20, 24);

/// A `classic` colony whose workers always hear the queen, and a rival queen.
fn classic(more: &str) -> Plan {
    let plan = Plan::new(&format!("colony.workers=12 orders.workers_hear_queen=true {more}"));
    plan.nests(&[HOME, (75, 4)]).brain(seat("classic"))
}

/// With both resources all round the anthill, from eight cells out.
fn in_plenty(more: &str) -> Scene {
    let ring = (0..48).flat_map(|y| (0..44).map(move |x| (x, y))).filter(|&place| !at(HOME).within(8, at(place)));
    ring.fold(classic(more), |plan, place| plan.stock(place, [3, 3])).start()
}

fn own_ants(scene: &Scene) -> impl Iterator<Item = &Ant> {
    scene.ants().filter(|ant| ant.colony == 0 && ant.caste != Caste::Queen)
}

fn all_home_and_unloaded(scene: &Scene) -> bool {
    own_ants(scene).all(|ant| ant.cell == at(HOME) && ant.carried() == 0)
}

#[test]
fn classic_workers_bring_home_what_is_asked_for() {
    for (order, brought) in
        [(Order::Food, (true, false)), (Order::Points, (false, true)), (Order::Gather, (true, true))]
    {
        let mut scene = in_plenty("");
        scene.command(0, order);
        scene.wait(200);
        assert_eq!((scene.colony(0).food > 0, scene.colony(0).score > 0), brought, "{order:?}");
    }
}

#[test]
fn classic_workers_deliver_what_they_already_carry_when_the_order_changes() {
    for order in [Order::Points, Order::Raid, Order::Home] {
        let mut scene = in_plenty("");
        let food_carried = |scene: &Scene| own_ants(scene).map(|ant| u64::from(ant.load[0])).sum::<u64>();
        scene.command(0, Order::Food);
        assert!(scene.wait_until(100, |scene| food_carried(scene) > 10));
        scene.command(0, order);
        scene.wait(1);
        let owed = food_carried(&scene) + scene.colony(0).food;
        scene.wait(200);
        assert_eq!((scene.colony(0).food, food_carried(&scene)), (owed, 0), "{order:?}");
    }
}

#[test]
fn classic_workers_mark_the_way_home_from_a_good_find() {
    let mut scene = in_plenty("");
    assert!(scene.wait_until(100, |scene| scene.log().marks.iter().any(|&(_, cell)| cell.steps_to(at(HOME)) == 1)));
}

#[test]
fn called_home_all_come_and_stay_the_commanders_after_passing_the_word_on() {
    let mut scene = in_plenty("colony.commanders=3 orders.workers_hear_queen=false");
    scene.wait(60);
    scene.command(0, Order::Home);
    scene.wait(2);
    let posts = |scene: &Scene| -> Vec<Cell> {
        own_ants(scene).filter(|ant| ant.caste == Caste::Commander).map(|ant| ant.cell).collect()
    };
    let before = posts(&scene);
    scene.wait(5);
    assert!(posts(&scene) == before && before.iter().any(|&post| post != at(HOME)));
    assert!(scene.wait_until(400, all_home_and_unloaded));
    assert!(!scene.wait_until(50, |scene| !all_home_and_unloaded(scene)));
    scene.command(0, Order::Gather);
    assert!(scene.wait_until(10, |scene| own_ants(scene).all(|ant| ant.cell != at(HOME))));
}

#[test]
fn on_a_raid_classic_workers_take_nothing_and_find_enemies() {
    let mut scene = in_plenty("");
    (0..24).for_each(|row| _ = scene.worker(1, (34, 2 * row)));
    scene.command(0, Order::Raid);
    assert!(scene.wait_until(600, |scene| scene.outcome().fights >= 4));
    assert!(own_ants(&scene).all(|ant| ant.carried() == 0));
    assert_eq!((scene.colony(0).food, scene.colony(0).score), (0, 0));
}

#[test]
fn a_classic_commander_attacks_a_worker_that_it_sees() {
    let mut scene = classic("colony.workers=0 colony.commanders=1").start();
    let prey = scene.worker(1, (25, 27));
    assert!(scene.wait_until(20, |scene| !scene.is_alive(prey)));
}

#[test]
fn a_classic_commander_gives_up_on_an_enemy_that_it_cannot_reach() {
    let cage = [(24, 24), (26, 24), (25, 23), (25, 25)];
    for (more, rock) in [("", &cage[..]), ("combat.enabled=false", &[])] {
        let plan = classic(&format!("colony.workers=0 colony.commanders=1 {more}"));
        let mut scene = plan.rock(rock.iter().copied()).start();
        scene.worker(1, (25, 24));
        let commander = AntId::new(0, 1);
        assert!(scene.wait_until(400, |scene| !at(HOME).within(15, scene.ant(commander).cell)), "{more}");
    }
}

#[test]
fn wounded_classic_ants_go_home_heal_and_set_out_again() {
    let mut scene = classic("colony.workers=1 colony.commanders=1").start();
    scene.wait(30);
    let ants = [1, 2].map(|serial| AntId::new(0, serial));
    ants.into_iter().for_each(|ant| scene.edit(ant, |ant| ant.wounded = true));
    assert!(scene.wait_until(33, |scene| own_ants(scene).all(|ant| !ant.wounded)));
    assert!(scene.wait_until(5, |scene| own_ants(scene).all(|ant| ant.cell != at(HOME))));
}

#[test]
fn classic_ants_find_their_way_home_round_painted_rock() {
    for seed in 0..5 {
        let mut scene = classic("colony.commanders=2").seed(seed).start();
        scene.wait(60);
        for centre in [(27, 24), (13, 24), (20, 17), (20, 31), (36, 24)] {
            scene.paint(Brush::Rock, centre, 4);
        }
        scene.command(0, Order::Home);
        let walled_in = |scene: &Scene, ant: &Ant| {
            crate::grid::Direction::ALL.iter().filter(|&&way| scene.board().is_rock(ant.cell.step(way))).count() >= 3
        };
        let done = |scene: &Scene| own_ants(scene).all(|ant| ant.cell == at(HOME) || walled_in(scene, ant));
        assert!(scene.wait_until(600, done), "seed {seed}");
        assert_eq!(scene.faults(), 0);
    }
}

#[test]
fn a_classic_worker_whose_trail_is_walled_off_on_her_way_out_does_not_roam_for_ever() {
    let mut scene = classic("colony.workers=1 map.width=1000 map.height=1000").start();
    let worker = AntId::new(0, 1);
    scene.command(0, Order::Gather);
    scene.wait(100);
    let behind = scene.ant(worker).cell.step(scene.sense(worker, |senses| senses.step_back()).unwrap());
    scene.paint(Brush::Rock, behind.xy(), 0);
    assert!(scene.wait_until(600, all_home_and_unloaded));
}

#[test]
fn the_classic_queen_asks_for_food_then_points_then_calls_home_in_time() {
    let mut scene = in_plenty("match.seconds=40 colony.commanders=1");
    let mut orders = Vec::new();
    while !scene.is_over() {
        scene.wait(1);
        orders.push(scene.colony(0).order);
    }
    orders.dedup();
    assert_eq!(orders, [Order::Food, Order::Points, Order::Home]);
    let colony = &scene.outcome().colonies[0];
    assert!(colony.hatched > 0 && colony.score > 0 && colony.carried_points == 0, "{colony:?}");
}

#[test]
fn the_classic_queen_replaces_a_dead_commander() {
    let mut scene = classic("colony.commanders=1").start();
    let commander = AntId::new(0, 1);
    scene.edit(commander, |ant| (ant.cell, ant.wounded, ant.recovering) = (at((60, 30)), true, true));
    scene.commander(1, (60, 30));
    scene.wait(1);
    scene.feed(0, 8);
    scene.wait(1);
    assert_eq!((scene.is_alive(commander), scene.colony(0).commanders), (false, 1));
}

#[test]
fn no_classic_ant_stays_stuck_or_commits_a_fault() {
    /// An ant that keeps this close to one spot for so long, without a fight, is stuck or circling.
    const CELLS: u32 = 6;
    const TICKS: u32 = 600;
    for (seed, more) in [(1, ""), (2, "map.rock_share=0.3"), (3, "map.rock_share=0.4"), (4, "combat.enabled=false")] {
        let small = "map.width=200 map.height=200 match.seconds=90 colony.workers=20 colony.worker_cost=60";
        let mut game = generated(&settings(&format!("{small} {more}")), seed, &[seat("classic")], Crew::default());
        let mut anchors: BTreeMap<AntId, (Cell, u32)> = BTreeMap::new();
        while !game.is_over() {
            game.step();
            for ant in game.ants().filter(|ant| ant.caste != Caste::Queen) {
                let anchor = anchors.entry(ant.id()).or_insert((ant.cell, game.tick()));
                if !anchor.0.within(CELLS, ant.cell) || ant.cell == game.colony(ant.colony()).nest || ant.recovering {
                    *anchor = (ant.cell, game.tick());
                }
                let doing = || game.portrait(ant.id()).unwrap().note;
                assert!(game.tick() - anchor.1 < TICKS, "seed {seed}, tick {}: {:?}, {ant:?}", game.tick(), doing());
            }
        }
        assert!(game.colonies().all(|colony| colony.faults == 0 && colony.score > 0), "{:?}", game.outcome());
    }
}

#[test]
fn classic_beats_random_which_also_keeps_the_rules() {
    let settings = settings("map.width=100 map.height=100 match.seconds=30 match.colonies=2 colony.workers=20");
    let mut scene = Scene(generated(&settings, 1, &[seat("random"), seat("classic")], Crew::default()));
    scene.wait(settings.total_ticks());
    assert_eq!((scene.leader(), scene.faults()), (Some(1), 0));
}
