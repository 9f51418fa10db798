//! Entries as students hand them in, and the site that tells them how they did.

use std::fs;

use serde_json::Value;

use crate::support::{Sandbox, list, number};

const CONTEST: &str = "tournament --seed 1 --maps 1 --set map.width=40 --set map.height=40 --set match.seconds=4 \
    --set colony.workers=6 --set match.colonies=2";
const STARTER: &[u8] = include_bytes!("../fixtures/release-2/starter.wasm");
const IDLE: &str = r#"(module (memory (export "memory") 1 1)
    (func (export "myrmex_1") (export "decide") (result i32) (i32.const 0)))"#;
const VIEWER_FILES: &str =
    "myrmex_bg.wasm myrmex.js host.js start.js from-disk.js page.css cover.jpg size.txt index.html";

fn put(sandbox: &Sandbox, name: &str, content: &[u8]) {
    fs::create_dir_all(sandbox.path(name).parent().unwrap()).unwrap();
    sandbox.write(name, content);
}

/// `ann` is the starter, and `idle` never moves.
fn class() -> Sandbox {
    let sandbox = Sandbox::new();
    put(&sandbox, "entries/ann.wasm", STARTER);
    put(&sandbox, "entries/idle.wasm", &wat::parse_str(IDLE).unwrap());
    sandbox
}

fn names_in(standings: &Value, key: &str, name: &str) -> Vec<String> {
    let mut names = Vec::from_iter(list(&standings[key]).iter().map(|item| item[name].as_str().unwrap().to_owned()));
    names.sort();
    names
}

fn page_of(sandbox: &Sandbox, site: &str, entrant: &str) -> String {
    let mut names = sandbox.path(site).read_dir().unwrap().map(|file| file.unwrap().file_name().into_string().unwrap());
    let name = names.find(|name| name.starts_with(&format!("entrant-{entrant}-"))).unwrap();
    sandbox.read(&format!("{site}/{name}"))
}

fn links_in(page: &str) -> Vec<&str> {
    page.split("href=\"").skip(1).map(|rest| rest.split('"').next().unwrap()).collect()
}

/// Runs the command that a report ends with, with no window.
fn run_last_command(sandbox: &Sandbox, report: &str) {
    let command = report.lines().last().unwrap().trim().split_once(' ').unwrap().1;
    let command = command.replace('\\', "/");
    match command.strip_prefix("play") {
        Some(options) => sandbox.run(&format!("run{options}")).text(),
        None => sandbox.run(&format!("{command} --check")).text(),
    };
}

#[test]
fn students_folders_are_entered_from_a_wrapping_folder_and_what_is_skipped_is_listed() {
    let sandbox = Sandbox::new();
    for name in [
        "ann.wasm",
        "bo/bot.wasm",
        "bo/old.wasm",
        "cy/submission/ants.wasm",
        "dana.c",
        "eve.zip",
        "fay/bot.c",
        "gus/one.wasm",
        "gus/two.wasm",
        "../__MACOSX/class/ann.wasm",
        ".DS_Store",
    ] {
        put(&sandbox, &format!("entries/class/{name}"), STARTER);
    }
    let standings = sandbox.run(&format!("{CONTEST} --entries entries --json --out r.jsonl --report site")).json();
    assert_eq!(names_in(&standings, "standings", "brain"), ["ann", "bo", "cy"]);
    assert_eq!(names_in(&standings, "skipped", "entry"), ["dana.c", "eve.zip", "fay", "gus"]);
    assert_eq!(sandbox.run("rank --json r.jsonl").json(), standings);
    let front = sandbox.read("site/index.html");
    for text in ["dana.c", "it is not built", "unpack it", "holds 2 .wasm files", "40×40", "play --preset standard"] {
        assert!(front.contains(text), "{text}");
    }

    put(&sandbox, "entries/late.wasm", STARTER);
    let with_late = sandbox.run(&format!("{CONTEST} --entries entries --json")).json();
    assert_eq!(names_in(&with_late, "standings", "brain"), ["ann", "bo", "cy", "late"]);
    fs::rename(sandbox.path("entries/class/bo"), sandbox.path("entries/class/fay/bo")).unwrap();
    let alone = sandbox.run(&format!("{CONTEST} --entries entries/class/fay --brain classic --json")).json();
    assert_eq!(names_in(&alone, "standings", "brain"), ["bo", "classic"]);
}

#[test]
fn names_that_differ_only_after_they_are_cut_both_play_and_are_told_apart() {
    let sandbox = Sandbox::new();
    let course = "introduction-".repeat(9);
    for student in ["ann", "bo"] {
        put(&sandbox, &format!("entries/{course}{student}.wasm"), STARTER);
    }
    let report = sandbox.run(&format!("{CONTEST} --entries entries")).text();
    assert!(report.contains("-ann #") && report.contains("-bo #") && !report.contains("could not play"), "{report}");
}

