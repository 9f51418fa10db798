//! What a sandboxed ant can and cannot do, tried with small modules written as text.

use std::sync::Arc;
use std::time::Duration;

use super::ant::{Instance, Progress, Question};
use super::{BotModule, SandboxLimits};
use crate::basics::error::Result;
use crate::battle::tests::settings;
use crate::battle::{AntId, Flag, Order};
use crate::brains::{BrainSpec, Roster};
use crate::platform::ThreadPool;
use crate::play::session::Session;
use crate::play::setup::Setup;
use crate::replay::{Cursor, Replay};

/// The queen, two commanders and five workers.
const ANTS: u64 = 8;
const TICKS: u64 = 20;

fn module(text: &str) -> Result<Arc<BotModule>> {
    BotModule::from_bytes("bot.wasm", wat::parse_str(text).unwrap())
}

/// The bot's senses are at address 0, and `rest` may hold further globals and functions.
fn bot(decide: &str, rest: &str) -> String {
    format!(
        r#"(module
            (import "myrmex" "note" (func $note (param i32 i32)))
            (import "myrmex" "log_line" (func $log (param i32 i32)))
            (import "myrmex" "order" (func $order (param i32)))
            (import "myrmex" "flag" (func $flag (param i32 i32 i32 i32)))
            (memory (export "memory") 1) {rest}
            (func (export "myrmex_1") (result i32) (i32.const 0))
            (func $decide (export "decide") (result i32) {decide}))"#
    )
}

fn start(text: &str, limits: SandboxLimits) -> Result<Session> {
    let small = "map.width=40 map.height=40 match.seconds=1 colony.workers=5 colony.commanders=2 orders.flags=true";
    let rival = BrainSpec::parse("classic", &Roster::default())?;
    let mut setup = Setup::new(settings(small), 1, vec![BrainSpec::of_module(module(text)?), rival.clone(), rival]);
    setup.bots.sandbox = limits;
    setup.bots.log.keep_off_the_terminal();
    Session::start(&setup, true)
}

fn played_under(text: &str, limits: SandboxLimits) -> Session {
    let mut session = start(text, limits).unwrap();
    for _ in 0..TICKS {
        session.step();
    }
    session
}

fn played(text: &str) -> Session {
    played_under(text, SandboxLimits::USUAL)
}

fn notes(session: &Session) -> Vec<String> {
    let of = |serial| session.game().details(AntId::new(0, serial)).unwrap().note.unwrap_or_default();
    (0..ANTS as u32).map(of).collect()
}

#[test]
fn an_ant_that_goes_wrong_waits_and_the_fault_names_the_cause_in_the_replay_too() {
    for (decide, cause) in [
        ("(loop $again (br $again)) (i32.const 10)", "ran out of fuel"),
        ("(loop $again (drop (memory.grow (i32.const 1))) (br $again)) (i32.const 10)", "more memory"),
        ("(i32.add (call $decide) (i32.const 1))", "too deep"),
        ("(loop $again (call $note (i32.const 0) (i32.const 0)) (br $again)) (i32.const 10)", "ran out of fuel"),
        ("(unreachable)", "unreachable"),
        ("(i32.div_u (i32.const 1) (i32.const 0))", "divi"),
        ("(i32.load (i32.const -8))", "out of bounds"),
        ("(call $log (i32.const 65530) (i32.const -1)) (i32.const 0)", "out of bounds"),
        ("(call $order (i32.const -1)) (i32.const 0)", "no order"),
        ("(i32.const 14)", "returned 14"),
        ("(i32.const -10)", "returned -10"),
    ] {
        let session = played(&bot(decide, ""));
        let own = session.game().colony(0);
        assert_eq!((own.faults, &own.error), (ANTS * TICKS, &None), "{decide}");
        assert!(session.game().ants().all(|ant| ant.colony() != 0 || ant.cell == own.nest), "{decide}");
        assert!(
            session.log_until(0, u32::MAX).last().unwrap().contains(cause),
            "{decide}: {:?}",
            session.log_until(0, u32::MAX)
        );

        let mut replay =
            Cursor::new(Replay::from_bytes(session.replay().unwrap()).unwrap(), ThreadPool::default()).unwrap();
        while replay.advance().unwrap() {}
        assert_eq!(replay.game().result(), session.game().result());
        assert!(replay.game().details(AntId::new(0, 3)).unwrap().note.unwrap().contains(cause));
    }
}

