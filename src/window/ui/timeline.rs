//! The timeline: the score curves and the battles, and a playhead to drag.

use bevy::prelude::{InMut, Local, Res};
use bevy_egui::egui::{Align2, Color32, FontId, Pos2, Rect, Response, Sense, Shape, Ui, pos2, vec2};

use super::past_controls::PAST_CONTROLS_WIDTH;
use super::theme;
use super::widgets::Actions;
use crate::basics::format::{clock, grouped};
use crate::watch::{Event, History};
use crate::window::controls::shortcuts::Shortcut;
use crate::window::desktop::clip::ClipAction;
use crate::window::desktop::clip::{Clip, LONGEST_CLIP};
use crate::window::screens::shown::ShownMatch;
use crate::window::screens::timeline::TimelineAction;

const MOST_POINTS: usize = 240;

pub fn height(ui: &Ui) -> f32 {
    (ui.ctx().content_rect().height() * 0.085).clamp(46.0, 110.0).round()
}

#[derive(Clone, Copy)]
struct Track {
    area: Rect,
    ticks: f32,
}

impl Track {
    fn x_of(self, tick: u32) -> f32 {
        self.area.left() + self.area.width() * tick as f32 / self.ticks
    }

    fn tick_at(self, point: Pos2) -> u32 {
        ((point.x - self.area.left()) / self.area.width() * self.ticks).round().clamp(0.0, self.ticks) as u32
    }

    /// A battle's mark: its centre, and a radius by which its area tells the deaths.
    fn mark(self, event: &Event, most_deaths: u32) -> Option<(Pos2, f32)> {
        let radius = 2.0 + 8.0 * (event.battle()?.deaths() as f32 / most_deaths as f32).sqrt();
        Some((pos2(self.x_of(event.tick), self.area.top() + 9.0), radius))
    }
}

