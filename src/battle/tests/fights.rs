//! Meetings, border crossings and the duel table.

use super::*;
use crate::battle::Mark;
use Caste::{Commander, Worker};

const WHOLE: bool = false;
const WOUNDED: bool = true;
const EAST_OF_FIELD: Xy = (21, 20);

/// The side that survives, and whether it is then wounded.
fn duel(seed: u64, sides: [(Caste, bool); 2]) -> (usize, bool) {
    let mut scene = Plan::new("").seed(seed).start();
    let ants = [0, 1].map(|side| {
        let (caste, wounded) = sides[side];
        let ant = scene.put(side, caste, FIELD);
        scene.edit(ant, |ant| ant.wounded = wounded);
        ant
    });
    scene.wait(1);
    let winner = usize::from(scene.is_alive(ants[1]));
    assert!(!scene.is_alive(ants[1 - winner]));
    (winner, scene.ant(ants[winner]).wounded)
}

#[track_caller]
fn assert_always_beats(strong: (Caste, bool), weak: (Caste, bool), wounded_after: bool) {
    for seed in 0..10 {
        assert_eq!(duel(seed, [strong, weak]), (0, wounded_after));
        assert_eq!(duel(seed, [weak, strong]), (1, wounded_after));
    }
}

#[track_caller]
fn assert_even_and_wounding(both: (Caste, bool)) {
    assert_odds([1, 1], |seed| {
        let (winner, wounded) = duel(seed, [both; 2]);
        assert!(wounded);
        winner
    });
}

#[test]
fn a_commander_always_kills_a_worker_and_is_unhurt_by_it() {
    for (commander, worker) in [(WHOLE, WHOLE), (WHOLE, WOUNDED), (WOUNDED, WHOLE), (WOUNDED, WOUNDED)] {
        assert_always_beats((Commander, commander), (Worker, worker), commander);
    }
}

#[test]
fn whole_equals_have_even_chances_and_the_survivor_is_wounded() {
    assert_even_and_wounding((Worker, WHOLE));
    assert_even_and_wounding((Commander, WHOLE));
}

#[test]
fn a_whole_ant_always_kills_a_wounded_equal_and_is_wounded() {
    assert_always_beats((Worker, WHOLE), (Worker, WOUNDED), WOUNDED);
    assert_always_beats((Commander, WHOLE), (Commander, WOUNDED), WOUNDED);
}

#[test]
fn wounded_equals_have_even_chances_and_the_survivor_stays_wounded() {
    assert_even_and_wounding((Worker, WOUNDED));
    assert_even_and_wounding((Commander, WOUNDED));
}

#[test]
fn a_death_is_counted_and_its_load_lies_on_the_cell_even_above_the_most() {
    let mut scene = Plan::new("map.cell_max=50").stock(FIELD, [0, 50]).start();
    let worker = scene.laden_worker(2, EAST_OF_FIELD, [2, 3]);
    let commander = scene.commander(1, FIELD);
    scene.walk(worker, "W");
    assert_eq!(scene.log().duels, [Duel { cell: at(FIELD), winner: commander, loser: worker, loser_caste: Worker }]);
    assert_eq!(scene.stock(FIELD), [2, 53]);
    let MatchResult { fights, colonies, .. } = scene.result();
    assert_eq!((fights, colonies[1].kills, colonies[2].deaths, colonies[2].workers), (1, 1, 1, 0));
}

#[test]
fn a_survivor_loses_exactly_the_next_tick_without_a_fault() {
    for attempt in [Move(East), Heal] {
        let mut scene = Plan::new("").start();
        let commander = scene.commander(0, FIELD);
        scene.worker(1, FIELD);
        scene.wait(1);
        scene.play(&[(commander, attempt)]);
        assert_eq!((scene.place(commander), scene.ant(commander).last_action_worked), (FIELD, false));
        scene.walk(commander, "E");
        assert_eq!((scene.place(commander), scene.faults()), (EAST_OF_FIELD, 0));
    }
}

#[test]
fn neighbours_sisters_and_an_ant_that_steps_away_do_not_fight() {
    let mut scene = Plan::new("").start();
    let ants = [scene.commander(0, FIELD), scene.worker(0, FIELD), scene.worker(1, EAST_OF_FIELD)];
    scene.wait(1);
    scene.play(&ants.map(|ant| (ant, Move(East))));
    assert_eq!(ants.map(|ant| scene.place(ant)), [(21, 20), (21, 20), (22, 20)]);
    assert_eq!(scene.result().fights, 0);
}

