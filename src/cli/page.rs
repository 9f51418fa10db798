//! Where the game starts in a browser, with the page's address in place of a command line.

use std::sync::Arc;

use super::address::Address;
use crate::basics::error::Result;
use crate::brains::Roster;
use crate::challenge::Challenge;
use crate::platform::display::Found;
use crate::platform::{NamedFile, ThreadPool, page};
use crate::replay::Replay;
use crate::watch::Speed;
use crate::watch::tracking::Playback;
use crate::window::{self, Display, Opening, OpeningPace};

/// The game goes on in the browser's own loop after this returns.
pub fn start(roster: &Roster) {
    page::show_panics();
    if let Err(error) = open_address(roster) {
        page::show_failure(&format!("This link can't be opened: {error}."));
    }
}

fn open_address(roster: &Roster) -> Result<()> {
    let address = Address::read(page::address())?;
    let opening = opening_of(&address, roster)?;
    let speed = if address.is_flat_out { Speed::FASTEST } else { Speed::default() };
    let Found::Display(display) = Display::find()? else { return Ok(()) };
    window::show(display, opening, OpeningPace { is_paused: address.is_paused, speed }, roster)
}

fn opening_of(address: &Address, roster: &Roster) -> Result<Opening> {
    if let Some(name) = &address.replay {
        // The page has fetched the file before the game starts.
        let mut playback = Playback::new(Replay::open(&NamedFile::at(name))?, ThreadPool::default())?;
        if let Some(tick) = address.tick {
            playback.seek(tick);
        }
        return Ok(Opening::Replay(Box::new(playback), ThreadPool::default()));
    }
    if let Some(name) = &address.challenge {
        return Ok(Opening::Challenges(Some(Arc::new(Challenge::open(&NamedFile::at(name), roster)?))));
    }
    let setup = address.game.for_watching().setup(roster)?;
    Ok(Opening::Match { setup: Box::new(setup), paused: false, record: None })
}
