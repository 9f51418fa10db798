//! A comparison's page: its verdict, its charts and its table.

use bevy::prelude::{InMut, Local, Res};
use bevy_egui::egui::{Color32, Frame, Grid, RichText, ScrollArea, Ui};

use super::comparison_charts::{Charts, colour_of_value};
use crate::basics::format::counted;
use crate::compare::{Measure, Question, Report};
use crate::window::screens::comparison::Comparison;
use crate::window::ui::theme;
use crate::window::ui::widgets::{self, Actions};

pub const HELP: &str = "Every value plays the same maps, so that luck cancels out. A line is the mean over the maps, and \
its band is where the true mean lies, 19 times in 20. Each dot is one match: click it to watch. The sentence names a \
difference only if chance is unlikely to have made it.";

/// The charts get the height that the headings and the table's rows leave.
const HEIGHT_OF_HEADINGS: f32 = 230.0;
const HEIGHT_OF_TABLE_ROW: f32 = 21.0;

pub fn show(
    InMut(ui): InMut<Ui>,
    comparison: Res<Comparison>,
    mut chosen: Local<Option<Measure>>,
    mut actions: Actions,
) {
    let Comparison { question, report, .. } = &*comparison;
    // The measure that was chosen for an earlier question may not be among this one's.
    let asked_about = comparison.asks_about.iter().copied().find(|measure| measure.is_a_count());
    let measure =
        question.measures().find(|&measure| Some(measure) == *chosen).or(asked_about).unwrap_or(question.measure());
    let room = ui.available_height() - HEIGHT_OF_HEADINGS - HEIGHT_OF_TABLE_ROW * report.values.len() as f32;
    let charts = Charts { question, report, measure, height: room.clamp(180.0, 620.0) };
    Frame::new().inner_margin(14).show(ui, |ui| {
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            verdict(ui, &comparison);
            ui.horizontal_wrapped(|ui| {
                for offered in question.measures().filter(|measure| measure.is_a_count()) {
                    if widgets::toggle(ui, offered == measure, offered.title()).clicked() {
                        *chosen = Some(offered);
                    }
                }
            });
            ui.columns_const(|[left, right]| {
                widgets::section(left, &format!("{} over time", measure.title()));
                charts.over_time(left);
                widgets::section(right, &format!("At the end, by {}", question.knob.label()));
                charts.by_value(right, &mut actions);
            });
            table(ui, question, report);
        });
    });
}

fn verdict(ui: &mut Ui, comparison: &Comparison) {
    let report = &comparison.report;
    let is_too_early = report.maps < 2 && comparison.is_running();
    let headline = if is_too_early { "Playing the first maps…".to_owned() } else { comparison.headline() };
    ui.label(RichText::new(&headline).size(21.0).color(Color32::WHITE));
    if !is_too_early && headline != report.verdict {
        ui.label(&report.verdict);
    }
    let on = if comparison.is_running() { "So far on" } else { "On" };
    ui.weak(format!("{on} {} from seed {}", counted(report.maps as u64, "map"), report.first_seed));
    if report.failures > 0 {
        ui.colored_label(theme::ALARM, format!("A bot was stopped in {} of these matches.", report.failures));
    }
}

fn table(ui: &mut Ui, question: &Question, report: &Report) {
    ScrollArea::horizontal().show(ui, |ui| {
        Grid::new("table").spacing([20.0, 3.0]).min_row_height(18.0).show(ui, |ui| {
            // The command's table names the knob and its values as they are typed, and this one by their labels.
            let names = [question.knob.label()].into_iter().chain(question.value_names());
            for (index, (mut row, name)) in report.table(question).into_iter().zip(names).enumerate() {
                row[0] = name;
                let is_heading = index == 0;
                let colour = if is_heading { theme::FAINT } else { colour_of_value(index - 1, report) };
                for cell in row {
                    ui.colored_label(colour, cell);
                }
                ui.end_row();
            }
        });
    });
}
