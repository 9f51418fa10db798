//! Each starter really plays. These need more than Rust, so they are run with `-- --ignored starters::`.

use std::path::Path;
use std::process::Command;

use crate::support::{Finished, Sandbox, number};

/// Without time limits, as a busy machine is no fault of a starter.
const MATCH: &str =
    "run --json --seed 1 --no-time-limits --set map.width=200 --set map.height=200 --set match.seconds=40";

#[track_caller]
fn assert_first_colony_wins(finished: Finished) {
    let result = finished.json();
    let colony = &result["colonies"][0];
    assert!(result["winner"] == 0 && colony.get("error").is_none() && colony["faults"] == 0, "{result}");
    assert!(number(&colony["score"]) > 100 && number(&colony["hatched"]) > 0, "{result}");
}

fn assert_starter_wins(language: &str) {
    let sandbox = Sandbox::new();
    let printed = shlex::split(&sandbox.run(&format!("new-bot {language} 'my bot'")).text()).unwrap();
    for preset in ["standard", "arena --trace trace.jsonl"] {
        let mut command = sandbox.command(&format!("{MATCH} --preset {preset}"));
        assert_first_colony_wins(Finished::of(command.args(&printed[2..4]).args(["--brain", "random"].repeat(2))));
    }
    assert!(sandbox.read("trace.jsonl").contains(r#""forage":["#), "it raised no flag");
}

#[test]
#[ignore = "needs python3"]
fn the_python_starter_beats_random() {
    assert_starter_wins("python");
}

#[test]
#[ignore = "needs java"]
fn the_java_starter_beats_random() {
    assert_starter_wins("java");
}

#[test]
#[ignore = "needs `cargo build --example rust-bot`"]
fn the_rust_example_beats_random() {
    let example = Path::new(env!("CARGO_BIN_EXE_myrmex")).with_file_name("examples").join("rust-bot");
    let arguments = format!("{MATCH} --brain mine --brain random --brain random");
    assert_first_colony_wins(Finished::of(Command::new(example).args(arguments.split(' '))));
}
