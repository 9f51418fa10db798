//! Keeps an unsaved map when the window ends without asking: by a signal, a graphics error or Cmd-Q.

use std::sync::Arc;

use crate::map::Map;
use crate::platform::interrupt::OnInterrupt;
use crate::platform::{NamedFile, output};

/// Saves its map to a spare file if it is dropped, or the process ends, while it holds one.
#[derive(Default)]
pub struct MapRescue {
    saving: Option<OnInterrupt>,
}

impl MapRescue {
    pub fn hold(&mut self, map: Arc<Map>) {
        self.saving = Some(OnInterrupt::new(move || save(&map)));
    }

    /// There is nothing to lose any more, or the player has chosen to lose it.
    pub fn let_go(&mut self) {
        self.saving = None;
    }
}

impl Drop for MapRescue {
    fn drop(&mut self) {
        if let Some(saving) = &self.saving {
            saving.run_now();
        }
    }
}

fn save(map: &Map) {
    match NamedFile::save_spare("myrmex-unsaved-map", "txt", map.to_text().as_bytes()) {
        Ok(file) => output::tell(format_args!("The edited map was not saved, so it is kept in {file}.")),
        Err(error) => output::tell_error(error),
    }
}
