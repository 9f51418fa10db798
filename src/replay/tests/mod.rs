//! Replays play as they were recorded, and no file can pass for one or ask too much.

mod release;

#[cfg(unix)]
use std::time::Duration;

use super::container::{self, Format, Versions, append_block};
use super::entry::{ReplayEntry, appended};
use super::start::Start;
use super::*;
use crate::basics::error::Result;
use crate::basics::grid::{Direction, Size};
use crate::battle::tests::{Plan, at, settings};
use crate::battle::{Action, AntId, Brush, Caste, Intervention, Match, Order, Phase, QueenCommand, RulesVersion};
use crate::brains::{BrainSpec, Roster};
use crate::map::{Map, Resource};
use crate::platform::ThreadPool;
use crate::play::session::Session;
use crate::play::setup::Setup;
use crate::settings::Value;

const VERSION_1: &[u8] = include_bytes!("../../../tests/fixtures/replay-v1.myrmex");

fn header() -> Vec<u8> {
    container::header(Versions { format: Format::V1, rules: RulesVersion::V1 })
}

fn session(brains: &[&str]) -> Session {
    let brains = brains.iter().map(|spec| BrainSpec::parse(spec, &Roster::default()).unwrap()).collect();
    let settings = settings("map.width=48 map.height=48 match.seconds=15 colony.workers=20");
    Session::start(&Setup::new(settings, 7, brains), true).unwrap()
}

fn set(key: &str, value: Value) -> Intervention {
    Intervention::Set { key: key.into(), value }
}

fn paint(brush: Brush, centre: (i32, i32), radius: u32) -> Intervention {
    Intervention::Paint { brush, centre: at(centre), radius }
}

fn command(command: QueenCommand) -> Intervention {
    Intervention::Colony { colony: 0, command }
}

/// Plays the session to its end, with an intervention before every twentieth tick, while they last.
fn played(mut session: Session, interventions: &[Intervention]) -> Session {
    let mut interventions = interventions.iter().cloned();
    while !session.game().is_over() {
        if session.game().tick().is_multiple_of(20)
            && let Some(intervention) = interventions.next()
        {
            session.intervene(intervention).unwrap();
        }
        session.step();
    }
    session
}

fn note(game: &Match, queen_of: usize) -> String {
    game.details(AntId::new(queen_of, 0)).unwrap().note.unwrap()
}

fn open(file: &[u8]) -> Result<Cursor> {
    Cursor::new(Replay::from_bytes(file.to_vec())?, ThreadPool::default())
}

fn play_through(file: &[u8]) -> Result<Cursor> {
    let mut cursor = open(file)?;
    while cursor.advance()? {}
    Ok(cursor)
}

#[track_caller]
fn assert_refused(file: &[u8], why: &str) {
    let error = play_through(file).err().expect("it was accepted");
    assert!(error.exit_status() == 2 && error.to_string().contains(why), "{error}");
}

#[track_caller]
fn assert_replays(session: &Session) {
    let cursor = play_through(&session.replay().unwrap()).unwrap();
    assert!(!cursor.is_cut_off());
    assert_eq!(cursor.game().result(), session.game().result());
    assert_eq!(cursor.game().settings(), session.game().settings());
}

#[track_caller]
fn assert_change_the_match_and_are_replayed(interventions: &[Intervention]) {
    let [untouched, touched] = [&[], interventions].map(|list| played(session(&["classic"]), list));
    assert_ne!(touched.game().checksum(), untouched.game().checksum());
    assert_replays(&touched);
}

#[test]
fn live_tuning_is_replayed() {
    assert_change_the_match_and_are_replayed(&[
        set("colony.capacity", Value::Whole(2)),
        set("pheromone.decay_seconds", Value::Decimal(0.35)),
        set("combat.enabled", Value::Switch(false)),
        set("match.seconds", Value::Whole(21)),
    ]);
}

#[test]
fn a_match_ended_by_shortening_it_is_replayed() {
    let lengths = [15, 15, 15, 1].map(|seconds| set("match.seconds", Value::Whole(seconds)));
    assert_change_the_match_and_are_replayed(&lengths);
}

#[test]
fn a_dial_turned_in_mid_match_changes_it_and_is_replayed() {
    let mut turned = session(&["classic"]);
    for _ in 0..30 {
        turned.step();
    }
    turned.turn_dials(1, &BrainSpec::parse("classic:switch=0", &Roster::default()).unwrap());
    turned.step();
    assert_eq!(Vec::from_iter(turned.game().colonies().map(|colony| colony.order == Order::Food)), [true, false, true]);
    assert_replays(&played(turned, &[]));
}

