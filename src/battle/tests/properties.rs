//! What always holds, whatever the settings, the seed, the brains and the player do.

use proptest::prelude::*;

use super::audit::{Audit, cases, small_settings};
use super::*;
use crate::basics::chance::{Chance, Stream};
use crate::battle::state::order::Call;
use crate::battle::state::pheromone::Pheromone;
use crate::map::Resource;
use crate::settings::{CATALOG, Kind, Value};

/// Tries anything, allowed or not.
struct Reckless;

impl Brain for Reckless {
    type Memory = ();

    fn decide(&self, senses: &Senses, (): &mut (), chance: &mut Chance) -> Decision {
        assert_shortcuts_agree_with_each_cell(senses);
        let way = Direction::from_bits(chance.bits());
        let kind = chance.pick(&Resource::ALL).unwrap();
        let hatch = Hatch(chance.pick(&Caste::ALL).unwrap());
        let actions = [Move(way), Move(way), MarkAndMove(way), Take(kind), Drop(kind), Heal, hatch, Wait];
        let action = chance.pick(&actions).unwrap();
        let gives_order = chance.percent(if senses.caste() == Caste::Queen { 20 } else { 2 });
        let decision = if gives_order { action.and_order(chance.pick(&Order::ALL).unwrap()) } else { action.into() };
        let place = chance.percent(80).then(|| (chance.bits() as i32 >> chance.below(32), chance.between(-9, 9)));
        if gives_order && chance.percent(50) {
            decision.and_flag(chance.pick(&Flag::ALL).unwrap(), place)
        } else {
            decision
        }
    }
}

fn assert_shortcuts_agree_with_each_cell(senses: &Senses) {
    let beside = Direction::ALL.map(|way| senses.beside(way));
    let is_stocked = |patch: &Patch| Resource::ALL.iter().any(|&kind| patch.units(kind) > 0);
    assert_eq!(senses.any_units(), beside.iter().chain([&senses.here()]).any(is_stocked));
    assert_eq!(senses.marks_beside(2).unwrap_or_default(), beside.map(|patch| patch.pheromone().min(2)));
}

fn mixed_seats(seed: u64) -> Vec<Seat> {
    let brains = ["grower", "harvester", "random", "raider", "warlord", "marshal", "classic", "warden"];
    let mut seats = Vec::from_iter(brains.map(seat).into_iter().chain([seat_for(Reckless)]));
    seats.rotate_left(seed as usize % 9);
    seats
}

/// Something that a player might do.
fn whim(game: &Match, chance: &mut Chance) -> Intervention {
    let size = game.board().size();
    let centre = at((chance.below(size.width) as i32, chance.below(size.height) as i32));
    let order = chance.pick(&Order::ALL).unwrap();
    let caste = chance.pick(&Caste::ALL).unwrap();
    let brushes = [Brush::Rock, Brush::Rock, Brush::Erase, Brush::Heap(Food, 9), Brush::Heap(Points, 9)];
    let commands = [
        QueenCommand::TakeQueen,
        QueenCommand::TakeQueen,
        QueenCommand::ReturnQueen,
        QueenCommand::Order(order),
        QueenCommand::Hatch(caste),
        QueenCommand::Hatchery(Hatchery { commanders: chance.below(120) as u8, reserve: chance.below(20) }),
        QueenCommand::Flag(chance.pick(&Flag::ALL).unwrap(), chance.percent(80).then_some(centre)),
    ];
    let live: Vec<&Setting> = CATALOG.iter().filter(|setting| setting.live).collect();
    let setting = chance.pick(&live).unwrap();
    let value = match setting.kind {
        Kind::Whole(least, _) => Value::Whole(least + chance.below(10)),
        Kind::Decimal(least, most) => Value::Decimal(chance.pick(&[least, 1.0, most]).unwrap()),
        _ => Value::Switch(chance.percent(70)),
    };
    let colony = chance.below(game.colonies().len() as u32) as usize;
    match chance.below(3) {
        0 => Intervention::Set { key: setting.key.into(), value },
        1 => Intervention::Paint { brush: chance.pick(&brushes).unwrap(), centre, radius: chance.below(6) },
        _ => Intervention::Colony { colony, command: chance.pick(&commands).unwrap() },
    }
}

