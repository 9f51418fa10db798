//! No bot, nor any child of one, outlives its match, however that ends.

use std::fs;
use std::process::{Child, Stdio};

use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;

use crate::bots::TINY;
use crate::support::{Sandbox, eventually};

/// A child, an orphan and one in a session of its own, each of which writes down its id.
const FAMILY: &str = r#"
trap '' HUP INT TERM
linger='echo $$ >> family; exec sleep 600'
echo $$ > family
sh -c "$linger" &
(sh -c "$linger" &)
(setsid sh -c "$linger" > /dev/null 2>&1 &)
until [ "$(wc -l < family)" -eq 4 ]; do sleep 0.01; done
"#;

fn options(sandbox: &Sandbox, script: &str) -> String {
    format!(
        "{TINY} {} --brain random --no-time-limits --bot-exit-time 0.5",
        sandbox.bot("mine", &format!("{FAMILY}{script}"))
    )
}

#[track_caller]
fn assert_family_ends(sandbox: &Sandbox) {
    let family = sandbox.read("family");
    assert_eq!(family.lines().count(), 4);
    for id in family.lines() {
        // A zombie is dead, and only waits to be collected.
        let has_ended = || fs::read_to_string(format!("/proc/{id}/stat")).map_or(true, |stat| stat.contains(") Z "));
        eventually(&format!("process {id} has ended"), has_ended);
    }
}

fn signal_once_asked(sandbox: &Sandbox, game: &Child, signal: Signal) {
    eventually("the bot is asked", || sandbox.path("asked").exists());
    kill(Pid::from_raw(game.id() as i32), signal).unwrap();
}

#[test]
fn a_bots_family_ends_with_the_match_or_with_the_bot() {
    for script in
        ["play", "play; sleep 600", "exit 1", "echo ready 1; echo nonsense; sleep 600", "kill -s TERM 0; play"]
    {
        let sandbox = Sandbox::new();
        sandbox.run(&format!("run {}", options(&sandbox, script))).text();
        assert_family_ends(&sandbox);
    }
}

/// As happens when a bot asks the terminal for a password.
#[test]
fn a_suspended_family_does_not_hold_up_the_end() {
    let sandbox = Sandbox::new();
    let arguments = format!("run {}", options(&sandbox, "play; kill -s STOP 0"));
    let mut game = sandbox.command(&arguments).stdout(Stdio::null()).spawn().unwrap();
    eventually("the game has ended", || game.try_wait().unwrap().is_some());
    assert!(game.wait().unwrap().success());
    assert_family_ends(&sandbox);
}

#[test]
fn a_bots_family_ends_when_the_game_is_interrupted_or_killed() {
    for (signal, status) in [(Signal::SIGINT, Some(130)), (Signal::SIGTERM, Some(130)), (Signal::SIGKILL, None)] {
        let sandbox = Sandbox::new();
        sandbox.write("m.myrmex", "older");
        let arguments =
            format!("run {} --record m.myrmex", options(&sandbox, "turn() { : > asked; sleep 600; }; play"));
        let mut game = sandbox.command(&arguments).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
        signal_once_asked(&sandbox, &game, signal);
        assert_eq!(game.wait().unwrap().code(), status);
        assert_family_ends(&sandbox);
        assert_eq!(sandbox.read("m.myrmex"), "older");
        let mut names = fs::read_dir(sandbox.path("")).unwrap().map(|entry| entry.unwrap().file_name());
        assert!(status.is_none() || !names.any(|name| name.to_string_lossy().ends_with(".part")));
    }
}

#[test]
fn an_interrupted_tournament_does_not_record_its_bot_as_failed() {
    let sandbox = Sandbox::new();
    let options = options(&sandbox, "turn() { : > asked; sleep 600; }; play");
    let mut command = sandbox.command(&format!("tournament {options} --jobs 1 --out r.jsonl --bot-log log"));
    let mut game = command.stderr(Stdio::null()).spawn().unwrap();
    signal_once_asked(&sandbox, &game, Signal::SIGINT);
    assert_eq!((game.wait().unwrap().code(), &*sandbox.read("r.jsonl")), (Some(130), ""));
    assert!(!sandbox.read("log").contains("the bot"));
    assert_family_ends(&sandbox);
}

#[test]
fn under_nohup_a_hangup_does_not_end_the_match() {
    let sandbox = Sandbox::new();
    let options = options(&sandbox, "turn() { : > asked; until [ -e go ]; do sleep 0.01; done; }; play");
    let mut game = sandbox.shell(&format!("exec nohup \"$0\" run {options} > result 2>&1")).spawn().unwrap();
    signal_once_asked(&sandbox, &game, Signal::SIGHUP);
    sandbox.write("go", "");
    assert!(game.wait().unwrap().success(), "{}", sandbox.read("result"));
}
