//! The front page: the standings, and who did how against whom.

use maud::{Markup, html};

use super::markup::{Site, link};
use super::table;
use crate::basics::escape::printable;
use crate::basics::format::{counted, grouped};
use crate::basics::statistics::Interval;
use crate::tournament::field::{Refused, StatedSettings};
use crate::tournament::head_to_head::Outcomes;
use crate::tournament::standings::{Standing, Standings};
use crate::tournament::wording::{bracketed, percent, points, rating};

const GOLD: &str = "214 158 46";
const BLUE: &str = "66 135 214";

pub fn page(site: Site) -> Markup {
    let all = site.all;
    html! {
        p.brand { "Myrmex tournament" }
        h1 {
            @if all.records.is_empty() { "No matches were played." }
            @else if all.incomplete_maps > 0 { "The standings so far" }
            @else { (all.verdict()) }
        }
        p.faint {
            (all.extent()) " Bars and brackets are 95% intervals. "
            a href=(table::NAME) { "The standings as CSV" }
        }
        @if all.incomplete_maps > 0 { p.alarm { "Some matches are missing, so these standings are not final." } }
        @if let Some(record) = all.worth_watching() {
            h2 { "A match worth watching" }
            (site.match_line(record))
            p.faint { "It has " (counted(record.result.fights, "fight")) "." }
            (site.hint_on_watching())
        }
        h2 { "Standings" }
        p.faint {
            "Open a name to see why it lost. A fault is an illegal action, and a failure is a match in which a bot was stopped."
            @if all.standings.iter().any(|standing| standing.finalist) {
                " The finalists also played each other, so go by the rating and not by wins."
            }
        }
        (standings(all))
        (left_out("Could not play", &all.refused))
        (left_out("Not entered", &all.skipped))
        @if let Some(stated) = &all.settings { (settings(stated, all)) }
        h2 { "Head to head" }
        p.faint { "How often the row finished above the column, in percent. Gold is better, and blue is worse." }
        div.wide { (grid(all)) }
    }
}

fn left_out(heading: &str, entries: &[Refused]) -> Markup {
    html! {
        @if !entries.is_empty() {
            h2 { (heading) }
            dl {
                @for left_out in entries {
                    dt { bdi { (printable(&left_out.entry, 120)) } }
                    dd { (printable(&left_out.reason, 400)) }
                }
            }
        }
    }
}

fn settings(stated: &StatedSettings, all: &Standings) -> Markup {
    let has_modules = all.standings.iter().any(|standing| standing.sandboxed == Some(true));
    html! {
        h2 { "Settings" }
        p {
            "A match lasts " (counted(stated.seconds, "second")) ", on a map of " (stated.width) "×" (stated.height)
            " cells. Each colony starts with " (counted(stated.workers, "worker")) " and "
            (counted(stated.commanders, "commander")) "."
            @if has_modules {
                " In each tick, or step of the match, a sandboxed ant has " (grouped(stated.fuel))
                " fuel, which limits how much code it can run."
            }
        }
        p.faint { "To watch a bot of your own under the same settings:" }
        code { "myrmex play" (printable(&stated.options, 4000)) " --brain wasm:bot.wasm" }
    }
}

fn standings(all: &Standings) -> Markup {
    let scale = RatingScale::for_all(&all.standings);
    html! {
        table.standings {
            tr {
                th { } th.name { "Entrant" } th { "Rating" } th.bar { } th { "Wins" }
                th.extra { "Mean score" } th.extra { "Faults" } th.extra { "Failures" }
            }
            @for (place, standing) in (1..).zip(&all.standings) {
                tr {
                    td.faint { (place) }
                    td.name { (link(standing)) @if standing.finalist { " " span.tag.finalist { "finalist" } } }
                    td { (rating(standing.rating)) small { (bracketed(standing.rating_interval, rating)) } }
                    td.bar { (scale.bar(standing)) }
                    td {
                        (standing.wins) "/" (standing.matches)
                        small { (bracketed(standing.win_rate_interval, percent)) }
                    }
                    td.extra {
                        (points(standing.mean_score))
                        small { (bracketed(standing.mean_score_interval, points)) }
                    }
                    td.extra.alarm[standing.faults > 0] { (grouped(standing.faults)) }
                    td.extra.alarm[standing.failures > 0] { (standing.failures) }
                }
            }
        }
    }
}

/// The range of ratings that the bars are drawn on.
struct RatingScale {
    lowest: f64,
    highest: f64,
}

impl RatingScale {
    fn for_all(standings: &[Standing]) -> Self {
        let ends = || standings.iter().flat_map(ends_of_bar);
        Self { lowest: ends().fold(f64::MAX, f64::min), highest: ends().fold(f64::MIN, f64::max) }
    }

    fn bar(&self, standing: &Standing) -> Markup {
        let [low, high] = ends_of_bar(standing);
        html! {
            svg aria-hidden="true" {
                line x1=(self.position(low)) x2=(self.position(high)) y1="50%" y2="50%" { }
                circle cx=(self.position(standing.rating)) cy="50%" r="4" { }
            }
        }
    }

    /// A margin of 2% on each side leaves room for the dot.
    fn position(&self, rating: f64) -> String {
        let span = (self.highest - self.lowest).max(1.0);
        format!("{:.1}%", 2.0 + 96.0 * (rating - self.lowest) / span)
    }
}

fn ends_of_bar(standing: &Standing) -> Interval {
    standing.rating_interval.unwrap_or([standing.rating; 2])
}

fn grid(all: &Standings) -> Markup {
    html! {
        table.grid {
            tr { th.name { } @for place in 1..=all.standings.len() { th { (place) } } }
            @for (place, standing) in all.standings.iter().enumerate() {
                tr {
                    th.name { span.faint { (place + 1) } " " (link(standing)) }
                    @for (other, rival) in all.standings.iter().enumerate() {
                        @if other == place { td { } } @else { (cell(all.between(place, other), rival)) }
                    }
                }
            }
        }
    }
}

fn cell(outcomes: Outcomes, rival: &Standing) -> Markup {
    if outcomes.meetings() == 0 {
        return html! { td { } };
    }
    let share = outcomes.share();
    let meetings = outcomes.meetings() as f64;
    let colour = if share > 0.5 { GOLD } else { BLUE };
    // A cell is paler the closer its share is to a half, and the fewer meetings it rests on.
    let opacity = (share - 0.5).abs() * 1.4 * meetings / (meetings + 2.0);
    let Outcomes { ahead, level, behind } = outcomes;
    let title = format!("{ahead} ahead of {}, {level} level, {behind} behind", rival.name);
    html! {
        td style=(format!("background:rgb({colour}/{opacity:.2})")) title=(title) { (format!("{:.0}", 100.0 * share)) }
    }
}