#[test]
fn brushes_are_replayed() {
    assert_change_the_match_and_are_replayed(&[
        paint(Brush::Heap(Resource::Food, 9), (24, 24), 20),
        paint(Brush::Heap(Resource::Points, 5), (0, 47), 32),
        paint(Brush::Rock, (24, 24), 9),
        paint(Brush::Erase, (24, 20), 4),
    ]);
}

#[test]
fn a_player_as_queen_is_replayed() {
    let commands = [
        QueenCommand::TakeQueen,
        QueenCommand::Order(Order::Food),
        QueenCommand::Hatch(Caste::Commander),
        QueenCommand::Hatch(Caste::Worker),
    ];
    let later = [QueenCommand::Order(Order::Food); 5]
        .into_iter()
        .chain([QueenCommand::Order(Order::Raid), QueenCommand::ReturnQueen]);
    assert_change_the_match_and_are_replayed(&commands.into_iter().chain(later).map(command).collect::<Vec<_>>());
}

#[test]
fn a_match_saved_early_replays_that_far_and_its_recording_goes_on() {
    let mut session = session(&["classic", "random"]);
    for ticks in [0, 1, 199, 1] {
        for _ in 0..ticks {
            session.step();
        }
        assert_replays(&session);
    }
    assert!(session.intervene(paint(Brush::Rock, (99, 99), 1)).is_err());
    assert_replays(&played(session, &[]));
}

#[test]
#[cfg(unix)]
fn what_the_player_does_while_a_bot_thinks_is_kept_for_the_end_of_the_tick() {
    let folder = tempfile::tempdir().unwrap();
    let signal = folder.path().join("go");
    let script = "until [ -e \"$0\" ]; do sleep 0.01; done; echo ready 1; \
                  echo \"0 wait # hello\"; echo done; echo oops; exec cat";
    let mut session = session(&[&format!("exec:sh -c '{script}' '{}'", signal.display()), "classic"]);
    assert!(!session.advance(Duration::ZERO));
    session.intervene(set("colony.capacity", Value::Whole(2))).unwrap();
    assert_eq!(session.game().settings().capacity, 5);
    assert_eq!(play_through(&session.replay().unwrap()).unwrap().game().tick(), 0);
    std::fs::write(signal, "").unwrap();
    let session = played(session, &[]);
    assert_replays(&session);
    let cursor = play_through(&session.replay().unwrap()).unwrap();
    assert_eq!((cursor.game().settings().capacity, &*note(cursor.game(), 0)), (2, "hello"));
    assert!(cursor.game().colony(0).error.as_ref().unwrap().contains("oops"));
}

#[test]
fn a_cursor_from_a_bookmark_goes_on_exactly_as_its_original_does() {
    let interventions = [
        command(QueenCommand::TakeQueen),
        command(QueenCommand::Hatch(Caste::Commander)),
        paint(Brush::Rock, (24, 24), 9),
        set("pheromone.decay_seconds", Value::Decimal(9.0)),
    ];
    let session = played(session(&["classic"]), &interventions);
    let replay = Replay::from_bytes(session.replay().unwrap()).unwrap();
    let fork = |cursor: &Cursor| Cursor::resume(replay.clone(), &cursor.bookmark(), Default::default()).unwrap();
    let mut cursor = Cursor::new(replay.clone(), Default::default()).unwrap();
    let mut forked_every_tick = fork(&cursor);
    while cursor.advance().unwrap() {
        forked_every_tick = fork(&forked_every_tick);
        assert!(forked_every_tick.advance().unwrap());
        assert_eq!(forked_every_tick.game().result(), cursor.game().result());
    }
    assert_eq!(forked_every_tick.game().result(), session.game().result());
}

#[test]
fn a_version_1_replay_opens_whole() {
    let cursor = play_through(VERSION_1).unwrap();
    let game = cursor.game();
    assert!(game.is_over() && !cursor.is_cut_off());
    assert_eq!((game.settings().capacity, &*note(game, 1)), (2, "long live the queen"));
    assert!(game.board().is_rock(at((8, 9))) && game.colony(0).player_queen.is_some());
}

