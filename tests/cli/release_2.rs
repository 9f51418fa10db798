//! The second release's own output, in `tests/fixtures/release-2`, which every later version must give too.
//!
//! A failure here means that stored commands, files or programs would break. Mend the code, never the fixture.

use serde_json::Value;

use crate::support::{Sandbox, assert_holds_released, sha256};

const CONTEST: &str = "tournament --entries entries --brain classic --brain random --seed 1 --maps 2 \
    --set map.width=40 --set map.height=40 --set match.seconds=2 --set colony.workers=6 --set match.colonies=2";

fn among_fixtures() -> Sandbox {
    Sandbox::with_fixtures("release-2")
}

fn stored(sandbox: &Sandbox, name: &str) -> Value {
    serde_json::from_str(&sandbox.read(name)).unwrap()
}

#[test]
fn settings_give_their_match_with_its_trace_and_its_curves() {
    let sandbox = among_fixtures();
    let run = "run --json --seed 3 --config settings.toml --brain warden --trace trace --csv now.csv";
    assert_eq!(sandbox.run(run).text(), sandbox.read("settings.json"));
    assert_eq!(sha256(&sandbox.read("trace")), sandbox.read("trace.sha256").trim());
    assert_eq!(sandbox.read("now.csv"), sandbox.read("curves.csv"));
}

#[test]
fn an_even_map_is_written_as_it_was_and_gives_its_match() {
    let sandbox = among_fixtures();
    assert_eq!(sandbox.run("map --seed 3 --config settings.toml").text(), sandbox.read("map.txt"));
    let run = "run --json --seed 3 --config settings.toml --map map.txt --brain warlord";
    assert_eq!(sandbox.run(run).text(), sandbox.read("map.json"));
}

#[test]
fn presets_give_their_matches() {
    let sandbox = among_fixtures();
    for line in sandbox.read("matches.jsonl").lines() {
        let stored: Value = serde_json::from_str(line).unwrap();
        let options = stored["options"].as_str().unwrap();
        assert_eq!(sandbox.run(&format!("run --json {options}")).json(), stored["result"], "{options}");
    }
}

#[test]
fn a_comparison_has_every_key_and_row_that_it_had() {
    let sandbox = among_fixtures();
    let compare = "compare --seed 1 --maps 3 --config settings.toml --brain harvester --vary colony.capacity=3,6";
    let now = sandbox.run(&format!("{compare} --json --csv now.csv")).json();
    assert_holds_released(&now, &stored(&sandbox, "compare.json"));
    let table = sandbox.read("now.csv");
    assert!(sandbox.read("compare.csv").lines().all(|row| table.lines().any(|now| now == row)), "{table}");
}

#[test]
fn a_contest_with_a_final_is_ranked_and_resumed() {
    let sandbox = among_fixtures();
    let standings = sandbox.run("rank --json contest.jsonl").json();
    assert_holds_released(&standings, &stored(&sandbox, "contest.json"));

    let whole = sandbox.read("contest.jsonl");
    let matches = whole.lines().count();
    sandbox.write("part.jsonl", whole.split_inclusive('\n').take(matches - 3).collect::<String>());
    let resumed = sandbox.run(&format!("{CONTEST} --json --out part.jsonl"));
    assert!(
        resumed.stderr.contains(&format!("{} of {matches} matches are already played", matches - 3)),
        "{resumed:?}"
    );
    assert_eq!(resumed.json(), standings);
}

#[test]
fn its_site_is_known_as_the_games_own_and_is_brought_up_to_date() {
    let sandbox = among_fixtures();
    std::fs::remove_file(sandbox.path("entries/bo.wasm")).unwrap();
    sandbox.run(&format!("{CONTEST} --out contest.jsonl --report site")).text();
    assert!(!sandbox.path("site/entrant-bo-29a9a207.html").exists());
    assert!(sandbox.path("site/entrant-cy-d422c35b.html").exists());
    assert!(!sandbox.read("site/index.html").contains("entrant-bo-"));
}

#[test]
#[cfg(unix)]
fn a_bot_of_protocol_2_is_told_what_it_was() {
    let sandbox = among_fixtures();
    let options = "--seed 3 --config settings.toml --set match.seconds=3 --no-time-limits";
    sandbox.run(&format!("run {options} --brain 'exec:sh listen.sh' --brain warlord --brain warlord")).text();
    assert_eq!(sha256(&sandbox.read("heard")), sandbox.read("heard.sha256").trim());
}
