//! Who hears which call, and when.

use super::*;
use crate::basics::chance::{Chance, Stream};
use crate::battle::indexes::caller::Caller;
use crate::battle::indexes::commander_tree::CommanderTree;
use crate::battle::indexes::nearest_commander::NearestCommanderGrid;
use crate::battle::state::order::Call;
use Order::{Gather, Home, Raid};

/// The queen of colony 0 stands on (2, 2) and is heard for 10 cells; commanders for 5.
fn plan(more: &str) -> Plan {
    Plan::new(&format!("orders.queen_radius=10 orders.commander_radius=5 {more}")).nests(&[(2, 2), (70, 2)])
}

fn call(scene: &mut Scene, order: Order) {
    scene.play(&[(queen(0), Wait.and_order(order))]);
}

/// A commander out of the queen's reach who holds an order from that tick.
fn courier(scene: &mut Scene, place: Xy, order: Order, stamp: u32) -> AntId {
    let commander = scene.commander(0, place);
    scene.edit(commander, |ant| ant.call = Call::new(order, stamp));
    commander
}

/// A worker who has heard nothing since the start.
fn listener(scene: &mut Scene, place: Xy) -> AntId {
    let worker = scene.worker(0, place);
    scene.edit(worker, |ant| ant.call = Call::default());
    worker
}

#[test]
fn a_chain_of_commanders_carries_an_order_one_link_a_tick() {
    let mut scene = plan("").start();
    let mut chain = [12, 17, 22, 27].map(|x| scene.commander(0, (x, 2))).to_vec();
    chain.push(scene.worker(0, (32, 2)));
    call(&mut scene, Raid);
    for reached in 0..=chain.len() {
        let raiding: Vec<bool> = chain.iter().map(|&ant| scene.order_of(ant) == Raid).collect();
        assert_eq!(raiding, (0..chain.len()).map(|link| link < reached).collect::<Vec<_>>());
        scene.wait(1);
    }
    let ages: Vec<_> = chain.iter().map(|&ant| scene.sense(ant, |senses| senses.call_age())).collect();
    assert_eq!(ages, [Some(1), Some(2), Some(3), Some(4), None]);
}

#[test]
fn the_queen_is_heard_in_a_straight_line_through_rock_her_radius_included() {
    for (place, heard) in [((12, 2), Raid), ((8, 10), Raid), ((12, 3), Gather), ((9, 10), Gather)] {
        let mut scene = plan("").rock((0..48).map(|y| (5, y))).start();
        let commander = scene.commander(0, place);
        call(&mut scene, Raid);
        scene.wait(3);
        assert_eq!(scene.order_of(commander), heard, "{place:?}");
    }
}

#[test]
fn a_commander_is_heard_in_a_straight_line_its_radius_included() {
    for caste in [Caste::Worker, Caste::Commander] {
        for (place, heard) in [((17, 2), Raid), ((15, 6), Raid), ((17, 3), Gather), ((16, 6), Gather)] {
            let mut scene = plan("").start();
            scene.commander(0, (12, 2));
            let ant = scene.put(0, caste, place);
            call(&mut scene, Raid);
            scene.wait(3);
            assert_eq!(scene.order_of(ant), heard, "{caste:?} on {place:?}");
        }
    }
}

#[test]
fn a_radius_of_zero_reaches_only_the_same_cell() {
    let mut scene = plan("orders.queen_radius=0 orders.commander_radius=0").start();
    let ants = [scene.commander(0, (2, 2)), scene.commander(0, (3, 2)), scene.worker(0, (2, 3))];
    call(&mut scene, Raid);
    scene.wait(3);
    assert_eq!(ants.map(|ant| scene.order_of(ant)), [Raid, Gather, Gather]);
    scene.walk(ants[0], "S");
    scene.wait(1);
    assert_eq!(ants.map(|ant| scene.order_of(ant)), [Raid, Gather, Raid]);
}

#[test]
fn workers_hear_the_queen_only_in_the_anthill_unless_allowed_her_whole_radius() {
    for (allowed, heard) in [(false, [Raid, Gather, Gather, Gather]), (true, [Raid, Raid, Raid, Gather])] {
        let mut scene = plan(&format!("orders.workers_hear_queen={allowed}")).start();
        let workers = [2, 3, 12, 13].map(|x| scene.worker(0, (x, 2)));
        call(&mut scene, Raid);
        scene.wait(3);
        assert_eq!(workers.map(|worker| scene.order_of(worker)), heard);
    }
}

#[test]
fn a_worker_listens_to_the_nearest_commander_but_a_commander_to_the_latest_call() {
    let mut scene = plan("").start();
    scene.wait(9);
    courier(&mut scene, (17, 20), Home, 3);
    courier(&mut scene, (24, 20), Raid, 8);
    let worker = listener(&mut scene, (20, 19));
    let commander = courier(&mut scene, (20, 23), Gather, 0);
    scene.wait(1);
    assert_eq!((scene.order_of(worker), scene.order_of(commander)), (Home, Raid));
}

#[test]
fn chance_picks_between_two_commanders_equally_near() {
    for places in [[(16, 20), (24, 20)], [(16, 20); 2]] {
        assert_odds([1, 1], |seed| {
            let mut scene = plan("").seed(seed).start();
            scene.wait(2);
            courier(&mut scene, places[0], Home, 1);
            courier(&mut scene, places[1], Raid, 2);
            let worker = listener(&mut scene, FIELD);
            scene.wait(1);
            [Home, Raid].iter().position(|&order| order == scene.order_of(worker)).unwrap()
        });
    }
}

