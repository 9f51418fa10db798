//! The tabs of the side panel. A new tab takes a variant of [`Tab`], a file here, and an arm in [`show`].

pub mod compare;
mod inspect;
mod layers;
mod play;
mod ready_questions;
mod rules;
mod story;

use bevy::prelude::World;
use bevy_egui::egui::{ScrollArea, Ui};
use strum::VariantArray;

use super::panel::run;
use super::widgets;
use crate::window::controls::panels::{PanelAction, PanelState, Tab};

/// Only the open tab's page scrolls, so that the scores above it are always in sight.
pub fn show(world: &mut World, ui: &mut Ui) {
    let open_tab = world.resource::<PanelState>().tab();
    let names: Vec<_> = Tab::VARIANTS.iter().map(|&tab| (tab, tab.into())).collect();
    if let Some(clicked) = widgets::segments(ui, open_tab, &names) {
        world.write_message(PanelAction::ShowTab(clicked));
    }
    ScrollArea::vertical().id_salt(open_tab as u8).auto_shrink(false).show(ui, |ui| match open_tab {
        Tab::Story => run(world, ui, story::show),
        Tab::Inspect => run(world, ui, inspect::show),
        Tab::Play => run(world, ui, play::show),
        Tab::Rules => run(world, ui, rules::show),
        Tab::Compare => run(world, ui, compare::show),
        Tab::Layers => run(world, ui, layers::show),
    });
}
