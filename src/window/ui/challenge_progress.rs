//! A challenge as it is played: its briefing, its progress and its result.

use bevy::prelude::{InMut, Res, Time, Virtual};
use bevy_egui::egui::{self, Align, Align2, Layout, ProgressBar, RichText, Ui, vec2};

use super::widgets::Actions;
use super::{theme, widgets};
use crate::battle::Match;
use crate::challenge::{Best, Challenge};
use crate::window::base::pace::PaceAction;
use crate::window::base::screen::Restart;
use crate::window::base::screen::ScreenAction;
use crate::window::screens::challenges::Challenges;
use crate::window::screens::live::StartMatch;
use crate::window::screens::shown::ShownMatch;

pub fn stars(earned: u8, size: f32) -> RichText {
    let text = "★".repeat(earned.into()) + &"☆".repeat(3_usize.saturating_sub(earned.into()));
    RichText::new(text).size(size).color(if earned > 0 { theme::ACCENT } else { theme::FAINT })
}

fn targets(challenge: &Challenge) -> String {
    let each = (1..)
        .zip(challenge.targets)
        .map(|(stars, at)| format!("{} {}", "★".repeat(stars), challenge.measure.figure(at)));
    Vec::from_iter(each).join("     ")
}

/// At the top, so that the map can be studied and flags planted before the clock starts.
pub fn briefing(InMut(ui): InMut<Ui>, shown: ShownMatch, time: Res<Time<Virtual>>, mut actions: Actions) {
    let is_waiting = shown.last_tick() == 0 && time.is_paused();
    let Some(challenge) = shown.live().and_then(|live| live.challenge.as_ref()).filter(|_| is_waiting) else { return };
    let (context, viewport) = (ui.ctx(), ui.clip_rect());
    let area = egui::Area::new("briefing".into()).pivot(Align2::CENTER_TOP);
    area.fixed_pos(viewport.center_top() + vec2(0.0, 4.0)).show(context, |ui| {
        widgets::dialog_frame(context).inner_margin(10).show(ui, |ui| {
            ui.set_width((viewport.width() - 40.0).clamp(240.0, 760.0));
            ui.horizontal(|ui| {
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    actions.on_click(
                        ui.add_sized([110.0, 34.0], widgets::primary("Begin (Space)")),
                        PaceAction::TogglePause,
                    );
                    ui.with_layout(Layout::top_down(Align::Min), |ui| {
                        ui.label(RichText::new(&challenge.goal).size(15.0))
                    });
                });
            });
        });
    });
}

pub fn progress(InMut(ui): InMut<Ui>, shown: ShownMatch) {
    let Some(challenge) = shown.live().and_then(|live| live.challenge.as_ref()) else { return };
    let Best { stars: earned, value } = challenge.result(shown.game());
    ui.horizontal(|ui| {
        ui.label(widgets::heading(&challenge.title)).on_hover_text(&challenge.goal);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| ui.label(stars(earned, 16.0)));
    });
    let [first, _, last] = challenge.targets.map(|target| target as f32);
    let least = if first > 0.0 { 0.0 } else { 2.0 * first - last };
    let share = (value as f32 - least) / (last - least).max(1.0);
    let bar = ProgressBar::new(share).desired_height(18.0).corner_radius(3).text(challenge.measure.in_words(value));
    ui.add(bar).on_hover_text(&challenge.goal);
    widgets::hint(ui, &targets(challenge));
    challenge.measure.parts(shown.game()).into_iter().for_each(|parts| widgets::hint(ui, &parts));
}

/// The head of the end card.
pub fn result(ui: &mut Ui, challenge: &Challenge, game: &Match, challenges: &Challenges) {
    let result = challenge.result(game);
    ui.label(widgets::heading(&challenge.title));
    ui.label(stars(result.stars, 44.0));
    ui.label(RichText::new(challenge.measure.in_words(result.value)).size(20.0));
    ui.weak(targets(challenge));
    if let Some(best) = challenges.latest_best.filter(|&best| best > result) {
        ui.weak(format!("Your best is {}.", challenge.measure.in_words(best.value)));
    }
    if result.stars < 3 && !challenge.hint.is_empty() {
        ui.add_space(6.0);
        ui.colored_label(theme::ACCENT, &challenge.hint);
    }
}

pub fn buttons(ui: &mut Ui, challenge: &Challenge, game: &Match, challenges: &Challenges, actions: &mut Actions) {
    let next = challenges.after(challenge).filter(|_| challenge.result(game).stars > 0);
    let again = if next.is_some() { egui::Button::new("Try again") } else { widgets::primary("Try again") };
    actions.on_click(ui.add(again).on_hover_text("R"), Restart);
    if let Some(next) = next {
        actions.on_click(ui.add(widgets::primary("Next")), StartMatch::Challenge(next.clone()));
    }
    actions.on_click(ui.button("All challenges"), ScreenAction::ShowChallenges);
}
