//! `--record`, and `myrmex replay --check`.

use std::fs;

use crate::support::{SMALL, Sandbox};

const VERSION_1: &[u8] = include_bytes!("../fixtures/replay-v1.myrmex");

#[test]
fn checking_a_replay_prints_what_its_run_printed() {
    let sandbox = Sandbox::new();
    for json in ["--json", ""] {
        let options = format!("{SMALL} --brain Zoé=classic --brain random {json}");
        let recorded = sandbox.run(&format!("run {options} --record m.myrmex")).text();
        assert_eq!(sandbox.run(&format!("replay m.myrmex --check {json}")).text(), recorded);
    }
}

#[test]
fn a_replay_needs_no_map_file_and_play_records_one_too() {
    let sandbox = Sandbox::new();
    sandbox.write("map.txt", include_str!("../fixtures/map-v1.txt"));
    let recorded = sandbox.run(&format!("play {SMALL} --brain classic --map map.txt --record m.myrmex")).text();
    fs::remove_file(sandbox.path("map.txt")).unwrap();
    assert_eq!(sandbox.run("replay m.myrmex").text(), recorded);
}

#[test]
fn a_default_match_takes_under_two_megabytes() {
    let sandbox = Sandbox::new();
    sandbox.run("run --seed 1 --brain classic --record m.myrmex").text();
    assert!(fs::metadata(sandbox.path("m.myrmex")).unwrap().len() < 2_000_000);
}

#[test]
fn a_version_1_replay_still_gives_its_result() {
    let sandbox = Sandbox::new();
    sandbox.write("old.myrmex", VERSION_1);
    assert_eq!(sandbox.run("replay old.myrmex --check --json").text(), include_str!("../fixtures/result-v1.json"));
}

#[test]
fn what_is_wrong_with_a_file_is_said_with_its_name() {
    let sandbox = Sandbox::new();
    let changed = |offset: usize| [&VERSION_1[..offset], &[!VERSION_1[offset]], &VERSION_1[offset + 1..]].concat();
    for (content, why) in [
        (Vec::new(), "empty"),
        (b"{\"seed\": 7}".to_vec(), "not a Myrmex replay"),
        (changed(9), "newer"),
        (changed(VERSION_1.len() - 5), "damaged"),
        (VERSION_1[..30].to_vec(), "cut off before"),
        (VERSION_1[..VERSION_1.len() - 30].to_vec(), "cut off after tick"),
    ] {
        sandbox.write("m.myrmex", content);
        sandbox.run("replay m.myrmex --check --json").assert_bad_input(&["m.myrmex", why]);
    }
    sandbox.run("replay absent.myrmex").assert_bad_input(&["absent.myrmex"]);
}

#[test]
fn a_file_that_cannot_be_written_is_reported_before_anything_starts() {
    let sandbox = Sandbox::new();
    // Starting the match would fail with another message.
    for output in ["run --record", "play --record", "run --picture", "tournament --brain random --out"] {
        sandbox.run(&format!("{output} no/file --brain exec:./absent")).assert_bad_input(&["cannot write no/file"]);
    }
}

#[test]
fn no_command_writes_over_another_of_its_files() {
    let sandbox = Sandbox::new();
    sandbox.run("run --record new --picture ./new").assert_bad_input(&["given twice", "--record", "--picture"]);
    sandbox.write("mine", "C - 20 - 20");
    for command in [
        "run --map mine --record",
        "run --config mine --picture",
        "run --bot-log mine --trace",
        "play --map mine --record",
        "bench --map mine --bot-log",
        "tournament --out mine --bot-log",
        "hunt mine -o",
    ] {
        sandbox.run(&format!("{command} ./mine")).assert_bad_input(&["given twice"]);
    }
    assert_eq!(sandbox.read("mine"), "C - 20 - 20");
}

#[test]
#[cfg(unix)]
fn an_output_sent_to_standard_output_joins_it_in_its_file() {
    let sandbox = Sandbox::new();
    sandbox.write("log", "older\n");
    let run = format!("run --seed 1 {SMALL} --json --trace");
    let result = sandbox.run(&format!("{run} trace")).text();
    crate::support::Finished::of(&mut sandbox.shell(&format!(r#""$0" {run} /dev/stdout >> log"#))).text();
    assert!(sandbox.read("log") == format!("older\n{}{result}", sandbox.read("trace")));
}

#[test]
#[cfg(unix)]
fn a_failed_save_leaves_the_older_file_whole_and_still_prints_the_result() {
    let sandbox = Sandbox::new();
    sandbox.write("m.myrmex", VERSION_1);
    let script = format!("trap '' XFSZ; ulimit -f 1; exec \"$0\" run {SMALL} --brain classic --json --record m.myrmex");
    let finished = crate::support::Finished::of(&mut sandbox.shell(&script));
    assert_eq!(finished.status, Some(1), "{finished:?}");
    assert!(finished.stderr.contains("cannot write m.myrmex") && finished.stdout.contains("checksum"), "{finished:?}");
    assert_eq!(fs::read(sandbox.path("m.myrmex")).unwrap(), VERSION_1);
    assert_eq!(fs::read_dir(sandbox.path("")).unwrap().count(), 1);
}

#[test]
#[cfg(target_os = "linux")]
fn endless_input_is_refused_by_its_limit_within_a_gigabyte() {
    for command in ["replay --check", "run --map", "run --config", "hunt"] {
        let script = format!(r#"ulimit -d 1000000; exec "$0" {command} /dev/zero"#);
        crate::support::Finished::of(&mut Sandbox::new().shell(&script)).assert_bad_input(&["larger than the limit"]);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn one_failed_output_costs_no_other() {
    for failing in [&["trace"][..], &["record"], &["picture"], &["trace", "picture"]] {
        let sandbox = Sandbox::new();
        let path = |output| if failing.contains(&output) { "/dev/full" } else { output };
        let outputs = ["trace", "record", "picture"].map(|output| format!("--{output} {}", path(output)));
        let finished = sandbox.run(&format!("run {SMALL} --json {}", outputs.join(" ")));
        assert_eq!((finished.status, finished.stderr.matches("cannot write").count()), (Some(1), failing.len()));
        assert!(finished.stdout.contains("checksum"), "{finished:?}");
        assert_eq!(fs::read_dir(sandbox.path("")).unwrap().count(), 3 - failing.len());
        if !failing.contains(&"record") {
            assert_eq!(sandbox.run("replay record --check --json").text(), finished.stdout);
        }
    }
}
