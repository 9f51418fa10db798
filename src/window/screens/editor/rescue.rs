//! Keeps an unsaved map when the window ends without asking: by a signal, a graphics error or Cmd-Q.

use std::sync::Arc;

use crate::interrupt::OnInterrupt;
use crate::map::Map;
use crate::{files, output};

/// Saves its map to a spare file if it is dropped, or the process ends, while it holds one.
#[derive(Default)]
pub struct MapRescue(Option<OnInterrupt>);

impl MapRescue {
    /// `None` once there is nothing to lose, or the player has chosen to lose it.
    pub fn hold(&mut self, map: Option<Arc<Map>>) {
        self.0 = map.map(|map| OnInterrupt::new(move || save(&map)));
    }
}

impl Drop for MapRescue {
    fn drop(&mut self) {
        self.0.iter().for_each(OnInterrupt::run_now);
    }
}

fn save(map: &Map) {
    match files::save_spare("myrmex-unsaved-map", "txt", map.to_text().as_bytes()) {
        Ok(path) => output::tell(format_args!("The edited map was not saved, so it is kept in {}.", path.display())),
        Err(error) => output::tell_error(error),
    }
}
