//! The rules of the battle, as an ECS world that advances one tick at a time.
//!
//! [`phases`] are the rules themselves, [`state`] is what they change, [`players`] is how choices
//! get in, and [`indexes`] only make the phases quick.

mod checksum;
mod game;
mod indexes;
mod intervene;
mod phases;
mod players;
mod result;
mod snapshot;
mod state;
#[cfg(test)]
pub mod tests;
mod view;

pub use game::Match;
#[cfg(any(test, feature = "window"))]
pub use intervene::Brush;
pub use intervene::Intervention;
pub use phases::Phase;
pub use phases::hearing::Speaker;
pub use players::brain::{Brain, BuiltIn};
pub use players::controller::{Controller, Seat, TimeUsed};
pub use players::rules::Rules;
pub use players::senses::{Patch, Report, Senses, Sighting};
pub use players::turn::Turn;
pub use result::{ColonyResult, MatchResult};
pub use snapshot::Snapshot;
pub use state::action::{Action, Choice};
pub use state::ant::{Ant, AntId};
pub use state::board::Board;
pub use state::caste::Caste;
pub use state::clock::RulesVersion;
pub use state::colony::{Colony, Fuel};
pub use state::decision::Decision;
pub use state::flags::{Flag, Flags};
pub use state::log::{Duel, Mark};
pub use state::news::{Delivery, Loss};
pub use state::order::Order;
pub use state::player_queen::{Hatchery, QueenCommand};
pub use state::trail::Trail;
