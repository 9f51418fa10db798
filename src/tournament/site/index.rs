//! The front page: the standings, and who did how against whom.

use maud::{Markup, html};

use super::{command, link, scores, table};
use crate::basics::escape::printable;
use crate::basics::format::grouped;
use crate::tournament::report::{bracketed, label, percent};
use crate::tournament::standings::{Standing, Standings};

pub fn page(all: &Standings) -> Markup {
    html! {
        p.brand { "Myrmex tournament" }
        h1 {
            @if all.records.is_empty() { "No matches were played." }
            @else if all.incomplete_maps > 0 { "The standings so far" }
            @else { (all.verdict()) }
        }
        p.faint { (all.extent()) " Bars and brackets are 95% intervals. " a href=(table::NAME) { "The standings as CSV" } }
        @if all.incomplete_maps > 0 { p.alarm { "Some matches are missing, so these standings are not final." } }
        h2 { "Standings" }
        (standings(all))
        @if !all.refused.is_empty() {
            h2 { "Could not play" }
            dl { @for refused in &all.refused { dt { bdi { (label(&refused.entry)) } } dd { (printable(&refused.reason, 400)) } } }
        }
        @if let Some(record) = all.worth_watching() {
            h2 { "A match worth watching" }
            p { (scores(record)) }
            (command(record))
        }
        h2 { "Head to head" }
        p.faint { "How often the row finished above the column, in percent. Gold is better, and blue is worse." }
        div.wide { (grid(all)) }
    }
}

fn standings(all: &Standings) -> Markup {
    let reach = |standing: &Standing| standing.rating_interval.unwrap_or([standing.rating; 2]);
    let ends = || all.standings.iter().flat_map(reach);
    let (least, most) = (ends().fold(f64::MAX, f64::min), ends().fold(f64::MIN, f64::max));
    let along = |rating: f64| format!("{:.1}%", 2.0 + 96.0 * (rating - least) / (most - least).max(1.0));
    html! {
        table.standings {
            tr {
                th { } th.name { "Entrant" } th { "Rating" } th.bar { } th { "Wins" }
                th.extra { "Mean score" } th.extra { "Faults" } th.extra { "Failures" }
            }
            @for (place, standing) in (1..).zip(&all.standings) {
                tr {
                    td.faint { (place) }
                    td.name { (link(standing)) }
                    td { (format!("{:.0}", standing.rating)) small { (bracketed(standing.rating_interval, |end| format!("{end:.0}"))) } }
                    td.bar {
                        svg aria-hidden="true" {
                            line x1=(along(reach(standing)[0])) x2=(along(reach(standing)[1])) y1="50%" y2="50%" { }
                            circle cx=(along(standing.rating)) cy="50%" r="4" { }
                        }
                    }
                    td { (standing.wins) "/" (standing.matches) small { (bracketed(standing.win_rate_interval, percent)) } }
                    td.extra {
                        (grouped(standing.mean_score.round() as u64))
                        small { (bracketed(standing.mean_score_interval, |end| grouped(end.round() as u64))) }
                    }
                    td.extra.alarm[standing.faults > 0] { (grouped(standing.faults)) }
                    td.extra.alarm[standing.failures > 0] { (standing.failures) }
                }
            }
        }
    }
}

fn grid(all: &Standings) -> Markup {
    html! {
        table.grid {
            tr { th.name { } @for place in 1..=all.standings.len() { th { (place) } } }
            @for (place, standing) in all.standings.iter().enumerate() {
                tr {
                    th.name { span.faint { (place + 1) } " " (link(standing)) }
                    @for (other, rival) in all.standings.iter().enumerate() {
                        (cell(if other == place { [0; 3] } else { all.between(place, other) }, rival))
                    }
                }
            }
        }
    }
}

fn cell([ahead, level, behind]: [usize; 3], rival: &Standing) -> Markup {
    let meetings = (ahead + level + behind) as f64;
    let share = (ahead as f64 + level as f64 / 2.0) / meetings;
    // The fewer the meetings, the paler.
    let (hue, opacity) = (
        if share > 0.5 { "214 158 46" } else { "66 135 214" },
        (share - 0.5).abs() * 1.4 * meetings / (meetings + 2.0),
    );
    html! {
        @if meetings == 0.0 { td { } } @else {
            td style=(format!("background:rgb({hue}/{opacity:.2})"))
                title=(format!("{ahead} ahead of {}, {level} level, {behind} behind", label(&rival.brain))) {
                (format!("{:.0}", 100.0 * share))
            }
        }
    }
}
