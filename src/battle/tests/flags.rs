//! Flags, and the queen's news.

use super::*;

const ON: &str = "orders.flags=true orders.queen_radius=10 orders.commander_radius=10";
const HEAP: Option<Xy> = Some((40, -7));

fn raise(flag: Flag, place: Option<Xy>) -> [(AntId, Decision); 1] {
    [(queen(0), Decision::from(Wait).and_flag(flag, place))]
}

fn held(scene: &Scene, id: AntId) -> [Option<Xy>; 2] {
    Flag::ALL.map(|flag| scene.flags_of(&scene.ant(id)).get(flag).map(Cell::xy))
}

#[test]
fn a_flag_travels_one_link_a_tick_and_only_by_the_rules_of_hearing() {
    let mut scene = Plan::new(ON).start();
    let chain = [scene.commander(0, (2, 12)), scene.commander(0, (2, 22)), scene.worker(0, (2, 32))];
    let deaf = scene.worker(0, (30, 40));
    let rival = scene.worker(1, (3, 12));
    scene.play(&raise(Flag::War, HEAP));
    for reached in 0..=3 {
        let expected = [0, 1, 2].map(|link| if link < reached { HEAP } else { None });
        assert_eq!(chain.map(|ant| held(&scene, ant)[1]), expected);
        scene.wait(1);
    }
    assert_eq!([deaf, rival].map(|ant| held(&scene, ant)), [[None; 2]; 2]);
    assert_eq!(scene.sense(chain[2], |senses| Flag::ALL.map(|flag| senses.flag(flag))), [None, HEAP]);
}

#[test]
fn an_ant_out_of_earshot_keeps_the_flags_of_its_last_call() {
    let mut scene = Plan::new(ON).start();
    let near = scene.commander(0, (4, 2));
    let leaver = scene.commander(0, (2, 12));
    scene.play(&raise(Flag::Forage, HEAP));
    scene.wait(1);
    scene.walk(leaver, "SS");
    scene.play(&raise(Flag::War, Some((1, 2))));
    scene.play(&raise(Flag::Forage, None));
    scene.wait(5);
    assert_eq!([near, leaver].map(|ant| held(&scene, ant)), [[None, Some((1, 2))], [HEAP, None]]);
}

#[test]
fn a_hatchling_has_the_flags_of_its_tick_and_they_stand_though_the_action_is_a_fault() {
    let mut scene = Plan::new(ON).start();
    let hatching = |flag| [(queen(0), Decision::from(Hatch(Caste::Worker)).and_flag(flag, HEAP))];
    scene.play(&hatching(Flag::War));
    scene.feed(0, 5);
    scene.play(&hatching(Flag::Forage));
    assert_eq!((held(&scene, AntId::new(0, 1)), scene.faults()), ([HEAP; 2], 1));
}

#[test]
fn only_a_queen_moves_a_flag_and_none_lies_beyond_the_largest_map() {
    let mut scene = Plan::new(ON).start();
    let worker = scene.worker(0, FIELD);
    scene.play(&[(worker, Decision::from(Move(East)).and_flag(Flag::War, HEAP))]);
    assert_eq!((scene.log().faults[0].breach, held(&scene, queen(0))), (Breach::NotAQueen, [None; 2]));
    scene.play(&raise(Flag::War, Some((i32::MAX, i32::MIN))));
    assert_eq!(held(&scene, queen(0)), [None, Some((4096, -4096))]);
}

#[test]
fn flags_are_part_of_the_checksum_unless_they_are_off() {
    let checksum = |settings, place| {
        let mut scene = Plan::new(settings).start();
        scene.play(&raise(Flag::Forage, place));
        scene.checksum()
    };
    assert_ne!(checksum(ON, HEAP), checksum(ON, None));
    assert_ne!(checksum(ON, HEAP), checksum(ON, Some((40, -8))));
    assert_eq!(checksum("", HEAP), checksum("", None));
}

fn losses(scene: &mut Scene, id: AntId) -> Vec<Loss> {
    scene.sense(id, |senses| senses.losses().to_vec())
}

/// What a colony's queen is told of heaps.
fn heaps_told(scene: &mut Scene, colony: usize) -> Vec<(crate::Resource, Xy)> {
    scene.sense(queen(colony), |senses| senses.deliveries().iter().map(|news| (news.resource, news.place)).collect())
}

