//! Simon: a server calls out an ever longer sequence of colours, and a player must repeat it.
//!
//! Write a [`Player`] and join it to a [`Game`]:
//!
//! ```
//! use myrmex::simon::{Game, Regular};
//!
//! let mut game = Game::new(7);
//! game.join("Ada", Regular::default())?;
//! assert!(game.play()?.is_win());
//! # Ok::<(), myrmex::simon::Refusal>(())
//! ```

mod game;
mod messages;
mod options;
mod outcome;
mod player;
mod regular;
mod server;
#[cfg(test)]
mod tests;

pub use game::{Game, Refusal};
#[cfg(any(test, feature = "window"))]
pub(crate) use messages::{Audience, Letter, Request};
pub use messages::{Colour, Message};
pub(crate) use options::{MOST_PLAYERS, MOST_ROUNDS, Options, Perks, USUAL_PLAYERS, USUAL_ROUNDS};
pub use outcome::Outcome;
pub use player::Player;
pub use regular::Regular;
#[cfg(feature = "window")]
pub(crate) use regular::{PERKS, Perk};
#[cfg(feature = "window")]
pub(crate) use server::{AwaitedGuess, TICKS_PER_COLOUR};
