//! `myrmex play`

use super::args::{Outputs, PlayArgs};
use super::{output, run};
use crate::brains::Roster;
use crate::error::Result;

pub fn play(args: &PlayArgs, roster: &Roster) -> Result<()> {
    let setup = args.game.setup(roster)?;
    output::tell("This build has no window, so the match is played without one.");
    run::run(&setup, &Outputs::default())
}
