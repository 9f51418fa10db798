//! Short hashes that tell whether two results may be put together.

use std::path::Path;

use sha2::{Digest, Sha256};

use super::field::Entrant;
use crate::battle::RulesVersion;
use crate::brains::BrainSpec;
use crate::platform::disk;
use crate::play::setup::Setup;
use crate::settings::Settings;

const SOURCE_LIMIT_MIB: u64 = 256;

/// A hash of the conditions and the brains.
pub fn of_setup(setup: &Setup) -> String {
    let mut parts = conditions(setup);
    parts.extend(setup.brains.iter().map(ToString::to_string));
    hash(parts)
}

/// A hash of the rules, the map, the settings and the sandbox's limits.
pub fn of_conditions(setup: &Setup) -> String {
    hash(conditions(setup))
}

/// Settings and limits count only where they differ from the default, so that a new one leaves older results usable.
fn conditions(setup: &Setup) -> Vec<String> {
    let rules = (RulesVersion::LATEST as u16).to_string();
    let map = setup.given_map.as_ref().map(|given| given.map.to_text()).unwrap_or_default();
    let mut parts = vec![rules, map];
    parts.extend(setup.settings.changes_from(&Settings::default()));
    let limits = setup.bots.sandbox.options();
    if !limits.is_empty() {
        parts.push(limits);
    }
    parts
}

pub fn entrant(brain: &BrainSpec) -> Entrant {
    let label = brain.label();
    match brain.module() {
        Some(module) => Entrant { label, player: Some("wasm:".to_owned()), source: Some(hash([&module.file])) },
        None => {
            let unlabelled = BrainSpec { label: None, ..brain.clone() };
            Entrant { label, player: Some(unlabelled.to_string()), source: of_sources(brain) }
        }
    }
}

/// A hash of the files that a bot's command names, such as its script, or `None` if it names none.
fn of_sources(brain: &BrainSpec) -> Option<String> {
    let paths = brain.program()?.words().iter().map(Path::new).filter(|path| path.is_file());
    let sources = Vec::from_iter(paths.filter_map(|path| disk::read_bytes(path, SOURCE_LIMIT_MIB).ok()));
    if sources.is_empty() { None } else { Some(hash(sources)) }
}

pub fn number(text: &str) -> u64 {
    digest([text])
}

pub fn hash(parts: impl IntoIterator<Item = impl AsRef<[u8]>>) -> String {
    format!("{:016x}", digest(parts))
}

/// The first eight bytes of a SHA-256.
fn digest(parts: impl IntoIterator<Item = impl AsRef<[u8]>>) -> u64 {
    let mut hasher = Sha256::new();
    for part in parts {
        hasher.update(part);
        // The zero marks where one part ends and the next begins.
        hasher.update([0]);
    }
    let bytes = hasher.finalize();
    u64::from_be_bytes(std::array::from_fn(|place| bytes[place]))
}
