//! Each starter really plays. These need more than Rust, so they are run with `-- --ignored starters::`.

use std::path::Path;
use std::process::Command;

use crate::support::{Finished, Sandbox, list, number};

/// Without time limits, as a busy machine is no fault of a starter. On smaller maps, the seat often decides.
const DUELS: &str = "tournament --json --seed 1 --maps 3 --no-time-limits --set match.seconds=60 --brain classic";

#[track_caller]
fn assert_beats_classic(finished: Finished) {
    let standings = finished.json();
    let [best, classic] = [0, 1].map(|place| &list(&standings["standings"])[place]);
    assert!(classic["brain"] == "classic" && number(&best["wins"]) > 3, "{standings}");
    assert!(best["faults"] == 0 && best["failures"] == 0, "{standings}");
}

fn assert_starter_wins(language: &str) {
    let sandbox = Sandbox::new();
    let printed = shlex::split(&sandbox.run(&format!("new-bot {language} 'my bot'")).text()).unwrap();
    if sandbox.path("my bot/Makefile").exists() {
        let rustc = std::env::var_os("WASM_RUSTC").map(|rustc| ("RUSTC", rustc));
        assert!(Command::new("make").arg("-C").arg(sandbox.path("my bot")).envs(rustc).status().unwrap().success());
    }
    let checked = Finished::of(sandbox.command("check-bot --no-time-limits").arg(&printed[3])).text();
    assert!(!checked.contains("differently"), "{checked}");
    for preset in ["standard", "arena", "frontier"] {
        assert_beats_classic(Finished::of(sandbox.command(&format!("{DUELS} --preset {preset}")).args(&printed[2..4])));
    }
    let traced = "run --seed 1 --preset arena --set match.seconds=10 --no-time-limits --trace trace.jsonl";
    Finished::of(sandbox.command(traced).args(&printed[2..4])).text();
    assert!(sandbox.read("trace.jsonl").contains(r#""forage":["#), "it raised no flag");
}

#[test]
#[ignore = "needs make, clang and lld"]
fn the_c_starter_beats_classic() {
    assert_starter_wins("c");
}

#[test]
#[ignore = "needs make, and Rust's target wasm32-unknown-unknown"]
fn the_rust_starter_beats_classic() {
    assert_starter_wins("rust");
}

#[test]
#[ignore = "needs python3"]
fn the_python_starter_beats_classic() {
    assert_starter_wins("python");
}

#[test]
#[ignore = "needs java"]
fn the_java_starter_beats_classic() {
    assert_starter_wins("java");
}

#[test]
#[ignore = "needs `cargo build --example rust-bot`"]
fn the_rust_example_beats_classic() {
    let example = Path::new(env!("CARGO_BIN_EXE_myrmex")).with_file_name("examples").join("rust-bot");
    let arguments = format!("{DUELS} --preset arena --brain mine");
    assert_beats_classic(Finished::of(Command::new(example).args(arguments.split_whitespace())));
}

/// Makes the changes of one step of the tutorial. A listing of C replaces the function that it ends with.
fn follow_step(step: &str, source: &mut String) {
    for listing in step.split("```").skip(1).step_by(2) {
        if let Some(diff) = listing.strip_prefix("diff\n") {
            let side = |mark| Vec::from_iter(diff.lines().filter_map(|line| line.strip_prefix(mark))).join("\n");
            assert_eq!(source.matches(&side('-')).count(), 1, "{diff}");
            *source = source.replace(&side('-'), &side('+'));
        } else if let Some(code) = listing.strip_prefix("c\n") {
            let head = code.lines().rfind(|line| line.starts_with("static") && line.ends_with('{')).unwrap();
            let start = source.find(head).unwrap();
            let end = start + source[start..].find("\n}\n").unwrap() + 3;
            source.replace_range(start..end, code);
        }
    }
}

#[test]
#[ignore = "needs make, clang and lld"]
fn every_step_of_the_tutorial_builds_a_bot_with_no_faults_and_the_last_beats_the_starter() {
    let sandbox = Sandbox::new();
    sandbox.run("new-bot c mine").text();
    let build = || {
        let make = Command::new("make").arg("-C").arg(sandbox.path("mine")).args(["-B", "CFLAGS=-Werror"]).status();
        assert!(make.unwrap().success());
        sandbox.run("check-bot mine/bot.wasm").text();
    };
    build();
    std::fs::copy(sandbox.path("mine/bot.wasm"), sandbox.path("old.wasm")).unwrap();
    let mut source = sandbox.read("mine/bot.c");
    for step in include_str!("../../docs/tutorial.md").split("\n## Step ").skip(1) {
        follow_step(step, &mut source);
        sandbox.write("mine/bot.c", &source);
        build();
    }
    let duel =
        "run --json --preset frontier --seed 1 --set match.colonies=2 --brain wasm:mine/bot.wasm --brain wasm:old.wasm";
    assert_eq!(sandbox.run(duel).json()["winner"], 0);
}

#[test]
#[ignore = "needs make, clang and lld"]
fn a_trap_in_the_c_starter_names_its_function_and_its_constructors_run_once() {
    let sandbox = Sandbox::new();
    sandbox.run("new-bot c mine").text();
    let source = r#"#include "myrmex.h"
        static int starts;
        __attribute__((constructor)) static void start(void) { starts += 1 + roll(1); }
        __attribute__((noinline)) static int plan(void) { volatile int queue[5000]; queue[roll(9)] = 0; return queue[roll(5000)]; }
        Action decide(void) { log_number("starts", starts); return senses.report.ticks_left == 5 ? plan() : WAIT; }"#;
    sandbox.write("mine/bot.c", source);
    assert!(Command::new("make").arg("-C").arg(sandbox.path("mine")).status().unwrap().success());
    let said = sandbox.run("check-bot mine/bot.wasm --set match.seconds=1 --set colony.workers=1").stderr;
    assert!(
        said.contains("tick 20, ant 0: starts 1") && said.contains("trapped in `plan`: its stack is full"),
        "{said}"
    );
}
