//! `myrmex check-bot`

use super::args::CheckBotArgs;
use super::match_args::MatchArgs;
use super::result::usage;
use crate::basics::error::{Error, Result};
use crate::basics::format::{counted, grouped};
use crate::brains::Roster;
use crate::platform::output;
use crate::play::presets::FRONTIER;
use crate::play::session::Session;
use crate::play::setup::Setup;

/// Long and crowded enough for hatching, fights and the call home.
const SHORT: [&str; 3] = ["map.width=200", "map.height=200", "match.seconds=30"];

pub fn check_bot(args: &CheckBotArgs, roster: &Roster) -> Result<()> {
    let lower_case = args.spec.to_lowercase();
    let is_bare_file = lower_case.ends_with(".wasm") && !lower_case.contains("wasm:") && !lower_case.contains("exec:");
    let spec = if is_bare_file { format!("wasm:{}", args.spec) } else { args.spec.clone() };
    let short =
        SHORT.into_iter().filter(|_| args.game.config.is_none() && args.game.preset.is_none()).map(String::from);
    let game = MatchArgs {
        seed: args.game.seed.or(Some(1)),
        preset: args.game.preset.or(Some(FRONTIER)),
        set: short.chain(args.game.set.iter().cloned()).collect(),
        brain: vec![spec.clone(), "classic".into(), "classic".into()],
        ..args.game.clone()
    };
    let setup = game.unseated(roster)?;
    let session = play(&setup)?;
    let (own, rival) = (session.game().colony(0), session.game().colonies().skip(1).map(|rival| rival.score).max());
    let mut problems = Vec::from_iter(own.error.clone());
    if own.faults > 0 {
        problems.push(format!("Its ants made {}, of which the first are shown above.", counted(own.faults, "fault")));
    }
    let remark = match own.score {
        0 if problems.is_empty() => "It brings no points home, which is allowed but won't win.\n",
        _ if problems.is_empty() && !repeats(&setup, &session)? => {
            "It plays the same match differently a second time. Take all chance from the seed in the greeting.\n"
        }
        _ => "",
    };
    let rival = rival.map(|score| format!(", and the better `classic` {}", grouped(score))).unwrap_or_default();
    output::print(&format!("It scored {}{rival}.\n{}{remark}", grouped(own.score), usage(session.game())))?;
    if problems.is_empty() {
        return output::print(&format!("Nothing is wrong with it. To watch that match: {}\n", setup.command_line()));
    }
    Err(Error::failure(format!("{} To watch that match: {}", problems.join(" "), setup.command_line())))
}

fn play(setup: &Setup) -> Result<Session> {
    let mut session = Session::start(setup, false)?;
    session.take_warnings().into_iter().for_each(output::warn);
    while !session.game().is_over() && session.game().colony(0).error.is_none() {
        session.step();
    }
    Ok(session)
}

/// Only a program can fail to.
fn repeats(setup: &Setup, first: &Session) -> Result<bool> {
    setup.bots.log.keep_off_the_terminal();
    Ok(!setup.has_program() || play(setup)?.game().checksum() == first.game().checksum())
}
