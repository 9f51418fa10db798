//! A comparison's sheet: its verdict, its charts and its table.

use bevy::prelude::{InMut, Local, Res};
use bevy_egui::egui::{Color32, CursorIcon, Frame, Grid, RichText, ScrollArea, Ui};
use egui_plot::{FilledArea, GridMark, Line, PlotPoint, Points, VLine};

use super::widgets::Actions;
use super::{axes, theme, widgets};
use crate::basics::format::{clock, counted, grouped};
use crate::basics::palette::{GOLD, blend};
use crate::compare::{Estimate, Measure};
use crate::window::screens::comparison::Comparison;
use crate::window::screens::live::StartMatch;

pub const HELP: &str = "Every value plays the same maps, so that luck cancels out. A line is the mean over the maps, and \
its band is where the true mean lies, 19 times in 20. Each dot is one match: click it to watch. The sentence names a \
difference only if chance is unlikely to have made it.";

/// How near to a dot the pointer must be, in points.
const REACH: f32 = 9.0;

pub fn sheet(
    InMut(ui): InMut<Ui>,
    comparison: Res<Comparison>,
    mut chosen: Local<Option<Measure>>,
    mut actions: Actions,
) {
    let Comparison { question, report, .. } = &*comparison;
    let measure =
        chosen.filter(|&chosen| question.measures().any(|other| other == chosen)).unwrap_or(question.measure());
    let height = (ui.available_height() - 190.0 - 21.0 * report.values.len() as f32).clamp(180.0, 620.0);
    let page = |ui: &mut Ui| {
        let is_early = report.maps < 2 && comparison.is_running();
        ui.label(
            RichText::new(if is_early { "Playing the first maps…" } else { &report.verdict })
                .size(21.0)
                .color(Color32::WHITE),
        );
        let so_far = if comparison.is_running() { "So far: " } else { "" };
        ui.weak(format!(
            "{so_far}{}, on {} from seed {}",
            report.key,
            counted(report.maps as u64, "map"),
            report.first_seed
        ));
        if report.failures > 0 {
            ui.colored_label(theme::ALARM, format!("A bot was stopped in {} of these matches.", report.failures));
        }
        ui.horizontal_wrapped(|ui| {
            for other in question.measures().filter(|other| other.is_a_count()) {
                if widgets::toggle(ui, other == measure, other.title()).clicked() {
                    *chosen = Some(other);
                }
            }
        });
        let ends = report.values.iter().flat_map(|row| &row.ends).map(|(_, ends)| ends[measure as usize]);
        let means = report.values.iter().flat_map(|row| &row.curves[measure as usize]).map(|estimate| estimate.mean);
        let top = ends.chain(means).fold(10.0, f64::max);
        ui.columns_const(|[left, right]| {
            widgets::section(left, &format!("{} over time", measure.title()));
            curves(left, &comparison, measure, height, top);
            widgets::section(right, &format!("At the end, by {}", report.key));
            by_value(right, &comparison, measure, height, top, &mut actions);
        });
        table(ui, &comparison);
    };
    Frame::new().inner_margin(14).show(ui, |ui| ScrollArea::vertical().auto_shrink(false).show(ui, page));
}

/// From cool to warm.
fn colour_of(value: usize, comparison: &Comparison) -> Color32 {
    let (stops, count) = ([[110, 160, 255], [120, 225, 190], GOLD, [255, 125, 140]], comparison.report.values.len());
    let along = value as f32 * if count > 3 { 3.0 } else { 2.0 } / (count - 1) as f32;
    theme::colour(blend(stops[along as usize], stops[along.ceil() as usize], along.fract()))
}

fn ends_of(estimate: &Estimate) -> [f64; 2] {
    estimate.interval.unwrap_or([estimate.mean; 2])
}

