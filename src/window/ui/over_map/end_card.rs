//! The card at the end of a match: who won, why, and what is worth seeing again.

use bevy::ecs::system::SystemParam;
use bevy::prelude::{InMut, Res};
use bevy_egui::egui::{Align2, Area, Rect, RichText, ScrollArea, Ui};

use super::{challenge_result, podium};
use crate::basics::escape::printable;
use crate::basics::format::{clock, grouped, signed};
use crate::basics::palette::COLONY_NAMES;
use crate::battle::Match;
use crate::challenge::{Best, Challenge, Measure};
use crate::watch::tracking::{Event, History, Recent};
use crate::window::controls::panels::{PanelAction, PanelState};
use crate::window::screens::challenges::Challenges;
use crate::window::screens::live::LiveMatch;
use crate::window::screens::runs::EarlierRuns;
use crate::window::screens::shown::{ShownGame, ShownStory};
use crate::window::story::{Summary, explanation, reign};
use crate::window::ui::common::{event_line, menus};
use crate::window::ui::theme;
use crate::window::ui::widgets::{self, Actions};

/// The middle of the card scrolls, so that this much of the map's height is left for the buttons and the margins.
const ROOM_FOR_BUTTONS: f32 = 110.0;

pub fn show(InMut(ui): InMut<Ui>, panels: Res<PanelState>, card: EndCard, mut actions: Actions) {
    if !panels.shows_result(&card.game) {
        return;
    }
    let viewport = ui.clip_rect();
    Area::new("result".into()).pivot(Align2::CENTER_CENTER).fixed_pos(viewport.center()).show(ui.ctx(), |ui| {
        widgets::dialog_frame(ui.ctx()).show(ui, |ui| card.show(ui, viewport, &mut actions));
    });
}

#[derive(SystemParam)]
pub struct EndCard<'w> {
    game: ShownGame<'w>,
    story: ShownStory<'w>,
    live: Option<Res<'w, LiveMatch>>,
    challenges: Res<'w, Challenges>,
    earlier: Res<'w, EarlierRuns>,
}

impl EndCard<'_> {
    fn challenge(&self) -> Option<&Challenge> {
        self.live.as_ref()?.challenge.as_deref()
    }

    fn challenge_with_result(&self) -> Option<(&Challenge, Best)> {
        self.live.as_ref()?.challenge_with_result()
    }

    fn show(&self, ui: &mut Ui, viewport: Rect, actions: &mut Actions) {
        ui.set_width((viewport.width() - 50.0).clamp(300.0, 520.0));
        ui.vertical_centered(|ui| self.head(ui));
        let room = (viewport.height() - ROOM_FOR_BUTTONS - ui.min_rect().height()).max(80.0);
        ScrollArea::vertical().max_height(room).min_scrolled_height(room).show(ui, |ui| {
            if self.challenge().is_none() {
                self.review(ui, actions);
            }
        });
        ui.add_space(4.0);
        ui.horizontal_wrapped(|ui| self.buttons(ui, actions));
        widgets::hint(ui, &format!("Seed {}", self.game.seed()));
    }

    fn head(&self, ui: &mut Ui) {
        match self.challenge_with_result() {
            Some((challenge, result)) => challenge_result::verdict(ui, challenge, result, &self.challenges),
            None => self.verdict(ui),
        }
        let is_about_points =
            self.challenge().is_none_or(|challenge| matches!(challenge.measure, Measure::Score | Measure::Lead));
        if is_about_points && let Some(live) = &self.live {
            against_own_queen(ui, live);
        }
    }

    fn verdict(&self, ui: &mut Ui) {
        let own_colony = self.live.as_deref().and_then(LiveMatch::player_colony);
        let verdict = match self.game.leader() {
            Some(winner) if own_colony == Some(winner) => RichText::new("You win").color(theme::ACCENT),
            Some(winner) => RichText::new(format!("{} wins", COLONY_NAMES[winner])).color(theme::colony_text(winner)),
            None => RichText::new("A draw"),
        };
        ui.label(verdict.size(30.0));
        let Some(history) = self.story.history() else { return };
        if let Some(own_colony) = own_colony
            && let Some(why_not) = reign::why_not(&self.game, history, own_colony)
        {
            ui.label(why_not);
        } else if let Some(sentences) = explanation::of_result(&self.game, history) {
            ui.label(sentences.join(" "));
        }
    }

    fn review(&self, ui: &mut Ui, actions: &mut Actions) {
        podium::show(ui, &self.game);
        let (Some(history), Some(recent)) = (self.story.history(), self.story.recent()) else { return };
        changes_on_the_way(ui, history, self.live.as_deref());
        if let Some(live) = &self.live {
            against_first_run(ui, live, self.earlier.first_of_match);
        }
        see_again(ui, history.best_moments(), recent, actions);
    }

    fn buttons(&self, ui: &mut Ui, actions: &mut Actions) {
        let live = self.live.as_deref();
        match self.challenge_with_result() {
            Some((challenge, result)) => challenge_result::buttons(ui, challenge, result, &self.challenges, actions),
            None => menus::restart_buttons(ui, live, actions),
        }
        menus::replay_buttons(ui, live, actions);
        actions.on_click(ui.button("See the map"), PanelAction::DismissResult);
    }
}

