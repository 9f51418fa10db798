//! The "Play" tab: being a queen, and the brushes.

use bevy::prelude::{InMut, Res};
use bevy_egui::egui::{Button, Color32, RichText, Slider, Ui};

use super::widgets;
use super::widgets::Actions;
use crate::battle::{Brush, Caste, Match, Order, Rules};
use crate::format::grouped;
use crate::window::base::actions::PlayerAction;
use crate::window::base::choices::Tool;
use crate::window::controls::tools::Tools;
use crate::window::screens::live::LiveMatch;

pub fn show(InMut(ui): InMut<Ui>, live: Option<Res<LiveMatch>>, tools: Res<Tools>, mut actions: Actions) {
    let Some(live) = live else {
        return widgets::hint(ui, "A replay can't be changed. “New map” starts a match that can.");
    };
    widgets::section(ui, "Be a queen");
    let (game, played) = (live.session().game(), live.player_colony());
    ui.horizontal_wrapped(|ui| {
        for colony in 0..game.colonies().len() {
            let (name, is_taken) = (widgets::colony_name(colony), played == Some(colony));
            let name = if is_taken { name.color(Color32::WHITE) } else { name };
            let button = widgets::ant_button(ui, colony, Caste::Queen, name).selected(is_taken);
            actions.on_click(ui.add(button), PlayerAction::TakeQueen(Some(colony).filter(|_| !is_taken)));
        }
    });
    match played {
        Some(colony) => queen_controls(ui, game, colony, &mut actions),
        None => widgets::hint(
            ui,
            "Take over a queen to give the orders and choose what hatches. Her colony's brain still runs the other ants.",
        ),
    }
    widgets::section(ui, "Brushes");
    brushes(ui, &tools, &Tool::offered(false), &mut actions);
}

fn queen_controls(ui: &mut Ui, game: &Match, index: usize, actions: &mut Actions) {
    let colony = game.colony(index);
    let Some(queen) = &colony.player_queen else { return };
    let names = Order::ALL.map(|order| format!("{} {}", order as u8 + 1, order.name()));
    let options: Vec<_> = Order::ALL.into_iter().zip(names.iter().map(String::as_str)).collect();
    if let Some(order) = widgets::segments(ui, queen.order, &options) {
        actions.send(PlayerAction::GiveOrder(order));
    }
    for (caste, key) in [(Caste::Worker, 'W'), (Caste::Commander, 'C')] {
        let cost = Rules::of(game.settings()).cost(caste).unwrap_or_default();
        ui.horizontal(|ui| {
            let one = widgets::ant_button(ui, index, caste, format!("Hatch a {} ({key})", caste.name()));
            for (button, count) in [(one, 1), (Button::new("×10"), 10)] {
                let response = ui.add_enabled(colony.food >= cost, button);
                (0..count).for_each(|_| actions.on_each_click(response.clone(), PlayerAction::Hatch(caste)));
            }
            ui.weak(format!("{} food", grouped(cost)));
        });
    }
    ui.horizontal(|ui| {
        actions.on_click(ui.button("Hand her back (Q)"), PlayerAction::TakeQueen(None));
        ui.weak(format!("{} food, {} queued", grouped(colony.food), queen.hatchings.len()));
    });
}

pub fn brushes(ui: &mut Ui, tools: &Tools, offered: &[Tool], actions: &mut Actions) {
    let names: Vec<_> = offered.iter().map(|&tool| (tool, tool.into())).collect();
    if let Some(tool) = widgets::segments(ui, tools.tool(), &names) {
        actions.send(PlayerAction::ChooseTool(tool));
    }
    let mut slider = |label, help, unit, read: fn(&Tools) -> u32, range| {
        let mut number = f64::from(read(tools));
        widgets::slider_row(ui, RichText::new(label), help, &mut number, read(&Tools::default()).into(), |number| {
            Slider::new(number, range).integer().suffix(unit)
        });
        number as u32
    };
    let radius =
        slider("Brush radius", "0 paints single cells.", " cells", Tools::radius, 0.0..=Brush::MAX_RADIUS.into());
    let units =
        slider("Heap", "Food and points are topped up to this on each cell.", " units", Tools::units, 1.0..=200.0);
    if (radius, units) != (tools.radius(), tools.units()) {
        actions.send(PlayerAction::SetBrush { radius, units });
    }
    widgets::hint(ui, "Paint with the left button and move the map with the right. Rock spares mounds and ants.");
}
