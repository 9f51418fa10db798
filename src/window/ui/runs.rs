//! The list of earlier runs.

use bevy_egui::egui::{CollapsingHeader, RichText, Ui};

use super::widgets::Actions;
use super::{theme, widgets};
use crate::basics::format::{clock, grouped};
use crate::basics::palette::COLONY_NAMES;
use crate::watch::Summary;
use crate::window::screens::runs::EarlierRuns;
use crate::window::screens::runs::ToggleOverlay;
use crate::window::screens::shown::ShownMatch;

const DIFFERENCES_SHOWN: usize = 5;

pub fn list(ui: &mut Ui, runs: &EarlierRuns, shown: &ShownMatch, actions: &mut Actions) {
    if runs.is_empty() {
        return;
    }
    CollapsingHeader::new(widgets::heading("Earlier runs")).default_open(true).show_unindented(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        for run in runs.iter() {
            ui.horizontal_wrapped(|ui| {
                let tick_box = ui.checkbox(&mut { run.is_overlaid }, format!("Run {}", run.number));
                actions.on_click(tick_box.on_hover_text("Lay it over the plots"), ToggleOverlay(run.number));
                ui.label(ending(&run.summary));
            });
            ui.indent(run.number, |ui| widgets::hint(ui, &differences(&run.summary, shown)));
        }
    });
}

fn ending(Summary { result, is_over, .. }: &Summary) -> RichText {
    let total = grouped(result.colonies.iter().map(|colony| colony.score).sum::<u64>());
    let (text, colour) = match result.winner {
        _ if !is_over => (format!("left at {}, {total} in all", clock(result.ticks)), theme::FAINT),
        Some(winner) => {
            let score = grouped(result.colonies[winner].score);
            (format!("{} won, {score} of {total}", COLONY_NAMES[winner]), theme::colony_text(winner))
        }
        None => (format!("a draw, {total} in all"), theme::TEXT),
    };
    RichText::new(text).size(12.5).color(colour)
}

/// From the match on screen.
fn differences(run: &Summary, shown: &ShownMatch) -> String {
    let mut all = match shown.live() {
        Some(live) => run.setup.differences_from(live.setup()),
        None => vec![format!("seed {}", run.setup.seed)],
    };
    let own = shown.live().map(|live| live.departures()).unwrap_or_default();
    all.extend(run.changes.iter().filter(|change| !own.contains(change)).cloned());
    all.extend(own.iter().filter(|change| !run.changes.contains(change)).map(|change| format!("without {change}")));
    match all.len() {
        0 => "set up as this one".to_owned(),
        1..=DIFFERENCES_SHOWN => all.join(", "),
        count => format!("{} and {} more", all[..DIFFERENCES_SHOWN].join(", "), count - DIFFERENCES_SHOWN),
    }
}