#[test]
fn nothing_passes_between_ants_through_memory_globals_or_a_table() {
    // Each counts its turns from "A" in all three, so a shared one would run ahead.
    let decide = "(global.set $turns (i32.add (global.get $turns) (i32.const 1)))
        (i32.store8 (i32.const 1000) (i32.add (i32.load8_u (i32.const 1000)) (i32.const 1)))
        (i32.store8 (i32.const 1001) (global.get $turns))
        (i32.store8 (i32.const 1002) (table.grow (ref.null func) (i32.const 1)))
        (call $note (i32.const 1000) (i32.const 3)) (i32.const 0)";
    let rest =
        r#"(global $turns (export "turns") (mut i32) (i32.const 65)) (table 66 funcref) (data (i32.const 1000) "A")"#;
    assert_eq!(notes(&played(&bot(decide, rest))), ["UUU"; ANTS as usize]);
}

#[test]
fn an_ant_keeps_its_memory_and_gets_its_stack_back_after_a_trap() {
    let decide = "(i32.store8 (i32.const 1000) (i32.add (i32.load8_u (i32.const 1000)) (i32.const 1)))
        (i32.store8 (i32.const 1001) (global.get $top))
        (global.set $top (i32.sub (global.get $top) (i32.const 1)))
        (if (i32.lt_u (i32.load8_u (i32.const 1000)) (i32.const 85)) (then (unreachable)))
        (call $note (i32.const 1000) (i32.const 2)) (i32.const 0)";
    let rest = r#"(global $top (export "__stack_pointer") (mut i32) (i32.const 122)) (data (i32.const 1000) "A")"#;
    assert_eq!(notes(&played(&bot(decide, rest))), ["Uz"; ANTS as usize]);
}

#[test]
fn fuel_is_counted_the_same_every_time_and_its_limit_can_be_raised() {
    let text = bot(
        "(local $left i32) (local.set $left (i32.const 5000))
        (loop $again (br_if $again (local.tee $left (i32.sub (local.get $left) (i32.const 1))))) (i32.const 0)",
        "",
    );
    assert_eq!(played(&text).game().colony(0).fuel.unwrap().total, SandboxLimits::USUAL.fuel * ANTS * TICKS);
    let session = played_under(&text, SandboxLimits { fuel: 100_000, ..SandboxLimits::USUAL });
    let own = session.game().colony(0);
    let fuel = own.fuel.unwrap();
    assert_eq!((own.faults, fuel.total), (0, fuel.most * ANTS * TICKS));
    assert_eq!(session.game().controller(0).fuel_of(3), Some(fuel.most));
}

#[test]
fn ants_beyond_the_colonys_memory_wait() {
    let session = played_under(&bot("(i32.const 0)", ""), SandboxLimits { colony_mib: 1, ..SandboxLimits::USUAL });
    assert_eq!(session.game().colony(0).faults, (ANTS - 3) * TICKS);
    assert!(notes(&session)[3].contains("--bot-colony-memory"));
}

