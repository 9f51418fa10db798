//! The "Play" tab: being a queen, and the brushes.

use bevy::prelude::{InMut, Res};
use bevy_egui::egui::{RichText, Slider, Ui};

use super::widgets::Actions;
use super::{queen, widgets};
use crate::battle::{Brush, Caste};
use crate::window::base::screen::ScreenAction;
use crate::window::controls::tools::Tool;
use crate::window::controls::tools::ToolAction;
use crate::window::controls::tools::Tools;
use crate::window::screens::live::LiveMatch;
use crate::window::screens::live::MatchChange;

pub fn show(InMut(ui): InMut<Ui>, live: Option<Res<LiveMatch>>, tools: Res<Tools>, mut actions: Actions) {
    let Some(live) = live else {
        return widgets::hint(ui, "A replay can't be changed. “New map” starts a match that can.");
    };
    if let Some(colony) = live.player_colony() {
        return queen::controls(ui, &live, colony, &mut actions);
    }
    widgets::section(ui, "Be a queen");
    ui.horizontal_wrapped(|ui| {
        for colony in 0..live.game().colonies().len() {
            let button = widgets::ant_button(ui, colony, Caste::Queen, widgets::colony_name(colony));
            actions.on_click(ui.add(button), MatchChange::TakeQueen(Some(colony)));
        }
    });
    widgets::hint(ui, "You give the orders, plant the flags and choose what hatches. Her brain runs the other ants.");
    actions.on_click(ui.button("Challenges"), ScreenAction::ShowChallenges);
    widgets::section(ui, "Brushes");
    brushes(ui, &tools, &Tool::offered(false), &mut actions);
}

pub fn brushes(ui: &mut Ui, tools: &Tools, offered: &[Tool], actions: &mut Actions) {
    let names: Vec<_> = offered.iter().map(|&tool| (tool, tool.into())).collect();
    if let Some(tool) = widgets::segments(ui, tools.tool(), &names) {
        actions.send(ToolAction::Choose(tool));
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
        actions.send(ToolAction::SetBrush { radius, units });
    }
    widgets::hint(ui, "Paint with the left button and move the map with the right. Rock spares mounds and ants.");
}
