//! `myrmex check-bot`, which plays a short match and says what is wrong with a bot.

use super::args::CheckBotArgs;
use super::match_args::MatchArgs;
use super::result::usage;
use crate::basics::error::{Error, Result};
use crate::basics::format::{counted, grouped};
use crate::battle::Colony;
use crate::brains::Roster;
use crate::platform::output;
use crate::play::presets::FRONTIER;
use crate::play::session::Session;
use crate::play::setup::Setup;

/// These settings make a match just long and crowded enough for hatching, fights and the call home.
const SHORT_MATCH: [&str; 3] = ["map.width=200", "map.height=200", "match.seconds=30"];

pub fn check_bot(args: &CheckBotArgs, roster: &Roster) -> Result<()> {
    let setup = trial_match(args).unseated(roster)?;
    let session = play(&setup)?;
    let game = session.game();
    let own = game.colony(0);
    let problems = problems(own);
    let advice = if problems.is_empty() { advice(&setup, &session)? } else { "" };
    let rival = match game.colonies().skip(1).map(|rival| rival.score).max() {
        Some(score) => format!(", and the better `classic` {}", grouped(score)),
        None => String::new(),
    };
    output::print(&format!("It scored {}{rival}.\n{}{advice}", grouped(own.score), usage(game)))?;
    if problems.is_empty() {
        output::print(&format!("Nothing is wrong with it. To watch that match: {}\n", setup.command_line()))
    } else {
        Err(Error::failure(format!("{} To watch that match: {}", problems.join(" "), setup.command_line())))
    }
}

/// The options of a match in which the bot plays the first colony, against two `classic` brains.
fn trial_match(args: &CheckBotArgs) -> MatchArgs {
    let mut game = args.game.clone();
    if game.config.is_none() && game.preset.is_none() {
        // The user's own --set comes last, so that it wins.
        game.set = SHORT_MATCH.into_iter().map(String::from).chain(game.set).collect();
    }
    game.seed.get_or_insert(1);
    game.preset.get_or_insert(FRONTIER);
    game.brain = vec![full_spec(&args.spec), "classic".into(), "classic".into()];
    game
}

/// Takes a bare `bot.wasm` for `wasm:bot.wasm`.
fn full_spec(typed: &str) -> String {
    let lower_case = typed.to_lowercase();
    let names_its_kind = lower_case.contains("wasm:") || lower_case.contains("exec:");
    if lower_case.ends_with(".wasm") && !names_its_kind { format!("wasm:{typed}") } else { typed.to_owned() }
}

/// Plays until the match ends or the bot is stopped.
fn play(setup: &Setup) -> Result<Session> {
    let mut session = Session::start(setup, false)?;
    for warning in session.take_warnings() {
        output::warn(warning);
    }
    while !session.game().is_over() && session.game().colony(0).error.is_none() {
        session.step();
    }
    Ok(session)
}

fn problems(colony: &Colony) -> Vec<String> {
    let mut problems = Vec::new();
    if let Some(error) = &colony.error {
        problems.push(error.clone());
    }
    if colony.faults > 0 {
        let faults = counted(colony.faults, "fault");
        problems.push(format!("Its ants made {faults}, of which the first are shown above."));
    }
    problems
}

/// A line about what is allowed but unwise, or nothing.
fn advice(setup: &Setup, session: &Session) -> Result<&'static str> {
    if session.game().colony(0).score == 0 {
        Ok("It brings no points home, which is allowed but won't win.\n")
    } else if plays_the_same_again(setup, session)? {
        Ok("")
    } else {
        Ok("It plays the same match differently a second time. Take all chance from the seed in the greeting.\n")
    }
}

fn plays_the_same_again(setup: &Setup, first: &Session) -> Result<bool> {
    // The bot's log has been shown once already.
    setup.bots.log.keep_off_the_terminal();
    // Only a program has a source of chance besides the seed.
    if !setup.has_program() {
        return Ok(true);
    }
    let second = play(setup)?;
    Ok(second.game().checksum() == first.game().checksum())
}
