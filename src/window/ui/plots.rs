//! Score and population over time.

use bevy_egui::egui::{Grid, Ui};
use egui_plot::{Line, LineStyle, VLine};

use super::{axes, theme, widgets};
use crate::basics::format::{clock, grouped};
use crate::basics::limits::TICKS_PER_SECOND;
use crate::watch::figures::Sample;
use crate::window::screens::live::LiveMatch;
use crate::window::screens::runs::EarlierRuns;
use crate::window::screens::shown::ShownMatch;

const MOST_POINTS: usize = 200;

#[derive(Clone, Copy)]
pub enum Curve {
    Score,
    Population,
}

impl Curve {
    pub const ALL: [Self; 2] = [Self::Score, Self::Population];

    pub fn title(self) -> &'static str {
        ["Score", "Population"][self as usize]
    }

    fn least_top(self) -> u64 {
        [1000, 100][self as usize]
    }

    fn of(self, sample: &Sample) -> impl Iterator<Item = u64> {
        sample.colonies.iter().map(move |figures| match self {
            Self::Score => figures.score,
            Self::Population => (figures.workers + figures.commanders).into(),
        })
    }
}

/// One run's lines.
struct Series<'a> {
    name: String,
    samples: &'a [Sample],
    style: LineStyle,
}

pub fn show(ui: &mut Ui, shown: &ShownMatch, runs: &EarlierRuns, curve: Curve, height: f32) {
    let (game, Some(history)) = (shown.game(), shown.history()) else { return };
    let own = Series { name: "Now".into(), samples: history.curves().until(game.tick()), style: LineStyle::Solid };
    let first = shown.live().and_then(LiveMatch::first_run);
    let first =
        first.map(|run| (format!("Run {}", runs.first_of_match), run.summary(), LineStyle::Dashed { length: 4.0 }));
    let is_dashed = |number| first.is_some() && number == runs.first_of_match;
    let overlaid =
        runs.iter().filter(|run| run.is_overlaid && !is_dashed(run.number)).zip(1_u8..).map(|(run, count)| {
            (format!("Run {}", run.number), &run.summary, LineStyle::Dotted { spacing: 1.0 + 3.0 * f32::from(count) })
        });
    let others = first.clone().into_iter().chain(overlaid).map(|(name, run, style)| Series {
        name,
        samples: run.curves.all(),
        style,
    });
    let all = Vec::from_iter([own].into_iter().chain(others));

    // The axes leave room for all that is known to come, and for the last run on this map, so that they seldom move.
    let last_here = runs.iter().map(|run| &run.summary).find(|run| run.setup.seed == game.seed());
    let known = all.iter().map(|series| series.samples).chain([history.curves().all()]);
    let highest =
        known.chain(last_here.map(|run| run.curves.all())).flatten().flat_map(|sample| curve.of(sample)).max();
    let top = axes::round_numbers()
        .find(|&top| top >= highest.unwrap_or(0).max(curve.least_top()) as f64)
        .unwrap_or(f64::MAX);
    let ends = all.iter().filter_map(|series| Some(series.samples.last()?.tick));
    let length = f64::from(ends.fold(game.tick() + game.ticks_left(), u32::max));

    let plotted = axes::over_time(axes::counts(ui, curve.title(), height, top, 2.6), length).show(ui, |plot| {
        plot.set_plot_bounds_x(0.0..=length);
        plot.set_plot_bounds_y(axes::with_headroom(top));
        all.iter().rev().flat_map(|series| lines(series, curve)).for_each(|line| plot.line(line));
        let pointer = plot.pointer_coordinate().filter(|_| plot.response().hovered())?;
        let second = (pointer.x / f64::from(TICKS_PER_SECOND)).round() as u32;
        plot.vline(VLine::new("", second * TICKS_PER_SECOND).color(theme::FAINT).width(1.0));
        Some(second)
    });
    if let Some(second) = plotted.inner {
        plotted.response.on_hover_ui_at_pointer(|ui| read_out(ui, &all, curve, second));
    }
}

fn lines(series: &Series, curve: Curve) -> impl Iterator<Item = Line<'static>> {
    let is_own = series.style == LineStyle::Solid;
    (0..series.samples.first().map_or(0, |first| first.colonies.len())).map(move |colony| {
        let samples = series.samples.iter().step_by(series.samples.len() / MOST_POINTS + 1);
        let points = samples.filter_map(|sample| Some([sample.tick.into(), curve.of(sample).nth(colony)? as f64]));
        let colour = theme::colony(colony).gamma_multiply(if is_own { 1.0 } else { 0.75 });
        Line::new("", Vec::from_iter(points)).color(colour).style(series.style).width(if is_own { 1.8 } else { 1.1 })
    })
}

fn read_out(ui: &mut Ui, all: &[Series], curve: Curve, second: u32) {
    let reached = Vec::from_iter(all.iter().filter_map(|series| Some((series, series.samples.get(second as usize)?))));
    Grid::new("read-out").min_row_height(14.0).show(ui, |ui| {
        ui.weak(clock(second * TICKS_PER_SECOND));
        reached.iter().filter(|_| all.len() > 1).for_each(|(series, _)| _ = ui.weak(&series.name));
        for colony in 0..reached.iter().map(|(_, sample)| sample.colonies.len()).max().unwrap_or(0) {
            ui.end_row();
            ui.label(widgets::colony_name(colony));
            for (_, sample) in &reached {
                ui.label(curve.of(sample).nth(colony).map(grouped).unwrap_or_default());
            }
        }
    });
}
