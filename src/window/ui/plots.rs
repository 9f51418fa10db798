//! Score and population over time.

use bevy_egui::egui::{Sense, Ui};
use egui_plot::{GridInput, GridMark, Line, Plot};

use super::theme;
use crate::format::{clock, compact};
use crate::palette::COLONY_NAMES;
use crate::settings::TICKS_PER_SECOND;
use crate::watch::figures::Sample;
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

    fn at(self, sample: &Sample, colony: usize) -> f64 {
        match self {
            Self::Score => sample.colonies[colony].score as f64,
            Self::Population => (sample.colonies[colony].workers + sample.colonies[colony].commanders).into(),
        }
    }
}

pub fn show(ui: &mut Ui, shown: &ShownMatch, curve: Curve, height: f32) {
    let game = shown.game();
    let (past, now) =
        (shown.history().map_or(&[][..], |history| history.curves().until(game.tick())), Sample::of(game));
    let samples = Vec::from_iter(past.iter().step_by(past.len() / MOST_POINTS + 1).chain([&now]));
    let colonies = 0..game.colonies().len();
    let highest =
        samples.iter().flat_map(|sample| colonies.clone().map(|colony| curve.at(sample, colony))).fold(10.0, f64::max);
    let length = f64::from(game.tick() + game.ticks_left());
    let second = f64::from(TICKS_PER_SECOND);
    Plot::new(ui.id().with(curve as u8))
        .height(height)
        .sense(Sense::hover())
        .allow_zoom(false)
        .allow_scroll(false)
        .allow_drag(false)
        .show_background(false)
        .show_x(false)
        .show_y(false)
        .grid_color(theme::EDGE)
        .y_axis_min_width(30.0)
        .x_grid_spacer(move |input| {
            marks(&input, [1, 5, 10, 30, 60, 300, 900].map(|seconds| f64::from(seconds) * second).into_iter(), 4.5)
        })
        .y_grid_spacer(|input| {
            marks(&input, (0..12).flat_map(|power| [1.0, 2.0, 5.0].map(|lead| lead * f64::powi(10.0, power))), 3.2)
        })
        .x_axis_formatter(move |mark, _| {
            if mark.value > 0.0 && mark.value < length * 0.95 { clock(mark.value as u32) } else { String::new() }
        })
        // A label any higher would reach into the heading.
        .y_axis_formatter(move |mark, _| {
            if mark.value > 0.0 && mark.value <= highest { compact(mark.value as u64) } else { String::new() }
        })
        .show(ui, |plot| {
            plot.set_plot_bounds_x(0.0..=length);
            plot.set_plot_bounds_y(0.0..=highest * 1.16);
            for colony in colonies.clone() {
                let points: Vec<[f64; 2]> =
                    samples.iter().map(|sample| [sample.tick.into(), curve.at(sample, colony)]).collect();
                plot.line(Line::new(COLONY_NAMES[colony], points).color(theme::colony(colony)).width(1.8));
            }
        });
}

/// Lines at the first of `steps` that makes at most `most` of them.
fn marks(input: &GridInput, mut steps: impl Iterator<Item = f64>, most: f64) -> Vec<GridMark> {
    let end = input.bounds.1;
    let step = steps.find(|step| end / step <= most).unwrap_or(end);
    // egui_plot fades marks by their step; a large one keeps these few at full strength.
    (0..=(end / step) as u32).map(|mark| GridMark { value: f64::from(mark) * step, step_size: end }).collect()
}
