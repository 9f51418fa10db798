//! Reasons not to trust stored results, though each of them is valid.

use std::collections::BTreeSet;

use super::results::Record;
use crate::bots::BEFORE_READY;
use crate::escape::quoted;

/// `sources` are the hashes of the brains' files as they are now, if that is known.
pub fn doubts(records: &[Record], sources: &[Option<String>]) -> Vec<String> {
    let mut doubts = Vec::new();
    for (brain, label) in records.first().into_iter().flat_map(|first| first.brains.iter().enumerate()) {
        let all_sources = records.iter().map(|record| &record.sources[..]).chain([sources]);
        let versions: BTreeSet<_> = all_sources.filter_map(|sources| sources.get(brain)?.as_ref()).collect();
        if versions.len() > 1 {
            doubts.push(format!(
                "the files that {} runs have changed between matches, so these results mix {} versions of it; give \
                 --out a new file after editing a bot",
                quoted(label),
                versions.len()
            ));
        }
        let seats = records.iter().flat_map(|record| record.seating.iter().zip(&record.result.colonies));
        let errors = seats.filter(|&(&seated, _)| seated == brain).filter_map(|(_, colony)| colony.error.as_ref());
        let forfeits = errors.filter(|error| error.starts_with(BEFORE_READY)).count();
        if forfeits > 0 {
            doubts.push(format!(
                "{} never got ready in {forfeits} of the stored matches; delete the lines with “{BEFORE_READY}” to \
                 have them played again",
                quoted(label)
            ));
        }
    }
    doubts
}
