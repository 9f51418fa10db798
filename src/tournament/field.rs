//! Who takes part in a tournament, and under what conditions. It decides which stored results still count.

use serde::{Deserialize, Serialize};

pub const MAX_BRAINS: usize = 64;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Field {
    /// A hash of the rules, the map, the settings and the brains as they were given.
    pub tournament: String,
    /// The same hash without the brains. The first release wrote neither this nor the entrants' `player`.
    pub conditions: Option<String>,
    pub entrants: Vec<Entrant>,
    pub seats: usize,
    /// Whether the entrants come from a folder. Such a field has a schedule that late entries don't upset.
    pub is_open: bool,
    pub refused: Vec<Refused>,
    /// What lay among the entries, but is no module.
    pub skipped: Vec<Refused>,
    /// Results of older releases don't say.
    pub settings: Option<StatedSettings>,
}

/// The conditions as the site states them.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct StatedSettings {
    pub width: u32,
    pub height: u32,
    pub seconds: u32,
    pub workers: u32,
    pub commanders: u32,
    pub fuel: u64,
    /// The options that give these conditions and all the others, as they are typed.
    pub options: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Entrant {
    pub label: String,
    /// The brain as `--brain` names it, with no label, and no path after `wasm:`.
    pub player: Option<String>,
    /// A hash of its module, or of the files that its command names.
    pub source: Option<String>,
}

/// An entry that can't play.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Refused {
    pub entry: String,
    pub reason: String,
}

impl Entrant {
    /// Gives `None` for a built-in brain.
    pub fn is_sandboxed(&self) -> Option<bool> {
        let player = self.player.as_ref().unwrap_or(&self.label);
        // The first release wrote no `player`, and gave only programs a `source`.
        let is_program_of_first_release = self.player.is_none() && self.source.is_some();
        if player.starts_with("exec:") || is_program_of_first_release {
            Some(false)
        } else if player.starts_with("wasm:") {
            Some(true)
        } else {
            None
        }
    }

    /// Whether this entrant is known to have changed since it was `former`. Without a `player`, that is not known.
    pub fn has_changed(&self, former: &Self) -> bool {
        self.player.is_some() && former.player.is_some() && self != former
    }
}

impl Field {
    pub fn place_of(&self, label: &str) -> Option<usize> {
        self.entrants.iter().position(|entrant| entrant.label == label)
    }

    /// The place in this field of an earlier field's entrant, unless it has left or changed since.
    pub fn place_of_unchanged(&self, former: &Entrant) -> Option<usize> {
        self.place_of(&former.label).filter(|&place| !self.entrants[place].has_changed(former))
    }

    pub fn labels(&self) -> impl Iterator<Item = &str> {
        self.entrants.iter().map(|entrant| entrant.label.as_str())
    }

    /// Whether this field's results may be added to a file that holds those of `former`.
    pub fn follows(&self, former: &Self) -> bool {
        let is_same_tournament =
            self.tournament == former.tournament && self.seats == former.seats && self.labels().eq(former.labels());
        let has_same_conditions = self.conditions.is_some() && self.conditions == former.conditions;
        is_same_tournament || has_same_conditions
    }
}
