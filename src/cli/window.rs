//! Opens the window, if this build has one and there is a display.

use std::path::Path;
use std::sync::Arc;

use crate::basics::error::Result;
use crate::brains::Roster;
use crate::challenge::Challenge;
use crate::hunt::Hunt;
use crate::platform::ThreadPool;
use crate::play::setup::Setup;
use crate::replay::Replay;
use crate::simon::Options;
#[cfg(feature = "window")]
use crate::{
    platform::disk::StagedFile,
    platform::display::Found,
    watch::tracking::Playback,
    window::{self, Display, Opening, OpeningPace},
};

/// What a command wants to show. The command keeps all of it, to go on with if there is no window.
#[cfg_attr(not(feature = "window"), allow(dead_code, reason = "only the window reads the fields"))]
pub enum Subject<'a> {
    Match { setup: &'a Setup, paused: bool, record: Option<&'a Path> },
    Replay { replay: &'a Arc<Replay>, path: &'a Path, threads: &'a ThreadPool, paused: bool, tick: Option<u32> },
    Challenges { chosen: Option<&'a Arc<Challenge>> },
    Hunt { start: &'a Hunt, path: &'a Path },
    Simon(Options),
}

pub enum Window {
    /// The window was shown, and the player has closed it.
    #[cfg_attr(not(feature = "window"), allow(dead_code, reason = "this build never shows one"))]
    Closed,
    /// The text says why there is no window, as the start of a sentence.
    Unavailable(String),
}

/// Shows `subject` until the player closes the window.
#[cfg(feature = "window")]
pub fn show(subject: Subject, roster: &Roster) -> Result<Window> {
    match Display::find()? {
        Found::Display(display) => {
            let is_paused = matches!(subject, Subject::Replay { paused: true, .. });
            window::show(display, opening(subject)?, OpeningPace { is_paused, ..OpeningPace::default() }, roster)?;
            Ok(Window::Closed)
        }
        Found::Nothing(why) => Ok(Window::Unavailable(why)),
    }
}

#[cfg(not(feature = "window"))]
pub fn show(_subject: Subject, _roster: &Roster) -> Result<Window> {
    Ok(Window::Unavailable("This build has no window".to_owned()))
}

#[cfg(feature = "window")]
fn opening(subject: Subject) -> Result<Opening> {
    let opening = match subject {
        Subject::Match { setup, paused, record } => {
            let record = record.map(StagedFile::create).transpose()?;
            Opening::Match { setup: Box::new(setup.clone()), paused, record }
        }
        Subject::Replay { replay, path, threads, tick, .. } => {
            let mut playback =
                Playback::new(replay.clone(), threads.clone()).map_err(|error| error.at(path.display()))?;
            if let Some(tick) = tick {
                playback.seek(tick);
            }
            Opening::Replay(Box::new(playback), threads.clone())
        }
        Subject::Challenges { chosen } => Opening::Challenges(chosen.cloned()),
        Subject::Hunt { start, path } => {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            Opening::Hunt(name.into_owned(), start.clone())
        }
        Subject::Simon(options) => Opening::Simon(options),
    };
    Ok(opening)
}
