//! The results as pages that need no network and no script. Maud escapes all that is put into them.

mod entrant;
mod index;
mod ownership;
mod table;

pub use ownership::{check_site_folder, is_name_of_site_file};

use std::path::Path;

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::fingerprint;
use super::record::Record;
use super::report::label;
use super::standings::{Standing, Standings};
use crate::basics::error::{Error, Result};
use crate::basics::escape::{file_word, printable};
use crate::basics::format::grouped;
use crate::platform::disk;

const STYLE: &str = include_str!("../../../assets/site.css");

impl Standings {
    /// Replaces the site in `folder`, and removes the pages of entrants who have left. It touches no other file.
    pub fn write_site(&self, folder: &Path) -> Result<()> {
        let pages = Vec::from_iter(self.standings.iter().map(page_name));
        ownership::check_site_folder(folder)?;
        for name in &pages {
            ownership::check_replaceable(&folder.join(name))?;
        }
        let former_pages = ownership::pages_of_site_in(folder);

        disk::make_folder(folder)?;
        let save = |name: &str, page: Markup| disk::save(&folder.join(name), page.into_string().as_bytes());
        for (place, standing) in self.standings.iter().enumerate() {
            save(&pages[place], page(&label(&standing.brain), entrant::page(self, place)))?;
        }
        disk::save(&folder.join(table::NAME), &table::csv(self)?)?;
        // Last, so that it never links to a page that isn't there.
        save(ownership::INDEX, page("Standings", index::page(self)))?;
        for name in former_pages.iter().filter(|name| !pages.contains(name)) {
            let path = folder.join(name);
            std::fs::remove_file(&path).map_err(|cause| Error::cannot_write(&path, &cause))?;
        }
        Ok(())
    }
}

fn page(title: &str, body: Markup) -> Markup {
    html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'";
                title { (title) " · Myrmex" }
                style { (PreEscaped(STYLE)) }
            }
            body { main { (body) } }
        }
    }
}

/// The hash keeps apart labels that make the same word.
fn page_name(standing: &Standing) -> String {
    format!("entrant-{}-{:08x}.html", file_word(&standing.brain), fingerprint::number(&standing.brain) as u32)
}

fn link(standing: &Standing) -> Markup {
    html! {
        a href=(page_name(standing)) { bdi { (label(&standing.brain)) } }
        @if standing.sandboxed == Some(false) { " " span.tag { "not sandboxed" } }
    }
}

fn scores(record: &Record) -> Markup {
    html! {
        @for (seat, colony) in record.result.colonies.iter().enumerate() {
            span.score.won[record.result.winner == Some(seat)] {
                bdi { (label(&colony.brain)) } " " (if colony.error.is_some() { "failed".to_owned() } else { grouped(colony.score) })
            }
            " "
        }
    }
}

fn command(record: &Record) -> Markup {
    html! { code { (printable(&record.command, 4000)) } }
}
