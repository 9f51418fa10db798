//! Writes the site into its folder.

use std::path::Path;

use maud::Markup;

use super::markup::Site;
use super::viewer::Viewer;
use super::{entrant, index, markup, ownership, replay_copies, table};
use crate::basics::error::{Error, Result};
use crate::platform::disk;
use crate::tournament::standings::Standings;

impl Standings {
    /// Replaces the site in `folder`, and removes the pages and replays of entrants who have left. It touches no other file.
    pub fn write_site(&self, folder: &Path, viewer: Option<&Viewer>) -> Result<()> {
        let pages = Vec::from_iter(self.standings.iter().map(markup::page_name));
        ownership::check_site_folder(folder)?;
        for name in &pages {
            ownership::check_replaceable(&folder.join(name))?;
        }
        let former_pages = ownership::pages_of_site_in(folder);

        disk::make_folder(folder)?;
        if self.has_replays() {
            replay_copies::add(&self.records, folder)?;
            if let Some(viewer) = viewer {
                viewer.copy_into(folder)?;
            }
        }
        let site = Site { all: self, has_viewer: Viewer::in_site(folder).is_some() };
        for (place, standing) in self.standings.iter().enumerate() {
            save_page(&folder.join(&pages[place]), &standing.name, entrant::page(site, place))?;
        }
        disk::save(&folder.join(table::NAME), &table::csv(self)?)?;
        // The front page is saved last, so that it never links to a page that isn't there.
        save_page(&folder.join(ownership::INDEX), "Standings", index::page(site))?;

        for name in former_pages.iter().filter(|name| !pages.contains(name)) {
            let path = folder.join(name);
            std::fs::remove_file(&path).map_err(|cause| Error::cannot_write(&path, &cause))?;
        }
        replay_copies::remove_outdated(&self.records, folder)
    }

    pub fn has_replays(&self) -> bool {
        self.records.iter().any(|record| record.replay.is_some())
    }
}

fn save_page(path: &Path, title: &str, body: Markup) -> Result<()> {
    disk::save(path, markup::document(title, body).into_string().as_bytes())
}
