//! Beside the timeline of a live match: the ways on from its past.
//!
//! They have a place of their own, so that nothing else comes under the pointer when they go.

use bevy::prelude::InMut;
use bevy_egui::egui::{Align, Button, Layout, ProgressBar, RichText, Ui, vec2};

use super::widgets::Actions;
use super::{timeline, widgets};
use crate::window::controls::panels::PanelAction;
use crate::window::controls::panels::Tab;
use crate::window::screens::live::LiveMatch;
use crate::window::screens::shown::ShownMatch;
use crate::window::screens::timeline::TimelineAction;

pub const PAST_CONTROLS_WIDTH: f32 = 84.0;

pub fn show(InMut(ui): InMut<Ui>, shown: ShownMatch, mut actions: Actions) {
    let Some(live) = shown.live() else { return };
    let size = vec2(PAST_CONTROLS_WIDTH, timeline::height(ui));
    ui.allocate_ui_with_layout(size, Layout::top_down_justified(Align::Center), |ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        ui.add_space((size.y - 46.0) / 2.0);
        if let Some(progress) = live.branch_progress() {
            ui.add(ProgressBar::new(progress).text(RichText::new("Going back…").small()));
        } else if live.playback().is_some() {
            buttons(ui, live, &mut actions);
        } else {
            widgets::hint(ui, "Click the curves to go back");
        }
    });
}

fn buttons(ui: &mut Ui, live: &LiveMatch, actions: &mut Actions) {
    let why_not = live.check_branching().err().map(|why| why.to_string());
    let what_if = ui
        .add_enabled(why_not.is_none(), Button::new("What if…"))
        .on_disabled_hover_text(why_not.unwrap_or_default())
        .on_hover_text("Play on from this moment, with other rules or another map");
    if what_if.clicked() {
        actions.send(TimelineAction::Branch);
        actions.send(PanelAction::ShowTab(Tab::Rules));
    }
    let catch_up = ui.add(widgets::primary("Catch up")).on_hover_text("Back to the present (End)");
    actions.on_click(catch_up, TimelineAction::CatchUp);
}
