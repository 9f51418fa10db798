//! A signal or a closed terminal loses no work.

use std::fs::File;
use std::io::Read;
use std::process::{Child, Stdio};

use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;

use crate::bots::TINY;
use crate::support::{Finished, Sandbox, eventually, number};

/// Plays five ticks, and then hangs.
const STALLING: &str = "turn() { [ $tick = 6 ] && : > stalled && sleep 600; }; play";

fn interrupt(sandbox: &Sandbox, game: &Child, signal: Signal) {
    eventually("the bot stalls", || sandbox.path("stalled").exists());
    kill(Pid::from_raw(game.id() as i32), signal).unwrap();
}

fn recorded_ticks(sandbox: &Sandbox) -> u64 {
    number(&sandbox.run("replay m.myrmex --check --json").json()["ticks"])
}

/// Starts the terminal view on a terminal of its own, and reads that until `is_enough`. Dropping the file hangs up.
fn in_terminal(sandbox: &Sandbox, prelude: &str, options: &str, is_enough: impl Fn() -> bool) -> (Child, File) {
    let size = nix::pty::Winsize { ws_row: 10, ws_col: 40, ws_xpixel: 0, ws_ypixel: 0 };
    let terminal = nix::pty::openpty(&size, None).unwrap();
    // Copies are closed in the programs that are started, unlike the originals.
    let [mut screen, side] = [terminal.master, terminal.slave].map(|end| File::from(end.try_clone().unwrap()));
    let script = format!("{prelude} exec setsid --ctty \"$0\" play --terminal {TINY} --record m.myrmex {options}");
    let mut command = sandbox.shell(&script);
    command.env("TERM", "xterm").stdin(side.try_clone().unwrap()).stdout(side.try_clone().unwrap()).stderr(side);
    let game = command.spawn().unwrap();
    eventually("enough has been played", || screen.read(&mut [0; 1 << 16]).is_ok() && is_enough());
    (game, screen)
}

#[test]
fn the_terminal_view_saves_its_recording_when_the_match_ends() {
    let sandbox = Sandbox::new();
    let (mut game, _screen) = in_terminal(&sandbox, "", "", || sandbox.path("m.myrmex").exists());
    game.kill().and_then(|()| game.wait()).unwrap();
    assert_eq!(recorded_ticks(&sandbox), 20);
}

#[test]
fn a_hang_up_ends_the_terminal_view_and_saves_its_recording_even_if_the_signal_is_ignored() {
    for prelude in ["", "trap '' HUP;"] {
        let sandbox = Sandbox::new();
        let options = format!("{} --brain random --no-time-limits", sandbox.bot("mine", STALLING));
        let (mut game, screen) = in_terminal(&sandbox, prelude, &options, || sandbox.path("stalled").exists());
        drop(screen);
        eventually("the game has ended", || game.try_wait().unwrap().is_some());
        assert_ne!(game.wait().unwrap().code(), Some(101), "it panicked");
        assert_eq!(recorded_ticks(&sandbox), 5, "{prelude}");
    }
}

#[test]
fn any_signal_that_can_be_caught_saves_a_recording_as_far_as_it_got() {
    for signal in [Signal::SIGINT, Signal::SIGTERM, Signal::SIGUSR1, Signal::SIGALRM, Signal::SIGXCPU] {
        let sandbox = Sandbox::new();
        let options = format!("{TINY} {} --brain random --no-time-limits", sandbox.bot("mine", STALLING));
        let mut game = sandbox.command(&format!("run {options} --record m.myrmex")).spawn().unwrap();
        interrupt(&sandbox, &game, signal);
        assert_eq!((game.wait().unwrap().code(), recorded_ticks(&sandbox)), (Some(130), 5), "{signal}");
    }
}

#[test]
fn an_interrupted_tournament_gives_its_standings_so_far_and_a_command_that_resumes_it() {
    for out in ["", "--out r.jsonl"] {
        let sandbox = Sandbox::new();
        let bot =
            sandbox.bot("mine", r#"echo >> starts; [ "$(wc -l < starts)" -eq 5 ] && : > stalled && sleep 600; play"#);
        let options =
            format!("{} {bot} --brain random --maps 3 --jobs 1 --no-time-limits {out}", TINY.replace("--seed 1", ""));
        let mut command = sandbox.command(&format!("tournament {options}"));
        let game = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        interrupt(&sandbox, &game, Signal::SIGINT);
        let stopped = Finished::from(game.wait_with_output().unwrap());
        assert!(stopped.status == Some(130) && stopped.stdout.starts_with("3 matches on 2 maps"), "{stopped:?}");

        let resumed = Finished::of(&mut sandbox.shell(stopped.stderr.split_once("To resume: ").unwrap().1));
        assert!(resumed.stderr.contains("3 of 6 matches are already played"), "{resumed:?}");
        assert!(resumed.text().starts_with("6 matches on 3 maps"));
    }
}
