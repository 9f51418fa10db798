//! Score and population over time, for the match on screen and the earlier runs that lie over it.

use bevy_egui::egui::{Grid, Ui};
use egui_plot::{Line, LineStyle, PlotUi};

use crate::basics::format::{clock, grouped};
use crate::basics::limits::TICKS_PER_SECOND;
use crate::battle::Match;
use crate::watch::figures::Sample;
use crate::watch::tracking::History;
use crate::window::screens::live::LiveMatch;
use crate::window::screens::runs::EarlierRuns;
use crate::window::ui::common::chart::{self, Chart};
use crate::window::ui::{theme, widgets};

const MOST_POINTS: usize = 200;

#[derive(Clone, Copy)]
pub enum Curve {
    Score,
    Population,
}

impl Curve {
    pub fn title(self) -> &'static str {
        match self {
            Self::Score => "Score",
            Self::Population => "Population",
        }
    }

    /// The plot reaches at least so high.
    fn least_top(self) -> u64 {
        match self {
            Self::Score => 1000,
            Self::Population => 100,
        }
    }

    /// The figure of each colony.
    fn figures(self, sample: &Sample) -> impl Iterator<Item = u64> {
        sample.colonies.iter().map(move |figures| match self {
            Self::Score => figures.score,
            Self::Population => (figures.workers + figures.commanders).into(),
        })
    }
}

/// One run, which has a line for each colony.
struct Series<'a> {
    name: String,
    /// There is one for each second.
    samples: &'a [Sample],
    style: LineStyle,
}

/// What both plots are drawn from.
pub struct Plots<'a> {
    /// The match on screen comes first.
    runs: Vec<Series<'a>>,
    /// The axes also leave room for these samples, so that they seldom move.
    expected: Vec<&'a [Sample]>,
    ticks: u32,
}

impl<'a> Plots<'a> {
    pub fn new(game: &Match, history: &'a History, live: Option<&'a LiveMatch>, earlier: &'a EarlierRuns) -> Self {
        let samples = history.curves().until(game.tick());
        let mut runs = vec![Series { name: "Now".into(), samples, style: LineStyle::Solid }];
        runs.extend(other_runs(live, earlier));

        let mut expected = vec![history.curves().all()];
        if let Some(last_on_this_map) = earlier.iter().find(|run| run.summary.setup.seed == game.seed()) {
            expected.push(last_on_this_map.summary.curves.all());
        }

        let ends = runs.iter().filter_map(|run| run.samples.last()).map(|sample| sample.tick);
        let ticks = ends.fold(game.tick() + game.ticks_left(), u32::max);
        Self { runs, expected, ticks }
    }

    pub fn show(&self, ui: &mut Ui, curve: Curve, height: f32) {
        let chart = Chart { name: curve.title(), height, top: self.top(curve), most_lines: 2.6 };
        chart.show_over_time(
            ui,
            self.ticks.into(),
            |plot| {
                // The match on screen is drawn last, so that it lies on top.
                for run in self.runs.iter().rev() {
                    draw_lines(plot, run, curve);
                }
            },
            |tick| Some(f64::from(nearest_second(tick) * TICKS_PER_SECOND)),
            |ui, tick| self.read_out(ui, curve, nearest_second(tick)),
        );
    }

    /// The first round number that no figure is above.
    fn top(&self, curve: Curve) -> f64 {
        let samples = self.runs.iter().map(|run| run.samples).chain(self.expected.iter().copied()).flatten();
        let highest = samples.flat_map(|sample| curve.figures(sample)).fold(curve.least_top(), u64::max);
        chart::round_numbers().find(|&top| top >= highest as f64).unwrap_or(f64::MAX)
    }

    /// A table with a row for each colony, and a column for each run that got as far as `second`.
    fn read_out(&self, ui: &mut Ui, curve: Curve, second: u32) {
        let columns: Vec<(&str, &Sample)> =
            self.runs.iter().filter_map(|run| Some((run.name.as_str(), run.samples.get(second as usize)?))).collect();
        let colonies = columns.iter().map(|(_, sample)| sample.colonies.len()).max().unwrap_or(0);
        Grid::new("read-out").min_row_height(14.0).show(ui, |ui| {
            ui.weak(clock(second * TICKS_PER_SECOND));
            if self.runs.len() > 1 {
                for &(name, _) in &columns {
                    ui.weak(name);
                }
            }
            for colony in 0..colonies {
                ui.end_row();
                ui.label(widgets::colony_name(colony));
                for (_, sample) in &columns {
                    ui.label(curve.figures(sample).nth(colony).map(grouped).unwrap_or_default());
                }
            }
        });
    }
}

/// How the match first went is dashed. The runs that the player has ticked are dotted, each more sparsely.
fn other_runs<'a>(live: Option<&'a LiveMatch>, earlier: &'a EarlierRuns) -> Vec<Series<'a>> {
    let mut runs = Vec::new();
    let first_run = live.and_then(LiveMatch::first_run);
    if let Some(first_run) = first_run {
        runs.push(Series {
            name: format!("Run {}", earlier.first_of_match),
            samples: first_run.summary().curves.all(),
            style: LineStyle::Dashed { length: 4.0 },
        });
    }
    let mut spacing = 1.0;
    for run in earlier.iter() {
        let is_dashed_already = first_run.is_some() && run.number == earlier.first_of_match;
        if run.is_overlaid && !is_dashed_already {
            spacing += 3.0;
            runs.push(Series {
                name: format!("Run {}", run.number),
                samples: run.summary.curves.all(),
                style: LineStyle::Dotted { spacing },
            });
        }
    }
    runs
}

fn nearest_second(tick: f64) -> u32 {
    (tick / f64::from(TICKS_PER_SECOND)).round() as u32
}

fn draw_lines(plot: &mut PlotUi, run: &Series, curve: Curve) {
    let Some(first) = run.samples.first() else { return };
    let is_on_screen = run.style == LineStyle::Solid;
    let opacity = if is_on_screen { 1.0 } else { 0.75 };
    let width = if is_on_screen { 1.8 } else { 1.1 };
    let stride = run.samples.len() / MOST_POINTS + 1;
    for colony in 0..first.colonies.len() {
        let mut points = Vec::new();
        for sample in run.samples.iter().step_by(stride) {
            if let Some(figure) = curve.figures(sample).nth(colony) {
                points.push([f64::from(sample.tick), figure as f64]);
            }
        }
        let colour = theme::colony(colony).gamma_multiply(opacity);
        plot.line(Line::new("", points).color(colour).style(run.style).width(width));
    }
}
