//! Keeps an unsaved map in the browser's storage, as a page can be left or reloaded at any time.

use std::sync::Arc;

use crate::map::{GivenMap, Map};
use crate::platform::{NamedFile, page};

#[derive(Default)]
pub struct MapRescue {}

impl MapRescue {
    pub fn hold(&mut self, map: Arc<Map>) {
        if let Some(file) = file() {
            // Saving into the page's own folder can't fail at once.
            let _ = file.save(map.to_text().as_bytes());
        }
    }

    /// There is nothing to lose any more, or the player has chosen to lose it.
    pub fn let_go(&mut self) {
        if let Some(file) = file() {
            page::files::forget(&file.to_string());
        }
    }

    /// The map that an earlier visit left unsaved.
    pub fn left_over() -> Option<Arc<Map>> {
        Some(GivenMap::open(&file()?).ok()?.map)
    }
}

fn file() -> Option<NamedFile> {
    Some(NamedFile::own_folder()?.inside("unsaved-map.txt"))
}
