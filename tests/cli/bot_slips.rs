//! What ordinary bots do, which must not stop them, and the slips of a first bot, which must be named.

use std::fs::Permissions;
use std::io::Read;
use std::os::unix::fs::PermissionsExt;
use std::process::Stdio;

use crate::bots::{TINY, assert_stopped, own_colony, play};
use crate::support::{Finished, Sandbox, eventually};

#[track_caller]
fn assert_plays(finished: Finished) {
    assert_eq!(own_colony(finished).get("error"), None);
}

#[test]
fn a_pipe_is_refused_before_anything_starts_and_other_shell_syntax_gets_a_warning() {
    let sandbox = Sandbox::new();
    sandbox.bot("mine", "play");
    let source = sandbox.read("mine.sh");
    let run = |command: &str| sandbox.run(&format!("run --json {TINY} --no-time-limits --brain 'exec:{command}'"));
    run("tee in.log | sh mine.sh").assert_bad_input(&["exec:sh -c 'tee in.log | sh mine.sh'"]);
    assert!(sandbox.read("mine.sh") == source && !sandbox.path("in.log").exists());
    let finished = run("sh mine.sh 2> log");
    assert_eq!(finished.stderr.matches("its `>` is plain text").count(), 1, "{finished:?}");
    assert_plays(finished);
}

#[test]
fn what_comes_before_ready_is_shown_and_skipped() {
    let finished =
        play(&Sandbox::new(), r"echo; echo Picked up OPTIONS; echo not ready 1; printf 'Loading...'; play", "");
    assert!(finished.stderr.contains("[Ember] Picked up OPTIONS\n[Ember] not ready 1\n"), "{finished:?}");
    assert_plays(finished);
}

#[test]
fn too_much_standard_error_is_dropped_with_one_notice() {
    let script =
        "turn() { yes $(printf %0400d 0) | head -n 1000 >&2; [ $tick = 20 ] && echo Oops >&2 && exit 1; }; play";
    let finished = play(&Sandbox::new(), script, "--no-time-limits");
    assert!(finished.stderr.len() < 2 << 20 && finished.stderr.matches("left out").count() == 1);
    assert_eq!(own_colony(finished)["error"], "On tick 20, the bot exited with status 1 after writing “Oops”.");
}

#[test]
fn a_bot_is_not_charged_while_the_games_own_output_is_stuck() {
    let sandbox = Sandbox::new();
    let bot =
        sandbox.bot("mine", "turn() { : > asked; [ $tick = 1 ] && yes $(printf %0400d 0) | head -n 1000 >&2; }; play");
    let mut command = sandbox.command(&format!("run --json {TINY} {bot} --brain random --bot-reserve-time 2"));
    let mut game = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    eventually("the bot is asked", || sandbox.path("asked").exists());
    // It outwaits a bot that is asked later, and has a larger reserve.
    assert_stopped("turn() { sleep 600; }; play", "--bot-reserve-time 2.5", &["reserve of 2.5 s"]);
    let mut remarks = String::new();
    game.stderr.take().unwrap().read_to_string(&mut remarks).unwrap();
    let result = String::from_utf8(game.wait_with_output().unwrap().stdout).unwrap();
    assert!(remarks.lines().count() == 1000 && result.contains("checksum") && !result.contains("error"), "{result}");
}

#[test]
fn a_bot_may_finish_its_work_after_the_match_or_is_told_why_not() {
    for options in ["--no-time-limits", "--bot-exit-time 60"] {
        let sandbox = Sandbox::new();
        assert_plays(play(&sandbox, "play; yes | head -n 200000; sleep 0.8; echo all > learned", options));
        assert_eq!(sandbox.read("learned"), "all\n");
    }
    let finished = play(&Sandbox::new(), "play; sleep 600", "");
    assert!(finished.stderr.contains("had not exited 0.5 s (--bot-exit-time)"), "{finished:?}");
    assert_plays(finished);
}

#[test]
fn the_time_for_a_tick_follows_its_options() {
    let limits = "--bot-tick-time 0.1 --bot-ant-time 0.01 --bot-reserve-time 0";
    assert_stopped("turn() { sleep 600; }; play", limits, &["140 ms for 4 ants", "--bot-tick-time", "--bot-ant-time"]);
    assert_stopped(
        "turn() { printf done; sleep 600; }; play",
        "--bot-reserve-time 2",
        &["`done` came with no line break"],
    );
    for seconds in ["-1", "nan", "1e99", "soon"] {
        play(&Sandbox::new(), "play", &format!("--bot-start-time={seconds}")).assert_bad_input(&["number of seconds"]);
    }
}

#[test]
fn a_crash_is_quoted_by_its_exception() {
    let script = r"printf 'Exception in thread main: boom\n\tat Bot.main(Bot.java:1)\n' >&2; exit 1";
    assert_stopped(script, "", &["“Exception in thread main: boom”"]);
}

#[test]
fn a_second_done_is_named_as_the_cause() {
    let sandbox = Sandbox::new();
    let script = r#"echo ready 1
        while read -r id rest; do
          case $id in tick) left=$rest;; [0-9]*) [ $id = 0 ] || echo "$id move east"; left=$((left - 1)); [ $left = 0 ] && printf 'done\ndone\n';; esac
        done"#;
    sandbox.write("map.txt", "C - 4 - 1\nN - 0 - 0\nN - 3 - 0\nT - 1 - 0 - 1");
    let finished =
        play(&sandbox, script, "--map map.txt --set map.mound_radius=0 --set match.seconds=9 --no-time-limits");
    let error = own_colony(finished)["error"].to_string();
    assert!(error.contains("the bot sent `done` more often than it was asked"), "{error}");
}

#[test]
fn a_program_that_cannot_start_is_explained_by_its_true_cause() {
    let sandbox = Sandbox::new();
    std::fs::create_dir(sandbox.path("folder")).unwrap();
    for (name, content, mode) in [
        ("crlf.sh", "#!/bin/sh\r\necho ready 1\r\n", 0o755),
        ("env.sh", "#!/usr/bin/env sh\r\necho ready 1\r\n", 0o755),
        ("lost.py", "#!/no/python\n", 0o755),
        ("bot.py", "print('ready 1')\n", 0o644),
    ] {
        sandbox.write(name, content);
        std::fs::set_permissions(sandbox.path(name), Permissions::from_mode(mode)).unwrap();
    }
    for (command, cause) in [
        ("./crlf.sh", "Windows line endings"),
        ("./env.sh", "Windows line endings"),
        ("./lost.py", "asks for `/no/python`"),
        ("./bot.py", "chmod +x ./bot.py"),
        ("bot.py", "give `exec:python3 bot.py`"),
        ("./folder", "is a folder"),
        ("\"sh bot.sh\"", "the quotes"),
        ("cd folder && sh bot.sh", "sh -c"),
        ("~/bot", "its `~`"),
    ] {
        let arguments = format!("tournament {TINY} --brain random --brain 'exec:{command}'");
        sandbox.run(&arguments).assert_bad_input(&[cause]);
    }
}
