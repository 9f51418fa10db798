//! The settings of a match: what they are, and how they are read and written.

mod catalog;
mod file;
#[cfg(test)]
mod tests;
mod value;

pub use catalog::{CATALOG, Settings};
pub use value::{Kind, Layout, Starts, Value};

use crate::error::{Error, Result};
use crate::escape::{nearest, quoted};
use crate::grid::Size;

pub const TICKS_PER_SECOND: u32 = 20;
pub const MAX_COLONIES: usize = 8;
pub const MAX_ANTS: u64 = 2_000_000;

/// All that is known about one setting.
pub struct Setting {
    pub key: &'static str,
    pub label: &'static str,
    pub unit: &'static str,
    pub help: &'static str,
    pub kind: Kind,
    /// Whether it can change during a match.
    pub live: bool,
    read: fn(&Settings) -> Value,
    write: fn(&mut Settings, Value),
}

impl Setting {
    pub fn named(key: &str) -> Result<&'static Self> {
        let key = key.trim().to_lowercase();
        CATALOG.iter().find(|setting| setting.key == key).ok_or_else(|| {
            let guess = nearest(&key, CATALOG.iter().map(|setting| setting.key)).unwrap_or_default();
            Error::bad_input(format!(
                "unknown setting {}; did you mean `{guess}`? `myrmex settings` lists them all",
                quoted(&key)
            ))
        })
    }

    pub fn section(&self) -> &'static str {
        self.key.split_once('.').map_or("", |(section, _)| section)
    }

    pub fn get(&self, settings: &Settings) -> Value {
        (self.read)(settings)
    }

    pub fn set(&self, settings: &mut Settings, value: Value) -> Result<()> {
        if !self.kind.admits(value) {
            return Err(self.refusal(&value.to_string()));
        }
        (self.write)(settings, value);
        Ok(())
    }

    pub fn set_from_text(&self, settings: &mut Settings, text: &str) -> Result<()> {
        let value = self.kind.parse(text).filter(|&value| self.kind.admits(value)).ok_or_else(|| self.refusal(text))?;
        self.set(settings, value)
    }

    fn refusal(&self, text: &str) -> Error {
        Error::bad_input(format!("`{}` can't be {}; it takes {}", self.key, quoted(text.trim()), self.kind))
    }
}

impl Settings {
    /// Applies one `KEY=VALUE`.
    pub fn assign(&mut self, assignment: &str) -> Result<()> {
        let (key, text) = assignment.split_once('=').ok_or_else(|| {
            Error::bad_input(format!("{} is not KEY=VALUE, such as colony.workers=200", quoted(assignment)))
        })?;
        Setting::named(key)?.set_from_text(self, text)
    }

    /// Checks the limits that involve more than one setting.
    pub fn check(&self) -> Result<()> {
        let in_order = |name: &str, low: f64, high: f64| {
            if low <= high {
                return Ok(());
            }
            Err(Error::bad_input(format!(
                "`map.{name}_min` ({low}) is above `map.{name}_max` ({high}); it can be at most equal"
            )))
        };
        in_order("cell", self.cell_min.into(), self.cell_max.into())?;
        in_order("spacing", self.spacing_min, self.spacing_max)?;
        let ants = u64::from(self.colonies) * (u64::from(self.workers) + u64::from(self.commanders) + 1);
        if ants > MAX_ANTS {
            return Err(Error::bad_input(format!(
                "`colony.workers` ({}), `colony.commanders` ({}) and a queen in each of {} colonies make \
                 {ants} ants; a match takes at most {MAX_ANTS}",
                self.workers, self.commanders, self.colonies
            )));
        }
        Ok(())
    }

    /// A `KEY=VALUE` for each setting that differs from `base`.
    pub fn changes_from(&self, base: &Self) -> impl Iterator<Item = String> {
        let changed = CATALOG.iter().filter(|setting| setting.get(self) != setting.get(base));
        changed.map(|setting| format!("{}={}", setting.key, setting.get(self).bare()))
    }

    pub fn size(&self) -> Size {
        Size { width: self.width, height: self.height }
    }

    pub fn total_ticks(&self) -> u32 {
        self.seconds * TICKS_PER_SECOND
    }

    pub fn decay_ticks(&self) -> u32 {
        ((self.decay_seconds * f64::from(TICKS_PER_SECOND)).round() as u32).max(1)
    }
}
