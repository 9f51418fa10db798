//! The pieces that all pages of the site are made of.

use maud::{DOCTYPE, Markup, PreEscaped, html};

use crate::basics::escape::{file_word, printable};
use crate::basics::format::grouped;
use crate::tournament::fingerprint;
use crate::tournament::record::Record;
use crate::tournament::standings::Standing;
use crate::tournament::wording::label;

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
        a href=(page_name(standing)) { bdi { (label(&standing.brain)) } }
        @if standing.is_outside_the_sandbox() { " " span.tag { "not sandboxed" } }
    }
}

pub fn scores(record: &Record) -> Markup {
    html! {
        @for (seat, colony) in record.result.colonies.iter().enumerate() {
            span.score.won[record.result.winner == Some(seat)] {
                bdi { (label(&colony.brain)) } " "
                @if colony.error.is_some() { "failed" } @else { (grouped(colony.score)) }
            }
            " "
        }
    }
}

pub fn command(record: &Record) -> Markup {
    html! { code { (printable(&record.command, 4000)) } }
}
