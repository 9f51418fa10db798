//! One entrant's page.

use maud::{Markup, html};

use super::{command, link, scores};
use crate::basics::escape::printable;
use crate::basics::format::{clock, counted, grouped};
use crate::basics::statistics::mean;
use crate::battle::Fuel;
use crate::tournament::record::{Details, Record};
use crate::tournament::report::{bracketed, label};
use crate::tournament::standings::Standings;

const MOST_MATCHES: usize = 300;
const MOST_CURVES: usize = 60;
const MOST_LOGS: usize = 8;

/// A match, with the entrant's seat in it.
type Seated<'a> = (&'a Record, usize);

pub fn page(all: &Standings, place: usize) -> Markup {
    let own = &all.standings[place];
    let matches = Vec::from_iter(all.records.iter().filter_map(|record| Some((record, record.seat_of(own.index)?))));
    html! {
        p.brand { a href="index.html" { "← Standings" } }
        h1 { bdi { (label(&own.brain)) } @if own.sandboxed == Some(false) { " " span.tag { "not sandboxed" } } }
        p {
            "Place " (place + 1) " of " (all.standings.len()) ", rated " (format!("{:.0} ", own.rating))
            span.faint { (bracketed(own.rating_interval, |end| format!("{end:.0}"))) }
            ". It won " (own.wins) " of " (own.matches) ", with " (grouped(own.mean_score.round() as u64)) " points on average. "
            (usage(&matches))
        }
        (curves(all, &matches))
        h2 { "Faults and log" }
        p.alarm[own.faults > 0 || own.failures > 0] {
            (counted(own.faults, "fault")) " and " (counted(own.failures as u64, "failure")) "."
        }
        (logs(&matches))
        h2 { "Against each rival" }
        table.rivals {
            tr { th.name { "Rival" } th { "Ahead" } th { "Level" } th { "Behind" } }
            @for (other, rival) in all.standings.iter().enumerate().filter(|&(other, _)| other != place) {
                tr { td.name { (link(rival)) } @for count in all.between(place, other) { td { (count) } } }
            }
        }
        h2 { "Matches" }
        p.faint { "Open one for the command that shows it." @if matches.len() > MOST_MATCHES { " These are the first " (MOST_MATCHES) "." } }
        @for (record, _) in matches.iter().take(MOST_MATCHES) {
            details { summary { span.faint { "Seed " (record.result.seed) } " " (scores(record)) } (command(record)) }
        }
    }
}

fn details<'a>(&(record, seat): &Seated<'a>) -> Option<&'a Details> {
    record.details.get(seat)
}

fn usage(matches: &[Seated]) -> String {
    let fuel = matches.iter().filter_map(|(record, seat)| record.result.colonies[*seat].fuel).reduce(|sum, one| Fuel {
        total: sum.total.saturating_add(one.total),
        most: sum.most.max(one.most),
        decisions: sum.decisions.saturating_add(one.decisions),
    });
    let seconds = Vec::from_iter(matches.iter().filter_map(|one| details(one)?.seconds));
    match fuel {
        Some(fuel) => format!("Fuel: {fuel}."),
        None if seconds.is_empty() => String::new(),
        None => format!("It thought for {:.2} s in a match.", mean(&seconds)),
    }
}

fn logs(matches: &[Seated]) -> Markup {
    let told = matches.iter().filter_map(|one @ (record, seat)| {
        let (log, error) = (details(one).map_or(&[][..], |details| &details.log), &record.result.colonies[*seat].error);
        let lines = Vec::from_iter(log.iter().chain(error.iter().filter(|error| !log.contains(error))));
        (!lines.is_empty()).then_some((record, lines, error.is_none()))
    });
    let mut told = Vec::from_iter(told);
    told.sort_by_key(|&(.., is_well)| is_well);
    html! {
        @for (record, lines, _) in told.iter().take(MOST_LOGS) {
            p { span.faint { "Seed " (record.result.seed) } " " (scores(record)) }
            pre { @for line in lines.iter().take(20) { (printable(line, 500)) "\n" } }
        }
        @if told.len() > MOST_LOGS { p.faint { "These are the first lines of " (MOST_LOGS) " matches, out of " (told.len()) " that have any." } }
    }
}

fn curves(all: &Standings, matches: &[Seated]) -> Markup {
    let floats = |details: &Details| Vec::from_iter(details.curve.iter().map(|&score| score as f64));
    let own = Vec::from_iter(matches.iter().filter_map(details).map(floats));
    let Some(first) = own.first().filter(|first| first.len() > 1) else { return html! {} };
    let average = |at: &dyn Fn(usize) -> Vec<f64>| Vec::from_iter((0..first.len()).map(|step| mean(&at(step))));
    let own_mean = average(&|step| own.iter().filter_map(|curve| curve.get(step).copied()).collect());
    let everyone = || all.records.iter().take(20 * MOST_MATCHES).flat_map(|record| &record.details);
    let field_mean = average(&|step| everyone().filter_map(|details| Some(*details.curve.get(step)? as f64)).collect());
    let shown = Vec::from_iter(own.iter().step_by(own.len().div_ceil(MOST_CURVES)));
    let top = shown.iter().copied().chain([&own_mean, &field_mean]).flatten().copied().fold(1.0, f64::max);
    let line = |curve: &[f64], class: &str| {
        let point = |(step, score)| {
            format!("{:.1},{:.1} ", 100.0 * step as f64 / (first.len() - 1) as f64, 100.0 - 100.0 * score / top)
        };
        html! { polyline class=(class) points=(String::from_iter(curve.iter().copied().enumerate().map(point))) { } }
    };
    html! {
        h2 { "Score through a match" }
        p.faint { "Its matches are faint and their mean is gold. The field's mean is dashed. The top is " (grouped(top as u64)) " points." }
        svg.curves viewBox="0 0 100 100" preserveAspectRatio="none" role="img" aria-label="Score through a match" {
            @for curve in &shown { (line(curve, "one")) }
            (line(&field_mean, "field"))
            (line(&own_mean, "mean"))
        }
        p.axis.faint { span { (clock(0)) } span { (clock(matches[0].0.result.ticks)) } }
    }
}
