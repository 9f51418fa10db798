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
        assert!(session.first_log(0).last().unwrap().contains(cause), "{decide}: {:?}", session.first_log(0));

        let mut replay =
            Cursor::new(Replay::from_bytes(session.replay().unwrap()).unwrap(), ThreadPool::default()).unwrap();
        while replay.advance().unwrap() {}
        assert_eq!(replay.game().result(), session.game().result());
        let fault = replay.game().log().faults.iter().find(|fault| fault.ant == AntId::new(0, 3)).unwrap();
        assert!(replay.game().cause_of(fault).contains(cause));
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
    assert_eq!(session.first_log(0)[0], "tick 1, ant 0: \\u{1b}[2J\u{fffd}");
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
    let module =
        module(&bot("(loop $again (call $log (i32.const 0) (i32.const 480)) (br $again)) (i32.const 0)", "")).unwrap();
    let limits = SandboxLimits { fuel: 400_000, ..SandboxLimits::USUAL };
    let mut instance = Instance::start(&module, limits).unwrap();
    instance.host().log_room = 7;
    let progress = instance.think(&Question { senses: [0; _], news: Vec::new() }, &module, limits);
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
    let needed = one + (two - one) * (100_000 - 1);
    let FirstTick { slices, fuel, faults } = first_tick(100_000, needed);
    assert!(slices > 2 * ANTS && (fuel, faults) == (needed, 0), "{slices} {fuel} {faults}");
    assert_eq!(first_tick(100_000, needed - 1).faults, ANTS);
}

/// What an ant's first decision costs, or why it failed.
fn first_decision(text: &str) -> std::result::Result<u64, String> {
    let module = module(text).unwrap();
    let mut instance = Instance::start(&module, SandboxLimits::USUAL)?;
    match instance.think(&Question { senses: [0; _], news: Vec::new() }, &module, SandboxLimits::USUAL) {
        Progress::Done(outcome) => outcome.map(|_| instance.fuel_used),
        Progress::Thinking => unreachable!("the usual fuel is less than a slice"),
    }
}

#[test]
fn an_ant_pays_for_the_instructions_that_it_runs_and_no_others() {
    let never_run = "(drop (i32.load (i32.const 0)))".repeat(20_000);
    let rest = "(table 100 100 funcref) (func $pair (result i32 i32) (i32.const 0) (br 0 (i32.const 0)))";
    for (decide, fuel) in [
        ("(i32.const 0)".to_owned(), 1),
        (format!("(if (i32.eqz (i32.load (i32.const 0))) (then (return (i32.const 0)))) {never_run} (i32.const 0)"), 5),
        (format!("(block (br_if 0 (i32.eqz (i32.load (i32.const 0)))) {never_run}) (i32.const 0)"), 5),
        (format!("(block (block (br_table 1 0 (i32.load (i32.const 0)))) {never_run}) (i32.const 0)"), 4),
        (format!("(if (result i32) (i32.load (i32.const 0)) (then {never_run} (i32.const 0)) (else (i32.const 0)))"), 4),
        (
            "(local $n i32) (loop (br_if 0 (i32.ne (local.tee $n (i32.add (local.get $n) (i32.const 1))) (i32.const 10))))
            (i32.const 0)"
                .to_owned(),
            7 * 10 + 1,
        ),
        ("(drop (call $pair))".to_owned(), 4),
        ("(call $order (i32.const 0)) (i32.const 0)".to_owned(), 3 + 50),
        ("(memory.fill (i32.const 0) (i32.const 0) (i32.const 6400)) (i32.const 0)".to_owned(), 5 + 100),
        ("(drop (memory.grow (i32.const 2))) (i32.const 0)".to_owned(), 3 + 2048),
        ("(table.fill (i32.const 0) (ref.null func) (i32.const 64)) (i32.const 0)".to_owned(), 5 + 4),
        (format!("(local {}) (i32.const 0)", "i32 ".repeat(640)), 1 + 10),
    ] {
        assert_eq!(first_decision(&bot(&decide, rest)), Ok(fuel), "{decide:.100}");
    }
}

#[test]
fn a_fault_names_its_function_and_tells_a_full_stack_from_a_bad_index() {
    let rest = r#"(global $top (export "__stack_pointer") (mut i32) (i32.const 16384))
        (func $harmless)
        (func $spin (loop (br 0)))
        (func $_ZN3bot5index17h0123456789abcdefE (drop (i32.load (i32.const 70000))))
        (func $plan (global.set $top (i32.sub (global.get $top) (i32.const 20000))) (drop (i32.load (global.get $top))))"#;
    for (calls, cause) in [
        ("(call $spin)", "ran out of fuel in `spin`: it has 10,000 a tick"),
        ("(call $_ZN3bot5index17h0123456789abcdefE)", "trapped in `bot::index`: out of bounds"),
        ("(call $plan)", "trapped in `plan`: its stack is full"),
        ("(call $harmless) (unreachable)", "trapped in `decide`: it panicked"),
    ] {
        let fault = first_decision(&bot(&format!("{calls} (i32.const 0)"), rest)).unwrap_err();
        assert!(fault.starts_with(cause), "{fault}");
    }
}

#[test]
fn constructors_run_once_for_each_ant_however_they_were_linked() {
    // Each run of the constructors moves a letter on from "A".
    let module_with = |constructors: &str, senses: &str, exports: &str| {
        format!(
            r#"(module (import "myrmex" "note" (func $note (param i32 i32)))
                (memory (export "memory") 1) (data (i32.const 1000) "A")
                (func $construct {constructors}
                    (i32.store8 (i32.const 1000) (i32.add (i32.load8_u (i32.const 1000)) (i32.const 1))))
                (func $destroy (unreachable))
                (func $senses (result i32) {senses} (i32.const 0))
                (func $decide (result i32) (call $note (i32.const 1000) (i32.const 1)) (i32.const 0))
                {exports})"#
        )
    };
    let plain = r#"(export "myrmex_1" (func $senses)) (export "decide" (func $decide))"#;
    let wrapped = |ending: &str| {
        format!(
            r#"(func (export "myrmex_1") (result i32) (call $construct) (call $senses) {ending})
            (func (export "decide") (result i32) (call $construct) (call $decide) {ending})"#
        )
    };
    for text in [
        module_with("", "", &wrapped("")),
        module_with("", "", &wrapped("(call $destroy)")),
        module_with("", "", &format!("{plain} (start $construct)")),
        module_with(r#"(export "_initialize")"#, "", plain),
        module_with(r#"(export "__wasm_call_ctors")"#, "", plain),
        module_with(r#"(export "_initialize") (export "__wasm_call_ctors")"#, "", plain),
        module_with(r#"(export "_initialize")"#, "(call $construct)", plain),
    ] {
        assert_eq!(notes(&played(&text)), ["B"; ANTS as usize], "{text}");
    }
}
