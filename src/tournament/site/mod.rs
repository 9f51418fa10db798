//! The results as pages that need no network and no script. Maud escapes all that is put into them.

mod entrant;
mod index;
mod table;

use std::path::Path;

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::fingerprint;
use super::record::Record;
use super::report::label;
use super::standings::{Standing, Standings};
use crate::error::{Error, Result};
use crate::escape::{file_word, printable};
use crate::files;
use crate::format::grouped;

const STYLE: &str = include_str!("../../../assets/site.css");

impl Standings {
    /// The pages of entrants who have left are removed. Other files in `folder` are left alone.
    pub fn write_site(&self, folder: &Path) -> Result<()> {
        files::make_folder(folder)?;
        let save = |name: &str, page: Markup| files::save(&folder.join(name), page.into_string().as_bytes());
        for (place, standing) in self.standings.iter().enumerate() {
            save(&page_name(standing), page(&label(&standing.brain), entrant::page(self, place)))?;
        }
        files::save(&folder.join(table::NAME), &table::csv(self)?)?;
        // Last, so that it never links to a page that isn't there.
        save("index.html", page("Standings", index::page(self)))?;
        let present = Vec::from_iter(self.standings.iter().map(page_name));
        for item in folder.read_dir().map_err(|cause| Error::cannot_read(folder, cause))?.flatten() {
            if item
                .file_name()
                .to_str()
                .is_some_and(|name| is_page_name(name) && !present.iter().any(|own| own == name))
            {
                std::fs::remove_file(item.path()).map_err(|cause| Error::cannot_write(&item.path(), &cause))?;
            }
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

fn is_page_name(name: &str) -> bool {
    let hash = name.strip_prefix("entrant-").and_then(|rest| rest.strip_suffix(".html")?.rsplit_once('-'));
    hash.is_some_and(|(_, hash)| hash.len() == 8 && u32::from_str_radix(hash, 16).is_ok())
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
