//! The panel on the right, and what each screen puts in it.

mod challenge_progress;
mod command;
mod editor;
mod footer;
mod standings;

use bevy::prelude::World;
use bevy_egui::egui::{Frame, Margin, Panel, ScrollArea, Ui};

use super::panel::run;
use super::side_games::SideGames;
use super::{pages, tabs, widgets};
use crate::window::base::screen::Screen;

pub fn show(world: &mut World, ui: &mut Ui, screen: Screen) {
    let frame = Frame::new().inner_margin(Margin { top: 4, ..Margin::ZERO });
    Panel::bottom("footer").frame(frame).resizable(false).show(ui, |ui| {
        if matches!(screen, Screen::Live | Screen::Replay) {
            run(world, ui, command::show);
        }
        run(world, ui, footer::show);
    });
    match screen {
        Screen::Live | Screen::Replay => {
            run(world, ui, standings::show);
            run(world, ui, challenge_progress::show);
            ui.add_space(2.0);
            tabs::show(world, ui);
        }
        Screen::Editor => run(world, ui, editor::show),
        Screen::Comparison => {
            ui.label(widgets::title("COMPARE"));
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| run(world, ui, tabs::compare::show));
        }
        Screen::Challenges => run(world, ui, pages::challenges::side_panel),
        Screen::SideGame(game) => {
            let panel = world.resource::<SideGames>().of(game).panel;
            panel(world, ui);
        }
    }
}
