//! Short hashes that tell whether two results may be put together.

use sha2::{Digest, Sha256};

use crate::battle::RulesVersion;
use crate::brains::BrainSpec;
use crate::files;
use crate::settings::Settings;
use crate::setup::Setup;

const SOURCE_LIMIT_MIB: u64 = 256;

/// Settings count only where they differ from the default, so that a new setting leaves older results usable.
pub fn of_setup(setup: &Setup) -> String {
    let Setup { settings, brains, given_map, .. } = setup;
    let map = given_map.as_ref().map(|given| given.map.to_text()).unwrap_or_default();
    let defaults = Settings::default();
    let parts = [(RulesVersion::LATEST as u16).to_string(), map].into_iter().chain(settings.changes_from(&defaults));
    hash(parts.chain(brains.iter().map(ToString::to_string)))
}

/// Of the files that a bot's command names, such as its script; `None` if it names none.
pub fn of_sources(brain: &BrainSpec) -> Option<String> {
    let paths = brain.program()?.words().iter().map(std::path::Path::new).filter(|path| path.is_file());
    let sources: Vec<_> = paths.filter_map(|path| files::read_bytes(path, SOURCE_LIMIT_MIB).ok()).collect();
    (!sources.is_empty()).then(|| hash(sources.into_iter()))
}

fn hash(parts: impl Iterator<Item = impl AsRef<[u8]>>) -> String {
    let digest = parts.fold(Sha256::new(), |hash, part| hash.chain_update(part).chain_update([0])).finalize();
    digest.iter().take(8).map(|byte| format!("{byte:02x}")).collect()
}
