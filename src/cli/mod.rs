//! The command line: reads the arguments, picks a command, and reports how it went.

#[cfg(any(test, all(target_family = "wasm", feature = "window")))]
mod address;
mod args;
mod bench;
mod challenge;
mod check_bot;
mod clashes;
mod compare;
mod exports;
mod hunt;
mod match_args;
#[cfg(all(target_family = "wasm", feature = "window"))]
mod page;
mod pictures;
mod play;
mod progress;
mod rank;
mod replay;
mod result;
mod run;
mod seconds;
mod series;
mod simon;
#[cfg(test)]
mod tests;
mod tournament;
mod trace;
mod window;

use std::path::Path;
use std::process::ExitCode;

use clap::{CommandFactory, Parser};

use crate::basics::error::Result;
use crate::basics::escape;
use crate::bots::Language;
use crate::brains::Roster;
use crate::platform::{interrupt, output, program_name};
use args::{Cli, Command};
use match_args::MatchArgs;

pub fn main(roster: &Roster) -> ExitCode {
    // The rest is still compiled for a browser, which keeps it free of `cfg`. The linker leaves it out.
    #[cfg(all(target_family = "wasm", feature = "window"))]
    if crate::platform::IS_BROWSER {
        page::start(roster);
        return ExitCode::SUCCESS;
    }
    #[cfg(windows)]
    let was_double_clicked = cfg!(feature = "window") && crate::platform::windows::leave_console_of_double_click();
    let cli = Cli::try_parse().unwrap_or_else(|error| refuse(error));
    let command = cli.command.unwrap_or(Command::Play(cli.play));
    interrupt::listen();
    let outcome = execute(command, roster);
    interrupt::halt_if_interrupted();
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            let status = error.exit_status();
            #[cfg(windows)]
            if was_double_clicked {
                crate::platform::windows::show_error_in_a_box(&format!("The game has stopped: {error}."));
            }
            output::tell_error(error);
            ExitCode::from(status)
        }
    }
}

/// Prints clap's error and exits. clap quotes arguments as they are, so it is asked again with their control
/// characters spelt out.
fn refuse(error: clap::Error) -> ! {
    let arguments = std::env::args_os().map(|word| escape::printable(&word.to_string_lossy(), usize::MAX));
    match Cli::try_parse_from(arguments) {
        Err(spelt_out) if spelt_out.kind() == error.kind() => spelt_out.exit(),
        _ => error.exit(),
    }
}

fn execute(command: Command, roster: &Roster) -> Result<()> {
    clashes::check(&command)?;
    match command {
        Command::Play(args) => play::play(&args, roster),
        Command::Run(args) => run::run(&args.game.setup(roster)?, &args.outputs),
        Command::Replay(args) => replay::replay(&args, roster),
        Command::Challenge(args) => challenge::challenge(&args, roster),
        Command::Compare(args) => compare::compare(&args, roster),
        Command::Tournament(args) => tournament::tournament(&args, roster),
        Command::Rank(args) => rank::rank(&args),
        Command::NewBot { language, dir } => new_bot(language, &dir),
        Command::CheckBot(args) => check_bot::check_bot(&args, roster),
        Command::Settings(args) => output::print(&args.setup(roster)?.active_settings().to_toml()),
        Command::Map(args) => print_map(&args, roster),
        Command::Hunt(args) => hunt::hunt(&args, roster),
        Command::Simon(args) => simon::simon(&args, roster),
        Command::Bench(args) => bench::bench(&args, roster),
        Command::Notices => output::print(include_str!("../../assets/font-notices.txt")),
        Command::Completions { shell } => print_completions(shell),
    }
}

fn new_bot(language: Language, folder: &Path) -> Result<()> {
    let spec = language.write_starter(folder)?;
    let brain = escape::shell_option("--brain", &spec);
    let build = if language.is_sandboxed() {
        format!("Build it with `make{}`, then watch", escape::shell_option("-C", &folder.to_string_lossy()))
    } else {
        "Watch".to_owned()
    };
    output::tell(format_args!("The starter is in {}. {build} it play:", folder.display()));
    output::print(&format!("{} play{brain} --brain classic --brain classic\n", program_name()))
}

fn print_map(args: &MatchArgs, roster: &Roster) -> Result<()> {
    let setup = args.setup(roster)?;
    let text = setup.map()?.to_text();
    if args.seed.is_none() {
        output::tell(format_args!("Seed {}", setup.seed));
    }
    output::print(&text)
}

fn print_completions(shell: clap_complete::Shell) -> Result<()> {
    // The script is gathered first, as the generator would panic if it wrote to a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "myrmex", &mut script);
    output::print(&String::from_utf8_lossy(&script))
}
