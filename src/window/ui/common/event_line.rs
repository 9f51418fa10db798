//! A line that tells of an event, in the "Story" tab and on the end card.

use bevy_egui::egui::{Button, RichText, Ui};

use crate::basics::format::clock;
use crate::watch::tracking::{Event, Recent};
use crate::window::controls::shortcuts::Shortcut;
use crate::window::ui::theme;
use crate::window::ui::widgets::Actions;

/// A click on the line goes to the event's time and place.
pub fn show(ui: &mut Ui, event: &Event, recent: &Recent, actions: &mut Actions) {
    ui.horizontal(|ui| {
        let time = if event.battle_going_on(recent).is_some() { "now".to_owned() } else { clock(event.tick) };
        ui.label(RichText::new(time).small().weak());
        let text = RichText::new(event.text(recent)).color(event.colony.map_or(theme::TEXT, theme::colony_text));
        let button = ui.add(Button::new(text).frame(false).wrap()).on_hover_text("See it again");
        actions.on_click(button, Shortcut::Visit(event.tick, event.cell));
    });
}
