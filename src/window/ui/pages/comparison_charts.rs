//! A comparison's two charts: each value's mean over time, and how each match ended.

use bevy_egui::egui::{Color32, CursorIcon, Ui};
use egui_plot::{FilledArea, GridMark, Line, PlotPoint, PlotResponse, PlotUi, Points};

use crate::basics::format::{clock, grouped};
use crate::basics::palette::{Rgb, blend};
use crate::compare::{Estimate, Measure, Question, Report};
use crate::window::base::colours::GOLD;
use crate::window::screens::live::StartMatch;
use crate::window::ui::common::chart::Chart;
use crate::window::ui::theme;
use crate::window::ui::widgets::Actions;

/// How near to a dot the pointer must be, in points.
const REACH: f32 = 9.0;
const COOL_TO_WARM: [Rgb; 4] = [[110, 160, 255], [120, 225, 190], GOLD, [255, 125, 140]];

/// The values' colours are spread evenly from cool to warm. Up to three values stop short of the warmest.
pub fn colour_of_value(value: usize, report: &Report) -> Color32 {
    let values = report.values.len();
    let last_stop = if values > 3 { 3.0 } else { 2.0 };
    let along = value as f32 * last_stop / (values - 1) as f32;
    theme::colour(blend(COOL_TO_WARM[along as usize], COOL_TO_WARM[along.ceil() as usize], along.fract()))
}

/// An estimate from a single map has no interval, so its mean stands for both ends.
fn low_and_high(estimate: &Estimate) -> [f64; 2] {
    estimate.interval.unwrap_or([estimate.mean; 2])
}

/// One match, in the chart of how they ended.
struct Dot {
    value: usize,
    map: u32,
    place: PlotPoint,
}

pub struct Charts<'a> {
    pub question: &'a Question,
    pub report: &'a Report,
    pub measure: Measure,
    pub height: f32,
}

