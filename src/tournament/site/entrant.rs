//! One entrant's page.

use maud::{Markup, html};

use super::markup::{Site, link};
use super::matches::{self, Part};
use super::{curves, lesson};
use crate::basics::escape::printable;
use crate::basics::format::counted;
use crate::basics::statistics::mean;
use crate::battle::Fuel;
use crate::tournament::standings::Standings;
use crate::tournament::wording::{bracketed, points, rating};

const MOST_LOGS: usize = 3;
const MOST_LINES_OF_A_LOG: usize = 20;

pub fn page(site: Site, place: usize) -> Markup {
    let all = site.all;
    let own = &all.standings[place];
    let matches = Part::all_of(own.index, &all.records);
    html! {
        p.brand { a href="index.html" { "← Standings" } }
        h1 {
            bdi { (own.name) }
            @if own.finalist { " " span.tag.finalist { "finalist" } }
            @if own.is_outside_the_sandbox() { " " span.tag { "not sandboxed" } }
        }
        p {
            "Place " (place + 1) " of " (all.standings.len()) ", rated " (rating(own.rating)) " "
            span.faint { (bracketed(own.rating_interval, rating)) }
            ". It won " (own.wins) " of " (own.matches) ", with " (points(own.mean_score)) " points on average. "
            (fuel_or_time(&matches))
        }
        (lesson::section(site, own, &matches))
        (chart(&matches, all))
        h2 { "Faults and log" }
        p.alarm[own.faults > 0 || own.failures > 0] {
            (counted(own.faults, "fault")) " and " (counted(own.failures as u64, "failure")) "."
        }
        (logs(site, &matches))
        h2 { "Its matches, by map" }
        (matches::by_map(site, &matches))
        h2 { "Against each rival" }
        (rivals(all, place))
    }
}

fn fuel_or_time(matches: &[Part]) -> String {
    if let Some(fuel) = matches.iter().filter_map(|part| part.colony().fuel).reduce(add_fuel) {
        return format!("Fuel: {fuel}.");
    }
    let seconds = Vec::from_iter(matches.iter().filter_map(|part| part.details()?.seconds));
    if seconds.is_empty() { String::new() } else { format!("It thought for {:.2} s in a match.", mean(&seconds)) }
}

fn add_fuel(sum: Fuel, more: Fuel) -> Fuel {
    Fuel {
        total: sum.total.saturating_add(more.total),
        most: sum.most.max(more.most),
        decisions: sum.decisions.saturating_add(more.decisions),
    }
}

fn chart(matches: &[Part], all: &Standings) -> Markup {
    let Some(first) = matches.first() else { return html! {} };
    let details = matches.iter().filter_map(|part| part.details());
    let own_curves = Vec::from_iter(details.map(|details| details.curve.as_slice()));
    curves::chart(&own_curves, &all.records, first.record.result.ticks)
}

fn logs(site: Site, matches: &[Part]) -> Markup {
    let mut with_a_log = Vec::from_iter(matches.iter().filter(|part| !log_of(part).is_empty()));
    // The matches in which the bot was stopped come first, and then those with faults.
    with_a_log.sort_by_key(|part| (part.colony().error.is_none(), part.colony().faults == 0));
    html! {
        @for part in with_a_log.iter().take(MOST_LOGS) {
            (site.match_line(part.record))
            pre { @for line in log_of(part).iter().take(MOST_LINES_OF_A_LOG) { (printable(line, 500)) "\n" } }
        }
        @if with_a_log.len() > MOST_LOGS {
            p.faint {
                "These are the first lines of " (MOST_LOGS) " matches, out of " (with_a_log.len()) " that have any."
            }
        }
    }
}

/// What the entrant logged, and then the error that stopped it, unless that is in the log already.
fn log_of<'a>(part: &Part<'a>) -> Vec<&'a String> {
    let mut lines = match part.details() {
        Some(details) => Vec::from_iter(&details.log),
        None => Vec::new(),
    };
    if let Some(error) = &part.colony().error
        && !lines.contains(&error)
    {
        lines.push(error);
    }
    lines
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
