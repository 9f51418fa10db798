//! What sets each rival apart.

use super::*;

#[test]
fn a_rival_worker_goes_straight_back_to_her_find() {
    for brain in RIVALS {
        let plan = colony_of(&format!("{brain}:explore=0"), "colony.workers=1 pheromone.enabled=false");
        let heap = (28..33).flat_map(|x| (22..27).map(move |y| (x, y)));
        let mut scene = heap.fold(plan, |plan, place| plan.stock(place, [0, 100])).start();
        scene.set("match.seconds", "3600");
        scene.order(0, Order::Points);
        assert!(scene.wait_until(20_000, |scene| scene.colony(0).score == 5), "{brain}");
        assert!(scene.wait_until(45, |scene| scene.colony(0).score == 10), "{brain}");
    }
}

#[test]
fn rivals_score_while_they_grow_and_call_home_in_time() {
    for brain in RIVALS {
        let mut scene = in_plenty(brain, "match.seconds=40 colony.worker_cost=20");
        scene.wait(150);
        assert!(scene.colony(0).score > 0 && scene.colony(0).order == Order::Food, "{brain}");
        let orders = orders_of(&mut scene);
        assert!(orders.contains(&Order::Points) && orders.ends_with(&[Order::Home]), "{brain}: {orders:?}");
        assert_eq!(orders.contains(&Order::Raid), brain == "raider", "{brain}: {orders:?}");
    }
}

#[test]
fn the_grower_switches_to_points_sooner_when_workers_do_not_pay() {
    let switches_at = |brain| {
        let mut scene = in_plenty(brain, "match.seconds=30 colony.worker_cost=1000");
        assert!(scene.wait_until(600, |scene| scene.colony(0).order == Order::Points));
        scene.tick()
    };
    assert!(switches_at("grower:switch=60") < switches_at("marshal:switch=60"));
}

#[test]
fn the_raider_finds_and_cuts_a_distant_supply_line() {
    let plan = Plan::new("map.width=400 map.height=400 colony.commanders=5");
    let mut scene = plan.nests(&[(200, 200), (360, 200)]).brain(seat("raider")).start();
    for x in 310..350 {
        scene.worker(1, (x, 200));
    }
    assert!(scene.wait_until(2000, |scene| scene.colony(1).workers < 30));
}

#[test]
fn the_marshal_carries_an_order_far_beyond_the_queens_call_within_a_few_ticks() {
    let plan = Plan::new("map.width=400 map.height=400 colony.commanders=50");
    let mut scene = plan.nests(&[(200, 200), (390, 390)]).brain(seat("marshal")).start();
    scene.wait(600);
    scene.order(0, Order::Home);
    scene.wait(5);
    assert!(own_ants(&scene).any(|ant| ant.call.order() == Order::Home && !ant.cell.within(160, at((200, 200)))));
}

#[test]
fn the_marshal_answers_dead_workers_with_commanders() {
    let commanders_after = |deaths: u32| {
        let mut scene = colony_of("marshal", "colony.workers=20").start();
        scene.commander(1, (60, 30));
        for serial in 1..=deaths {
            scene.edit(AntId::new(0, serial), |ant| ant.cell = at((60, 30)));
        }
        scene.wait(1);
        scene.feed(0, 40);
        scene.wait(10);
        scene.colony(0).commanders
    };
    assert!(commanders_after(10) > commanders_after(0));
}

#[test]
fn a_colony_grows_however_dear_its_commanders_are() {
    for_each_brain(|brain| {
        let hatched = |cost: u32| {
            let mut scene = in_plenty(brain, &format!("colony.workers=50 colony.commander_cost={cost}"));
            scene.wait(300);
            scene.colony(0).hatched
        };
        let usual = hatched(8);
        for cost in [60, 61, 500, 1_000_000] {
            assert!(hatched(cost) > usual / 3, "at {cost}: {} against {usual}", hatched(cost));
        }
    });
}
