//! `myrmex play`

use super::args::{Outputs, PlayArgs};
use super::{output, run};
use crate::brains::Roster;
use crate::error::Result;

pub fn play(args: &PlayArgs, roster: &Roster) -> Result<()> {
    let setup = args.game.setup(roster)?;
    #[cfg(feature = "window")]
    if let Some(screen) = crate::window::Screen::find()? {
        return screen.show(crate::window::Viewer::new(setup, roster, args.paused)?);
    }
    let reason = if cfg!(feature = "window") { "There is no display" } else { "This build has no window" };
    output::tell(format_args!("{reason}, so the match is played as `myrmex run` plays it."));
    run::run(&setup, &Outputs::default())
}
