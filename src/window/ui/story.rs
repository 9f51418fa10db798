//! The "Story" tab: the plots, and a feed of what has changed the match.

use bevy::prelude::{InMut, Res};
use bevy_egui::egui::{Button, RichText, Ui};

use super::plots::{self, Curve};
use super::widgets::Actions;
use super::{runs, theme, widgets};
use crate::basics::format::clock;
use crate::watch::Event;
use crate::window::controls::shortcuts::Shortcut;
use crate::window::screens::runs::EarlierRuns;
use crate::window::screens::shown::ShownMatch;

const EVENTS_SHOWN: usize = 60;

pub fn show(InMut(ui): InMut<Ui>, shown: ShownMatch, earlier: Res<EarlierRuns>, mut actions: Actions) {
    let height = (ui.available_height() * 0.17).clamp(64.0, 170.0);
    for curve in Curve::ALL {
        widgets::section(ui, curve.title());
        plots::show(ui, &shown, &earlier, curve, height);
    }
    runs::list(ui, &earlier, &shown, &mut actions);
    widgets::section(ui, "Events");
    let events = shown.history().map_or(&[][..], |history| history.events());
    let past = &events[..events.partition_point(|event| event.tick <= shown.game().tick())];
    if past.is_empty() {
        widgets::hint(ui, "Finds, battles and changes of lead will appear here.");
    }
    ui.spacing_mut().item_spacing.y = 0.0;
    ui.spacing_mut().interact_size.y = 19.0;
    past.iter().rev().take(EVENTS_SHOWN).for_each(|event| line(ui, &shown, event, &mut actions));
}

/// A click on it goes to the event's time and place.
pub fn line(ui: &mut Ui, shown: &ShownMatch, event: &Event, actions: &mut Actions) {
    let Some(recent) = shown.recent() else { return };
    ui.horizontal(|ui| {
        ui.label(RichText::new(clock(event.tick)).small().weak());
        let text = RichText::new(event.text(recent)).color(theme::colony_text(event.colony));
        let button = ui.add(Button::new(text).frame(false).wrap()).on_hover_text("See it again");
        actions.on_click(button, Shortcut::Visit(event.tick, event.cell));
    });
}
