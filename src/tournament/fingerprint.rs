//! Short hashes that tell whether two results may be put together.

use sha2::{Digest, Sha256};

use super::field::Entrant;
use crate::battle::RulesVersion;
use crate::brains::BrainSpec;
use crate::platform::disk;
use crate::play::setup::Setup;
use crate::settings::Settings;

const SOURCE_LIMIT_MIB: u64 = 256;

pub fn of_setup(setup: &Setup) -> String {
    hash(conditions(setup).into_iter().chain(setup.brains.iter().map(ToString::to_string)))
}

pub fn of_conditions(setup: &Setup) -> String {
    hash(conditions(setup).into_iter())
}

/// Settings and limits count only where they differ from the default, so that a new one leaves older results usable.
fn conditions(Setup { settings, given_map, bots, .. }: &Setup) -> Vec<String> {
    let map = given_map.as_ref().map(|given| given.map.to_text()).unwrap_or_default();
    let (defaults, limits) = (Settings::default(), Some(bots.sandbox.options()).filter(|options| !options.is_empty()));
    [(RulesVersion::LATEST as u16).to_string(), map]
        .into_iter()
        .chain(settings.changes_from(&defaults))
        .chain(limits)
        .collect()
}

pub fn entrant(brain: &BrainSpec) -> Entrant {
    let (player, source) = match brain.module() {
        Some(module) => ("wasm:".to_owned(), Some(hash([&module.file].into_iter()))),
        None => (BrainSpec { label: None, ..brain.clone() }.to_string(), of_sources(brain)),
    };
    Entrant { label: brain.label(), player: Some(player), source }
}

/// Of the files that a bot's command names, such as its script; `None` if it names none.
fn of_sources(brain: &BrainSpec) -> Option<String> {
    let paths = brain.program()?.words().iter().map(std::path::Path::new).filter(|path| path.is_file());
    let sources: Vec<_> = paths.filter_map(|path| disk::read_bytes(path, SOURCE_LIMIT_MIB).ok()).collect();
    (!sources.is_empty()).then(|| hash(sources.into_iter()))
}

pub fn number(text: &str) -> u64 {
    digest([text].into_iter())
}

pub fn hash(parts: impl Iterator<Item = impl AsRef<[u8]>>) -> String {
    format!("{:016x}", digest(parts))
}

fn digest(parts: impl Iterator<Item = impl AsRef<[u8]>>) -> u64 {
    let digest = parts.fold(Sha256::new(), |hash, part| hash.chain_update(part).chain_update([0])).finalize();
    u64::from_be_bytes(std::array::from_fn(|byte| digest[byte]))
}
