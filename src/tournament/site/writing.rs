//! Writes the site into its folder.

use std::path::Path;

use maud::Markup;

use super::{entrant, index, markup, ownership, table};
use crate::basics::error::{Error, Result};
use crate::platform::disk;
use crate::tournament::standings::Standings;
use crate::tournament::wording::label;

impl Standings {
    /// Replaces the site in `folder`, and removes the pages of entrants who have left. It touches no other file.
    pub fn write_site(&self, folder: &Path) -> Result<()> {
        let pages = Vec::from_iter(self.standings.iter().map(markup::page_name));
        ownership::check_site_folder(folder)?;
        for name in &pages {
            ownership::check_replaceable(&folder.join(name))?;
        }
        let former_pages = ownership::pages_of_site_in(folder);

        disk::make_folder(folder)?;
        for (place, standing) in self.standings.iter().enumerate() {
            save_page(&folder.join(&pages[place]), &label(&standing.brain), entrant::page(self, place))?;
        }
        disk::save(&folder.join(table::NAME), &table::csv(self)?)?;
        // The front page is saved last, so that it never links to a page that isn't there.
        save_page(&folder.join(ownership::INDEX), "Standings", index::page(self))?;

        for name in former_pages.iter().filter(|name| !pages.contains(name)) {
            let path = folder.join(name);
            std::fs::remove_file(&path).map_err(|cause| Error::cannot_write(&path, &cause))?;
        }
        Ok(())
    }
}

fn save_page(path: &Path, title: &str, body: Markup) -> Result<()> {
    disk::save(path, markup::document(title, body).into_string().as_bytes())
}
