//! The challenges that come with the game.

use super::goal::Challenge;
use crate::basics::error::Result;
use crate::brains::Roster;
use crate::platform::NamedFile;

/// Each challenge's name and the text of its file, the easiest first.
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

/// These have changed so much since their release that a result of then can't be compared with one of now.
const CHANGED: [&str; 3] = ["trail", "relay", "pass"];

impl Challenge {
    pub fn shipped() -> Vec<Self> {
        SHIPPED.iter().copied().map(Self::of_shipped).collect()
    }

    /// Where there is no such file, its name may be that of a shipped challenge.
    pub fn open(file: &NamedFile, roster: &Roster) -> Result<Self> {
        let given_name = file.to_string();
        if let Some(&shipped) = SHIPPED.iter().find(|(name, _)| given_name.eq_ignore_ascii_case(name))
            && !file.is_plain_file()
        {
            return Ok(Self::of_shipped(shipped));
        }
        if !file.exists() {
            let names = Vec::from_iter(SHIPPED.iter().map(|&(name, _)| name)).join(", ");
            return Err(file.cannot_read(format!("there is no such file; the shipped challenges are {names}")));
        }
        Self::from_file(file, roster)
    }

    /// A file of the player's may have a shipped challenge's name, but its key is then a hash.
    #[cfg(feature = "window")]
    pub fn is_shipped(&self) -> bool {
        self.key.starts_with(&self.name) && SHIPPED.iter().any(|&(name, _)| name == self.name)
    }

    fn of_shipped((name, text): (&str, &str)) -> Self {
        let challenge = Self::from_text(name, text, &NamedFile::at(name), &Roster::default())
            .expect("the shipped challenges are valid");
        // Its best result is kept under its name, and so outlasts small changes to its file.
        if CHANGED.contains(&name) {
            Self { key: format!("{name}-2"), former_key: Some(name.to_owned()), ..challenge }
        } else {
            Self { key: name.to_owned(), ..challenge }
        }
    }
}
