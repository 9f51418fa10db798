//! Reasons not to trust stored results, though each of them is valid.

use std::collections::{BTreeMap, BTreeSet};

use super::field::Field;
use super::record::Record;
use crate::basics::escape::quoted;
use crate::bots::BEFORE_READY;

/// `records` are as they were stored, before `field` has adopted them.
pub fn doubts(field: &Field, records: &[Record]) -> Vec<String> {
    let mut doubts = Vec::new();
    for (label, versions) in versions_by_label(field, records) {
        if versions.len() > 1 {
            doubts.push(format!(
                "the files that {} runs have changed between matches, so these results mix {} versions of it; give \
                 --out a new file",
                quoted(label),
                versions.len()
            ));
        }
    }
    for (label, forfeits) in forfeits_by_label(field, records) {
        doubts.push(format!(
            "{} never got ready in {forfeits} of the stored matches; delete the lines with “{BEFORE_READY}” to have \
             them played again",
            quoted(label)
        ));
    }
    doubts
}

/// The hashes of each bot's files. The first release's results count whatever version of a bot played them.
fn versions_by_label<'a>(field: &'a Field, records: &'a [Record]) -> BTreeMap<&'a str, BTreeSet<&'a str>> {
    let of_first_release = records.iter().flat_map(Record::seated).filter(|entrant| entrant.player.is_none());
    let mut versions = BTreeMap::<&str, BTreeSet<&str>>::new();
    for entrant in of_first_release.chain(&field.entrants) {
        if let Some(source) = &entrant.source {
            versions.entry(&entrant.label).or_default().insert(source);
        }
    }
    versions
}

/// For each bot that still plays, the number of matches in which it never got ready.
fn forfeits_by_label<'a>(field: &Field, records: &'a [Record]) -> BTreeMap<&'a str, usize> {
    let mut forfeits = BTreeMap::new();
    for record in records {
        for (entrant, colony) in record.seated().zip(&record.result.colonies) {
            let never_got_ready = colony.error.as_ref().is_some_and(|error| error.starts_with(BEFORE_READY));
            if never_got_ready && field.place_of_unchanged(entrant).is_some() {
                *forfeits.entry(entrant.label.as_str()).or_default() += 1;
            }
        }
    }
    forfeits
}
