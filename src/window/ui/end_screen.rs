//! The result: who won, why, and what is worth seeing again.

use bevy::prelude::{InMut, Res};
use bevy_egui::egui::{self, Align2, Color32, FontId, RichText, ScrollArea, Sense, Ui, Vec2, pos2, vec2};

use super::widgets::Actions;
use super::{challenge_progress, menus, story, theme, widgets};
use crate::basics::escape::printable;
use crate::basics::format::{clock, grouped, signed};
use crate::basics::palette::COLONY_NAMES;
use crate::battle::Match;
use crate::challenge::Measure;
use crate::watch::reign;
use crate::window::base::art::Picture;
use crate::window::controls::panels::PanelAction;
use crate::window::controls::panels::PanelState;
use crate::window::screens::challenges::Challenges;
use crate::window::screens::live::LiveMatch;
use crate::window::screens::runs::EarlierRuns;
use crate::window::screens::shown::ShownMatch;

pub fn show(
    InMut(ui): InMut<Ui>,
    shown: ShownMatch,
    (panels, challenges, earlier): (Res<PanelState>, Res<Challenges>, Res<EarlierRuns>),
    mut actions: Actions,
) {
    let (context, viewport, game) = (ui.ctx(), ui.clip_rect(), shown.game());
    if !panels.shows_result(game) {
        return;
    }
    egui::Area::new("result".into()).pivot(Align2::CENTER_CENTER).fixed_pos(viewport.center()).show(context, |ui| {
        widgets::dialog_frame(context).show(ui, |ui| {
            ui.set_width((viewport.width() - 50.0).clamp(300.0, 520.0));
            let challenge = shown.live().and_then(|live| live.challenge.as_ref());
            ui.vertical_centered(|ui| {
                match challenge {
                    Some(challenge) => challenge_progress::result(ui, challenge, game, &challenges),
                    None => verdict(ui, &shown),
                }
                let is_about_points = challenge.is_none_or(|one| matches!(one.measure, Measure::Score | Measure::Lead));
                shown.live().filter(|_| is_about_points).into_iter().for_each(|live| own_queen(ui, live));
            });
            let room = (viewport.height() - 110.0 - ui.min_rect().height()).max(80.0);
            ScrollArea::vertical().max_height(room).min_scrolled_height(room).show(ui, |ui| {
                if challenge.is_none() {
                    podium(ui, game);
                    changes(ui, &shown);
                    against_first_run(ui, &shown, earlier.first_of_match);
                    review(ui, &shown, &mut actions);
                }
            });
            ui.add_space(4.0);
            ui.horizontal_wrapped(|ui| {
                match challenge {
                    Some(challenge) => challenge_progress::buttons(ui, challenge, game, &challenges, &mut actions),
                    None => menus::restart_buttons(ui, &shown, &mut actions),
                }
                menus::replay_buttons(ui, &shown, &mut actions);
                actions.on_click(ui.button("See the map"), PanelAction::DismissResult);
            });
            widgets::hint(ui, &format!("Seed {}", game.seed()));
        });
    });
}

fn verdict(ui: &mut Ui, shown: &ShownMatch) {
    let (game, own) = (shown.game(), shown.live().and_then(LiveMatch::player_colony));
    let verdict = match game.leader() {
        Some(winner) if own == Some(winner) => RichText::new("You win").color(theme::ACCENT),
        Some(winner) => RichText::new(format!("{} wins", COLONY_NAMES[winner])).color(theme::colony_text(winner)),
        None => RichText::new("A draw"),
    };
    ui.label(verdict.size(30.0));
    if let Some(why) = own.and_then(|own| reign::why_not(game, shown.history()?, own)) {
        ui.label(why);
    }
}

/// What the brain would have made of the player's seat.
fn own_queen(ui: &mut Ui, live: &LiveMatch) {
    let Some((colony, run)) = live.player_colony().zip(live.with_own_queen()) else { return };
    if let Some(failure) = run.failure() {
        ui.colored_label(theme::ALARM, format!("Your seat could not be played by its own queen: {failure}"));
        return;
    }
    let run = run.summary();
    let (own, brain) = (live.game().colony(colony), &run.result.colonies[colony]);
    let name = printable(brain.brain.split(':').next().unwrap_or_default(), 24);
    ui.weak(match run.is_over {
        true => format!(
            "You scored {}. From this seat, {name}'s own queen scores {}.",
            grouped(own.score),
            grouped(brain.score)
        ),
        false => format!("{name}'s own queen is playing your seat…"),
    });
}

