//! Reasons not to trust stored results, though each of them is valid.

use std::collections::{BTreeMap, BTreeSet};

use super::field::Field;
use super::record::Record;
use crate::basics::escape::quoted;
use crate::bots::BEFORE_READY;

/// `records` are as they were stored, before `field` has adopted them.
pub fn doubts(field: &Field, records: &[Record]) -> Vec<String> {
    // What the first release wrote counts whatever version of a bot played it.
    let (mut versions, mut forfeits) = (BTreeMap::<_, BTreeSet<_>>::new(), BTreeMap::<_, usize>::new());
    for record in records {
        for (&brain, colony) in record.seating.iter().zip(&record.result.colonies) {
            let entrant = &record.field.entrants[brain];
            if entrant.player.is_none() {
                versions.entry(&entrant.label).or_default().extend(&entrant.source);
            }
            let is_present =
                || field.place_of(&entrant.label).is_some_and(|now| !field.entrants[now].has_changed(entrant));
            if colony.error.as_ref().is_some_and(|error| error.starts_with(BEFORE_READY)) && is_present() {
                *forfeits.entry(&entrant.label).or_default() += 1;
            }
        }
    }
    for entrant in &field.entrants {
        versions.entry(&entrant.label).or_default().extend(&entrant.source);
    }
    let mixed = versions.into_iter().filter(|(_, versions)| versions.len() > 1).map(|(label, versions)| {
        format!(
            "the files that {} runs have changed between matches, so these results mix {} versions of it; give --out \
             a new file",
            quoted(label),
            versions.len()
        )
    });
    let forfeited = forfeits.into_iter().map(|(label, forfeits)| {
        format!(
            "{} never got ready in {forfeits} of the stored matches; delete the lines with “{BEFORE_READY}” to have \
             them played again",
            quoted(label)
        )
    });
    mixed.chain(forfeited).collect()
}
