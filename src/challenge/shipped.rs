//! The challenges that come with the game.

use super::goal::Challenge;
use crate::basics::error::Result;
use crate::brains::Roster;
use crate::platform::NamedFile;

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
    pub fn open(file: &NamedFile, roster: &Roster) -> Result<Self> {
        let given_name = file.to_string();
        match SHIPPED.iter().copied().find(|(name, _)| given_name.eq_ignore_ascii_case(name) && !file.is_plain_file()) {
            Some(shipped) => Ok(Self::of_shipped(shipped)),
            None if !file.exists() => {
                let shipped = Vec::from_iter(SHIPPED.iter().map(|&(name, _)| name)).join(", ");
                Err(file.cannot_read(format!("there is no such file; the shipped challenges are {shipped}")))
            }
            None => Self::from_file(file, roster),
        }
    }

    fn of_shipped((name, text): (&str, &str)) -> Self {
        let read = Self::from_text(name, text, &NamedFile::at(name), &Roster::default());
        Self { key: name.to_owned(), ..read.expect("the shipped challenges are valid") }
    }
}
