//! The "Play" tab: being a queen, and the brushes.

mod queen;

use bevy::prelude::{InMut, Res};
use bevy_egui::egui::Ui;

use crate::battle::Caste;
use crate::window::controls::tools::{Tool, Tools};
use crate::window::screens::live::{LiveMatch, MatchChange};
use crate::window::ui::common::brushes;
use crate::window::ui::widgets::{self, Actions};

pub fn show(InMut(ui): InMut<Ui>, live: Option<Res<LiveMatch>>, tools: Res<Tools>, mut actions: Actions) {
    let Some(live) = live else {
        widgets::hint(ui, "A replay can't be changed. “New map” starts a match that can.");
        return;
    };
    if let Some(colony) = live.player_colony() {
        queen::show(ui, &live, colony, &mut actions);
        return;
    }
    widgets::section(ui, "Be a queen");
    ui.horizontal_wrapped(|ui| {
        for colony in 0..live.game().colonies().len() {
            let button = widgets::ant_button(ui, colony, Caste::Queen, widgets::colony_name(colony));
            actions.on_click(ui.add(button), MatchChange::TakeQueen(Some(colony)));
        }
    });
    widgets::hint(ui, "You give the orders, plant the flags and choose what hatches. Her brain runs the other ants.");
    widgets::section(ui, "Brushes");
    brushes::show(ui, &tools, &Tool::offered(false), &mut actions);
}
