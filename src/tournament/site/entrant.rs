//! One entrant's page.

use maud::{Markup, html};

use super::curves;
use super::markup::{command, link, scores};
use crate::basics::escape::printable;
use crate::basics::format::counted;
use crate::basics::statistics::mean;
use crate::battle::{ColonyResult, Fuel};
use crate::tournament::record::{Details, Record};
use crate::tournament::standings::Standings;
use crate::tournament::wording::{bracketed, label, points, rating};

const MOST_MATCHES: usize = 300;
const MOST_LOGS: usize = 8;
const MOST_LINES_OF_A_LOG: usize = 20;

/// One of the entrant's matches.
struct OwnMatch<'a> {
    record: &'a Record,
    colony: &'a ColonyResult,
    details: Option<&'a Details>,
}

impl<'a> OwnMatch<'a> {
    fn of(brain: usize, record: &'a Record) -> Option<Self> {
        let seat = record.seat_of(brain)?;
        Some(Self { record, colony: &record.result.colonies[seat], details: record.details.get(seat) })
    }

    /// What the entrant logged, and then the error that stopped it, unless that is in the log already.
    fn log(&self) -> Vec<&String> {
        let mut lines = match self.details {
            Some(details) => Vec::from_iter(&details.log),
            None => Vec::new(),
        };
        if let Some(error) = &self.colony.error
            && !lines.contains(&error)
        {
            lines.push(error);
        }
        lines
    }
}

pub fn page(all: &Standings, place: usize) -> Markup {
    let own = &all.standings[place];
    let matches = Vec::from_iter(all.records.iter().filter_map(|record| OwnMatch::of(own.index, record)));
    html! {
        p.brand { a href="index.html" { "← Standings" } }
        h1 { bdi { (label(&own.brain)) } @if own.is_outside_the_sandbox() { " " span.tag { "not sandboxed" } } }
        p {
            "Place " (place + 1) " of " (all.standings.len()) ", rated " (rating(own.rating)) " "
            span.faint { (bracketed(own.rating_interval, rating)) }
            ". It won " (own.wins) " of " (own.matches) ", with " (points(own.mean_score)) " points on average. "
            (fuel_or_time(&matches))
        }
        (chart(&matches, all))
        h2 { "Faults and log" }
        p.alarm[own.faults > 0 || own.failures > 0] {
            (counted(own.faults, "fault")) " and " (counted(own.failures as u64, "failure")) "."
        }
        (logs(&matches))
        h2 { "Against each rival" }
        (rivals(all, place))
        h2 { "Matches" }
        p.faint {
            "Open one for the command that shows it."
            @if matches.len() > MOST_MATCHES { " These are the first " (MOST_MATCHES) "." }
        }
        @for own_match in matches.iter().take(MOST_MATCHES) {
            details { summary { (seed_and_scores(own_match.record)) } (command(own_match.record)) }
        }
    }
}

fn fuel_or_time(matches: &[OwnMatch]) -> String {
    if let Some(fuel) = matches.iter().filter_map(|own_match| own_match.colony.fuel).reduce(add_fuel) {
        return format!("Fuel: {fuel}.");
    }
    let seconds = Vec::from_iter(matches.iter().filter_map(|own_match| own_match.details?.seconds));
    if seconds.is_empty() { String::new() } else { format!("It thought for {:.2} s in a match.", mean(&seconds)) }
}

fn add_fuel(sum: Fuel, more: Fuel) -> Fuel {
    Fuel {
        total: sum.total.saturating_add(more.total),
        most: sum.most.max(more.most),
        decisions: sum.decisions.saturating_add(more.decisions),
    }
}

fn chart(matches: &[OwnMatch], all: &Standings) -> Markup {
    let Some(first) = matches.first() else { return html! {} };
    let details = matches.iter().filter_map(|own_match| own_match.details);
    let own_curves = Vec::from_iter(details.map(|details| details.curve.as_slice()));
    curves::chart(&own_curves, &all.records, first.record.result.ticks)
}

fn logs(matches: &[OwnMatch]) -> Markup {
    let mut with_a_log = Vec::from_iter(matches.iter().filter(|own_match| !own_match.log().is_empty()));
    // The matches in which the bot was stopped come first.
    with_a_log.sort_by_key(|own_match| own_match.colony.error.is_none());
    html! {
        @for own_match in with_a_log.iter().take(MOST_LOGS) {
            p { (seed_and_scores(own_match.record)) }
            pre { @for line in own_match.log().iter().take(MOST_LINES_OF_A_LOG) { (printable(line, 500)) "\n" } }
        }
        @if with_a_log.len() > MOST_LOGS {
            p.faint {
                "These are the first lines of " (MOST_LOGS) " matches, out of " (with_a_log.len()) " that have any."
            }
        }
    }
}

fn rivals(all: &Standings, place: usize) -> Markup {
    html! {
        table.rivals {
            tr { th.name { "Rival" } th { "Ahead" } th { "Level" } th { "Behind" } }
            @for (other, rival) in all.standings.iter().enumerate() {
                @if other != place {
                    @let outcomes = all.between(place, other);
                    tr {
                        td.name { (link(rival)) }
                        td { (outcomes.ahead) }
                        td { (outcomes.level) }
                        td { (outcomes.behind) }
                    }
                }
            }
        }
    }
}

fn seed_and_scores(record: &Record) -> Markup {
    html! { span.faint { "Seed " (record.result.seed) } " " (scores(record)) }
}
