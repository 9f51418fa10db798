//! The side games. While one shows, it has the window and its pace, and the battle waits.

mod hunt;
mod simon;

use std::path::Path;
use std::time::Duration;

pub use hunt::HuntShow;
pub use simon::SimonShow;

use super::Viewer;
use crate::brains::Roster;
use crate::chance;
use crate::error::Result;
use crate::hunt::Hunt;
use crate::settings::Settings;
use crate::setup::Setup;
use crate::simon::{Colour, Options, Perks, USUAL_PLAYERS, USUAL_ROUNDS};
use crate::watch::Pace;
use crate::window::sound::Sound;

pub enum SideGame {
    Hunt(Box<HuntShow>),
    Simon(Box<SimonShow>),
}

impl SideGame {
    pub fn hunt(path: &Path, hunt: Hunt) -> Self {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        Self::Hunt(Box::new(HuntShow::new(name.into_owned(), hunt)))
    }

    pub fn simon(options: Options) -> Result<Self> {
        Ok(Self::Simon(Box::new(SimonShow::new(options, false)?)))
    }

    pub(in crate::window) fn example_hunt() -> Result<Self> {
        Ok(Self::hunt(Path::new("The valley"), Hunt::from_text(include_str!("../../../../assets/hunts/valley.txt"))?))
    }

    pub(in crate::window) fn usual_simon() -> Result<Self> {
        let seed = chance::draw_seed();
        Self::simon(Options { seed, players: USUAL_PLAYERS, rounds: USUAL_ROUNDS, perks: Perks::None })
    }

    pub(super) fn advance(&mut self, elapsed: Duration, pace: &mut Pace, sound: &mut Sound) {
        match self {
            Self::Hunt(hunt) => hunt.advance(elapsed, pace, sound),
            Self::Simon(simon) => simon.advance(elapsed, pace, sound),
        }
    }

    pub(super) fn step(&mut self, sound: &mut Sound) {
        match self {
            Self::Hunt(hunt) => hunt.play_turn(sound),
            Self::Simon(simon) => simon.step(sound),
        }
    }

    pub(super) fn restart(&mut self) -> Result<()> {
        match self {
            Self::Hunt(hunt) => hunt.restart(),
            Self::Simon(simon) => simon.start(simon.options.seed)?,
        }
        Ok(())
    }
}

impl Viewer {
    /// With a standard match waiting behind it.
    pub fn of_side_game(game: SideGame, roster: &Roster) -> Result<Self> {
        let mut viewer =
            Self::new(Setup::new(Settings::default(), chance::draw_seed(), roster.line_up()), roster, false)?;
        viewer.open_side_game(game);
        Ok(viewer)
    }

    pub(in crate::window) fn open_side_game(&mut self, game: SideGame) {
        let former_pace = std::mem::replace(&mut self.pace, Pace::new(false));
        self.battle_pace.get_or_insert(former_pace);
        self.side_game = Some(game);
    }

    pub(in crate::window) fn return_to_battle(&mut self) {
        self.side_game = None;
        if let Some(pace) = self.battle_pace.take() {
            self.pace = pace;
        }
    }

    pub(in crate::window) fn hunt(&self) -> Option<&HuntShow> {
        if let Some(SideGame::Hunt(hunt)) = &self.side_game { Some(hunt) } else { None }
    }

    pub(in crate::window) fn press_pad(&mut self, colour: Colour) {
        if let Some(SideGame::Simon(simon)) = &mut self.side_game {
            simon.press(colour, &mut self.sound);
        }
    }
}
