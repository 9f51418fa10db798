//! When the player steps in.

use super::pheromone::{fading, lay};
use super::*;
use crate::settings::{CATALOG, Value};

#[test]
fn a_lower_capacity_takes_nothing_from_a_load_but_stops_the_taking() {
    let mut scene = Plan::new("").stock(FIELD, [9, 9]).start();
    let worker = scene.laden_worker(0, FIELD, [1, 3]);
    scene.set("colony.capacity", "2");
    scene.play(&[(worker, Take(Food))]);
    assert_eq!((scene.ant(worker).load, scene.faults()), ([1, 3], 1));
}

#[test]
fn a_new_decay_time_is_rounded_to_ticks_and_keeps_the_counts() {
    for (seconds, ticks) in [("0.05", 1), ("0.52", 10), ("0.53", 11), ("7", 140)] {
        for (waited, count) in [(0, 3), (39, 3), (40, 2), (119, 1), (120, 0)] {
            let mut scene = Plan::new("").start();
            lay(&mut scene, 3);
            scene.wait(waited);
            scene.set("pheromone.decay_seconds", seconds);
            assert_eq!(scene.marks(0, FIELD), count, "{seconds} s after {waited} ticks");
            if count > 1 {
                assert_eq!(fading(&mut scene).iter().filter(|&&count| count == 1).count(), ticks);
            }
        }
    }
}

#[test]
fn a_match_shortened_to_less_than_was_played_ends_at_once() {
    let mut scene = Plan::new("").start();
    scene.wait(30);
    scene.set("match.seconds", "1");
    assert!(scene.is_over());
    scene.wait(1);
    assert_eq!((scene.result().ticks, scene.ticks_left()), (30, 0));
}

#[test]
fn exactly_the_live_settings_can_change() {
    let mut scene = Plan::new("").start();
    for setting in CATALOG {
        let change = Intervention::Set { key: setting.key.into(), value: setting.get(&Settings::default()) };
        assert_eq!(scene.0.intervene(&change).is_ok(), setting.live, "{}", setting.key);
    }
}

#[test]
fn a_refused_intervention_changes_nothing() {
    let mut scene = Plan::new("").start();
    let before = (scene.checksum(), scene.settings().clone());
    let set = |key: &str, value| Intervention::Set { key: key.into(), value };
    let paint = |centre, radius| Intervention::Paint { brush: Brush::Rock, centre: at(centre), radius };
    for refused in [
        set("colony.capacity", Value::Whole(0)),
        set("colony.capacity", Value::Switch(true)),
        set("pheromone.decay_seconds", Value::Decimal(f64::NAN)),
        set("map.width", Value::Whole(64)),
        set("nonsense", Value::Whole(1)),
        paint((-1, 5), 3),
        paint((80, 5), 3),
        paint(FIELD, Brush::MAX_RADIUS + 1),
        Intervention::Colony { colony: 3, command: QueenCommand::TakeQueen },
    ] {
        assert_eq!(scene.0.intervene(&refused).unwrap_err().exit_status(), 2, "{refused:?}");
        assert_eq!((scene.checksum(), scene.settings().clone()), before);
    }
}

#[test]
fn painted_rock_spares_mounds_and_ants_and_wipes_resources_and_pheromone() {
    let mut scene = Plan::new("").stock(FIELD, [3, 4]).stock((21, 20), [1, 0]).start();
    lay(&mut scene, 2);
    scene.paint(Brush::Rock, (20, 10), 12);
    let is_rock = [FIELD, (21, 20), (22, 2), (22, 3), (22, 4), (20, 23)].map(|place| scene.board().is_rock(at(place)));
    assert_eq!(is_rock, [true, false, false, false, true, false]);
    assert_eq!((scene.stock(FIELD), scene.marks(0, FIELD), scene.stock((21, 20))), ([0, 0], 0, [1, 0]));
}

#[test]
fn erasing_opens_rock_and_clears_resources_but_leaves_mounds_and_the_edge() {
    let mut scene = Plan::new("").rock([(0, 0)]).stock((4, 4), [3, 4]).start();
    scene.paint(Brush::Erase, (1, 1), 9);
    let worker = scene.worker(0, (1, 0));
    scene.walk(worker, "WW");
    assert_eq!((scene.place(worker), scene.faults()), ((0, 0), 1));
    assert_eq!((scene.stock((4, 4)), scene.board().mound(at((3, 2)))), ([0, 0], Some(0)));
}

