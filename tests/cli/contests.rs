//! Sandboxed bots, `check-bot`, and tournaments of a folder of entries.

use serde_json::Value;

use crate::support::{SMALL, Sandbox, assert_holds_released, list, number};

const CONTEST: &str = "tournament --entries entries --seed 1 --maps 2 --json --set map.width=24 --set map.height=24 \
    --set match.seconds=1 --set colony.workers=2 --set colony.commanders=0";
const MARKUP: &str = "<img src=x onerror=alert(1)>";

/// Its ants log `remark`, and return `action`.
fn module(remark: &str, action: &str) -> Vec<u8> {
    let length = remark.len();
    let text = format!(
        r#"(module (import "myrmex" "log_line" (func $log (param i32 i32))) (memory (export "memory") 1 1)
            (data (i32.const 512) "{remark}") (func (export "myrmex_1") (result i32) (i32.const 0))
            (func (export "decide") (result i32) (call $log (i32.const 512) (i32.const {length})) {action}))"#
    );
    wat::parse_str(text).unwrap()
}

fn class(names: &[&str]) -> Sandbox {
    let sandbox = Sandbox::new();
    std::fs::create_dir(sandbox.path("entries")).unwrap();
    names.iter().for_each(|name| sandbox.write(&format!("entries/{name}.wasm"), module(name, "(i32.const 0)")));
    sandbox
}

