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