/// What was changed on the way.
fn changes(ui: &mut Ui, shown: &ShownMatch) {
    let settings = shown.history().into_iter().flat_map(|history| history.setting_changes());
    let of_replay = || settings.map(|change| format!("{change} at {}", clock(change.tick))).collect();
    let changes: Vec<String> = shown.live().map_or_else(of_replay, |live| live.changes_in_words());
    if !changes.is_empty() {
        widgets::section(ui, "Changed");
        ui.label(changes.join(", "));
    }
}

fn against_first_run(ui: &mut Ui, shown: &ShownMatch, number: u32) {
    let Some(first) = shown.live().and_then(|live| live.first_run()) else { return };
    widgets::section(ui, &format!("Against run {number}, as it first went"));
    if let Some(failure) = first.failure() {
        ui.colored_label(theme::ALARM, format!("It could not be played to its end: {failure}"));
        return;
    }
    let first = first.summary();
    let colonies = shown.game().colonies().zip(&first.result.colonies);
    let gains = Vec::from_iter(colonies.map(|(now, then)| now.score as i64 - then.score as i64));
    ui.horizontal_wrapped(|ui| match first.is_over {
        false => _ = ui.weak("It is still being played to its end."),
        true if gains.iter().all(|&gain| gain == 0) => _ = ui.label("The same scores."),
        true => {
            for (colony, &gain) in gains.iter().enumerate() {
                ui.colored_label(theme::colony_text(colony), format!("{} {}", COLONY_NAMES[colony], signed(gain)));
            }
            ui.label(format!("{} in all", signed(gains.iter().sum())));
            if let Some(winner) = first.result.winner.filter(|&winner| Some(winner) != shown.game().leader()) {
                ui.weak(format!("{} won that one.", COLONY_NAMES[winner]));
            }
        }
    });
}

fn review(ui: &mut Ui, shown: &ShownMatch, actions: &mut Actions) {
    let Some(history) = shown.history() else { return };
    let turning_point = history.turning_point(shown.game());
    for (title, events) in [("Turning point", Vec::from_iter(&turning_point)), ("See again", history.best_moments())] {
        if !events.is_empty() {
            widgets::section(ui, title);
        }
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            events.into_iter().for_each(|event| story::line(ui, shown, event, actions));
        });
    }
}

fn podium(ui: &mut Ui, game: &Match) {
    let (area, _) = ui.allocate_exact_size(vec2(ui.available_width(), 180.0), Sense::hover());
    let (ranking, width) = (game.ranking(), (area.width() / 3.0).min(140.0));
    for (colony, column) in ranking.iter().zip([0.0, -1.0, 1.0]) {
        let place = ranking.iter().filter(|rival| rival.standing() > colony.standing()).count();
        let step = Align2::CENTER_BOTTOM.anchor_size(
            pos2(area.center().x + column * width, area.bottom()),
            vec2(width - 6.0, 108.0 - 20.0 * place as f32),
        );
        let painter = ui.painter().with_clip_rect(step);
        painter.rect_filled(step, 4, theme::CARD);
        painter.hline(step.x_range(), step.top(), (6.0, theme::colony(colony.index)));
        let lines = [
            (format!("{}. {}", place + 1, COLONY_NAMES[colony.index]), 15.0, theme::colony_text(colony.index)),
            (if colony.error.is_some() { "failed".to_owned() } else { grouped(colony.score) }, 20.0, Color32::WHITE),
            (printable(if colony.player_queen.is_some() { "you" } else { &colony.label }, 16), 12.0, theme::FAINT),
        ];
        let mut top = step.center_top() + vec2(0.0, 7.0);
        for (text, size, colour) in lines {
            top.y = painter.text(top, Align2::CENTER_TOP, text, FontId::proportional(size), colour).bottom();
        }
        let stand = |picture: Picture, side: f32, lift: f32, tint| {
            picture.icon(ui.ctx(), side, tint).paint_at(
                ui,
                Align2::CENTER_BOTTOM.anchor_size(step.center_top() - vec2(0.0, lift), Vec2::splat(side)),
            );
        };
        stand(Picture::QUEEN, 58.0, 2.0, theme::colony(colony.index));
        if game.leader() == Some(colony.index) {
            stand(Picture::CROWN, 22.0, 49.0, Color32::WHITE);
        }
    }
}
