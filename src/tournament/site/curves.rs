//! The chart of an entrant's score through its matches.

use maud::{Markup, html};

use crate::basics::format::{clock, grouped};
use crate::basics::statistics::mean;
use crate::tournament::record::Record;

const MOST_CURVES: usize = 60;
/// The field's mean is taken over no more matches than this, as it is worked out for every entrant's page.
const MOST_MATCHES_IN_FIELD_MEAN: usize = 6000;

/// `own_curves` are the entrant's, and `records` are the whole field's. Without a curve, there is no chart.
pub fn chart(own_curves: &[&[u64]], records: &[Record], ticks: u32) -> Markup {
    let samples = own_curves.first().map_or(0, |curve| curve.len());
    if samples < 2 {
        return html! {};
    }
    let field_details = records.iter().take(MOST_MATCHES_IN_FIELD_MEAN).flat_map(|record| &record.details);
    let field_curves = Vec::from_iter(field_details.map(|details| details.curve.as_slice()));
    let field_mean = mean_curve(&field_curves, samples);
    let own_mean = mean_curve(own_curves, samples);

    let evenly_picked = own_curves.iter().step_by(own_curves.len().div_ceil(MOST_CURVES));
    let shown = Vec::from_iter(evenly_picked.map(|curve| Vec::from_iter(curve.iter().map(|&score| score as f64))));
    let top = shown.iter().chain([&own_mean, &field_mean]).flatten().copied().fold(1.0, f64::max);
    let line = |curve: &[f64], class: &str| html! { polyline class=(class) points=(points(curve, samples, top)) { } };
    html! {
        h2 { "Score through a match" }
        p.faint {
            "Its matches are faint and their mean is gold. The field's mean is dashed. The top is "
            (grouped(top as u64)) " points."
        }
        svg.curves viewBox="0 0 100 100" preserveAspectRatio="none" role="img" aria-label="Score through a match" {
            @for curve in &shown { (line(curve, "one")) }
            (line(&field_mean, "field"))
            (line(&own_mean, "mean"))
        }
        p.axis.faint { span { (clock(0)) } span { (clock(ticks)) } }
    }
}

fn mean_curve(curves: &[&[u64]], samples: usize) -> Vec<f64> {
    let mean_at = |sample: usize| {
        let scores = curves.iter().filter_map(|curve| curve.get(sample));
        mean(&Vec::from_iter(scores.map(|&score| score as f64)))
    };
    (0..samples).map(mean_at).collect()
}

/// The points of a polyline in a box of 100 by 100, whose upper edge stands for the score `top`.
fn points(curve: &[f64], samples: usize, top: f64) -> String {
    let mut points = String::new();
    for (sample, score) in curve.iter().enumerate() {
        let x = 100.0 * sample as f64 / (samples - 1) as f64;
        let y = 100.0 - 100.0 * score / top;
        points += &format!("{x:.1},{y:.1} ");
    }
    points
}