/// Says what the brain would have made of the player's seat.
fn against_own_queen(ui: &mut Ui, live: &LiveMatch) {
    let (Some(colony), Some(run)) = (live.player_colony(), live.with_own_queen()) else { return };
    if let Some(failure) = run.failure() {
        ui.colored_label(theme::ALARM, format!("Your seat could not be played by its own queen: {failure}"));
        return;
    }
    let run = run.summary();
    let seat = &run.result.colonies[colony];
    let name_without_dials = seat.brain.split(':').next().unwrap_or_default();
    let name = printable(name_without_dials, 24);
    if run.is_over {
        let players_score = grouped(live.game().colony(colony).score);
        let brains_score = grouped(seat.score);
        ui.weak(format!("You scored {players_score}. From this seat, {name}'s own queen scores {brains_score}."));
    } else {
        ui.weak(format!("{name}'s own queen is playing your seat…"));
    }
}

fn changes_on_the_way(ui: &mut Ui, history: &History, live: Option<&LiveMatch>) {
    let changes: Vec<String> = match live {
        Some(live) => live.changes_in_words(),
        None => history.rule_changes().iter().map(|change| format!("{change} at {}", clock(change.tick))).collect(),
    };
    if !changes.is_empty() {
        widgets::section(ui, "Changed");
        ui.label(changes.join(", "));
    }
}

/// Compares a match whose past was changed with how it first went, which is the earlier run with this `number`.
fn against_first_run(ui: &mut Ui, live: &LiveMatch, number: u32) {
    let Some(first) = live.first_run() else { return };
    widgets::section(ui, &format!("Against run {number}, as it first went"));
    if let Some(failure) = first.failure() {
        ui.colored_label(theme::ALARM, format!("It could not be played to its end: {failure}"));
        return;
    }
    ui.horizontal_wrapped(|ui| gains_over(ui, first.summary(), live.game()));
}

fn gains_over(ui: &mut Ui, first: &Summary, game: &Match) {
    if !first.is_over {
        ui.weak("It is still being played to its end.");
        return;
    }
    let now_and_then = game.colonies().zip(&first.result.colonies);
    let gains: Vec<i64> = now_and_then.map(|(now, then)| now.score as i64 - then.score as i64).collect();
    if gains.iter().all(|&gain| gain == 0) {
        ui.label("The same scores.");
        return;
    }
    for (colony, &gain) in gains.iter().enumerate() {
        ui.colored_label(theme::colony_text(colony), format!("{} {}", COLONY_NAMES[colony], signed(gain)));
    }
    ui.label(format!("{} in all", signed(gains.iter().sum())));
    if let Some(winner) = first.result.winner
        && game.leader() != Some(winner)
    {
        ui.weak(format!("{} won that one.", COLONY_NAMES[winner]));
    }
}

fn see_again(ui: &mut Ui, events: Vec<&Event>, recent: &Recent, actions: &mut Actions) {
    if !events.is_empty() {
        widgets::section(ui, "See again");
    }
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        for event in events {
            event_line::show(ui, event, recent, actions);
        }
    });
}
