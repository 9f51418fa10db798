//! What all charts share: their axes, and the read-out under the pointer of those that run over time.

use std::ops::RangeInclusive;

use bevy_egui::egui::{Sense, Ui};
use egui_plot::{GridMark, Plot, PlotUi, VLine};

use crate::basics::format::clock;
use crate::basics::limits::TICKS_PER_SECOND;
use crate::window::base::numbers::compact;
use crate::window::ui::theme;

const MOST_TIME_LINES: f64 = 4.5;
/// The room above the highest grid line.
const LABEL_POINTS: f64 = 12.0;

/// A chart that counts upwards from 0. It can't be moved or zoomed.
pub struct Chart {
    pub name: &'static str,
    /// In points.
    pub height: f32,
    /// The highest count that must fit.
    pub top: f64,
    /// The most grid lines that may run across it.
    pub most_lines: f64,
}

impl Chart {
    /// The chart's frame, with nothing along the bottom yet.
    pub fn plot(&self, ui: &Ui) -> Plot<'static> {
        let Self { name, height, .. } = *self;
        let step = self.step();
        let top = self.round_top();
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
            .y_grid_spacer(move |_| grid_marks(top, step))
            .y_axis_formatter(|mark, _| if mark.value > 0.0 { compact(mark.value as u64) } else { String::new() })
    }

    /// The round number of counts from one grid line to the next.
    fn step(&self) -> f64 {
        round_numbers().find(|step| self.top / step <= self.most_lines).unwrap_or(self.top)
    }

    /// The highest grid line, which is the first that no count goes beyond.
    fn round_top(&self) -> f64 {
        (self.top / self.step()).ceil() * self.step()
    }

    /// The counts to show, which go beyond the highest line so that its label has room.
    pub fn counts_shown(&self) -> RangeInclusive<f64> {
        0.0..=self.round_top() * (1.0 + LABEL_POINTS / f64::from(self.height))
    }

    /// Shows what `draw` adds, with `ticks` of time along the bottom.
    ///
    /// `nearest_sample` moves the tick under the pointer to one that has figures. That tick is marked by a line, and
    /// `read_out` fills a tooltip for it.
    pub fn show_over_time(
        &self,
        ui: &mut Ui,
        ticks: f64,
        draw: impl FnOnce(&mut PlotUi),
        nearest_sample: impl FnOnce(f64) -> Option<f64>,
        read_out: impl FnOnce(&mut Ui, f64),
    ) {
        let plotted = with_time_axis(self.plot(ui), ticks).show(ui, |plot| {
            plot.set_plot_bounds_x(0.0..=ticks);
            plot.set_plot_bounds_y(self.counts_shown());
            draw(plot);
            if !plot.response().hovered() {
                return None;
            }
            let tick = nearest_sample(plot.pointer_coordinate()?.x)?;
            plot.vline(VLine::new("", tick).color(theme::FAINT).width(1.0));
            Some(tick)
        });
        if let Some(tick) = plotted.inner {
            plotted.response.on_hover_ui_at_pointer(|ui| read_out(ui, tick));
        }
    }
}

/// 1, 2, 5, 10, 20 and so on.
pub fn round_numbers() -> impl Iterator<Item = f64> {
    (0..14).flat_map(|power| [1.0, 2.0, 5.0].map(|lead| lead * f64::powi(10.0, power)))
}

fn with_time_axis(plot: Plot<'static>, ticks: f64) -> Plot<'static> {
    let steps = [1, 5, 10, 30, 60, 300, 900].map(|seconds| f64::from(seconds * TICKS_PER_SECOND));
    let step = steps.into_iter().find(|step| ticks / step <= MOST_TIME_LINES).unwrap_or(ticks);
    plot.x_grid_spacer(move |_| grid_marks(ticks, step)).x_axis_formatter(move |mark, _| {
        let is_clear_of_the_edges = mark.value > 0.0 && mark.value < ticks * 0.95;
        if is_clear_of_the_edges { clock(mark.value as u32) } else { String::new() }
    })
}

/// Places lines from 0 to `end`.
fn grid_marks(end: f64, step: f64) -> Vec<GridMark> {
    // egui_plot fades marks by their step; a large one keeps these few at full strength.
    (0..=(end / step) as u32).map(|mark| GridMark { value: f64::from(mark) * step, step_size: end }).collect()
}
