//! A challenge's goal, which is shown until the player starts the clock.

use bevy::prelude::{InMut, Res, Time, Virtual};
use bevy_egui::egui::{Align, Align2, Area, Layout, RichText, Ui, vec2};

use crate::window::base::pace::PaceAction;
use crate::window::screens::shown::ShownSource;
use crate::window::ui::widgets::{self, Actions};

/// The briefing is at the top, so that the map can be studied and flags planted before the clock starts.
pub fn show(InMut(ui): InMut<Ui>, source: ShownSource, time: Res<Time<Virtual>>, mut actions: Actions) {
    let Some(challenge) = source.live().and_then(|live| live.challenge.as_ref()) else { return };
    let has_begun = source.last_tick() > 0 || !time.is_paused();
    if has_begun {
        return;
    }
    let viewport = ui.clip_rect();
    let area = Area::new("briefing".into()).pivot(Align2::CENTER_TOP).fixed_pos(viewport.center_top() + vec2(0.0, 4.0));
    area.show(ui.ctx(), |ui| {
        widgets::dialog_frame(ui.ctx()).inner_margin(10).show(ui, |ui| {
            ui.set_width((viewport.width() - 40.0).clamp(240.0, 760.0));
            ui.horizontal(|ui| goal_and_button(ui, &challenge.goal, &mut actions));
        });
    });
}

fn goal_and_button(ui: &mut Ui, goal: &str, actions: &mut Actions) {
    widgets::from_the_right(ui, |ui| {
        let begin = ui.add_sized([110.0, 34.0], widgets::primary("Begin (Space)"));
        actions.on_click(begin, PaceAction::TogglePause);
        ui.with_layout(Layout::top_down(Align::Min), |ui| ui.label(RichText::new(goal).size(15.0)));
    });
}
