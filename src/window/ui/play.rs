//! The "Play" tab: being a queen, and the brushes.

use bevy_egui::egui::{Button, Color32, RichText, Slider, Ui};

use super::widgets;
use crate::battle::{Brush, Caste, Order, Rules, Wish};
use crate::window::viewer::{Desk, Tool, Viewer};
use crate::words::grouped;

pub fn show(ui: &mut Ui, viewer: &mut Viewer) {
    if !viewer.show.is_live() {
        return widgets::hint(ui, "A replay can't be changed. “New map” starts a match that can.");
    }
    widgets::section(ui, "Be a queen");
    let (regent, colonies) = (viewer.regent(), viewer.game().colonies().len());
    ui.horizontal_wrapped(|ui| {
        for colony in 0..colonies {
            let (name, is_taken) = (widgets::colony_name(colony), regent == Some(colony));
            let name = if is_taken { name.color(Color32::WHITE) } else { name };
            let button = widgets::ant_button(ui, colony, Caste::Queen, name).selected(is_taken);
            if ui.add(button).clicked() {
                viewer.take_queen(Some(colony).filter(|_| !is_taken));
            }
        }
    });
    match viewer.regent() {
        Some(colony) => throne(ui, viewer, colony),
        None => widgets::hint(
            ui,
            "Take over a queen to give the orders and choose what hatches. Her colony's brain still runs the other ants.",
        ),
    }
    widgets::section(ui, "Brushes");
    brushes(ui, &mut viewer.desk, &Tool::ALL);
}

fn throne(ui: &mut Ui, viewer: &mut Viewer, index: usize) {
    let colony = viewer.game().colony(index);
    let Some(regency) = &colony.regency else { return };
    let (mut order, queued, food) = (regency.order, regency.hatchings.len(), colony.food);
    let names = Order::ALL.map(|order| format!("{} {}", order as u8 + 1, order.name()));
    let options: Vec<_> = Order::ALL.into_iter().zip(names.iter().map(String::as_str)).collect();
    if widgets::segments(ui, &mut order, &options) {
        viewer.wish(index, Wish::Order(order));
    }
    let rules = Rules::of(viewer.game().settings());
    for (caste, key) in [(Caste::Worker, 'W'), (Caste::Commander, 'C')] {
        let cost = rules.cost(caste).unwrap_or_default();
        ui.horizontal(|ui| {
            let button = widgets::ant_button(ui, index, caste, format!("Hatch a {} ({key})", caste.name()));
            let mut wanted = widgets::clicks(&ui.add_enabled(food >= cost, button));
            wanted += 10 * widgets::clicks(&ui.add_enabled(food >= cost, Button::new("×10")));
            (0..wanted).for_each(|_| viewer.wish(index, Wish::Hatch(caste)));
            ui.weak(format!("{} food", grouped(cost)));
        });
    }
    ui.horizontal(|ui| {
        if ui.button("Hand her back (Q)").clicked() {
            viewer.take_queen(None);
        }
        ui.weak(format!("{} food, {queued} queued", grouped(food)));
    });
}

pub fn brushes(ui: &mut Ui, desk: &mut Desk, tools: &[Tool; 5]) {
    widgets::segments(ui, &mut desk.tool, &tools.map(|tool| (tool, tool.name())));
    for (label, help, unit, value, range, usual) in [
        (
            "Brush radius",
            "0 paints single cells.",
            " cells",
            &mut desk.brush_radius,
            0..=Brush::MAX_RADIUS,
            Desk::USUAL_RADIUS,
        ),
        (
            "Heap",
            "Food and points are topped up to this on each cell.",
            " units",
            &mut desk.brush_units,
            1..=200,
            Desk::USUAL_UNITS,
        ),
    ] {
        let (mut number, range) = (f64::from(*value), f64::from(*range.start())..=f64::from(*range.end()));
        widgets::slider_row(ui, RichText::new(label), help, &mut number, usual.into(), |number| {
            Slider::new(number, range).integer().suffix(unit)
        });
        *value = number as u32;
    }
    widgets::hint(ui, "Paint with the left button and move the map with the right. Rock spares mounds and ants.");
}
