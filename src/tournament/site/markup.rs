//! The pieces that all pages of the site are made of.

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::viewer::Viewer;
use crate::basics::escape::{file_word, printable};
use crate::basics::format::grouped;
use crate::tournament::fingerprint;
use crate::tournament::record::Record;
use crate::tournament::replays;
use crate::tournament::standings::{Standing, Standings};

const STYLE: &str = include_str!("../../../assets/site.css");

pub fn document(title: &str, body: Markup) -> Markup {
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

/// The name ends in a hash, which keeps apart labels that make the same word.
pub fn page_name(standing: &Standing) -> String {
    format!("entrant-{}-{:08x}.html", file_word(&standing.brain), fingerprint::number(&standing.brain) as u32)
}

pub fn link(standing: &Standing) -> Markup {
    html! {
        a href=(page_name(standing)) { bdi { (standing.name) } }
        @if standing.is_outside_the_sandbox() { " " span.tag { "not sandboxed" } }
    }
}

/// What every page is made from.
#[derive(Clone, Copy)]
pub struct Site<'a> {
    pub all: &'a Standings,
    pub has_viewer: bool,
}

impl Site<'_> {
    /// A match's scores, and the best way to see it that the site has.
    pub fn match_line(self, record: &Record) -> Markup {
        html! {
            div.match {
                div { (self.scores(record)) }
                @if record.replay.is_some() {
                    @let file = format!("{}/{}", replays::FOLDER_IN_SITE, record.replay_name());
                    div.links {
                        @if self.has_viewer {
                            a.watch href=(format!("{}/index.html?replay=../{file}", Viewer::FOLDER_IN_SITE)) { "Watch" }
                        }
                        a href=(file) download { "Replay file" }
                    }
                } @else {
                    details.command { summary { "Command" } code { (printable(&record.command, 4000)) } }
                }
            }
        }
    }

    pub fn scores(self, record: &Record) -> Markup {
        html! {
            @for (seat, colony) in record.result.colonies.iter().enumerate() {
                span.score.won[record.result.winner == Some(seat)] {
                    bdi { (self.all.name_of(&colony.brain)) } " "
                    @if colony.error.is_some() { "failed" } @else { (grouped(colony.score)) }
                }
                " "
            }
        }
    }

    /// Says how to open a replay, where no link plays it.
    pub fn hint_on_watching(self) -> Markup {
        html! {
            @if !self.all.has_replays() {
                p.faint { "To see a match, paste its command into a terminal, in the folder where the contest was played." }
            } @else if !self.has_viewer {
                p.faint { "To see a match, save its replay file and drop that on the game's window." }
            }
        }
    }
}
