//! The choice of a tool, and the sliders for the brush. The "Play" tab and the editor both have them.

use bevy_egui::egui::{Slider, Ui};

use crate::battle::Brush;
use crate::window::controls::tools::{Tool, ToolAction, Tools};
use crate::window::ui::widgets::{self, Actions};

pub fn show(ui: &mut Ui, tools: &Tools, offered: &[Tool], actions: &mut Actions) {
    let names: Vec<_> = offered.iter().map(|&tool| (tool, tool.into())).collect();
    if let Some(tool) = widgets::segments(ui, tools.tool(), &names) {
        actions.send(ToolAction::Choose(tool));
    }

    let usual = Tools::default();
    let mut radius = f64::from(tools.radius());
    let help = "0 paints single cells.";
    widgets::slider_row(ui, "Brush radius".into(), help, &mut radius, usual.radius().into(), |number| {
        Slider::new(number, 0.0..=Brush::MAX_RADIUS.into()).integer().suffix(" cells")
    });
    let mut units = f64::from(tools.units());
    let help = "Food and points are topped up to this on each cell.";
    widgets::slider_row(ui, "Heap".into(), help, &mut units, usual.units().into(), |number| {
        Slider::new(number, 1.0..=200.0).integer().suffix(" units")
    });

    let radius = radius as u32;
    let units = units as u32;
    if radius != tools.radius() || units != tools.units() {
        actions.send(ToolAction::SetBrush { radius, units });
    }
    widgets::hint(ui, "Paint with the left button and move the map with the right. Rock spares mounds and ants.");
}