#[test]
fn a_replay_cut_anywhere_plays_as_far_as_it_goes_and_is_known_to_be_cut() {
    let mut whole = open(VERSION_1).unwrap();
    for length in 1..VERSION_1.len() {
        match play_through(&VERSION_1[..length]) {
            Ok(cut) => {
                assert!(cut.is_cut_off(), "at {length}");
                while whole.game().tick() < cut.game().tick() {
                    whole.advance().unwrap();
                }
                assert_eq!(cut.game().tick(), whole.game().tick(), "at {length}");
                assert_eq!(cut.game().colony(0).score, whole.game().colony(0).score, "at {length}");
            }
            Err(error) => {
                assert!(whole.game().tick() == 0 && error.to_string().contains("cut off"), "at {length}: {error}")
            }
        }
    }
    assert!(whole.game().is_over());
}

#[test]
fn a_change_to_any_byte_after_the_header_is_called_damage() {
    for offset in header().len()..VERSION_1.len() {
        let mut file = VERSION_1.to_vec();
        file[offset] ^= 1 << (offset % 8);
        assert_refused(&file, "damaged");
    }
    assert_refused(&[VERSION_1, b"\n"].concat(), "damaged");
    assert_refused(&VERSION_1.repeat(2), "damaged");
}

#[test]
fn empty_foreign_and_newer_files_are_told_apart() {
    assert_refused(b"", "empty");
    assert_refused(b"C - 3 - 4\n", "not a Myrmex replay");
    for version_at in [9, 11] {
        let mut file = VERSION_1.to_vec();
        file[version_at] = 1;
        assert_refused(&file, "newer Myrmex");
    }
}

/// Three lone queens on a bare map.
fn start(assignments: &str) -> Start {
    let scene = Plan::new(assignments).start();
    let nests = scene.colonies().map(|colony| colony.nest).collect();
    Start::of(&scene, &Map { nests, ..Map::bare(scene.board().size()) })
}

/// A file with valid checksums and no padding.
fn crafted(start: &Start, entries: impl IntoIterator<Item = ReplayEntry>) -> Vec<u8> {
    let mut file = header();
    append_block(&mut file, &appended(Vec::new(), start), 0);
    let block = entries.into_iter().fold(Vec::new(), |block, entry| appended(block, &entry));
    append_block(&mut file, &block, 0);
    file
}

#[test]
fn a_start_that_no_match_could_have_is_refused() {
    let usual = || start("");
    for (start, why) in [
        (Start { size: Size { width: 4096, height: 4096 }, ..usual() }, "far more work"),
        (Start { size: Size { width: u32::MAX, height: 1 }, ..usual() }, "don't fit"),
        (Start { size: Size { width: 0, height: 0 }, ..usual() }, "don't fit"),
        (Start { settings: "colony.workers = 600000".into(), ..usual() }, "far more work"),
        (Start { settings: "colony.workers = 2000000".into(), ..usual() }, "at most 2000000"),
        (Start { settings: "\n".repeat(1 << 20), ..usual() }, "settings are longer"),
        (Start { labels: Vec::new(), ..usual() }, "don't fit"),
        (Start { nests: vec![at((1, 1)); 3], ..usual() }, "an anthill"),
        (Start { nests: vec![at((1, 1)), at((2, 2)), at((-1, 900))], ..usual() }, "an anthill"),
        (Start { ground: vec![1; 9], ..usual() }, "incomplete"),
    ] {
        assert_refused(&crafted(&start, [ReplayEntry::End]), why);
    }
}

#[test]
fn lists_longer_than_there_can_be_colonies_are_not_even_read() {
    for start in
        [Start { labels: vec![String::new(); 9], ..start("") }, Start { nests: vec![at((1, 1)); 9], ..start("") }]
    {
        assert!(postcard::from_bytes::<Start>(&appended(Vec::new(), &start)).is_err());
    }
}

#[test]
fn entries_that_no_match_could_have_are_refused() {
    for (entry, why) in [
        (ReplayEntry::Tick(vec![0; 2]), "don't fit the ants"),
        (ReplayEntry::Tick(vec![200; 3]), "don't fit the ants"),
        (ReplayEntry::Checksum(1), "no longer plays as it was recorded"),
        (ReplayEntry::Failure(3, String::new()), "out of place"),
        (ReplayEntry::Note(AntId::new(0, 1), "unborn".into()), "out of place"),
        (ReplayEntry::Intervention(paint(Brush::Rock, (1, 1), u32::MAX)), "too wide"),
        (ReplayEntry::Intervention(set("map.width", Value::Whole(4096))), "can't change"),
        (ReplayEntry::Intervention(set("pheromone.decay_seconds", Value::Decimal(f64::NAN))), "can't be"),
        (ReplayEntry::Failure(0, " ".repeat(16 << 20)), "larger than any match needs"),
    ] {
        assert_refused(&crafted(&start(""), [entry, ReplayEntry::Tick(vec![0; 3]), ReplayEntry::End]), why);
    }
    let too_many_ticks = (0..21).map(|_| ReplayEntry::Tick(vec![0; 3]));
    assert_refused(&crafted(&start("match.seconds=1"), too_many_ticks), "after its match has ended");
}

