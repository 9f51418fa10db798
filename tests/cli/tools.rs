//! `bench`, `completions`, and output that nobody reads.

use std::process::Stdio;

use crate::support::{SMALL, Sandbox, list, myrmex, number};

#[test]
fn bench_plays_the_match_that_run_plays_on_one_thread_and_on_two() {
    let measured = myrmex(&format!("bench crowd --json {SMALL}")).json();
    let played = myrmex(&format!("run --seed 1 --brain classic --json {SMALL}")).json();
    assert_eq!(list(&measured).iter().map(|row| number(&row["threads"])).collect::<Vec<_>>(), [1, 2]);
    for row in list(&measured) {
        assert_eq!((&row["checksum"], &row["ant_steps"]), (&played["checksum"], &played["ant_steps"]));
        assert_eq!(list(&row["phase_seconds"]).len(), 4);
    }
}

#[test]
fn bench_can_time_seeks_instead() {
    assert!(myrmex(&format!("bench --seeks {SMALL}")).text().contains("Of 200 seeks"));
}

#[test]
fn bench_refuses_what_it_cannot_measure() {
    myrmex("bench sprint").assert_bad_input(&["sprint", "million"]);
    myrmex("bench default --brain exec:true").assert_bad_input(&["no bots"]);
    myrmex(&format!("bench default{}", " --brain classic".repeat(4))).assert_bad_input(&["4 brains"]);
}

#[test]
fn completions_know_the_commands() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        assert!(myrmex(&format!("completions {shell}")).text().contains("tournament"), "{shell}");
    }
}

#[test]
fn a_closed_pipe_ends_every_printing_command_quietly() {
    let sandbox = Sandbox::new();
    let quick = format!("--seed 1 {SMALL}");
    for command in [
        "--help".to_owned(),
        "completions bash".into(),
        "settings".into(),
        format!("map {quick}"),
        format!("run {quick}"),
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let finished = sandbox.command(&command).stdout(writer).stderr(Stdio::piped()).output().unwrap();
        assert_eq!((finished.status.code(), &*String::from_utf8_lossy(&finished.stderr)), (Some(0), ""), "{command}");
    }
}