#[test]
fn a_commander_that_was_cut_off_cannot_undo_a_newer_order() {
    let mut scene = plan("").start();
    scene.wait(5);
    call(&mut scene, Order::Food);
    let worker = scene.worker(0, FIELD);
    let stale = courier(&mut scene, (21, 20), Raid, 2);
    scene.wait(3);
    // The commander keeps its stale order, as a worker passes none on.
    assert_eq!((scene.order_of(worker), scene.order_of(stale)), (Order::Food, Raid));
}

#[test]
fn a_commander_out_of_range_keeps_its_ageing_call_and_can_be_a_courier() {
    let mut scene = plan("").start();
    let commander = scene.commander(0, (12, 2));
    let worker = scene.worker(0, (25, 2));
    call(&mut scene, Raid);
    scene.walk(commander, "E");
    call(&mut scene, Home);
    scene.walk(commander, "EEEEEEE");
    assert_eq!(scene.order_of(worker), Gather);
    scene.wait(1);
    assert_eq!((scene.order_of(worker), scene.order_of(commander)), (Raid, Raid));
    assert_eq!(scene.sense(commander, |senses| senses.call_age()), Some(scene.tick()));
}

#[test]
fn no_ant_hears_another_colony() {
    let mut scene = plan("orders.workers_hear_queen=true combat.enabled=false").start();
    scene.commander(0, (6, 2));
    let rivals = [scene.commander(1, (6, 2)), scene.worker(1, (6, 2))];
    call(&mut scene, Raid);
    scene.wait(3);
    assert_eq!(rivals.map(|rival| scene.order_of(rival)), [Gather; 2]);
}

#[test]
fn an_order_costs_no_action_and_a_new_ant_holds_it() {
    let mut scene = plan("").start();
    scene.feed(0, 5);
    scene.play(&[(queen(0), Hatch(Caste::Worker).and_order(Home))]);
    assert_eq!((scene.order_of(AntId::new(0, 1)), scene.colony(0).order), (Home, Home));
}

#[test]
fn a_queens_order_stands_even_when_her_action_is_a_fault() {
    let mut scene = plan("").start();
    scene.play(&[(queen(0), Hatch(Caste::Worker).and_order(Home))]);
    assert_eq!((scene.colony(0).order, scene.faults()), (Home, 1));
}

#[test]
fn a_commander_that_dies_passes_nothing_on() {
    let mut scene = plan("").start();
    let relay = scene.commander(0, (12, 2));
    let worker = scene.worker(0, (17, 2));
    scene.edit(relay, |ant| ant.wounded = true);
    let killer = scene.commander(1, (12, 3));
    call(&mut scene, Raid);
    scene.walk(killer, "N");
    scene.wait(2);
    assert_eq!((scene.is_alive(relay), scene.order_of(worker)), (false, Gather));
}

#[test]
fn districts_and_the_tree_of_callers_agree_with_asking_every_one() {
    let mut chance = Chance::new(1, Stream::Rules);
    let crowds = [(0, 9), (1, 9), (8, 30), (33, 30), (200, 6), (300, 60), (500, 4096)];
    for (count, side) in crowds.into_iter().cycle().take(20 * crowds.len()) {
        let stamps = chance.pick(&[1, 2, 50]).unwrap();
        let cell = |chance: &mut Chance| at((chance.between(0, side - 1), chance.between(0, side - 1)));
        let callers: Vec<Caller> = (0..count)
            .map(|serial| Caller {
                id: AntId::new(0, serial),
                cell: cell(&mut chance),
                call: Call::new(Raid, chance.below(stamps)),
                lot: chance.bits() as u32,
            })
            .collect();
        let tree = CommanderTree::new(&callers);
        let radius = chance.pick(&[0, 1, 5, side as u32 / 4, side as u32 / 2, 8192]).unwrap();
        let workers = chance.pick(&[1, 300, 100_000]).unwrap();
        let districts = NearestCommanderGrid::new(callers.clone(), radius, workers, |caller| caller.call);
        for _ in 0..200 {
            let here = cell(&mut chance);
            let held = Call::new(Raid, chance.below(stamps));
            let in_range = || callers.iter().filter(|caller| here.within(radius, caller.cell));
            let nearest = in_range().min_by_key(|caller| (here.distance_squared(caller.cell), caller.lot));
            assert_eq!(districts.heard_at(here), nearest.map_or(Call::default(), |caller| caller.call));
            let latest = in_range().map(|caller| caller.call).max().filter(|&call| call > held);
            assert_eq!(tree.latest(here, radius, held).map(|found| found.call), latest);
        }
    }
}

#[test]
fn districts_tell_apart_callers_across_the_largest_map() {
    let caller =
        |serial, cell| Caller { id: AntId::new(0, serial), cell: at(cell), call: Call::new(Raid, serial), lot: 0 };
    let callers = vec![caller(1, (4095, 4095)), caller(2, (4095, 4094))];
    let districts = NearestCommanderGrid::new(callers, 8192, 1, |caller| caller.call);
    assert_eq!(districts.heard_at(at((0, 0))), Call::new(Raid, 2));
}

#[test]
fn a_call_gives_back_every_order() {
    assert_eq!(Order::ALL.map(|order| Call::new(order, 9).order()), Order::ALL);
}