fn seated(line: &str) -> Vec<String> {
    let record: Value = serde_json::from_str(line).unwrap();
    list(&record["result"]["colonies"]).iter().map(|colony| colony["brain"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn a_stored_module_keeps_its_match_and_its_replay_gives_the_same_result() {
    let sandbox = Sandbox::new();
    sandbox.write("bot.wasm", include_bytes!("../fixtures/release-2/starter.wasm"));
    let run = format!(
        "run --json --seed 1 {SMALL} --preset arena --brain mine=wasm:bot.wasm --brain classic --record m.myrmex"
    );
    let result = sandbox.run(&run).json();
    let released = serde_json::from_str(include_str!("../fixtures/release-2/starter.json")).unwrap();
    assert_holds_released(&result, &released);
    assert_eq!(sandbox.run("replay m.myrmex --check --json").json(), result);
}

#[test]
fn check_bot_passes_only_a_bot_with_nothing_wrong() {
    let sandbox = class(&["idle"]);
    assert!(sandbox.run("check-bot entries/idle.wasm --set match.seconds=1").text().contains("Nothing is wrong"));
    sandbox.write("spin.wasm", module("", "(loop (br 0)) (i32.const 0)"));
    let spun = sandbox.run("check-bot wasm:spin.wasm --set match.seconds=1");
    assert!(spun.status == Some(1) && spun.stderr.contains("ran out of fuel"), "{spun:?}");
    sandbox.write("text.wasm", "int main() {}");
    sandbox.run("check-bot wasm:text.wasm").assert_bad_input(&["text.wasm", "not a WebAssembly module"]);
    sandbox.write("large.wasm", vec![0; 2 << 20]);
    sandbox.run("check-bot wasm:large.wasm").assert_bad_input(&["large.wasm", "1 MiB"]);
}

#[test]
#[cfg(unix)]
fn a_programs_lines_are_transcribed_and_its_time_is_told() {
    let sandbox = Sandbox::new();
    let bot = sandbox.bot("mine", "turn() { echo 0 wait; }; play");
    let text = sandbox.run(&format!("run {SMALL} --set match.seconds=1 --no-time-limits {bot} --brain classic --brain classic --bot-transcript t")).text();
    assert!(text.contains("Ember is not sandboxed, and took"), "{text}");
    let transcript = sandbox.read("t");
    assert!(transcript.starts_with("[Ember] > myrmex 1 ") && transcript.ends_with("[Ember] < done\n[Ember] > end\n"));
    assert_eq!(["> tick ", "> 0 queen", "< 0 wait"].map(|line| transcript.matches(line).count()), [20; 3]);
}

#[test]
fn a_late_or_changed_entry_plays_only_what_is_missing_and_a_broken_one_is_listed() {
    let sandbox = class(&["b", "c", "d"]);
    sandbox.write("entries/broken.wasm", "#!/bin/sh\ntouch started");
    sandbox.write("entries/run.sh", "touch started");
    let resume = || {
        let before = std::fs::read_to_string(sandbox.path("r.jsonl")).unwrap_or_default().lines().count();
        let standings = sandbox.run(&format!("{CONTEST} --out r.jsonl")).json();
        assert_eq!(standings, sandbox.run(CONTEST).json());
        assert_eq!(standings, sandbox.run("rank --json r.jsonl").json());
        assert_eq!(standings["refused"][0]["entry"], "broken");
        Vec::from_iter(sandbox.read("r.jsonl").lines().skip(before).map(seated))
    };
    assert_eq!((resume().len(), resume().len()), (12, 0));
    for (name, matches) in [("a", 36), ("c", 36)] {
        sandbox.write(&format!("entries/{name}.wasm"), module("new", "(i32.const 1)"));
        let played = resume();
        assert!(played.len() == matches && played.iter().all(|seated| seated.contains(&name.to_owned())));
    }
    std::fs::remove_file(sandbox.path("entries/a.wasm")).unwrap();
    assert_eq!(resume().len(), 1, "one is repeated, to say who is in the field now");
    assert!(!sandbox.path("started").exists());
}

#[test]
fn shards_of_a_field_with_a_final_give_the_same_standings() {
    let sandbox = class(&["a", "b", "c", "d", "e", "f", "g"]);
    let whole = sandbox.run(CONTEST).json();
    (1..=2).for_each(|shard| drop(sandbox.run(&format!("{CONTEST} --shard {shard}/2 --out {shard}.jsonl")).json()));
    assert_eq!(sandbox.run("rank --json 2.jsonl 1.jsonl").json(), whole);
    assert_eq!((sandbox.read("1.jsonl") + &sandbox.read("2.jsonl")).lines().count() as u64, number(&whole["matches"]));
}

#[test]
fn a_gauntlet_plays_one_brains_matches_keeps_their_replays_and_names_it_in_the_log() {
    let sandbox = class(&["ann", "bo", "cy", "di"]);
    sandbox.run(&format!("{CONTEST} --gauntlet anne")).assert_bad_input(&["did you mean `ann`"]);
    let standings = sandbox.run(&format!("{CONTEST} --gauntlet ann --record replays --bot-log log")).json();
    let replays = Vec::from_iter(sandbox.path("replays").read_dir().unwrap().map(|file| file.unwrap().file_name()));
    assert_eq!((number(&standings["matches"]), replays.len()), (36, 36));
    assert!(sandbox.run(&format!("replay --check replays/{}", replays[0].to_string_lossy())).text().contains("ann"));
    assert!(sandbox.read("log").contains("ann as Sky] tick 1, ant 0: ann"));
}

#[test]
fn names_and_logs_stay_text_on_the_site() {
    let sandbox = class(&["+1"]);
    sandbox.write("entries/index.wasm", module(MARKUP, "(i32.const 99)"));
    sandbox.run(&format!("{CONTEST} --brain '<b>&=classic' --out r.jsonl --report site")).json();
    sandbox.run("rank r.jsonl --report again").text();
    let names = Vec::from_iter(
        sandbox.path("site").read_dir().unwrap().map(|file| file.unwrap().file_name().into_string().unwrap()),
    );
    let pages = String::from_iter(
        names.iter().filter(|name| name.ends_with(".html")).map(|name| sandbox.read(&format!("site/{name}"))),
    );
    assert!(
        names.len() == 5
            && names.iter().all(|name| sandbox.read(&format!("site/{name}")) == sandbox.read(&format!("again/{name}")))
    );
    assert!(["&lt;img src=x", "&lt;b&gt;&amp;", "returned 99", "<polyline"].iter().all(|text| pages.contains(text)));
    assert!(["<img", "<b>", "<script", "://"].iter().all(|text| !pages.contains(text)));
    assert!(sandbox.read("site/standings.csv").contains(",'+1,"));
}

#[test]
fn twins_and_copies_are_named_and_a_page_leaves_with_its_entrant() {
    let sandbox = class(&["a_b", "c"]);
    ["a=b", "copy"]
        .into_iter()
        .for_each(|name| sandbox.write(&format!("entries/{name}.wasm"), module("c", "(i32.const 0)")));
    let outcome = sandbox.run(&format!("{CONTEST} --report site"));
    assert!(outcome.stderr.contains("the same file: `c`, `copy`"), "{outcome:?}");
    assert_eq!(outcome.json()["refused"][0]["entry"], "a=b.wasm");
    sandbox.write("site/entrant-notes.html", "the organiser's own");
    std::fs::remove_file(sandbox.path("entries/copy.wasm")).unwrap();
    sandbox.run(&format!("{CONTEST} --report site")).json();
    assert_eq!(sandbox.path("site").read_dir().unwrap().count(), 5);
    assert_eq!(sandbox.read("site/entrant-notes.html"), "the organiser's own");
}

#[test]
fn a_long_log_doesnt_crowd_the_faults_off_a_page() {
    let sandbox = class(&["quiet"]);
    let count = "(i32.store (i32.const 400) (i32.add (i32.load (i32.const 400)) (i32.const 1)))";
    let late =
        format!("{count} (select (i32.const 99) (i32.const 0) (i32.gt_u (i32.load (i32.const 400)) (i32.const 15)))");
    sandbox.write("entries/late.wasm", module("hello", &late));
    sandbox.run(&format!("{CONTEST} --out r.jsonl")).json();
    assert!(sandbox.read("r.jsonl").lines().all(|line| line.contains("hello") && line.contains("returned 99")));
}

#[test]
fn a_module_is_known_by_any_spelling_and_checked_with_its_limits() {
    let sandbox = class(&["idle"]);
    let checked = sandbox.run("check-bot WASM:entries/idle.wasm --set match.seconds=1 --bot-fuel 20000");
    assert!(checked.text().contains("--bot-fuel 20000"));
    sandbox.run("run --brain a=WASM:entries/idle.wasm --csv entries/idle.wasm").assert_bad_input(&["given twice"]);
}

#[test]
fn matches_of_a_final_that_a_late_entry_has_changed_are_said_to_be_left_out() {
    let sandbox = Sandbox::with_fixtures("release-2");
    let contest = "tournament --entries entries --seed 1 --maps 1 --json --out r.jsonl --set map.width=40 \
        --set map.height=40 --set match.seconds=6 --set colony.workers=6 --brain random --brain random";
    sandbox.run(contest).json();
    let late = sandbox.run(&format!("{contest} --brain classic --brain grower --brain raider"));
    let (said, played) = (late.stderr.clone(), sandbox.read("r.jsonl").lines().count() as u64);
    let left_out = played - number(&late.json()["matches"]);
    assert!(left_out > 0 && said.contains(&format!("Leaving out {left_out} of {played} played matches")), "{said}");
}

#[test]
fn a_followed_ant_logs_on_every_tick_and_a_replay_tells_why_ants_faulted() {
    let sandbox = Sandbox::new();
    sandbox.write("chatty.wasm", module("hello", "(i32.const 99)"));
    let options =
        "--set colony.workers=500 --set match.seconds=2 --brain wasm:chatty.wasm --brain classic --brain classic";
    let played = sandbox.run(&format!("run {SMALL} {options} --bot-follow 444 --record m.myrmex"));
    assert!((1..=40).all(|tick| played.stderr.contains(&format!("tick {tick}, ant 444: hello"))), "{played:?}");
    assert!(played.stderr.matches("tick 40, ant").count() == 6);
    let checked = sandbox.run("replay m.myrmex --check");
    assert!(checked.stderr.contains("[Ember] fault on tick 1: ant 3 returned 99, which is no action"), "{checked:?}");
}
