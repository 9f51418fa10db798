//! The "Story" tab: the plots, and a feed of events.

use bevy::prelude::InMut;
use bevy_egui::egui::{Button, RichText, Ui};

use super::plots::{self, Curve};
use super::widgets::Actions;
use super::{theme, widgets};
use crate::format::clock;
use crate::window::base::actions::PlayerAction;
use crate::window::base::map_camera::{CameraMove, centre_of};
use crate::window::screens::shown::ShownMatch;

const EVENTS_SHOWN: usize = 60;

pub fn show(InMut(ui): InMut<Ui>, shown: ShownMatch, mut actions: Actions) {
    let height = (ui.available_height() * 0.23).clamp(70.0, 170.0);
    for curve in Curve::ALL {
        widgets::section(ui, curve.title());
        plots::show(ui, &shown, curve, height);
    }
    widgets::section(ui, "Events");
    let now = shown.game().tick();
    let mut events = shown
        .history()
        .into_iter()
        .flat_map(|history| history.events().rev())
        .filter(|event| event.tick <= now)
        .take(EVENTS_SHOWN)
        .peekable();
    if events.peek().is_none() {
        widgets::hint(ui, "Orders, battles and changes of lead will appear here.");
    }
    ui.spacing_mut().item_spacing.y = 0.0;
    ui.spacing_mut().interact_size.y = 19.0;
    for event in events {
        ui.horizontal(|ui| {
            ui.label(RichText::new(clock(event.tick)).small().weak());
            let text = RichText::new(&event.text).color(theme::colony_text(event.colony));
            if ui.add(Button::new(text).frame(false).wrap()).on_hover_text("Go there").clicked() {
                actions.send(PlayerAction::Camera(CameraMove::CloseIn(centre_of(event.cell))));
            }
        });
    }
}