#[test]
fn three_ants_of_three_colonies_make_two_duels_in_random_order() {
    assert_odds([1, 1, 1], |seed| {
        let mut scene = Plan::new("").seed(seed).start();
        let ants = [0, 1, 2].map(|colony| scene.worker(colony, FIELD));
        scene.wait(1);
        let [first, second] = scene.log().duels[..] else { panic!("{:?}", scene.log().duels) };
        // The first duel's winner is wounded by it, so the one who sat it out wins.
        assert_eq!(second.loser, first.winner);
        ants.iter().position(|&ant| scene.is_alive(ant)).unwrap()
    });
}

#[test]
fn duels_go_on_until_one_colony_is_left() {
    let mut scene = Plan::new("").start();
    let commander = scene.commander(2, FIELD);
    for count in 0..12 {
        scene.worker(count % 2, FIELD);
    }
    scene.wait(1);
    let left: Vec<AntId> = scene.ants().filter(|ant| ant.cell == at(FIELD)).map(Ant::id).collect();
    assert_eq!((left, scene.log().duels.len()), (vec![commander], 12));
}

#[test]
fn enemies_cannot_swap_cells_and_either_is_as_likely_to_be_held_back() {
    for direction in [East, North] {
        assert_odds([1, 1], |seed| {
            let places = [FIELD, at(FIELD).step(direction).xy()];
            let mut scene = Plan::new("").seed(seed).start();
            let ants = [0, 1].map(|colony| scene.laden_worker(colony, places[colony], [1, 0]));
            scene.play(&[(ants[0], MarkAndMove(direction)), (ants[1], MarkAndMove(direction.opposite()))]);
            let held = places.iter().position(|&place| at(place) == scene.log().duels[0].cell).unwrap();
            assert_eq!(scene.log().marks, [Mark { colony: 1 - held as u8, cell: at(places[1 - held]) }]);
            assert_eq!(scene.faults(), 0);
            held
        });
    }
}

#[test]
fn all_who_face_an_enemy_across_a_border_are_held_back_together() {
    assert_odds([1, 1], |seed| {
        let mut scene = Plan::new("").seed(seed).start();
        let pair = [scene.commander(0, FIELD), scene.commander(0, FIELD)];
        let aside = scene.commander(0, FIELD);
        let enemy = scene.worker(1, EAST_OF_FIELD);
        scene.play(&[(pair[0], Move(East)), (pair[1], Move(East)), (aside, Move(South)), (enemy, Move(West))]);
        let held = scene.place(pair[0]) == FIELD;
        assert_eq!(scene.place(pair[1]), scene.place(pair[0]));
        assert_eq!(scene.ant(pair[0]).last_action_worked, !held);
        assert_eq!(scene.details(pair[0]).unwrap().trail.len(), u32::from(!held));
        assert_eq!((scene.place(aside), scene.is_alive(enemy)), ((20, 21), false));
        held.into()
    });
}

#[test]
fn sisters_swap_cells_freely() {
    let mut scene = Plan::new("").start();
    let ants = [scene.worker(0, FIELD), scene.worker(0, EAST_OF_FIELD)];
    scene.play(&[(ants[0], Move(East)), (ants[1], Move(West))]);
    assert_eq!(ants.map(|ant| scene.place(ant)), [EAST_OF_FIELD, FIELD]);
}

#[test]
fn with_combat_off_enemies_swap_and_share_cells_until_it_is_turned_on() {
    let mut scene = Plan::new("combat.enabled=false").start();
    let ants = [scene.commander(0, FIELD), scene.worker(1, EAST_OF_FIELD)];
    scene.play(&[(ants[0], Move(East)), (ants[1], Move(West))]);
    assert_eq!(ants.map(|ant| scene.place(ant)), [EAST_OF_FIELD, FIELD]);
    scene.walk(ants[0], "W");
    assert_eq!(ants.map(|ant| scene.place(ant)), [FIELD, FIELD]);
    scene.set("combat.enabled", "true");
    scene.wait(1);
    assert!(!scene.is_alive(ants[1]));
}

#[test]
fn the_id_of_a_dead_ant_is_not_used_again() {
    let mut scene = Plan::new("").start();
    let worker = scene.worker(0, FIELD);
    scene.commander(1, FIELD);
    scene.feed(0, 5);
    scene.wait(1);
    scene.play(&[(queen(0), Hatch(Worker))]);
    assert_eq!((scene.colony(0).workers, scene.is_alive(worker)), (1, false));
}
