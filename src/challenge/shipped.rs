//! The challenges that come with the game.

use std::path::Path;

use super::goal::Challenge;
use crate::brains::Roster;
use crate::error::{Error, Result};

/// Each name with its file, the easiest first.
pub const SHIPPED: &[(&str, &str)] = &[
    ("grow", include_str!("../../assets/challenges/grow.toml")),
    ("recall", include_str!("../../assets/challenges/recall.toml")),
    ("trail", include_str!("../../assets/challenges/trail.toml")),
    ("relay", include_str!("../../assets/challenges/relay.toml")),
    ("pass", include_str!("../../assets/challenges/pass.toml")),
    ("siege", include_str!("../../assets/challenges/siege.toml")),
    ("fronts", include_str!("../../assets/challenges/fronts.toml")),
    ("arena", include_str!("../../assets/challenges/arena.toml")),
];

impl Challenge {
    pub fn shipped() -> Vec<Self> {
        SHIPPED.iter().copied().map(Self::of_shipped).collect()
    }

    /// Where there is no such file, the name may be that of a shipped one.
    pub fn open(path: &Path, roster: &Roster) -> Result<Self> {
        match SHIPPED.iter().copied().find(|(name, _)| path.as_os_str().eq_ignore_ascii_case(name) && !path.is_file()) {
            Some(shipped) => Ok(Self::of_shipped(shipped)),
            None if !path.exists() => {
                let shipped = Vec::from_iter(SHIPPED.iter().map(|&(name, _)| name)).join(", ");
                Err(Error::cannot_read(path, format!("there is no such file; the shipped challenges are {shipped}")))
            }
            None => Self::from_file(path, roster),
        }
    }

    fn of_shipped((name, text): (&str, &str)) -> Self {
        let read = Self::from_text(name, text, Path::new(""), &Roster::default());
        Self { key: name.to_owned(), ..read.expect("the shipped challenges are valid") }
    }
}
