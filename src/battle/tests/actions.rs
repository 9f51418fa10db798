//! The start, the six actions, faults, mounds and the end.

use super::*;

#[test]
fn all_start_in_their_anthill_with_nothing() {
    let scene = Plan::new("colony.workers=7 colony.commanders=2").start();
    for colony in scene.colonies() {
        let count = |caste| scene.ants().filter(|ant| ant.colony() == colony.index && ant.caste == caste).count();
        assert_eq!(Caste::ALL.map(count), [1, 2, 7]);
        assert_eq!((colony.food, colony.score, colony.order), (0, 0, Order::Gather));
    }
    for ant in scene.ants() {
        assert_eq!(ant.cell, at(NESTS[ant.colony()]));
        assert_eq!((ant.load, ant.wounded, ant.call.order()), ([0, 0], false, Order::Gather));
    }
}

#[test]
fn a_move_is_one_cell_with_x_to_the_east_and_y_to_the_south() {
    for (direction, place) in [(North, (20, 19)), (East, (21, 20)), (South, (20, 21)), (West, (19, 20))] {
        let mut scene = Plan::new("").start();
        let ants = [scene.worker(0, FIELD), scene.commander(0, FIELD)];
        scene.play(&ants.map(|ant| (ant, Move(direction))));
        assert_eq!(ants.map(|ant| scene.place(ant)), [place; 2]);
    }
}

#[test]
fn a_worker_takes_one_unit_a_tick_of_the_kind_she_names() {
    let mut scene = Plan::new("").stock(FIELD, [4, 9]).start();
    let worker = scene.worker(0, FIELD);
    for resource in [Points, Food, Points] {
        scene.play(&[(worker, Take(resource))]);
    }
    assert_eq!((scene.ant(worker).load, scene.stock(FIELD)), ([1, 2], [3, 7]));
}

#[test]
fn a_dropped_point_scores_and_dropped_food_is_stored() {
    let mut scene = Plan::new("").start();
    let worker = scene.laden_worker(1, NESTS[1], [2, 3]);
    scene.play(&[(worker, Drop(Points))]);
    assert_eq!((scene.colony(1).score, scene.colony(1).food, scene.ant(worker).load), (1, 0, [2, 2]));
    scene.play(&[(worker, Drop(Food))]);
    assert_eq!((scene.colony(1).score, scene.colony(1).food, scene.ant(worker).load), (1, 1, [1, 2]));
    assert_eq!((scene.colony(0).score, scene.stock(NESTS[1])), (0, [0, 0]));
}

#[test]
fn the_wounded_heal_at_home_but_only_when_they_choose_to() {
    for caste in [Caste::Worker, Caste::Commander] {
        let mut scene = Plan::new("").start();
        let ant = scene.put(0, caste, NESTS[0]);
        scene.edit(ant, |ant| ant.wounded = true);
        scene.wait(3);
        assert!(scene.ant(ant).wounded);
        scene.play(&[(ant, Heal)]);
        assert_eq!((scene.ant(ant).wounded, scene.faults()), (false, 0));
    }
}

#[test]
fn a_hatched_ant_costs_its_price_and_acts_from_the_next_tick() {
    for (caste, cost) in [(Caste::Worker, 5), (Caste::Commander, 8)] {
        let mut scene = Plan::new("").start();
        scene.feed(0, cost);
        let young = AntId::new(0, 1);
        scene.play(&[(queen(0), Hatch(caste)), (young, Move(East))]);
        let colony = scene.colony(0);
        assert_eq!((colony.food, colony.hatched, colony.population()), (0, 1, 1));
        assert_eq!((scene.ant(young).caste, scene.place(young)), (caste, NESTS[0]));
        scene.walk(young, "E");
        assert_eq!(scene.place(young), (3, 2));
    }
}

#[test]
fn food_dropped_on_this_tick_cannot_pay_for_this_ticks_hatching() {
    let mut scene = Plan::new("colony.worker_cost=1").start();
    let worker = scene.laden_worker(0, NESTS[0], [1, 0]);
    scene.play(&[(worker, Drop(Food)), (queen(0), Hatch(Caste::Worker))]);
    assert_eq!((scene.colony(0).food, scene.colony(0).hatched, scene.faults()), (1, 0, 1));
}

