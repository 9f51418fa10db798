//! The part of an entrant's page that says why it lost.

use maud::{Markup, html};

use super::figures::Figures;
use super::markup::Site;
use super::matches::Part;
use super::{picture, reasons};
use crate::tournament::standings::Standing;
use crate::tournament::wording::points as whole;

/// A row's heading, and its figure unless that is unknown.
type Row = (&'static str, fn(&Figures) -> Option<f64>);

const ROWS: [Row; 8] = [
    ("Points", |colony| Some(colony.score)),
    ("Workers at the end", |colony| Some(colony.workers)),
    ("Food gathered", |colony| Some(colony.work?.food)),
    ("Kills", |colony| Some(colony.kills)),
    ("Deaths", |colony| Some(colony.deaths)),
    ("Trips with a load", |colony| Some(colony.work?.trips)),
    ("Length of a trip, in ticks", |colony| colony.work?.trip_ticks),
    ("Faults", |colony| Some(colony.faults)),
];

/// `parts` are all of the entrant's matches.
pub fn section(site: Site, own: &Standing, parts: &[Part]) -> Markup {
    let losses = Vec::from_iter(parts.iter().copied().filter(|part| part.has_lost()));
    let is_unbeaten = losses.is_empty();
    let studied = if is_unbeaten { parts } else { &losses };
    let Some(telling) = most_telling(studied) else { return html! {} };
    let first = &site.all.standings[0];
    let figures = Figures::of(studied);
    let rivals = Figures::of(&Vec::from_iter(studied.iter().map(|part| part.best_rival())));
    html! {
        @if is_unbeaten {
            h2 { "It lost no match" }
            p.why { "It brought home " (whole(figures.score)) " points a match, and its best rival " (whole(rivals.score)) "." }
            (table(site, own, &figures, ("Its best rival", &rivals)))
            p.faint { "The figures are means for one match." }
            h2 { "A typical match" }
        } @else {
            h2 { "Why it lost" }
            p.why { (reasons::why_it_lost(&figures, &rivals, telling.record.result.ticks).join(" ")) }
            (table(site, own, &figures, ("Who beat it", &rivals)))
            p.faint {
                "The figures are means over the matches that it lost."
                @if own.index != first.index { " The column \"First place\" covers all matches of " bdi { (first.name) } "." }
            }
            h2 { "Its most telling loss" }
            p.faint { "Of all its losses, this has the most typical scores. The pictures show where the ants walked and died." }
        }
        (site.match_line(telling.record))
        (site.hint_on_watching())
        (pictures(site, telling))
    }
}

/// The match whose two scores are nearest to their means. One that can be watched and drawn comes first.
fn most_telling<'a>(parts: &[Part<'a>]) -> Option<Part<'a>> {
    let scores = |part: &Part| [part.colony().score as f64, part.best_rival().colony().score as f64];
    let mean_of = |side: usize| parts.iter().map(|part| scores(part)[side]).sum::<f64>() / parts.len() as f64;
    let [own_mean, rivals_mean] = [mean_of(0), mean_of(1)];
    parts.iter().copied().min_by_key(|part| {
        let [own, rival] = scores(part);
        let distance = (own - own_mean).abs() + (rival - rivals_mean).abs();
        let lacks_replay = part.record.replay.is_none();
        let lacks_picture = part.record.sketch.is_none();
        (lacks_replay, lacks_picture, distance as u64)
    })
}

fn table(site: Site, own: &Standing, figures: &Figures, (rivals_heading, rivals): (&str, &Figures)) -> Markup {
    let first = &site.all.standings[0];
    let parts_of_first = Part::all_of(first.index, &site.all.records);
    let shows_first = first.index != own.index && !parts_of_first.is_empty();
    let mut columns = vec![figures.clone(), rivals.clone()];
    if shows_first {
        columns.push(Figures::of(&parts_of_first));
    }
    html! {
        table.figures {
            tr {
                th { } th { "It" } th { (rivals_heading) }
                @if shows_first { th { "First place" } }
            }
            @for (heading, figure) in ROWS {
                tr {
                    th.name { (heading) }
                    @for column in &columns { td { (figure(column).map_or("–".to_owned(), whole)) } }
                }
            }
        }
    }
}

fn pictures(site: Site, own: Part) -> Markup {
    let rival = own.best_rival();
    let (Some(own_picture), Some(rivals_picture)) = (picture::of(own), picture::of(rival)) else { return html! {} };
    html! {
        div.pictures {
            @for (part, picture) in [(own, own_picture), (rival, rivals_picture)] {
                figure { (picture) figcaption { "The ants of " bdi { (site.all.name_of(&part.colony().brain)) } } }
            }
        }
        (picture::legend())
    }
}
