//! `myrmex tournament` and `myrmex rank`

use std::collections::BTreeSet;

use serde_json::Value;

use crate::support::{Sandbox, list, myrmex, number};

const QUICK: &str = "--set map.width=32 --set map.height=32 --set match.seconds=4 --set colony.workers=10";

/// Twelve matches.
fn tournament(options: &str) -> String {
    format!("tournament {QUICK} --brain random --brain classic --brain classic --maps 2 {options}")
}

fn sorted_lines(text: &str) -> Vec<&str> {
    let mut lines: Vec<_> = text.lines().collect();
    lines.sort_unstable();
    lines
}

#[test]
fn two_brains_play_duels_and_the_better_comes_first() {
    let command =
        format!("tournament {QUICK} --set match.seconds=10 --brain random --brain classic --maps 12 --seed 1");
    let result = myrmex(&format!("{command} --json")).json();
    let [first, second] = list(&result["standings"]) else { panic!("{result}") };
    assert!(result["matches"] == 24 && first["brain"] == "classic" && first["matches"] == 24, "{result}");
    assert!(["wins", "mean_score", "rating"].iter().all(|key| first[key].as_f64() > second[key].as_f64()), "{result}");
    assert!(myrmex(&command).text().contains("classic is the best."));
}

#[test]
fn standings_are_the_same_for_any_jobs_and_any_sharding() {
    let sandbox = Sandbox::new();
    let standings = sandbox.run(&tournament("--seed 3 --json --jobs 1")).text();
    assert_eq!(sandbox.run(&tournament("--seed 3 --json --jobs 5 --threads 2")).text(), standings);
    for count in [2, 5, 13] {
        let file = |index| format!("{index}-of-{count}.jsonl");
        for index in 1..=count {
            sandbox.run(&tournament(&format!("--seed 3 --shard {index}/{count} --out {}", file(index)))).text();
        }
        let files: Vec<_> = (1..=count).rev().chain([1]).map(file).collect();
        assert_eq!(sandbox.run(&format!("rank --json {}", files.join(" "))).text(), standings);
    }
    assert!(sandbox.run("rank 1-of-2.jsonl").stderr.contains("2 of 2 maps lack some seatings"));
}

#[test]
fn a_file_cut_in_mid_line_resumes_with_nothing_lost_or_counted_twice() {
    let sandbox = Sandbox::new();
    // With no --seed, the one that was drawn must be taken up from the file.
    let command = tournament("--json --out r.jsonl");
    let (standings, whole) = (sandbox.run(&command).text(), sandbox.read("r.jsonl"));
    let fifth_line = whole.match_indices('\n').nth(3).unwrap().0 + 1;
    for (length, kept) in
        [(fifth_line - 1, 4), (fifth_line, 4), (fifth_line + 3, 4), (whole.len() - 9, 11), (whole.len(), 12)]
    {
        sandbox.write("r.jsonl", &whole[..length]);
        assert_eq!(number(&sandbox.run("rank --json r.jsonl").json()["matches"]), kept);
        let resumed = sandbox.run(&command);
        assert!(resumed.stderr.contains(&format!("{kept} of 12 matches are already played")), "{resumed:?}");
        assert_eq!(resumed.text(), standings);
        assert_eq!(sorted_lines(&sandbox.read("r.jsonl")), sorted_lines(&whole));
    }
}