#[test]
fn a_forbidden_action_counts_as_waiting_and_as_one_fault_of_that_colony() {
    use Caste::{Commander, Queen, Worker};
    let home = NESTS[1];
    let mound = (12, 3);
    let bare = (30, 30);
    let cases: &[(Caste, Xy, [u8; 2], Decision, Breach)] = &[
        (Queen, home, [0, 0], Move(South).into(), Breach::QueenMoved),
        (Queen, home, [0, 0], Take(Food).into(), Breach::NotAWorker),
        (Queen, home, [0, 0], Heal.into(), Breach::NotWounded),
        (Queen, home, [0, 0], Hatch(Queen).into(), Breach::SecondQueen),
        (Queen, home, [0, 0], Hatch(Commander).into(), Breach::TooLittleFood),
        (Worker, FIELD, [0, 0], Move(East).into(), Breach::Blocked),
        (Worker, FIELD, [1, 0], MarkAndMove(East).into(), Breach::Blocked),
        (Worker, (40, 0), [0, 0], Move(North).into(), Breach::Blocked),
        (Worker, (79, 9), [0, 0], Move(East).into(), Breach::Blocked),
        (Worker, (40, 47), [0, 0], Move(South).into(), Breach::Blocked),
        (Worker, (0, 9), [0, 0], Move(West).into(), Breach::Blocked),
        (Worker, (4, 2), [0, 0], Move(West).into(), Breach::Blocked),
        (Commander, (4, 2), [0, 0], Move(West).into(), Breach::Blocked),
        (Worker, FIELD, [0, 0], MarkAndMove(West).into(), Breach::MarkedUnloaded),
        (Commander, FIELD, [0, 0], MarkAndMove(West).into(), Breach::MarkedUnloaded),
        (Commander, FIELD, [0, 0], Take(Food).into(), Breach::NotAWorker),
        (Commander, home, [0, 0], Drop(Food).into(), Breach::NotAWorker),
        (Worker, FIELD, [2, 3], Take(Food).into(), Breach::Full),
        (Worker, FIELD, [0, 0], Take(Points).into(), Breach::NothingToTake),
        (Worker, bare, [0, 0], Take(Food).into(), Breach::NothingToTake),
        (Worker, home, [1, 0], Drop(Points).into(), Breach::NothingToDrop),
        (Worker, mound, [1, 0], Drop(Food).into(), Breach::NotAtHome),
        (Worker, mound, [0, 0], Heal.into(), Breach::NotAtHome),
        (Worker, home, [0, 0], Heal.into(), Breach::NotWounded),
        (Worker, home, [0, 0], Hatch(Worker).into(), Breach::NotAQueen),
        (Commander, home, [0, 0], Hatch(Worker).into(), Breach::NotAQueen),
        (Commander, FIELD, [0, 0], Move(West).and_order(Order::Raid), Breach::NotAQueen),
    ];
    for case @ &(caste, place, load, decision, breach) in cases {
        let play = |decision: Decision| {
            let mut scene = Plan::new("").rock([(21, 20)]).stock(FIELD, [3, 0]).stock(home, [1, 1]).start();
            scene.feed(1, 7);
            let ant = if caste == Queen { queen(1) } else { scene.put(1, caste, place) };
            scene.edit(ant, |ant| {
                ant.load = load;
                ant.wounded = place == mound;
            });
            scene.play(&[(ant, decision)]);
            (scene, ant)
        };
        let (mut faulty, ant) = play(decision);
        let (waiting, _) = play(Wait.into());
        assert_eq!(faulty.log().faults, [Fault { ant, action: decision.action, breach }], "{case:?}");
        assert_eq!(faulty.colonies().map(|colony| colony.faults).collect::<Vec<_>>(), [0, 1, 0], "{case:?}");
        assert!(!faulty.ant(ant).last_action_worked, "{case:?}");
        faulty.0.colony_mut(1).faults = 0;
        faulty.edit(ant, |ant| ant.last_action_worked = true);
        assert_eq!(faulty.checksum(), waiting.checksum(), "{case:?}");
    }
}