/// Plays a whole match under audit, and returns the checksum of every tenth tick with the outcome.
fn play_audited(settings: &Settings, seed: u64, meddling: bool, threads: ThreadPool) -> (Vec<u64>, MatchResult) {
    let mut game = generated(settings, seed, &mixed_seats(seed), threads);
    let mut audit = Audit::new(&game);
    let mut player = Chance::new(!seed, Stream::Rules);
    let mut checksums = Vec::new();
    while !game.is_over() {
        game.step();
        audit.check(&game);
        if game.tick().is_multiple_of(10) {
            checksums.push(game.checksum());
        }
        if meddling && player.percent(30) {
            let whim = whim(&game, &mut player);
            game.intervene(&whim).unwrap();
            if matches!(whim, Intervention::Paint { .. }) {
                audit = Audit::new(&game);
            }
        }
    }
    let faultless = ["classic", "random", "harvester", "warlord", "warden"];
    for colony in game.colonies().filter(|colony| faultless.contains(&colony.label.as_str())) {
        assert_eq!(colony.faults, 0, "{} committed a fault", colony.label);
    }
    (checksums, game.result())
}

/// Decides as [`Reckless`] does, and then uses up so many more numbers.
struct Spendthrift(u32);

impl Brain for Spendthrift {
    type Memory = ();

    fn decide(&self, senses: &Senses, (): &mut (), chance: &mut Chance) -> Decision {
        let decision = Reckless.decide(senses, &mut (), chance);
        for _ in 0..self.0 {
            chance.bits();
        }
        decision
    }
}

proptest! {
    #![proptest_config(cases(40))]

    #[test]
    fn nothing_is_made_or_lost_and_no_rule_is_broken_on_any_tick(settings in small_settings(), seed: u64) {
        let (_, outcome) = play_audited(&settings, seed, false, ThreadPool::default());
        prop_assert_eq!(outcome.ticks, settings.seconds * 20);
    }

    #[test]
    fn the_rules_hold_and_the_match_repeats_while_a_player_meddles(settings in small_settings(), seed: u64) {
        let play = || play_audited(&settings, seed, true, ThreadPool::default());
        prop_assert_eq!(play(), play());
    }
}

proptest! {
    #![proptest_config(cases(8))]

    #[test]
    fn any_number_of_threads_plays_the_same_match(settings in small_settings(), seed: u64, threads in 2..6_usize) {
        // Enough ants for the threads to be woken at all.
        let settings = Settings { workers: 270, colonies: settings.colonies.min(4), seconds: 4, ..settings };
        let play = |threads| play_audited(&settings, seed, false, ThreadPool::new(threads).unwrap());
        prop_assert_eq!(play(1), play(threads));
    }

    #[test]
    fn a_brain_that_draws_more_chance_shifts_nobody_elses(settings in small_settings(), seed: u64) {
        let play = |draws| {
            let seats = [seat_for(Spendthrift(draws)), seat("classic")];
            let mut scene = Scene(generated(&settings, seed, &seats, ThreadPool::default()));
            scene.wait(settings.total_ticks());
            scene.result()
        };
        prop_assert_eq!(play(0), play(7));
    }

    #[test]
    fn only_the_settings_of_the_map_shape_the_map(one in small_settings(), other in small_settings(), seed: u64) {
        let mut mixed = other;
        for setting in CATALOG.iter().filter(|setting| setting.section() == "map" || setting.key == "match.colonies") {
            setting.set(&mut mixed, setting.get(&one)).unwrap();
        }
        prop_assert!(Map::generate(&one, seed) == Map::generate(&mixed, seed));
    }
}