impl Charts<'_> {
    /// Both charts reach equally high, so that they can be read side by side.
    fn chart(&self, name: &'static str) -> Chart {
        let mut top: f64 = 10.0;
        for row in &self.report.values {
            for end in &row.ends {
                top = top.max(end.figures[self.measure as usize]);
            }
            for estimate in &row.curves[self.measure as usize] {
                top = top.max(estimate.mean);
            }
        }
        Chart { name, height: self.height, top, most_lines: 6.0 }
    }

    /// The length of a value's matches, which differs if that is what is being varied.
    fn ticks_of(&self, value: usize) -> f64 {
        let setup = &self.question.values[value].setup;
        setup.settings.total_ticks().into()
    }

    fn curve_of(&self, value: usize) -> &[Estimate] {
        &self.report.values[value].curves[self.measure as usize]
    }

    /// Every curve has the same number of steps, however long its matches are. It is `None` before there are curves.
    fn steps(&self) -> Option<f64> {
        let steps = self.curve_of(0).len().checked_sub(1)?;
        Some(steps as f64)
    }

    pub fn over_time(&self, ui: &mut Ui) {
        let longest = (0..self.question.values.len()).map(|value| self.ticks_of(value)).fold(1.0, f64::max);
        self.chart("curves").show_over_time(
            ui,
            longest,
            |plot| self.draw_curves(plot),
            |tick| {
                let steps = self.steps()?;
                let nearest_step = (tick / longest * steps).round();
                Some(nearest_step * longest / steps)
            },
            |ui, tick| self.read_out(ui, tick),
        );
    }

    fn draw_curves(&self, plot: &mut PlotUi) {
        if self.report.maps == 0 {
            return;
        }
        for value in 0..self.report.values.len() {
            let curve = self.curve_of(value);
            let tick_of = |step: usize| self.ticks_of(value) * step as f64 / (curve.len() - 1) as f64;
            let ticks: Vec<f64> = (0..curve.len()).map(tick_of).collect();
            let (lows, highs): (Vec<f64>, Vec<f64>) =
                curve.iter().map(low_and_high).map(|[low, high]| (low, high)).unzip();
            let means: Vec<_> = ticks.iter().zip(curve).map(|(&tick, estimate)| [tick, estimate.mean]).collect();
            let colour = colour_of_value(value, self.report);
            plot.add(FilledArea::new("", &ticks, &lows, &highs).fill_color(colour.gamma_multiply(0.22)));
            plot.line(Line::new("", means).color(colour).width(2.2));
        }
    }

    fn read_out(&self, ui: &mut Ui, tick: f64) {
        let Some(steps) = self.steps() else { return };
        ui.weak(clock(tick as u32));
        for (value, name) in self.question.value_names().iter().enumerate() {
            let step = (tick / self.ticks_of(value) * steps).round() as usize;
            if let Some(estimate) = self.curve_of(value).get(step) {
                let words = format!("{name}: {}", grouped(estimate.mean as u64));
                ui.colored_label(colour_of_value(value, self.report), words);
            }
        }
    }

    pub fn by_value(&self, ui: &mut Ui, actions: &mut Actions) {
        let names = self.question.value_names();
        let count = names.len() as f64;
        let dots = self.dots();
        let chart = self.chart("values");
        let plot = chart
            .plot(ui)
            .x_grid_spacer(move |_| {
                (0..count as u32).map(|value| GridMark { value: value.into(), step_size: count }).collect()
            })
            .x_axis_formatter(move |mark, _| names[mark.value as usize].clone());
        let plotted = plot.show(ui, |plot| {
            plot.set_plot_bounds_x(-0.4..=count - 0.4);
            plot.set_plot_bounds_y(chart.counts_shown());
            self.draw_endings(plot, &dots);
        });
        self.offer_match_under_pointer(ui, plotted, &dots, actions);
    }

    fn dots(&self) -> Vec<Dot> {
        let mut dots = Vec::new();
        for (value, row) in self.report.values.iter().enumerate() {
            for end in &row.ends {
                // Each map has its own place beside the value, the same for all values.
                let aside = 0.1 + 0.25 * f64::from(end.map) / f64::from(self.question.maps);
                let place = PlotPoint::new(value as f64 + aside, end.figures[self.measure as usize]);
                dots.push(Dot { value, map: end.map, place });
            }
        }
        dots
    }

    /// Draws a line through the values' means, and for each value its interval, its mean and its matches.
    fn draw_endings(&self, plot: &mut PlotUi, dots: &[Dot]) {
        let mut estimates = Vec::new();
        if self.report.maps > 0 {
            estimates.extend(self.report.values.iter().map(|row| row.estimate(self.measure)));
        }
        let means: Vec<_> =
            estimates.iter().enumerate().map(|(value, estimate)| [value as f64, estimate.mean]).collect();
        plot.line(Line::new("", means).color(theme::FAINT).width(1.0));
        for (value, estimate) in estimates.iter().enumerate() {
            let x = value as f64;
            let colour = colour_of_value(value, self.report);
            let [low, high] = low_and_high(estimate);
            plot.line(Line::new("", vec![[x, low], [x, high]]).color(colour).width(3.0));
            plot.points(Points::new("", [x, estimate.mean]).color(colour).radius(5.5));
            let matches: Vec<_> =
                dots.iter().filter(|dot| dot.value == value).map(|dot| [dot.place.x, dot.place.y]).collect();
            plot.points(Points::new("", matches).color(colour.gamma_multiply(0.7)).radius(2.6));
        }
    }

    /// Rings the dot under the pointer and the other dots of its map. A click starts its match.
    fn offer_match_under_pointer(&self, ui: &Ui, plotted: PlotResponse<()>, dots: &[Dot], actions: &mut Actions) {
        let Some(pointer) = plotted.response.hover_pos() else { return };
        let point_of = |dot: &Dot| plotted.transform.position_from_point(&dot.place);
        let distance_of = |dot: &Dot| point_of(dot).distance(pointer);
        let near = dots.iter().filter(|dot| distance_of(dot) < REACH);
        let Some(nearest) = near.min_by(|one, other| distance_of(one).total_cmp(&distance_of(other))) else { return };
        for dot in dots.iter().filter(|dot| dot.map == nearest.map) {
            ui.painter().circle_stroke(point_of(dot), 5.5, (1.5, Color32::WHITE));
        }
        let seed = self.question.seed(nearest.map);
        let words = format!("Seed {seed}: {}\nClick to watch", grouped(nearest.place.y as u64));
        let response = plotted.response.on_hover_cursor(CursorIcon::PointingHand).on_hover_text_at_pointer(words);
        actions.on_click(response, StartMatch::Spectate(Box::new(self.question.setup(nearest.map, nearest.value))));
    }
}
