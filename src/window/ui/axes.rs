//! The frame that all plots share.

use bevy_egui::egui::{Sense, Ui};
use egui_plot::{GridMark, Plot};

use super::theme;
use crate::basics::format::{clock, compact};
use crate::basics::limits::TICKS_PER_SECOND;

/// 1, 2, 5, 10, 20 and so on.
pub fn round_numbers() -> impl Iterator<Item = f64> {
    (0..14).flat_map(|power| [1.0, 2.0, 5.0].map(|lead| lead * f64::powi(10.0, power)))
}

/// Counts up to `top`, with at most `lines` lines across. It can't be moved or zoomed.
pub fn counts(ui: &Ui, name: &str, height: f32, top: f64, lines: f64) -> Plot<'static> {
    Plot::new(ui.id().with(name))
        .height(height)
        .sense(Sense::click())
        .allow_zoom(false)
        .allow_scroll(false)
        .allow_drag(false)
        .allow_boxed_zoom(false)
        .allow_axis_zoom_drag(false)
        .show_background(false)
        .show_x(false)
        .show_y(false)
        .grid_color(theme::EDGE)
        .y_axis_min_width(30.0)
        .y_grid_spacer(move |_| marks(top, round_numbers(), lines))
        .y_axis_formatter(|mark, _| if mark.value > 0.0 { compact(mark.value as u64) } else { String::new() })
}

/// What [`counts`] must be shown up to, so that its highest label has room.
pub fn with_headroom(top: f64) -> std::ops::RangeInclusive<f64> {
    0.0..=top * 1.14
}

/// With ticks along the bottom.
pub fn over_time(plot: Plot<'static>, length: f64) -> Plot<'static> {
    let steps = [1, 5, 10, 30, 60, 300, 900].map(|seconds| f64::from(seconds * TICKS_PER_SECOND));
    plot.x_grid_spacer(move |_| marks(length, steps.into_iter(), 4.5)).x_axis_formatter(move |mark, _| {
        if mark.value > 0.0 && mark.value < length * 0.95 { clock(mark.value as u32) } else { String::new() }
    })
}

/// Lines at the first of `steps` that makes at most `most` of them.
fn marks(end: f64, mut steps: impl Iterator<Item = f64>, most: f64) -> Vec<GridMark> {
    let step = steps.find(|step| end / step <= most).unwrap_or(end);
    // egui_plot fades marks by their step; a large one keeps these few at full strength.
    (0..=(end / step) as u32).map(|mark| GridMark { value: f64::from(mark) * step, step_size: end }).collect()
}