pub fn show(
    InMut(ui): InMut<Ui>,
    shown: ShownMatch,
    clip: Res<Clip>,
    mut drag_start: Local<u32>,
    mut actions: Actions,
) {
    let (Some(history), Some(recent)) = (shown.history(), shown.recent()) else { return };
    let beside = if shown.live().is_some() { PAST_CONTROLS_WIDTH + ui.spacing().item_spacing.x } else { 0.0 };
    let (area, response) =
        ui.allocate_exact_size(vec2((ui.available_width() - beside).max(20.0), height(ui)), Sense::click_and_drag());
    let (game, last) = (shown.game(), shown.last_tick());
    let length = shown.live().map_or(last, |live| live.session().game().settings().total_ticks().max(last));
    let track = Track { area: area.shrink2(vec2(6.0, 3.0)), ticks: length.max(1) as f32 };
    let painter = ui.painter();
    if let Some(stretch) = clip.stretch() {
        let span = track.x_of(stretch.start)..=track.x_of(stretch.end);
        painter.rect_filled(Rect::from_x_y_ranges(span, area.y_range()), 2, ui.visuals().selection.bg_fill);
    }
    painter.hline(track.area.x_range(), track.area.bottom(), (1.0, theme::EDGE));
    curves(ui, track, history, last);
    let battles = history.events().iter().filter_map(Event::battle);
    let most_deaths = battles.map(|battle| battle.deaths()).fold(150, u32::max);
    let marks =
        Vec::from_iter(history.events().iter().filter_map(|event| Some((event, track.mark(event, most_deaths)?))));
    for &(event, (centre, radius)) in &marks {
        painter.circle(centre, radius, theme::ALARM.gamma_multiply(0.3), (1.0, theme::colony_text(event.colony)));
    }
    let changes = match shown.live() {
        Some(live) => live.changes_of_rules(),
        None => history.setting_changes().iter().map(|change| (change.tick, change.to_string())).collect(),
    };
    for &(tick, _) in &changes {
        let foot = pos2(track.x_of(tick), track.area.bottom());
        painter.vline(foot.x, track.area.y_range(), (1.0, theme::ACCENT));
        let corners = [vec2(0.0, -8.0), vec2(5.0, 0.0), vec2(-5.0, 0.0)].map(|corner| foot + corner);
        painter.add(Shape::convex_polygon(corners.into(), theme::ACCENT, (0.0, theme::ACCENT)));
    }
    let position = shown.playback().map_or(game.tick(), |playback| playback.position());
    painter.vline(track.x_of(position), area.y_range(), (2.0, Color32::WHITE));
    painter.circle_filled(pos2(track.x_of(position), track.area.bottom()), 4.0, Color32::WHITE);
    let (corner, anchor) = match position * 2 < length {
        true => (track.area.right_bottom(), Align2::RIGHT_BOTTOM),
        false => (track.area.left_center(), Align2::LEFT_CENTER),
    };
    painter.text(corner, anchor, format!("tick {}", grouped(game.tick())), FontId::proportional(11.5), theme::FAINT);

    let mark_at = |point: Pos2| {
        let near = marks.iter().filter(|(_, (centre, radius))| centre.distance(point) < radius + 2.0);
        near.min_by_key(|(_, (centre, _))| centre.distance(point) as u32).map(|&(event, _)| event)
    };
    if let Some(point) = response.interact_pointer_pos() {
        if let Some(origin) = ui.input(|input| input.pointer.press_origin()) {
            *drag_start = track.tick_at(origin);
        }
        let tick = track.tick_at(point);
        match mark_at(point).filter(|_| response.clicked()) {
            _ if clip.stretch().is_some() => choose_clip(&response, *drag_start, tick, &mut actions),
            Some(battle) => actions.send(Shortcut::Visit(battle.tick, battle.cell)),
            // Reaching the present ends a rewind, which would then be begun again on every frame.
            None if response.dragged() && shown.live().is_some() => {
                actions.send(TimelineAction::Seek(tick.min(last.saturating_sub(1))))
            }
            None if response.dragged() || response.clicked() || response.drag_stopped() => {
                actions.send(TimelineAction::Seek(tick))
            }
            None => {}
        }
    }
    if let Some(point) = response.hover_pos() {
        let told = mark_at(point).map(|battle| format!("{}  {}", clock(battle.tick), battle.text(recent)));
        let near = changes.iter().filter(|(tick, _)| (track.x_of(*tick) - point.x).abs() < 6.0);
        let changes = Vec::from_iter(near.map(|(tick, change)| format!("{}  {change}", clock(*tick))));
        let told = told.or((!changes.is_empty()).then(|| changes.join("\n")));
        response.on_hover_text_at_pointer(
            told.unwrap_or_else(|| format!("Go to {}", clock(track.tick_at(point).min(last)))),
        );
    }
}

/// The map shows the end that is being dragged.
fn choose_clip(response: &Response, from: u32, to: u32, actions: &mut Actions) {
    if response.dragged() {
        let to = to.clamp(from.saturating_sub(LONGEST_CLIP), from + LONGEST_CLIP);
        actions.send(ClipAction::Choose(Some(from.min(to)..from.max(to))));
        actions.send(TimelineAction::Seek(to));
    }
}

fn curves(ui: &Ui, track: Track, history: &History, last: u32) {
    let samples = history.curves().until(last);
    let Some(latest) = samples.last() else { return };
    let best = latest.colonies.iter().fold(1, |best, figures| figures.score.max(best)) as f32;
    // Early on, the curves would otherwise be a wall.
    let height = track.area.height() * (latest.tick as f32 / track.ticks).sqrt();
    for colony in 0..latest.colonies.len() {
        let curve = samples.iter().step_by(samples.len().div_ceil(MOST_POINTS)).map(|sample| {
            pos2(track.x_of(sample.tick), track.area.bottom() - height * sample.colonies[colony].score as f32 / best)
        });
        ui.painter().add(Shape::line(curve.collect(), (1.5, theme::colony(colony))));
    }
}

pub fn flaw(InMut(ui): InMut<Ui>, shown: ShownMatch) {
    if let Some(flaw) = shown.playback().and_then(|playback| playback.flaw()) {
        ui.colored_label(theme::ALARM, flaw);
    }
}