#[test]
fn the_last_units_go_to_as_many_workers_and_losing_is_no_fault() {
    let mut scene = Plan::new("").stock(FIELD, [1, 2]).start();
    let workers = [(); 6].map(|()| scene.worker(0, FIELD));
    let mut takes = workers.map(|worker| (worker, Take(Points)));
    takes[0] = (workers[0], Take(Food));
    scene.play(&takes);
    let ants = workers.map(|worker| scene.ant(worker));
    assert_eq!(ants[0].load, [1, 0]);
    assert_eq!(ants.iter().filter(|ant| ant.load == [0, 1]).count(), 2);
    assert!(ants.iter().all(|ant| ant.last_action_worked == (ant.carried() == 1)));
    assert_eq!((scene.stock(FIELD), scene.faults()), ([0, 0], 0));
}

#[test]
fn no_colony_is_favoured_for_the_last_unit() {
    assert_odds([1, 1, 1], |seed| {
        let mut scene = Plan::new("combat.enabled=false").seed(seed).stock(FIELD, [0, 1]).start();
        let workers = [0, 1, 2].map(|colony| scene.worker(colony, FIELD));
        scene.play(&workers.map(|worker| (worker, Take(Points))));
        workers.iter().position(|&worker| scene.ant(worker).carried() == 1).unwrap()
    });
}

#[test]
fn a_mound_is_a_disc_that_includes_its_radius() {
    let scene = Plan::new("map.mound_radius=5").nests(&[FIELD, (60, 20)]).start();
    let owners = [(25, 20), (23, 24), (26, 20), (24, 24), (60, 15)].map(|place| scene.board().mound(at(place)));
    assert_eq!(owners, [Some(0), Some(0), None, None, Some(1)]);
}

#[test]
fn even_without_a_mound_or_combat_no_rival_reaches_the_queen() {
    let mut scene = Plan::new("map.mound_radius=0 combat.enabled=false").start();
    let rival = scene.commander(1, (4, 2));
    scene.walk(rival, "WW");
    assert_eq!((scene.place(rival), scene.faults()), ((3, 2), 1));
}

#[test]
fn where_mounds_overlap_the_nearer_anthill_owns_the_cell_and_chance_settles_ties() {
    assert_odds([1, 1], |seed| {
        let scene = Plan::new("map.mound_radius=5").seed(seed).nests(&[(10, 10), (14, 10)]).start();
        assert_eq!([10, 11, 13, 14].map(|x| scene.board().mound(at((x, 10)))), [0, 0, 1, 1].map(Some));
        scene.board().mound(at((12, 10))).unwrap()
    });
}

#[test]
fn a_match_lasts_twenty_ticks_a_second_and_then_stands_still() {
    let mut scene = Plan::new("match.seconds=2 colony.workers=3 colony.commanders=1").start();
    scene.wait(39);
    assert!(!scene.is_over());
    scene.wait(1);
    let outcome = scene.result();
    assert_eq!((scene.is_over(), outcome.ticks, outcome.ant_steps), (true, 40, 40 * 3 * 4));
    scene.wait(5);
    assert_eq!(scene.result(), outcome);
}

fn set_scores(scene: &mut Scene, scores: [u64; 3]) {
    for (colony, score) in scores.into_iter().enumerate() {
        scene.0.colony_mut(colony).score = score;
    }
}

#[test]
fn the_highest_score_wins_and_equal_highest_scores_draw() {
    for (scores, winner) in [([0, 0, 0], None), ([1, 3, 2], Some(1)), ([4, 1, 4], None), ([1, 1, 2], Some(2))] {
        let mut scene = Plan::new("").start();
        set_scores(&mut scene, scores);
        assert_eq!(scene.result().winner, winner, "{scores:?}");
    }
}

#[test]
fn what_is_still_carried_counts_for_nothing() {
    let mut scene = Plan::new("match.seconds=1").start();
    scene.laden_worker(0, NESTS[0], [1, 4]);
    scene.wait(20);
    let outcome = scene.result();
    assert_eq!((outcome.winner, outcome.colonies[0].score, outcome.colonies[0].carried_points), (None, 0, 4));
}

#[test]
fn a_colony_whose_bot_failed_ranks_last() {
    let mut scene = Plan::new("").start();
    set_scores(&mut scene, [9, 0, 1]);
    scene.0.colony_mut(0).error = Some("It stopped answering.".into());
    assert_eq!(scene.ranking().iter().map(|colony| colony.index).collect::<Vec<_>>(), [2, 1, 0]);
    assert_eq!(scene.result().winner, Some(2));
}