proptest! {
    #![proptest_config(cases(5000))]

    #[test]
    #[ignore = "takes minutes"]
    fn five_thousand_small_matches_keep_every_rule(settings in small_settings(), seed: u64, meddling: bool) {
        let (_, outcome) = play_audited(&settings, seed, meddling, ThreadPool::default());
        prop_assert_eq!(outcome.colonies.len() as u32, settings.colonies);
    }
}

#[test]
fn a_colony_that_meets_nobody_plays_the_same_whatever_its_rivals_do() {
    let play = |rivals: Seat| {
        let settings = settings("map.width=80 map.height=48 colony.workers=20 colony.sight=1");
        let mut map = Map::bare(settings.size());
        map.nests = vec![at((10, 20)), at((60, 20)), at((70, 20))];
        for y in 0..48 {
            map.rock[at((40, y))] = true;
            map.stock[at((20, y))] = [2, 3];
        }
        let mut scene =
            Scene(Match::new(&settings, 5, &map, &[seat("classic"), rivals.clone(), rivals], ThreadPool::default()));
        scene.wait(200);
        let mut ants: Vec<Ant> = scene.ants().filter(|ant| ant.colony == 0).copied().collect();
        ants.sort_by_key(Ant::id);
        ants
    };
    assert_eq!(play(puppets()), play(seat("classic")));
}

/// Colony 0 has the worker `WORKER`, one step from home.
fn honest_scene() -> Scene {
    let mut scene = Plan::new("colony.workers=1").stock(FIELD, [1, 1]).start();
    scene.walk(WORKER, "E");
    scene
}

const WORKER: AntId = AntId(8);

#[test]
fn the_checksum_catches_a_fault_planted_anywhere_in_the_state() {
    let faults: &[fn(&mut Scene)] = &[
        |_| {},
        |scene| scene.edit(WORKER, |ant| ant.cell.y += 1),
        |scene| scene.edit(WORKER, |ant| ant.load[0] += 1),
        |scene| scene.edit(WORKER, |ant| ant.load[1] += 1),
        |scene| scene.edit(WORKER, |ant| ant.wounded = true),
        |scene| scene.edit(WORKER, |ant| ant.recovering = true),
        |scene| scene.edit(WORKER, |ant| ant.last_action_worked = false),
        |scene| scene.edit(WORKER, |ant| ant.call = Call::new(Order::Raid, 0)),
        |scene| scene.edit(WORKER, |ant| ant.call = Call::new(Order::Gather, 1)),
        |scene| {
            scene.worker(2, FIELD);
        },
        |scene| scene.feed(0, 1),
        |scene| scene.feed(1, 1),
        |scene| scene.0.colony_mut(0).score += 1,
        |scene| scene.0.colony_mut(0).faults += 1,
        |scene| scene.paint(Brush::Heap(Food, 2), FIELD, 0),
        |scene| scene.paint(Brush::Heap(Points, 2), FIELD, 0),
        |scene| scene.paint(Brush::Rock, FIELD, 0),
        |scene| scene.paint(Brush::Erase, FIELD, 0),
        |scene| {
            let worker = scene.entity_of(WORKER).unwrap();
            scene.0.world.get_mut::<Trail>(worker).unwrap().wall_off();
        },
        |scene| {
            let anthill = scene.0.anthills[1];
            scene.0.world.get_mut::<Pheromone>(anthill).unwrap().mark(at(FIELD), 1);
        },
    ];
    let mut seen = Vec::new();
    for (number, plant) in faults.iter().enumerate() {
        let mut scene = honest_scene();
        plant(&mut scene);
        assert!(!seen.contains(&scene.checksum()), "fault {number} went unnoticed");
        seen.push(scene.checksum());
    }
    assert_eq!(honest_scene().checksum(), seen[0]);
}

#[test]
#[should_panic(expected = "units were made or lost")]
fn the_audit_catches_a_unit_that_comes_from_nowhere() {
    let mut scene = honest_scene();
    let mut audit = Audit::new(&scene);
    scene.feed(0, 1);
    scene.wait(1);
    audit.check(&scene);
}
