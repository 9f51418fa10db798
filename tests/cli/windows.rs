//! Bots that are programs, on Windows.

use std::fs::File;
use std::process::Stdio;

use crate::support::{SMALL, Sandbox, eventually};

#[test]
fn a_bots_child_ends_with_its_match_and_when_the_game_is_killed() {
    for is_killed in [false, true] {
        // The child is a tournament that takes hours, and keeps other writers from its file for as long as it lives.
        let sandbox = Sandbox::new();
        let child = "tournament --brain classic --brain random --maps 100000 --jobs 1 --out held.jsonl";
        sandbox.write("bot.bat", format!("@\"{}\" {child}\r\n", env!("CARGO_BIN_EXE_myrmex")));
        let limit = if is_killed { "--no-time-limits" } else { "--bot-start-time 20" };
        let mut command = sandbox
            .command(&format!("run {SMALL} {limit} --brain 'exec:cmd /c bot.bat' --brain random --brain random"));
        let mut game = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();

        let held = sandbox.path("held.jsonl");
        let can_write = || File::options().write(true).open(&held).is_ok();
        eventually("the child is running", || held.exists() && !can_write());
        if is_killed {
            game.kill().unwrap();
        }
        game.wait().unwrap();
        eventually("the child has ended", can_write);
    }
}

#[test]
fn a_pipe_is_refused_with_advice_that_works() {
    let sandbox = Sandbox::new();
    let run = |brain: &str| sandbox.run(&format!("run {SMALL} --brain '{brain}' --brain random --brain random"));
    let line = "echo through the pipe | findstr pipe > seen.txt";
    let remedy = r"exec:.\bot.cmd";
    run(&format!("exec:{line}")).assert_bad_input(&["its `|`", remedy]);

    sandbox.write("bot.cmd", format!("@{line}\r\n"));
    run(remedy);
    assert!(sandbox.path("seen.txt").exists());
}