#[test]
fn a_queen_learns_of_her_own_dead_for_one_tick() {
    for (settings, is_told) in [(ON, true), ("", false)] {
        let mut scene = Plan::new(settings).start();
        let bystander = scene.worker(0, (40, 40));
        scene.worker(0, FIELD);
        scene.commander(1, FIELD);
        scene.wait(1);
        let loss = Loss { place: (18, 18), caste: Caste::Worker };
        assert_eq!(losses(&mut scene, queen(0)), Vec::from_iter(is_told.then_some(loss)));
        assert!([queen(1), bystander].iter().all(|&ant| losses(&mut scene, ant).is_empty()));
        scene.wait(1);
        assert_eq!(losses(&mut scene, queen(0)), []);
    }
}

#[test]
fn a_queen_learns_once_of_each_load_where_its_last_unit_was_taken() {
    let mut scene = Plan::new(ON).stock((2, 4), [1, 1]).stock((2, 5), [0, 1]).start();
    let worker = scene.worker(0, NESTS[0]);
    let errand = [Move(South), Move(South), Take(Food), Take(Points), Move(South), Take(Points)];
    for action in errand {
        scene.play(&[(worker, action)]);
    }
    scene.walk(worker, "NNN");
    let mut told = Vec::new();
    for action in [Drop(Points), Drop(Points), Drop(Food), Wait] {
        scene.play(&[(worker, action)]);
        told.push(heaps_told(&mut scene, 0));
    }
    assert_eq!(told, [vec![], vec![(Points, (0, 3))], vec![(Food, (0, 2))], vec![]]);
}

#[test]
fn a_queen_is_told_what_her_commanders_stand_on_or_beside_and_nothing_of_loads() {
    let plan = Plan::new(&format!("{ON} orders.reports=sightings"));
    let mut scene = plan.stock((2, 6), [0, 9]).stock((3, 6), [4, 4]).stock((8, 8), [5, 5]).start();
    scene.commander(0, (2, 6));
    scene.commander(0, (7, 7));
    let worker = scene.worker(0, NESTS[0]);
    scene.walk(worker, "SSSS");
    scene.play(&[(worker, Take(Points))]);
    scene.walk(worker, "NNNN");
    scene.play(&[(worker, Drop(Points))]);
    assert_eq!(scene.colony(0).score, 1);
    assert_eq!(heaps_told(&mut scene, 0), [(Food, (1, 4)), (Points, (0, 4))]);
    assert_eq!(heaps_told(&mut scene, 1), []);
}

#[test]
fn a_sighting_comes_up_the_chain_until_the_call_is_more_than_a_second_old() {
    let mut scene = Plan::new(&format!("{ON} orders.reports=sightings")).stock((2, 22), [0, 9]).start();
    scene.wait(30);
    let link = scene.commander(0, (2, 12));
    let scout = scene.commander(0, (2, 22));
    scene.wait(3);
    scene.walk(link, "N");
    let mut ages_when_heard = Vec::new();
    for _ in 0..30 {
        scene.wait(1);
        if heaps_told(&mut scene, 0) == [(Points, (0, 20))] {
            ages_when_heard.push(scene.tick() - scene.ant(scout).call.stamp());
        }
    }
    assert_eq!(ages_when_heard, Vec::from_iter(3..=20));
}

#[test]
fn only_the_set_share_of_workers_senses_flags_and_every_commander_does() {
    for (readers, wanted) in [(0, 0..=0), (25, 48..=52), (100, 200..=200)] {
        let colony = format!("{ON} colony.workers=200 colony.commanders=3 orders.flag_readers={readers}");
        let mut scene = Plan::new(&colony).start();
        scene.play(&raise(Flag::Forage, HEAP));
        scene.wait(1);
        let mut who_senses_it = |serials: std::ops::RangeInclusive<u32>| {
            let ants = serials.map(|serial| AntId::new(0, serial));
            Vec::from_iter(ants.filter(|&ant| scene.sense(ant, |senses| senses.flag(Flag::Forage)) == HEAP))
        };
        assert_eq!(who_senses_it(1..=3).len(), 3);
        let workers = who_senses_it(4..=203);
        assert!(wanted.contains(&workers.len()), "{readers}%: {}", workers.len());
    }
}
