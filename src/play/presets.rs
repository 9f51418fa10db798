//! Ready-made settings, embedded from `assets/presets`, each with the brains that play it.

use crate::basics::error::{Error, Result};
use crate::basics::escape::{nearest, quoted};
use crate::brains::{BrainSpec, Roster};
use crate::settings::Settings;

pub struct Preset {
    pub name: &'static str,
    toml: &'static str,
    /// The names of the brains that play when none is asked for.
    pub line_up: [&'static str; 3],
}

const RIVALS: [&str; 3] = ["grower", "raider", "marshal"];

pub const STANDARD: &Preset =
    &Preset { name: "standard", toml: include_str!("../../assets/presets/standard.toml"), line_up: RIVALS };
pub const ARENA: &Preset = &Preset {
    name: "arena",
    toml: include_str!("../../assets/presets/arena.toml"),
    line_up: ["harvester", "warlord", "warden"],
};
/// The match that the window opens on.
pub const FRONTIER: &Preset =
    &Preset { name: "frontier", toml: include_str!("../../assets/presets/frontier.toml"), line_up: ARENA.line_up };

pub const PRESETS: &[&Preset] = &[
    FRONTIER,
    ARENA,
    STANDARD,
    &Preset { name: "duel", toml: include_str!("../../assets/presets/duel.toml"), line_up: RIVALS },
    &Preset { name: "melee", toml: include_str!("../../assets/presets/melee.toml"), line_up: RIVALS },
    &Preset { name: "famine", toml: include_str!("../../assets/presets/famine.toml"), line_up: RIVALS },
    &Preset { name: "swarm", toml: include_str!("../../assets/presets/swarm.toml"), line_up: RIVALS },
];

impl Preset {
    pub fn named(name: &str) -> Result<&'static Self> {
        if let Some(&preset) = PRESETS.iter().find(|preset| preset.name.eq_ignore_ascii_case(name.trim())) {
            return Ok(preset);
        }
        let names: Vec<_> = PRESETS.iter().map(|preset| preset.name).collect();
        Err(Error::bad_input(format!(
            "unknown preset {}; did you mean `{}`? The presets are {}",
            quoted(name),
            nearest(name, names.iter().copied()).unwrap_or_default(),
            names.join(", ")
        )))
    }

    #[cfg(feature = "window")]
    pub fn blurb(&self) -> &'static str {
        blurb(self.toml)
    }

    pub fn settings(&self) -> Settings {
        Settings::from_toml(self.toml).expect("the shipped presets are valid")
    }

    /// The brains of the line-up.
    pub fn brains(&self, roster: &Roster) -> Vec<BrainSpec> {
        self.line_up.map(|name| BrainSpec::parse(name, roster).expect("the built-in brains are always listed")).into()
    }
}

/// The comment on a shipped file's first line.
#[cfg(feature = "window")]
pub fn blurb(file: &str) -> &str {
    file.lines().next().unwrap_or_default().trim_start_matches("# ")
}
