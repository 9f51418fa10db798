//! Presets, and the arena's flags as they reach bots, traces and replays.

use serde_json::Value;

use crate::support::{SMALL, Sandbox, list, myrmex};

const FIXTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/release-2");

fn brains(result: &Value) -> Vec<&str> {
    list(&result["colonies"]).iter().map(|colony| colony["brain"].as_str().unwrap()).collect()
}

#[test]
fn a_file_wins_over_the_preset_and_set_over_both() {
    let sandbox = Sandbox::new();
    sandbox.write("mine.toml", "[map]\nwidth = 90\nheight = 80\n");
    let text = sandbox.run("settings --set map.height=70 --config mine.toml --preset Duel").text();
    let settings: toml::Table = text.parse().unwrap();
    let values = [&settings["match"]["colonies"], &settings["map"]["width"], &settings["map"]["height"]];
    assert_eq!(values.map(|value| value.as_integer().unwrap()), [2, 90, 70]);
    myrmex("run --preset arean").assert_bad_input(&["did you mean `arena`"]);
}

#[test]
fn a_preset_brings_its_brains_unless_others_are_asked_for() {
    let run = |options: &str| myrmex(&format!("run --json --seed 1 {SMALL} {options}")).json();
    assert_eq!(brains(&run("--preset arena")), ["harvester", "warlord", "warden"]);
    assert_eq!(brains(&run("--preset arena --brain classic")), ["classic"; 3]);
    assert_eq!(run("--preset standard"), run(""));
}

#[test]
fn only_a_watched_match_that_names_no_other_is_frontier() {
    let commands = [("play", true), ("play --seed 1", false), ("play --map centre", false), ("run", false)];
    for (command, is_frontier) in commands {
        let sandbox = Sandbox::new();
        let text = sandbox.run(&format!("{command} {SMALL} --set match.seconds=1 --record r.myrmex")).text();
        assert_eq!(text.contains("harvester"), is_frontier, "{command}");
        let played = sandbox.run("replay r.myrmex --check --json").json();
        let named = format!("run --json --preset frontier --seed {} {SMALL} --set match.seconds=1", played["seed"]);
        assert_eq!(myrmex(&named).json() == played, is_frontier, "{command}");
    }
}

#[test]
fn a_trace_has_the_flags_only_while_they_are_on() {
    let sandbox = Sandbox::new();
    let last_colony = |preset: &str| {
        sandbox.run(&format!("run --seed 1 --preset {preset} {SMALL} --trace t.jsonl")).text();
        let lines = sandbox.read("t.jsonl");
        let ticks = lines.lines().skip(1).map(|line| serde_json::from_str::<Value>(line).unwrap());
        Vec::from_iter(ticks.map(|tick| tick["colonies"][0].get("flags").cloned()))
    };
    assert!(last_colony("standard").iter().all(Option::is_none));
    let flags = last_colony("arena");
    assert_eq!(flags[0], Some(serde_json::json!({"forage": null, "war": null})));
    assert!(flags.iter().flatten().any(|flags| flags["forage"][1].is_i64()));
}

#[cfg(unix)]
#[test]
fn a_bot_that_asks_for_version_2_moves_flags_and_is_told_of_them() {
    let sandbox = Sandbox::new();
    let script = r#"read -r greeting; echo ready 2
        while read -r word rest; do
          [ "$word" = 0 ] && { echo "$rest" >> heard; echo "0 wait flag war 7,-8"; echo done; }
        done"#;
    let bot = sandbox.bot("flagger", script);
    let lone = "--set colony.workers=0 --set colony.commanders=0 --set match.colonies=1 --set match.seconds=1";
    let result = sandbox.run(&format!("run --json --preset arena {lone} {bot} --record r.myrmex")).json();
    assert!(sandbox.read("heard").lines().nth(1).unwrap().ends_with(" - 7,-8 - -"), "{result}");
    assert_eq!(sandbox.run("replay r.myrmex --check --json").json(), result);
}

#[test]
fn the_stored_replay_of_format_2_plays_and_its_command_gives_the_same_match() {
    let stored: Value = serde_json::from_slice(&std::fs::read(format!("{FIXTURES}/arena.json")).unwrap()).unwrap();
    assert_eq!(myrmex(&format!("replay '{FIXTURES}/arena.myrmex' --check --json")).json(), stored);
    let options = "--set map.width=160 --set map.height=160 --set match.seconds=30";
    assert_eq!(myrmex(&format!("run --json --preset arena --seed 1 {options}")).json(), stored);
}

#[test]
fn the_stored_frontier_replay_of_format_3_plays_and_its_command_gives_the_same_match() {
    let folder = FIXTURES.replace("release-2", "release-3");
    let stored: Value = serde_json::from_slice(&std::fs::read(format!("{folder}/frontier.json")).unwrap()).unwrap();
    assert_eq!(myrmex(&format!("replay '{folder}/frontier.myrmex' --check --json")).json(), stored);
    let options = "--set map.width=200 --set map.height=200 --set match.seconds=30";
    assert_eq!(myrmex(&format!("run --json --preset frontier --seed 1 {options}")).json(), stored);
}

#[test]
fn a_map_with_too_little_room_for_even_starts_is_warned_of() {
    for (width, height, is_cramped) in [(400, 60, true), (60, 60, true), (200, 200, false)] {
        let size = format!("--set map.width={width} --set map.height={height}");
        let run = myrmex(&format!("run --preset arena --seed 1 --set match.seconds=1 {size}"));
        assert_eq!(run.stderr.contains("too little room for even starts"), is_cramped, "{run:?}");
    }
}
