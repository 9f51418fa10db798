//! The list of earlier runs, with how each ended and how it was set up.

use bevy_egui::egui::{CollapsingHeader, RichText, Ui};

use crate::basics::format::{clock, grouped};
use crate::basics::palette::COLONY_NAMES;
use crate::brains::label_in_words;
use crate::play::setup::Setup;
use crate::settings::CATALOG;
use crate::window::screens::live::LiveMatch;
use crate::window::screens::runs::{EarlierRuns, ToggleOverlay};
use crate::window::story::Summary;
use crate::window::ui::theme;
use crate::window::ui::widgets::{self, Actions};

const DIFFERENCES_SHOWN: usize = 5;

pub fn show(ui: &mut Ui, runs: &EarlierRuns, live: Option<&LiveMatch>, actions: &mut Actions) {
    if runs.is_empty() {
        return;
    }
    CollapsingHeader::new(widgets::heading("Earlier runs")).default_open(true).show_unindented(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        for run in runs.iter() {
            ui.horizontal_wrapped(|ui| {
                let mut is_overlaid = run.is_overlaid;
                let tick_box = ui.checkbox(&mut is_overlaid, format!("Run {}", run.number));
                actions.on_click(tick_box.on_hover_text("Lay it over the plots"), ToggleOverlay(run.number));
                ui.label(ending(&run.summary).size(12.5));
            });
            ui.indent(run.number, |ui| widgets::hint(ui, &differences(&run.summary, live)));
        }
    });
}

fn ending(run: &Summary) -> RichText {
    let result = &run.result;
    let total = grouped(result.colonies.iter().map(|colony| colony.score).sum::<u64>());
    if !run.is_over {
        RichText::new(format!("left at {}, {total} in all", clock(result.ticks))).color(theme::FAINT)
    } else if let Some(winner) = result.winner {
        let score = grouped(result.colonies[winner].score);
        RichText::new(format!("{} won, {score} of {total}", COLONY_NAMES[winner])).color(theme::colony_text(winner))
    } else {
        RichText::new(format!("a draw, {total} in all")).color(theme::TEXT)
    }
}

/// Says how a run differs from the match on screen.
fn differences(run: &Summary, live: Option<&LiveMatch>) -> String {
    let mut all = match live {
        Some(live) => setup_differences(&run.setup, live.setup()),
        None => vec![format!("seed {}", run.setup.seed)],
    };
    let own_changes = live.map(|live| live.departures()).unwrap_or_default();
    for change in &run.changes {
        if !own_changes.contains(change) {
            all.push(change.clone());
        }
    }
    for change in &own_changes {
        if !run.changes.contains(change) {
            all.push(format!("without {change}"));
        }
    }
    match all.len() {
        0 => "set up as this one".to_owned(),
        1..=DIFFERENCES_SHOWN => all.join(", "),
        count => format!("{} and {} more", all[..DIFFERENCES_SHOWN].join(", "), count - DIFFERENCES_SHOWN),
    }
}

/// Says in words what `setup` has that `other` hasn't.
fn setup_differences(setup: &Setup, other: &Setup) -> Vec<String> {
    let mut differences = Vec::new();
    if setup.seed != other.seed {
        differences.push(format!("seed {}", setup.seed));
    }
    if setup.name_of_given_map() != other.name_of_given_map() {
        differences.push(setup.name_of_given_map().unwrap_or("the seed's map").to_owned());
    }
    for setting in CATALOG.iter() {
        let value = setting.get(&setup.settings);
        if value != setting.get(&other.settings) {
            differences.push(format!("{} {}", setting.label, value.spoken()));
        }
    }
    for (colony, name) in COLONY_NAMES.iter().enumerate().take(setup.colonies()) {
        let label = setup.brain(colony).label();
        if label != other.brain(colony).label() {
            differences.push(format!("{name} is {}", label_in_words(&label)));
        }
    }
    differences
}
