//! The parts of the end card that a challenge has in place of the usual ones.

use bevy_egui::egui::{Button, RichText, Ui};

use crate::challenge::{Best, Challenge};
use crate::window::base::screen::{Restart, ScreenAction};
use crate::window::screens::challenges::Challenges;
use crate::window::screens::live::StartMatch;
use crate::window::ui::common::stars;
use crate::window::ui::theme;
use crate::window::ui::widgets::{self, Actions};

pub fn verdict(ui: &mut Ui, challenge: &Challenge, result: Best, challenges: &Challenges) {
    ui.label(widgets::heading(&challenge.title));
    ui.label(stars::earned(result.stars, 44.0));
    ui.label(RichText::new(challenge.measure.in_words(result.value)).size(20.0));
    ui.weak(stars::targets(challenge));
    if let Some(best) = challenges.latest_best
        && best > result
    {
        ui.weak(format!("Your best is {}.", challenge.measure.in_words(best.value)));
    }
    if result.stars < stars::MOST && !challenge.hint.is_empty() {
        ui.add_space(6.0);
        ui.colored_label(theme::ACCENT, &challenge.hint);
    }
}

/// The next challenge is offered once this one has earned a star.
pub fn buttons(ui: &mut Ui, challenge: &Challenge, result: Best, challenges: &Challenges, actions: &mut Actions) {
    let has_a_star = result.stars > 0;
    let next = if has_a_star { challenges.after(challenge) } else { None };
    let again = if next.is_some() { Button::new("Try again") } else { widgets::primary("Try again") };
    actions.on_click(ui.add(again).on_hover_text("R"), Restart);
    if let Some(next) = next {
        actions.on_click(ui.add(widgets::primary("Next")), StartMatch::Challenge(next.clone()));
    }
    actions.on_click(ui.button("All challenges"), ScreenAction::ShowChallenges);
}
