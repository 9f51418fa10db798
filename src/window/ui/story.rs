//! The "Story" tab: the plots, and a feed of events.

use bevy_egui::egui::{Button, RichText, Ui};

use super::plots::{self, Curve};
use super::{theme, widgets};
use crate::window::lens::centre_of;
use crate::window::viewer::Viewer;
use crate::words::clock;

const EVENTS_SHOWN: usize = 60;

pub fn show(ui: &mut Ui, viewer: &mut Viewer) {
    let height = (ui.available_height() * 0.23).clamp(70.0, 170.0);
    for curve in Curve::ALL {
        widgets::section(ui, curve.title());
        plots::show(ui, &viewer.show, curve, height);
    }
    widgets::section(ui, "Events");
    let now = viewer.game().tick();
    let mut events = viewer
        .show
        .chronicle()
        .into_iter()
        .flat_map(|chronicle| chronicle.events().rev())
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
                viewer.desk.following = false;
                viewer.lens.close_in_on(centre_of(event.cell));
            }
        });
    }
}
