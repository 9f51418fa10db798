//! The buttons beside a live match's timeline, which play it another way and lead back from its past.
//!
//! They have a place of their own, so that nothing else comes under the pointer when they go.

use bevy::prelude::{InMut, Res};
use bevy_egui::egui::{Align, Button, Layout, ProgressBar, RichText, Ui, vec2};

use super::sizes::{self, PAST_CONTROLS_WIDTH};
use crate::window::controls::panels::{PanelAction, Tab};
use crate::window::screens::live::LiveMatch;
use crate::window::screens::timeline::TimelineAction;
use crate::window::ui::widgets::{self, Actions};

const HEIGHT_OF_BOTH_BUTTONS: f32 = 46.0;

pub fn show(InMut(ui): InMut<Ui>, live: Option<Res<LiveMatch>>, mut actions: Actions) {
    let Some(live) = live.as_deref() else { return };
    let size = vec2(PAST_CONTROLS_WIDTH, sizes::row_height(ui));
    ui.allocate_ui_with_layout(size, Layout::top_down_justified(Align::Center), |ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        ui.add_space((size.y - HEIGHT_OF_BOTH_BUTTONS) / 2.0);
        if let Some(progress) = live.branch_progress() {
            ui.add(ProgressBar::new(progress).text(RichText::new("Going back…").small()));
            return;
        }
        if live.challenge.is_none() {
            what_if_button(ui, live, &mut actions);
        }
        if live.playback().is_some() {
            let catch_up = ui.add(widgets::primary("Catch up")).on_hover_text("Back to the present (End)");
            actions.on_click(catch_up, TimelineAction::CatchUp);
        }
    });
}

fn what_if_button(ui: &mut Ui, live: &LiveMatch, actions: &mut Actions) {
    let why_not = live.check_branching().err().map(|why| why.to_string());
    let moment = if live.game().is_over() { "half time" } else { "this moment" };
    let help = format!("Play on from {moment} with other rules, and compare. Click the curves to pick another moment.");
    let what_if = ui
        .add_enabled(why_not.is_none(), Button::new("What if…"))
        .on_disabled_hover_text(why_not.unwrap_or_default())
        .on_hover_text(help);
    if what_if.clicked() {
        actions.send(TimelineAction::Branch);
        actions.send(PanelAction::ShowTab(Tab::Rules));
    }
}
