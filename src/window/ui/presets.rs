//! Ready-made settings, embedded from `assets/presets`.

use crate::settings::Settings;

pub struct Preset {
    pub name: &'static str,
    toml: &'static str,
}

pub const PRESETS: &[Preset] = &[
    Preset { name: "Standard", toml: include_str!("../../../assets/presets/standard.toml") },
    Preset { name: "Duel", toml: include_str!("../../../assets/presets/duel.toml") },
    Preset { name: "Melee", toml: include_str!("../../../assets/presets/melee.toml") },
    Preset { name: "Famine", toml: include_str!("../../../assets/presets/famine.toml") },
    Preset { name: "Swarm", toml: include_str!("../../../assets/presets/swarm.toml") },
];

impl Preset {
    pub fn blurb(&self) -> &'static str {
        blurb(self.toml)
    }

    pub fn settings(&self) -> Settings {
        Settings::from_toml(self.toml).expect("the shipped presets are valid")
    }
}

/// The comment on a shipped file's first line.
pub fn blurb(file: &str) -> &str {
    file.lines().next().unwrap_or_default().trim_start_matches("# ")
}
