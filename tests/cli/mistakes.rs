//! Exit statuses, and what is said about bad input.

use crate::support::{SMALL, Sandbox, myrmex};

#[test]
fn a_bad_option_is_named_with_what_would_do_by_every_command() {
    let mistakes: [(&str, &[&str]); 10] = [
        ("--set colony.wrokers=1", &["colony.wrokers", "`colony.workers`"]),
        ("--set map.width=5", &["map.width", "`5`", "from 16 to 4096"]),
        ("--set map.width", &["KEY=VALUE"]),
        ("--set colony.workers=2000000", &["colony.workers", "at most 2000000"]),
        ("--seed -1", &["--seed", "18446744073709551615"]),
        ("--seed 18446744073709551616", &["--seed", "18446744073709551615"]),
        ("--threads 0", &["--threads"]),
        ("--brain clasic", &["--brain", "clasic", "`classic`"]),
        ("--set match.colonies=1 --brain classic --brain random", &["2 brains", "match.colonies"]),
        ("--sede 1", &["--sede"]),
    ];
    for command in ["", "run", "settings"] {
        for (options, mentions) in mistakes {
            myrmex(&format!("{command} {options}")).assert_bad_input(mentions);
        }
    }
}

#[test]
fn an_unknown_command_is_bad_usage() {
    myrmex("rnu").assert_bad_input(&["rnu"]);
}

#[test]
fn a_bad_settings_file_is_named_with_the_line() {
    let sandbox = Sandbox::new();
    let files: [(&[u8], &[&str]); 5] = [
        (b"[colony]\nwrokers = 3\n", &["line 2", "`colony.workers`"]),
        (b"[colony]\r\n\r\ncapacity = 0\r\n", &["line 3", "colony.capacity", "from 1 to 100"]),
        (b"[colony\n", &["line 1", "TOML"]),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", &["not a text file"]),
        (&vec![b'#'; 2 << 20], &["1 MiB"]),
    ];
    for (content, mentions) in files {
        sandbox.write("mine.toml", content);
        sandbox.run("run --config mine.toml").assert_bad_input(&[&["mine.toml"], mentions].concat());
    }
}

#[test]
fn a_path_that_leads_nowhere_is_bad_input() {
    let sandbox = Sandbox::new();
    std::fs::create_dir(sandbox.path("folder")).unwrap();
    for (option, path) in
        [("config", "absent.toml"), ("config", "folder"), ("trace", "no/t.jsonl"), ("trace", "folder")]
    {
        sandbox.run(&format!("run {SMALL} --{option} {path}")).assert_bad_input(&[path]);
    }
}

#[test]
fn a_refused_command_leaves_an_older_trace_alone() {
    let sandbox = Sandbox::new();
    sandbox.write("trace.jsonl", "precious");
    sandbox.run("run --trace trace.jsonl --set map.width=1").assert_bad_input(&["map.width"]);
    assert_eq!(sandbox.read("trace.jsonl"), "precious");
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_a_failure_and_not_bad_input() {
    let full = std::fs::File::options().write(true).open("/dev/full").unwrap();
    let output = Sandbox::new().command("settings").stdout(full).output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains("cannot write"));
}

#[test]
#[cfg(unix)]
fn a_name_with_control_characters_reaches_no_message_raw() {
    let (sandbox, name) = (Sandbox::new(), "a\u{1b}[2J\n\u{9b}b");
    sandbox.write(name, "nonsense");
    for command in ["run --map", "run --config", "replay", "rank", "hunt", "run --seed", "run --brain", "new-bot", ""] {
        let finished = sandbox.run(&format!("{command} '{name}'"));
        assert!(finished.stderr.contains(r"[2J\n\u{9b}b") && !finished.stderr.contains('\u{1b}'), "{finished:?}");
    }
    let finished = sandbox.run(&format!("new-bot python 'new{name}'"));
    assert!(!(finished.stderr.clone() + &finished.text()).contains(['\u{1b}', '\u{9b}']));
}

#[test]
fn a_map_on_which_a_colony_cannot_score_gets_a_warning() {
    let sandbox = Sandbox::new();
    let open = "C - 30 - 20\nN - 0 - 0\nN - 25 - 15\nT - 15 - 10 - 500\n";
    for (more, warning) in [
        ("M - 1 - 0\nM - 0 - 1", "Ember can reach nothing"),
        ("M - 2 - 0\nM - 0 - 1\nM - 1 - 1\nF - 1 - 0 - 5", "Ember can reach no points"),
        ("N - 2 - 2", "Ember can reach nothing"),
        ("", ""),
    ] {
        sandbox.write("map.txt", format!("{open}{more}"));
        for command in ["run", "tournament --maps 1"] {
            let finished = sandbox.run(&format!("{command} --seed 1 --map map.txt --set match.seconds=1"));
            assert!(finished.status == Some(0) && finished.stderr.contains(warning), "{more}: {finished:?}");
            assert_eq!(finished.stderr.matches("warning").count(), usize::from(!warning.is_empty()), "{finished:?}");
        }
    }
}

#[test]
#[cfg(all(feature = "window", target_os = "linux"))]
fn a_stale_wayland_display_is_named_with_its_remedy() {
    let sandbox = Sandbox::new();
    let mut command = sandbox.command(SMALL);
    command.env("WAYLAND_DISPLAY", sandbox.path("stale")).env("DISPLAY", ":4321");
    let finished = crate::support::Finished::of(&mut command);
    assert!(finished.status == Some(0) && finished.stderr.contains("`unset WAYLAND_DISPLAY`"), "{finished:?}");
}
