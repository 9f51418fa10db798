//! Who takes part in a tournament, and under what conditions. It decides which stored results still count.

use std::collections::BTreeSet;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::record::Record;
use crate::basics::escape::quoted;
use crate::basics::format::counted;

pub const MAX_BRAINS: usize = 64;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Field {
    /// A hash of the rules, the map, the settings and the brains as they were given.
    pub tournament: String,
    /// The same without the brains. The first release wrote neither this nor the entrants' `player`.
    pub conditions: Option<String>,
    pub entrants: Vec<Entrant>,
    pub seats: usize,
    /// Whether it comes from a folder, and so has the schedule that late entries don't upset.
    pub is_open: bool,
    pub refused: Vec<Refused>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Entrant {
    pub label: String,
    /// As `--brain` names it, with no label, and no path after `wasm:`.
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
    /// `None` for a built-in brain.
    pub fn is_sandboxed(&self) -> Option<bool> {
        let player = self.player.as_ref().unwrap_or(&self.label);
        let is_program = player.starts_with("exec:") || self.player.is_none() && self.source.is_some();
        (is_program || player.starts_with("wasm:")).then_some(!is_program)
    }

    /// Whether it is known to have changed since it was `former`.
    pub fn has_changed(&self, former: &Self) -> bool {
        self.player.is_some() && former.player.is_some() && self != former
    }
}

impl Field {
    pub fn place_of(&self, label: &str) -> Option<usize> {
        self.entrants.iter().position(|entrant| entrant.label == label)
    }

    /// Whether the two can share a file.
    pub fn follows(&self, former: &Self) -> bool {
        let labels = |field: &Self| Vec::from_iter(field.entrants.iter().map(|entrant| entrant.label.clone()));
        let is_same =
            self.tournament == former.tournament && self.seats == former.seats && labels(self) == labels(former);
        is_same || self.conditions.is_some() && self.conditions == former.conditions
    }

    /// Those of `records` that were played by these very entrants, as records of this field, and a word on the others.
    pub fn adopt(self: &Arc<Self>, mut records: Vec<Record>) -> (Vec<Record>, Option<String>) {
        let (stored, mut gone) = (records.len(), BTreeSet::new());
        // Records come in long runs of one field.
        let (mut former, mut places) = (self.clone(), Vec::from_iter((0..self.entrants.len()).map(Some)));
        records.retain_mut(|record| {
            if !Arc::ptr_eq(&former, &record.field) {
                former = record.field.clone();
                let place =
                    |old: &Entrant| self.place_of(&old.label).filter(|&now| !self.entrants[now].has_changed(old));
                places = former.entrants.iter().map(place).collect();
            }
            let absent = record.seating.iter().filter(|&&brain| places[brain].is_none());
            gone.extend(absent.map(|&brain| quoted(&former.entrants[brain].label)));
            let seating = record.seating.iter().map(|&brain| places[brain]).collect::<Option<Vec<_>>>();
            let seating = seating.filter(|seating| seating.len() == self.seats && self.follows(&former));
            seating.map(|seating| (record.seating, record.field) = (seating, self.clone())).is_some()
        });
        let why = match Vec::from_iter(gone).join(", ") {
            names if names.is_empty() => "they are from a smaller field".to_owned(),
            names => format!("these have changed or left since: {names}"),
        };
        let left_out = (stored - records.len()) as u64;
        (records, (left_out > 0).then(|| format!("Leaving out {}, as {why}.", counted(left_out, "stored result"))))
    }
}
