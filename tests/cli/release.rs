//! The first release's own output, in `tests/fixtures/release-1`, which every later version must give too.
//!
//! A failure here means that stored commands, files or programs would break. Mend the code, never the fixture.

use std::path::Path;
use std::process::Command;

use serde_json::Value;

use crate::support::{Finished, Sandbox, assert_holds_released, sha256};

const DUELS: &str = "tournament --seed 1 --maps 6 --jobs 1 --map maze --set match.seconds=8 --set colony.workers=20 \
                     --brain grower --brain classic";
const PROGRAMS_MATCH: &str = "run --json --seed 1 --map centre --set match.seconds=20 --no-time-limits";

fn among_fixtures() -> Sandbox {
    Sandbox::with_fixtures("release-1")
}

fn example(name: &str) -> Command {
    Command::new(Path::new(env!("CARGO_BIN_EXE_myrmex")).with_file_name("examples").join(name))
}

#[test]
fn replays_give_their_results() {
    let sandbox = among_fixtures();
    for name in ["brawl", "melee", "bots", "interventions"] {
        let result = sandbox.run(&format!("replay {name}.myrmex --check --json")).text();
        assert_eq!(result, sandbox.read(&format!("{name}.json")), "{name}");
    }
}

#[test]
fn seeds_give_their_maps() {
    let sandbox = among_fixtures();
    for line in sandbox.read("maps.txt").lines() {
        let (hash, options) = line.split_once(' ').unwrap();
        assert_eq!(sha256(&sandbox.run(&format!("map {options}")).text()), hash, "{options}");
    }
}

#[test]
fn seeds_give_their_matches() {
    let sandbox = among_fixtures();
    for line in sandbox.read("matches.jsonl").lines() {
        let stored: Value = serde_json::from_str(line).unwrap();
        let options = stored["options"].as_str().unwrap();
        assert_eq!(sandbox.run(&format!("run --json {options}")).json(), stored["result"], "{options}");
    }
}

#[test]
fn a_trace_is_written_as_it_was() {
    let sandbox = among_fixtures();
    let options = "--seed 2 --map heaps.txt --set map.mound_radius=1 --set match.seconds=5 --brain raider";
    sandbox.run(&format!("run {options} --trace trace")).text();
    assert_eq!(sha256(&sandbox.read("trace")), sandbox.read("trace.sha256").trim());
}

#[test]
fn a_results_file_is_ranked_and_resumed() {
    let sandbox = among_fixtures();
    let (standings, whole) = (sandbox.run("rank --json duels.jsonl").text(), sandbox.read("duels.jsonl"));
    let [ranked, released] = [&standings, &sandbox.read("duels.json")].map(|text| serde_json::from_str(text).unwrap());
    assert_holds_released(&ranked, &released);

    sandbox.write("part.jsonl", whole.split_inclusive('\n').take(7).collect::<String>());
    let resumed = sandbox.run(&format!("{DUELS} --json --out part.jsonl"));
    assert!(resumed.stderr.contains("7 of 12 matches are already played"), "{resumed:?}");
    assert_eq!(resumed.text(), standings);
    assert_eq!(sandbox.run("rank --json part.jsonl duels.jsonl").text(), standings);
}

#[test]
#[cfg(unix)]
fn a_bot_of_protocol_1_is_told_what_it_was() {
    let sandbox = among_fixtures();
    let options = "--seed 2 --map heaps.txt --set map.mound_radius=0 --set match.seconds=5 --set colony.workers=8";
    let brains = format!("--brain 'exec:sh listen.sh'{}", " --brain raider".repeat(3));
    sandbox.run(&format!("run {options} --no-time-limits {brains}")).text();
    assert_eq!(sha256(&sandbox.read("heard")), sandbox.read("heard.sha256").trim());
}

#[test]
#[ignore = "needs python3"]
fn the_python_starter_plays_as_it_did() {
    let sandbox = among_fixtures();
    let result = sandbox.run(&format!("{PROGRAMS_MATCH} --brain 'exec:python3 bot.py' --brain classic")).text();
    assert_eq!(result, sandbox.read("bot.json"));
}

#[test]
#[ignore = "needs `cargo build --examples`"]
fn the_rust_examples_play_as_they_did() {
    let sandbox = among_fixtures();
    let arguments = format!("{PROGRAMS_MATCH} --brain mine --brain classic");
    let result = Finished::of(example("release-1-rust-bot").args(arguments.split(' '))).text();
    assert_eq!(result, sandbox.read("rust_bot.json"));
    assert_eq!(Finished::of(&mut example("release-1-simon-player")).text(), sandbox.read("simon_player.txt"));
}