#[test]
fn the_queen_alone_gives_orders_and_moves_flags_and_a_flood_of_lines_is_cut() {
    let calls = "(call $order (i32.const 3)) (call $flag (i32.const 1) (i32.const 1) (i32.const 7) (i32.const -2))";
    let session = played(&bot(&format!("{calls} (i32.const 0)"), ""));
    let own = session.game().colony(0);
    assert_eq!((own.order, own.faults), (Order::Home, (ANTS - 1) * TICKS));
    assert_eq!(own.flags.latest().get(Flag::War).map(|place| place.xy()), Some((7, -2)));

    let flood = "(call $log (i32.const 1000) (i32.const 5))".repeat(100) + "(i32.const 0)";
    let session = played(&bot(&flood, r#"(data (i32.const 1000) "\1b[2J\ff")"#));
    assert_eq!(session.first_log(0)[0], "ant 0: \\u{1b}[2J\u{fffd}");
}

#[test]
fn a_module_that_could_not_play_is_refused_with_the_reason() {
    let good = bot("(i32.const 0)", "");
    for (right, wrong, reason) in [
        (
            r#""myrmex" "log_line""#,
            r#""wasi_snapshot_preview1" "fd_write""#,
            "imports `wasi_snapshot_preview1.fd_write`",
        ),
        ("$order (param i32)", "$order (param i64)", "order"),
        (r#""myrmex_1""#, r#""myrmex_2""#, "interface `myrmex_2`"),
        (r#"(export "decide")"#, "", "function `decide`"),
        (r#"(export "memory")"#, "", "export its memory"),
        (r#""memory") 1"#, r#""memory") 17"#, "1088 KiB"),
        (r#""memory") 1)"#, r#""memory") 1) (memory 1)"#, "memor"),
        (r#""memory") 1)"#, r#""memory") 1) (table 100000000 funcref)"#, "while it started"),
        (r#""memory") 1)"#, r#""memory") 1) (start $spin) (func $spin (loop (br 0)))"#, "ran out of fuel"),
        ("(result i32) (i32.const 0))\n", "(result i32) (i32.const 65500))\n", "no room for the senses"),
    ] {
        let error = start(&good.replacen(right, wrong, 1), SandboxLimits::USUAL).err().unwrap().to_string();
        assert!(error.contains(reason), "{wrong}: {error}");
    }
    let damaged = include_bytes!("../../../tests/fixtures/damaged-code.wasm");
    assert!(BotModule::from_bytes("bot.wasm", damaged.to_vec()).err().unwrap().to_string().contains("damaged"));
    let file = wat::parse_str(&good).unwrap();
    let cut = |length| BotModule::from_bytes("bot.wasm", file[..length].to_vec());
    assert!((0..file.len() / 2).all(|length| cut(length).is_err()));
}

#[test]
fn an_instance_counts_with_all_that_its_module_can_make_it_take() {
    let most_ants =
        |decide: &str, rest: &str| module(&bot(decide, rest)).unwrap().most_ants(SandboxLimits::USUAL).unwrap();
    let plain = most_ants("(i32.const 0)", "");
    assert_eq!(plain, 512 * 1024 / (256 + 16));
    assert_eq!(most_ants("(memory.grow (i32.const 1))", ""), 512 * 1024 / (2 * 256 + 16));
    let exports = String::from_iter((0..9000).map(|number| format!(r#"(export "{number:x}" (memory 0))"#)));
    assert!(most_ants("(i32.const 0)", &exports) * 9000 * 100 < 512 << 20);
    let elements = format!("(elem func {})", "$decide ".repeat(90_000));
    assert!(most_ants("(i32.const 0)", &elements) * 90_000 * 8 < 512 << 20);
}

#[test]
fn limits_that_leave_room_for_no_ant_are_refused() {
    let error =
        start(&bot("(i32.const 0)", ""), SandboxLimits { ant_kib: 1 << 20, ..SandboxLimits::USUAL }).err().unwrap();
    assert!(error.exit_status() == 2 && error.to_string().contains("none fits"), "{error}");
}

#[test]
fn a_line_beyond_the_logs_quota_is_not_even_kept() {
    let module = module(&bot("(loop $again (call $log (i32.const 0) (i32.const 480)) (br $again)) (i32.const 0)", ""));
    let limits = SandboxLimits { fuel: 400_000, ..SandboxLimits::USUAL };
    let mut instance = Instance::start(&module.unwrap(), limits).unwrap();
    instance.host().log_room = 7;
    let progress = instance.think(&Question { senses: [0; _], news: Vec::new() }, limits);
    assert!(matches!(progress, Progress::Done(Err(_))));
    assert_eq!(instance.host().log.len(), 7);
}

#[test]
fn a_slow_bot_is_run_in_slices_and_is_charged_as_if_it_were_not() {
    struct FirstTick {
        slices: u64,
        fuel: u64,
        faults: u64,
    }
    let counting = |rounds: u32| {
        let decide = format!(
            "(local $left i32) (local.set $left (i32.const {rounds}))
            (loop $again (call $note (i32.const 0) (i32.const 0))
                (br_if $again (local.tee $left (i32.sub (local.get $left) (i32.const 1))))) (i32.const 0)"
        );
        bot(&decide, "")
    };
    let first_tick = |rounds: u32, fuel: u64| {
        let mut session = start(&counting(rounds), SandboxLimits { fuel, ..SandboxLimits::USUAL }).unwrap();
        let mut slices = 1;
        while !session.advance(Duration::ZERO) {
            assert_eq!(session.awaited().map(|wait| wait.colony), Some(0));
            slices += 1;
        }
        let own = session.game().colony(0);
        FirstTick { slices, fuel: own.fuel.unwrap().most, faults: own.faults }
    };
    let [one, two] = [1, 2].map(|rounds| first_tick(rounds, 10_000).fuel);
    let needed = one + (two - one) * (30_000 - 1);
    let FirstTick { slices, fuel, faults } = first_tick(30_000, needed);
    assert!(slices > 2 * ANTS && (fuel, faults) == (needed, 0), "{slices} {fuel} {faults}");
    assert_eq!(first_tick(30_000, needed - 1).faults, ANTS);
}
