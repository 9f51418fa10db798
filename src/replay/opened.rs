//! A replay that has been opened: its start has been read and checked, and its ticks not yet.

use std::sync::Arc;

use super::budget::ReplayBudget;
use super::container::{Blocks, FILE_LIMIT_MIB, Versions};
use super::errors::{cut_before_the_start, damaged};
use super::start::Start;
use crate::basics::error::{Error, Result};
use crate::basics::escape::printable;
use crate::map::Map;
use crate::platform::{IS_BROWSER, NamedFile};
use crate::settings::Settings;

/// Texts are cut off here, which is beyond any label, note or error that the game makes.
pub(super) const MAX_TEXT_CHARS: usize = 8192;

pub struct Replay {
    pub(super) blocks: Blocks,
    pub seed: u64,
    pub settings: Settings,
    pub map: Arc<Map>,
    pub(super) labels: Vec<String>,
    /// Where it was opened from.
    #[cfg_attr(not(feature = "window"), allow(dead_code, reason = "only the window shows it"))]
    pub origin: Option<NamedFile>,
}

impl Replay {
    pub fn open(file: &NamedFile) -> Result<Arc<Self>> {
        let bytes = file.bytes(FILE_LIMIT_MIB)?;
        Self::read(bytes, Some(file.clone())).map_err(|error| error.at(file))
    }

    pub fn from_bytes(file: Vec<u8>) -> Result<Arc<Self>> {
        Self::read(file, None)
    }

    fn read(file: Vec<u8>, origin: Option<NamedFile>) -> Result<Arc<Self>> {
        let blocks = Blocks::of(file)?;
        if blocks.count() == 0 || blocks.is_cut(0) {
            return Err(cut_before_the_start());
        }
        let start = Start::read(blocks.versions.format, &blocks.content(0)?)?;
        let settings = start.settings()?;
        if IS_BROWSER {
            Settings { width: start.size.width, height: start.size.height, ..settings.clone() }
                .check_fits_a_browser()?;
        }
        // The budget is checked first, as making the map may already be too much work.
        if !is_within_budget(&blocks, ReplayBudget::of_start(&settings, start.size))? {
            return Err(Error::bad_input("the replay is cut off, and too little is left for a match of its size"));
        }
        let map = Arc::new(start.map()?);
        let labels = start.labels.iter().map(|label| printable(label, MAX_TEXT_CHARS)).collect();
        Ok(Arc::new(Self { blocks, seed: start.seed, settings, map, labels, origin }))
    }

    pub fn versions(&self) -> Versions {
        self.blocks.versions
    }

    #[cfg_attr(not(feature = "window"), allow(dead_code, reason = "only the window shows it"))]
    pub fn file(&self) -> &[u8] {
        self.blocks.file()
    }
}

/// Whether the file is large enough for the work in `budget`. A file that is cut off may have lost
/// its padding, but a whole file that is too small is damaged.
pub(super) fn is_within_budget(blocks: &Blocks, budget: ReplayBudget) -> Result<bool> {
    let is_large_enough = budget.least_file_bytes() <= blocks.file().len();
    if !is_large_enough && !blocks.last_is_cut {
        return Err(damaged("it asks for far more work than a file of its size can hold"));
    }
    Ok(is_large_enough)
}