#[test]
fn a_small_file_cannot_ask_for_endless_work() {
    let sweeps = (0..5000).map(|_| ReplayEntry::Intervention(set("pheromone.decay_seconds", Value::Decimal(2.0))));
    assert_refused(&crafted(&start("map.width=400 map.height=400"), sweeps), "far more work");
}

#[test]
fn searching_a_walled_off_trail_counts_as_work() {
    let mut scene = Plan::new("").start();
    let worker = scene.worker(0, (2, 2));
    scene.walk(worker, &"S".repeat(40));
    let tick_cost = |game: &Match| {
        let mut budget = budget::ReplayBudget::of_start(game.settings(), Size { width: 4096, height: 4096 });
        for _ in 0..1000 {
            budget.add(&ReplayEntry::Tick(Vec::new()), game);
        }
        budget.least_file_bytes()
    };
    let before = tick_cost(&scene);
    scene.paint(Brush::Rock, (2, 41), 0);
    scene.play(&[(worker, Action::Move(Direction::East))]);
    assert_eq!(tick_cost(&scene), before + 5);
}

#[test]
fn a_match_that_packs_too_well_or_overfills_a_block_still_opens() {
    let mut scene = Plan::new("").start();
    let mut recorder = Recorder::new(&scene, &start("").map().unwrap());
    for _ in 0..20 {
        recorder.add(&ReplayEntry::Note(AntId::new(0, 0), "a".repeat(1 << 20)), &scene);
    }
    recorder.choices(&scene);
    for phase in Phase::ALL {
        scene.0.play(phase);
    }
    let cursor = play_through(&recorder.file()).unwrap();
    assert_eq!((cursor.game().result(), cursor.is_cut_off()), (scene.result(), false));
}

#[test]
fn a_recording_that_outgrows_its_limit_keeps_its_first_part() {
    let map = start("").map().unwrap();
    let mut scene = Plan::new("").start();
    let limit = Recorder::new(&scene, &map).file().len() + 150;
    let mut recorder = Recorder::up_to(limit, &scene, &map);
    let mut checksums = vec![scene.checksum()];
    while !scene.is_over() {
        recorder.choices(&scene);
        scene.wait(1);
        recorder.tick_ended(&scene);
        checksums.push(scene.checksum());
    }
    let stopped_at = recorder.stopped_at().unwrap();
    let cursor = play_through(&recorder.file()).unwrap();
    assert!((200..2000).contains(&stopped_at) && !cursor.is_cut_off());
    assert_eq!((cursor.game().tick(), cursor.game().checksum()), (stopped_at, checksums[stopped_at as usize]));
}

#[test]
fn a_replay_is_played_by_the_versions_that_it_names() {
    let replay = Replay::from_bytes(VERSION_1.to_vec()).unwrap();
    assert_eq!(replay.versions(), Versions { format: Format::V1, rules: RulesVersion::V1 });
    let bookmark = open(VERSION_1).unwrap().bookmark();
    let resumed = Cursor::resume(Replay::from_bytes(VERSION_1.into()).unwrap(), &bookmark, Default::default());
    assert_eq!(resumed.unwrap().game().rules_version(), RulesVersion::V1);
}

#[test]
fn flags_are_replayed_and_only_format_2_may_hold_them() {
    let arena = crate::play::presets::ARENA;
    let settings = crate::settings::Settings { width: 90, height: 90, seconds: 15, ..arena.settings() };
    let session = Session::start(&Setup::new(settings, 7, arena.brains(&Roster::default())), true).unwrap();
    let session = played(session, &[command(QueenCommand::TakeQueen), command(QueenCommand::ReturnQueen)]);
    assert!(session.game().colonies().all(|colony| colony.flags.digest().is_some()));
    assert_replays(&session);
    let mut file = session.replay().unwrap();
    file[..header().len()].copy_from_slice(&header());
    assert_refused(&file, "damaged");
}