#[test]
#[cfg(unix)]
fn a_killed_tournament_has_kept_each_finished_match_and_held_its_file_alone() {
    use std::process::Stdio;

    let sandbox = Sandbox::new();
    // Each tournament starts it once more, to try it.
    let bot = sandbox.bot("mine", r#"echo >> starts; [ "$(wc -l < starts)" -eq 4 ] && sleep 600; play"#);
    let command = format!("tournament {QUICK} {bot} --brain random --maps 2 --seed 1 --jobs 1 --no-time-limits --json");
    let with_file = format!("{command} --out r.jsonl");
    let mut killed = sandbox.command(&with_file).stderr(Stdio::null()).spawn().unwrap();
    let lines = |name| std::fs::read_to_string(sandbox.path(name)).unwrap_or_default().matches('\n').count();
    crate::support::eventually("the third match hangs", || lines("starts") == 4 && lines("r.jsonl") == 2);
    let second = sandbox.run(&with_file);
    killed.kill().and_then(|()| killed.wait()).unwrap();
    second.assert_bad_input(&["another tournament is writing"]);
    let resumed = sandbox.run(&with_file).text();
    assert_eq!((lines("starts"), lines("r.jsonl")), (7, 4));
    assert_eq!(resumed, sandbox.run(&command).text());
    assert!(sandbox.read("r.jsonl").contains(" --no-time-limits\""));
}

#[test]
fn more_maps_can_be_added_to_a_finished_tournament() {
    let sandbox = Sandbox::new();
    sandbox.run(&tournament("--seed 3 --out r.jsonl").replace("--maps 2", "--maps 1")).text();
    assert_eq!(sandbox.run(&tournament("--seed 3 --out r.jsonl")).text(), sandbox.run(&tournament("--seed 3")).text());
}

#[test]
fn a_file_from_anything_else_is_refused_and_left_alone() {
    let sandbox = Sandbox::new();
    let command = tournament("--seed 3 --out r.jsonl");
    sandbox.run(&command).text();
    let results = sandbox.read("r.jsonl");
    for (other, why) in [
        (format!("{command} --set colony.capacity=4"), "other brains, settings"),
        (format!("{command} --map maze"), "another map"),
        (command.replace("random", "classic"), "other brains"),
        (command.replace("--seed 3", "--seed 4"), "--seed 3"),
    ] {
        sandbox.run(&other).assert_bad_input(&["r.jsonl", why]);
        assert_eq!(sandbox.read("r.jsonl"), results);
    }
    sandbox.write("old.jsonl", include_str!("../fixtures/results-v1.jsonl"));
    sandbox.run("rank r.jsonl old.jsonl").assert_bad_input(&["old.jsonl", "other brains"]);
    for precious in ["my notes", &results.replace('\n', "\r")] {
        sandbox.write("r.jsonl", precious);
        sandbox.run(&command).assert_bad_input(&["r.jsonl: line 1"]);
        assert_eq!(sandbox.read("r.jsonl"), precious);
    }
}

#[test]
fn a_tournament_that_cannot_be_played_is_refused() {
    myrmex("tournament --brain classic").assert_bad_input(&["2 to 64 brains"]);
    for (options, why) in [
        ("--shard 1/2", "--shard needs --seed"),
        ("--seed 1 --shard 0/2", "K from 1"),
        ("--seed 1 --shard 3/2", "K from 1"),
        ("--maps 0", "--maps"),
        ("--maps 4000000000", "500000 matches"),
        ("--jobs 0", "--jobs"),
        ("--set match.colonies=1", "1 colon"),
        ("--map centre", "has 3 anthills and so needs 3 brains"),
        ("--map bridges", "has 1 anthill"),
    ] {
        myrmex(&format!("tournament --brain classic --brain random {options}")).assert_bad_input(&[why]);
    }
    let sandbox = Sandbox::new();
    sandbox.write("empty.jsonl", "");
    sandbox.run("rank empty.jsonl").assert_bad_input(&["no results"]);
    sandbox.run("rank absent.jsonl").assert_bad_input(&["absent.jsonl"]);
}

#[test]
fn the_printed_command_reopens_its_match() {
    let sandbox = Sandbox::new();
    sandbox.write("Zoé's map.txt", "C - 24 - 24\nT - 12 - 12 - 90\nF - 11 - 11 - 90");
    sandbox.write("rules.toml", "pheromone.decay_seconds = 0.35\nmap.layout = \"scattered\"");
    for map in ["", "--map \"Zoé's map.txt\""] {
        let brains = "--brain 'a $b=classic' --brain random --brain random --set match.colonies=2";
        let command = format!("tournament {QUICK} {brains} {map} --config rules.toml --maps 1 --list --out r.jsonl");
        sandbox.write("r.jsonl", "");
        let report = sandbox.run(&command).text();
        let printed: BTreeSet<_> = report.lines().filter(|line| line.contains(" play ")).map(str::trim).collect();
        assert_eq!(printed.len(), 6);
        for line in sandbox.read("r.jsonl").lines() {
            let record: Value = serde_json::from_str(line).unwrap();
            let command = record["command"].as_str().unwrap();
            assert!(printed.contains(command));
            let options = command.split_once(" play ").unwrap().1;
            assert_eq!(sandbox.run(&format!("run --json {options}")).json(), record["result"]);
        }
    }
}

#[test]
fn an_empty_shard_reports_plain_zeros() {
    let report =
        Sandbox::new().run("tournament --seed 1 --maps 1 --brain classic --brain random --shard 9/9 --json").text();
    assert!(report.contains(r#""win_rate":0.0"#) && !report.contains("-0"), "{report}");
}

#[test]
#[cfg(unix)]
fn a_shell_can_run_every_printed_command() {
    use crate::support::Finished;

    let sandbox = Sandbox::new();
    sandbox.write("-a\t%s\\'.txt", "C - 24 - 24\nT - 12 - 12 - 90");
    let options = "--brain=-O2=classic --brain random --maps 1 --bot-start-time 12.5 \"--map=-a\t%s\\\\'.txt\"";
    let report = sandbox.run(&format!("tournament {QUICK} {options} --list --out r.jsonl")).text();
    for line in sandbox.read("r.jsonl").lines() {
        let record: Value = serde_json::from_str(line).unwrap();
        let command = record["command"].as_str().unwrap();
        assert!(report.contains(command) && command.ends_with("--bot-start-time 12.5"), "{command}");
        let again = Finished::of(&mut sandbox.shell(&command.replacen(" play ", " run --json ", 1)));
        assert_eq!(again.json(), record["result"]);
    }
}

#[test]
#[cfg(unix)]
fn an_entry_that_cannot_get_ready_stops_the_tournament_before_its_first_match() {
    let sandbox = Sandbox::new();
    let entries = "--brain random --brain classic --brain 'mine=exec:sh mine.sh' --set match.colonies=2";
    let command = format!("tournament {QUICK} {entries} --maps 1 --seed 1 --no-time-limits --json --out r.jsonl");
    sandbox.run(&command).assert_bad_input(&["`mine` can't play", "before it was ready", "mine.sh"]);
    assert_eq!(sandbox.read("r.jsonl"), "");
    sandbox.bot("mine", "play");
    assert!(list(&sandbox.run(&command).json()["standings"]).iter().all(|standing| standing["failures"] == 0));

    sandbox.write("old.jsonl", include_str!("../fixtures/results-v1.jsonl"));
    assert!(sandbox.run("rank old.jsonl").stderr.contains("`quitter` never got ready in 8"));
}

#[test]
#[cfg(unix)]
fn results_from_before_and_after_editing_a_bot_are_not_mixed_in_silence() {
    let sandbox = Sandbox::new();
    let play = |script: &str, options: &str| {
        let bot = sandbox.bot("mine", script);
        sandbox.run(&format!("tournament {QUICK} {bot} --brain random --seed 1 --no-time-limits {options}"))
    };
    play("play", "--maps 1 --out before.jsonl").text();
    play("turn() { echo 0 heal; }; play", "--maps 1 --out after.jsonl").text();
    for files in ["before.jsonl after.jsonl", "after.jsonl before.jsonl"] {
        sandbox.run(&format!("rank {files}")).assert_bad_input(&["conflicts", "before.jsonl", "after.jsonl", "`mine`"]);
    }
    assert_eq!(play("play", "--maps 2 --out before.jsonl").stderr.matches("warning").count(), 0);
    let resumed = play("play # edited", "--maps 3 --out before.jsonl --json");
    assert!(
        resumed.stderr.contains("Leaving out 4 stored results") && !resumed.stderr.contains("Resuming"),
        "{resumed:?}"
    );
    let ranked = sandbox.run("rank before.jsonl --json").json();
    assert!(ranked == resumed.json() && ranked["matches"] == 6);
    assert!(sandbox.run("rank before.jsonl").text().contains("mine (not sandboxed)"));

    // As the first release wrote them, which count whatever has changed.
    let released = |line: &str| format!("{}}}\n", line.split_once(",\"conditions\"").unwrap().0);
    sandbox.write("old.jsonl", String::from_iter(sandbox.read("after.jsonl").lines().map(released)));
    assert!(play("play", "--maps 2 --out old.jsonl").stderr.contains("mix 2 versions"));
    assert!(sandbox.run("rank old.jsonl").stderr.contains("`mine` runs have changed"));
}

#[test]
#[cfg(target_os = "linux")]
fn results_that_cannot_be_added_to_their_file_go_to_another() {
    let sandbox = Sandbox::new();
    let stopped = sandbox.run(&tournament("--seed 3 --jobs 1 --out /dev/full"));
    assert!(stopped.status == Some(1) && stopped.stdout.contains("1 match on"), "{stopped:?}");
    assert!(stopped.stderr.contains("cannot write /dev/full") && stopped.stderr.contains("--jobs 1 --out /"));
    assert_eq!(sandbox.read("myrmex-results-001.jsonl").lines().count(), 1);
}