#[test]
fn a_heap_tops_open_cells_up_and_can_be_taken_from() {
    let mut scene = Plan::new("").rock([(19, 20)]).stock((21, 20), [30, 4]).start();
    for _ in 0..2 {
        scene.paint(Brush::Heap(Food, 10), FIELD, 1);
    }
    let worker = scene.worker(0, FIELD);
    scene.play(&[(worker, Take(Food))]);
    assert_eq!([19, 20, 21, 22].map(|x| scene.stock((x, 20))), [[0, 0], [9, 0], [30, 4], [0, 0]]);
}

/// Hatches and calls a raid whenever asked, and counts how often that was.
struct Warlike;

impl Brain for Warlike {
    type Memory = u32;

    fn decide(&self, senses: &Senses, asked: &mut u32, _: &mut crate::Chance) -> Decision {
        *asked += 1;
        senses.report().map_or(Wait.into(), |_| Hatch(Caste::Worker).and_order(Order::Raid))
    }

    fn note(&self, asked: &u32) -> Option<String> {
        Some(asked.to_string())
    }
}

#[test]
fn while_the_player_is_queen_the_brain_senses_but_is_ignored() {
    let mut scene = Plan::new("").brain(seat_for(Warlike)).start();
    scene.feed(0, 100);
    scene.order(0, Order::Home);
    scene.wait(3);
    assert_eq!((scene.colony(0).order, scene.colony(0).hatched), (Order::Home, 0));
    assert_eq!(scene.details(queen(0)).unwrap().note.unwrap(), "3");
    scene.command(0, QueenCommand::ReturnQueen);
    scene.wait(1);
    assert_eq!((scene.colony(0).order, scene.colony(0).hatched), (Order::Raid, 1));
}

#[test]
fn the_player_takes_over_the_order_as_it_stands() {
    let mut scene = Plan::new("").brain(seat_for(Warlike)).start();
    scene.wait(1);
    scene.command(0, QueenCommand::TakeQueen);
    scene.wait(1);
    assert_eq!(scene.colony(0).order, Order::Raid);
}

#[test]
fn the_players_hatchings_come_one_a_tick_and_one_too_dear_is_dropped_without_a_fault() {
    let mut scene = Plan::new("").start();
    scene.feed(0, 18);
    scene.command(0, QueenCommand::TakeQueen);
    for caste in [Caste::Commander, Caste::Worker, Caste::Commander, Caste::Queen, Caste::Worker] {
        scene.command(0, QueenCommand::Hatch(caste));
    }
    for food in [10, 5, 5, 5, 0] {
        scene.wait(1);
        assert_eq!(scene.colony(0).food, food);
    }
    assert_eq!((scene.colony(0).commanders, scene.colony(0).workers, scene.faults()), (1, 2, 0));
}

#[test]
fn a_player_who_is_not_queen_can_neither_order_nor_hatch() {
    let mut scene = Plan::new("").start();
    scene.feed(0, 5);
    scene.command(0, QueenCommand::Order(Order::Raid));
    scene.command(0, QueenCommand::Hatch(Caste::Worker));
    scene.wait(1);
    assert_eq!((scene.colony(0).order, scene.colony(0).hatched), (Order::Gather, 0));
}

#[test]
fn the_hatchery_keeps_its_mix_and_its_reserve_and_a_hatching_by_hand_waits_for_food() {
    let mut scene = Plan::new("").start();
    scene.command(0, QueenCommand::TakeQueen);
    scene.command(0, QueenCommand::Hatchery(Hatchery { commanders: 25, reserve: 10 }));
    scene.feed(0, 6 * 5 + 2 * 8 + 14);
    scene.wait(20);
    assert_eq!((scene.colony(0).workers, scene.colony(0).commanders, scene.colony(0).food), (6, 2, 14));
    for caste in [Caste::Queen, Caste::Commander, Caste::Commander] {
        scene.command(0, QueenCommand::Hatch(caste));
    }
    scene.wait(20);
    assert_eq!((scene.colony(0).commanders, scene.colony(0).food), (3, 6));
    scene.feed(0, 8);
    scene.wait(1);
    assert_eq!((scene.colony(0).commanders, scene.faults()), (4, 0));
}

#[test]
fn the_players_flags_replace_the_brains_but_only_where_there_are_flags() {
    for (assignments, expected) in [("orders.flags=true", Some(at((3, -4)))), ("", None)] {
        let mut scene = Plan::new(assignments).start();
        scene.command(0, QueenCommand::TakeQueen);
        scene.command(0, QueenCommand::Flag(Flag::War, Some(at((3, -4)))));
        scene.play(&[(queen(0), Decision::default().and_flag(Flag::Forage, Some((9, 9))))]);
        let flags = scene.colony(0).flags.latest();
        assert_eq!((flags.get(Flag::War), flags.get(Flag::Forage)), (expected, None));
    }
}
