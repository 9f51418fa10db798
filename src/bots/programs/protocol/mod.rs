//! The lines that pass between the game and a bot. `docs/programs.md` describes them.

mod greeting;
mod question;
mod reply;
#[cfg(test)]
mod tests;
mod version;

pub use greeting::{FAREWELL, greeting, readiness};
pub use question::Question;
pub use reply::{Reply, is_done};
pub use version::Version;