#[test]
fn printed_commands_work_after_folders_are_renamed() {
    let sandbox = class();
    sandbox.run(&format!("{CONTEST} --entries entries --out plain.jsonl")).text();
    sandbox.run(&format!("{CONTEST} --entries entries --out recorded.jsonl --record replays")).text();
    fs::rename(sandbox.path("replays"), sandbox.path("films")).unwrap();
    fs::rename(sandbox.path("entries"), sandbox.path("handed-in")).unwrap();

    let ranked = sandbox.run("rank recorded.jsonl").text();
    assert!(ranked.contains("films"), "{ranked}");
    run_last_command(&sandbox, &ranked);
    fs::remove_dir_all(sandbox.path("films")).unwrap();
    for results in ["plain.jsonl", "recorded.jsonl"] {
        run_last_command(&sandbox, &sandbox.run(&format!("{CONTEST} --entries handed-in --out {results}")).text());
    }
}

#[test]
fn a_site_holds_all_that_it_links_to_and_gets_watch_links_with_a_viewer() {
    let sandbox = class();
    let contest = format!("{CONTEST} --entries entries --out r.jsonl");
    sandbox.run(&format!("{contest} --record replays --report site")).text();
    fs::remove_dir_all(sandbox.path("replays")).unwrap();
    let page = page_of(&sandbox, "site", "idle");
    assert!(page.contains("Replay file") && !page.contains(">Watch<"));
    assert!(links_in(&page).iter().all(|link| sandbox.path("site").join(link).is_file()));

    sandbox
        .run(&format!("{contest} --report site --viewer entries"))
        .assert_bad_input(&["--viewer", "no browser build"]);
    for name in VIEWER_FILES.split(' ') {
        put(&sandbox, &format!("web/{name}"), name.as_bytes());
    }
    sandbox.run("rank r.jsonl --report site --viewer web").text();
    sandbox.run(&format!("{CONTEST} --entries entries --report unrecorded --viewer web")).text();
    for site in ["site", "unrecorded"] {
        let page = page_of(&sandbox, site, "idle");
        let watched = Vec::from_iter(links_in(&page).into_iter().filter_map(|link| link.split_once("?replay=")));
        assert_eq!(watched.len(), 3, "its two matches, and the most telling again");
        for (viewer, replay) in watched {
            assert_eq!(sandbox.read(&format!("{site}/{viewer}")), "index.html");
            sandbox.run(&format!("replay --check {site}/viewer/{replay}")).text();
        }
    }

    put(&sandbox, "other/viewer/index.html", b"mine");
    sandbox.run("rank r.jsonl --report other --viewer web").assert_bad_input(&["not written by Myrmex"]);
    assert_eq!(sandbox.read("other/viewer/index.html"), "mine");
}

#[test]
fn a_site_drops_its_copy_of_an_outdated_replay_but_never_the_only_one() {
    let sandbox = class();
    let count = |folder: &str| sandbox.path(folder).read_dir().unwrap().count();
    let play_both = || {
        sandbox.run(&format!("{CONTEST} --entries entries --record replays --report copies")).text();
        sandbox.run(&format!("{CONTEST} --entries entries --record only/replays --report only")).text();
    };
    play_both();
    fs::rename(sandbox.path("entries/ann.wasm"), sandbox.path("entries/bo.wasm")).unwrap();
    play_both();
    assert_eq!(["replays", "copies/replays", "only/replays"].map(count), [4, 2, 4]);
}

#[test]
fn an_entrants_page_says_why_it_lost_from_what_happened() {
    let sandbox = class();
    sandbox.run(&format!("{CONTEST} --set match.seconds=20 --entries entries --out r.jsonl --report site")).text();
    let page = page_of(&sandbox, "site", "idle");
    for text in ["In the 2 matches that it lost", "Its ants never left the anthill", "Length of a trip", "Map 1"] {
        assert!(page.contains(text), "{text}");
    }
    assert_eq!(page.matches("class=\"sketch\"").count(), 2);
    assert!(page_of(&sandbox, "site", "ann").contains("It lost no match"));

    // The starter comes home only with a full load of 5, or when it is called.
    let line: Value = serde_json::from_str(sandbox.read("r.jsonl").lines().next().unwrap()).unwrap();
    let seat = list(&line["result"]["colonies"]).iter().position(|colony| colony["brain"] == "ann").unwrap();
    let work = &line["details"][seat]["work"];
    let units = number(&work["food"]) + number(&line["result"]["colonies"][seat]["score"]);
    assert!(units > 0 && (units.div_ceil(5)..=units).contains(&number(&work["trips"])), "{units} {work}");
}

#[test]
fn the_finalists_are_marked() {
    let sandbox = class();
    let five_more = "--brain classic --brain random --brain grower --brain raider --brain marshal";
    let contest = format!("{CONTEST} --set match.colonies=3 --set match.seconds=1 --entries entries {five_more}");
    let standings = sandbox.run(&format!("{contest} --json --report site")).json();
    assert_eq!(list(&standings["standings"]).iter().filter(|standing| standing["finalist"] == true).count(), 5);
    assert_eq!(sandbox.read("site/index.html").matches(">finalist<").count(), 5);
}
