//! The command line: reads the arguments, picks a command, and reports how it went.

mod args;
mod output;
mod play;
mod run;

use std::process::ExitCode;

use clap::Parser;

use crate::brains::Roster;
use crate::error::{Error, Result};
use args::{Cli, Command};

pub fn main(roster: &Roster) -> ExitCode {
    let cli = Cli::parse();
    match execute(cli.command.unwrap_or(Command::Play(cli.play)), roster) {
        Ok(()) | Err(Error::OutputClosed) => ExitCode::SUCCESS,
        Err(error) => {
            output::tell(format_args!("error: {error}"));
            ExitCode::from(error.exit_status())
        }
    }
}

fn execute(command: Command, roster: &Roster) -> Result<()> {
    match command {
        Command::Play(args) => play::play(&args, roster),
        Command::Run(args) => run::run(&args.game.setup(roster)?, &args.outputs),
        Command::Settings(args) => output::print(&args.setup(roster)?.settings.to_toml()),
    }
}