fn curves(ui: &mut Ui, comparison: &Comparison, measure: Measure, height: f32, top: f64) {
    let Comparison { question, report, .. } = comparison;
    let lengths = Vec::from_iter(question.values.iter().map(|(_, setup)| f64::from(setup.settings.total_ticks())));
    let longest = lengths.iter().copied().fold(1.0, f64::max);
    let plotted = axes::over_time(axes::counts(ui, "curves", height, top, 6.0), longest).show(ui, |plot| {
        plot.set_plot_bounds_x(0.0..=longest);
        plot.set_plot_bounds_y(axes::with_headroom(top));
        for (value, row) in report.values.iter().enumerate().filter(|_| report.maps > 0) {
            let (curve, colour) = (&row.curves[measure as usize], colour_of(value, comparison));
            let ticks =
                Vec::from_iter((0..curve.len()).map(|step| lengths[value] * step as f64 / (curve.len() - 1) as f64));
            let [lows, highs] = [0, 1].map(|end| Vec::from_iter(curve.iter().map(|estimate| ends_of(estimate)[end])));
            plot.add(FilledArea::new("", &ticks, &lows, &highs).fill_color(colour.gamma_multiply(0.22)));
            let means = ticks.iter().zip(curve).map(|(&tick, estimate)| [tick, estimate.mean]);
            plot.line(Line::new("", Vec::from_iter(means)).color(colour).width(2.2));
        }
        let steps = report.values[0].curves[0].len().checked_sub(1)? as f64;
        let tick = (plot.pointer_coordinate().filter(|_| plot.response().hovered())?.x / longest * steps).round()
            * longest
            / steps;
        plot.vline(VLine::new("", tick).color(theme::FAINT).width(1.0));
        Some((tick, steps))
    });
    let Some((tick, steps)) = plotted.inner else { return };
    plotted.response.on_hover_ui_at_pointer(|ui| {
        ui.weak(clock(tick as u32));
        for (value, row) in report.values.iter().enumerate() {
            if let Some(estimate) = row.curves[measure as usize].get((tick / lengths[value] * steps).round() as usize) {
                ui.colored_label(
                    colour_of(value, comparison),
                    format!("{}: {}", row.value, grouped(estimate.mean as u64)),
                );
            }
        }
    });
}

fn by_value(ui: &mut Ui, comparison: &Comparison, measure: Measure, height: f32, top: f64, actions: &mut Actions) {
    let Comparison { question, report, .. } = comparison;
    let names = Vec::from_iter(question.values.iter().map(|(value, _)| value.spoken()));
    let count = names.len() as f64;
    // Each map has its own place beside the value, the same for all values.
    let aside = |map: u32| 0.1 + 0.25 * f64::from(map) / f64::from(question.maps);
    let dots = Vec::from_iter(report.values.iter().enumerate().flat_map(|(value, row)| {
        row.ends.iter().map(move |(map, ends)| (value, *map, [value as f64 + aside(*map), ends[measure as usize]]))
    }));
    let plot = axes::counts(ui, "values", height, top, 6.0)
        .x_grid_spacer(move |_| {
            (0..count as u32).map(|value| GridMark { value: value.into(), step_size: count }).collect()
        })
        .x_axis_formatter(move |mark, _| names[mark.value as usize].clone());
    let plotted = plot.show(ui, |plot| {
        plot.set_plot_bounds_x(-0.4..=count - 0.4);
        plot.set_plot_bounds_y(axes::with_headroom(top));
        let estimates = (0_u32..)
            .zip(&report.values)
            .filter(|_| report.maps > 0)
            .map(|(value, row)| (value, row.estimate(measure)));
        let means = estimates.clone().map(|(value, estimate)| [value.into(), estimate.mean]);
        plot.line(Line::new("", Vec::from_iter(means)).color(theme::FAINT).width(1.0));
        for (value, estimate) in estimates {
            let (x, colour) = (f64::from(value), colour_of(value as usize, comparison));
            plot.line(Line::new("", Vec::from(ends_of(&estimate).map(|end| [x, end]))).color(colour).width(3.0));
            plot.points(Points::new("", [x, estimate.mean]).color(colour).radius(5.5));
            let own = dots.iter().filter(|dot| dot.0 == value as usize).map(|dot| dot.2);
            plot.points(Points::new("", Vec::from_iter(own)).color(colour.gamma_multiply(0.7)).radius(2.6));
        }
    });
    let Some(pointer) = plotted.response.hover_pos() else { return };
    let point_of = |place: [f64; 2]| plotted.transform.position_from_point(&PlotPoint::from(place));
    let near =
        dots.iter().map(|dot| (point_of(dot.2).distance(pointer), dot)).filter(|&(distance, _)| distance < REACH);
    let Some((_, &(value, map, [_, figure]))) = near.min_by(|a, b| a.0.total_cmp(&b.0)) else { return };
    for dot in dots.iter().filter(|dot| dot.1 == map) {
        ui.painter().circle_stroke(point_of(dot.2), 5.5, (1.5, Color32::WHITE));
    }
    let words = format!("Seed {}: {}\nClick to watch", question.seed(map), grouped(figure as u64));
    let response = plotted.response.on_hover_cursor(CursorIcon::PointingHand).on_hover_text_at_pointer(words);
    actions.on_click(response, StartMatch::Spectate(Box::new(question.setup(map, value))));
}

fn table(ui: &mut Ui, comparison: &Comparison) {
    ScrollArea::horizontal().show(ui, |ui| {
        Grid::new("table").spacing([20.0, 3.0]).min_row_height(18.0).show(ui, |ui| {
            for (index, row) in comparison.report.table(&comparison.question).into_iter().enumerate() {
                let colour = index.checked_sub(1).map_or(theme::FAINT, |value| colour_of(value, comparison));
                row.into_iter().for_each(|cell| _ = ui.colored_label(colour, cell));
                ui.end_row();
            }
        });
    });
}
