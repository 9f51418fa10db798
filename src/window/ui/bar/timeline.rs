//! The timeline: the score curves and the battles, and a playhead to drag.

use bevy::prelude::{InMut, Local, Res};
use bevy_egui::egui::{Color32, Painter, Pos2, Rect, Response, Sense, Shape, Ui, pos2, vec2};

use super::sizes::{self, PAST_CONTROLS_WIDTH};
use crate::basics::format::clock;
use crate::watch::tracking::{Event, History, Recent, RuleChange};
use crate::window::controls::shortcuts::Shortcut;
use crate::window::desktop::clip::{Clip, ClipAction, LONGEST_CLIP};
use crate::window::screens::shown::{ShownGame, ShownSource, ShownStory};
use crate::window::screens::timeline::TimelineAction;
use crate::window::ui::theme;
use crate::window::ui::widgets::Actions;

const MOST_CURVE_POINTS: usize = 240;
/// The worst battle gets the largest mark only if it has at least so many deaths.
const DEATHS_FOR_LARGEST_MARK: u32 = 150;

pub fn show(
    InMut(ui): InMut<Ui>,
    game: ShownGame,
    story: ShownStory,
    source: ShownSource,
    clip: Res<Clip>,
    mut drag_start: Local<u32>,
    mut actions: Actions,
) {
    let (Some(history), Some(recent)) = (story.history(), story.recent()) else { return };
    let is_live = source.live().is_some();
    let room_beside = if is_live { PAST_CONTROLS_WIDTH + ui.spacing().item_spacing.x } else { 0.0 };
    let size = vec2((ui.available_width() - room_beside).max(20.0), sizes::row_height(ui));
    let (area, response) = ui.allocate_exact_size(size, Sense::click_and_drag());
    let timeline = Timeline::new(area, history, &source);
    let track = timeline.track;

    let painter = ui.painter();
    if let Some(stretch) = clip.stretch() {
        let span = track.x_of(stretch.start)..=track.x_of(stretch.end);
        painter.rect_filled(Rect::from_x_y_ranges(span, area.y_range()), 2, ui.visuals().selection.bg_fill);
    }
    painter.hline(track.area.x_range(), track.area.bottom(), (1.0, theme::EDGE));
    timeline.draw_curves(painter, history);
    timeline.draw_marks(painter);
    let position = source.playback().map_or(game.tick(), |playback| playback.position());
    timeline.draw_playhead(painter, position);

    if let Some(point) = response.interact_pointer_pos() {
        if let Some(origin) = ui.input(|input| input.pointer.press_origin()) {
            *drag_start = track.tick_at(origin);
        }
        if clip.stretch().is_none() {
            timeline.seek(&response, point, is_live, &mut actions);
        } else if response.dragged() {
            choose_clip(*drag_start, track.tick_at(point), &mut actions);
        }
    }
    if let Some(point) = response.hover_pos() {
        response.on_hover_text_at_pointer(timeline.tooltip(point, recent));
    }
}

/// Says what is wrong with the replay that is being shown, if anything is.
pub fn show_flaw(InMut(ui): InMut<Ui>, source: ShownSource) {
    if let Some(flaw) = source.playback().and_then(|playback| playback.flaw()) {
        ui.colored_label(theme::ALARM, flaw);
    }
}

/// The map shows the end of the stretch that is being dragged.
fn choose_clip(from: u32, to: u32, actions: &mut Actions) {
    let to = to.clamp(from.saturating_sub(LONGEST_CLIP), from + LONGEST_CLIP);
    actions.send(ClipAction::Choose(Some(from.min(to)..from.max(to))));
    actions.send(TimelineAction::Seek(to));
}

/// Converts between ticks and places on screen.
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
        let share = (point.x - self.area.left()) / self.area.width();
        (share * self.ticks).round().clamp(0.0, self.ticks) as u32
    }
}

/// A circle whose area tells how many died in a battle, and whose colour who won it.
struct BattleMark<'a> {
    event: &'a Event,
    centre: Pos2,
    radius: f32,
}

/// The timeline as it is laid out in this frame.
struct Timeline<'a> {
    area: Rect,
    track: Track,
    /// The last tick that can be sought.
    last_tick: u32,
    battles: Vec<BattleMark<'a>>,
    changes: &'a [RuleChange],
}

impl<'a> Timeline<'a> {
    fn new(area: Rect, history: &'a History, source: &ShownSource) -> Self {
        let last_tick = source.last_tick();
        let length = match source.live() {
            Some(live) => live.session().game().settings().total_ticks().max(last_tick),
            None => last_tick,
        };
        let track = Track { area: area.shrink2(vec2(6.0, 3.0)), ticks: length.max(1) as f32 };
        Self { area, track, last_tick, battles: battle_marks(history, track), changes: history.rule_changes() }
    }

    fn draw_curves(&self, painter: &Painter, history: &History) {
        let track = self.track;
        let samples = history.curves().until(self.last_tick);
        let Some(latest) = samples.last() else { return };
        let best = latest.colonies.iter().map(|figures| figures.score).fold(1, u64::max) as f32;
        // The curves grow to their full height with the match, as early on they would otherwise be a wall.
        let height = track.area.height() * (latest.tick as f32 / track.ticks).sqrt();
        let stride = samples.len().div_ceil(MOST_CURVE_POINTS);
        for colony in 0..latest.colonies.len() {
            let points = samples.iter().step_by(stride).map(|sample| {
                let rise = height * sample.colonies[colony].score as f32 / best;
                pos2(track.x_of(sample.tick), track.area.bottom() - rise)
            });
            painter.add(Shape::line(points.collect(), (1.5, theme::colony(colony))));
        }
    }

    fn draw_marks(&self, painter: &Painter) {
        for battle in &self.battles {
            let colour = battle.event.colony.map_or(theme::FAINT, theme::colony);
            painter.circle(battle.centre, battle.radius, colour.gamma_multiply(0.35), (1.0, colour));
        }
        for change in self.changes {
            let foot = pos2(self.track.x_of(change.tick), self.track.area.bottom());
            painter.vline(foot.x, self.track.area.y_range(), (1.0, theme::ACCENT));
            let triangle = vec![foot + vec2(0.0, -8.0), foot + vec2(5.0, 0.0), foot + vec2(-5.0, 0.0)];
            painter.add(Shape::convex_polygon(triangle, theme::ACCENT, (0.0, theme::ACCENT)));
        }
    }

    fn draw_playhead(&self, painter: &Painter, position: u32) {
        let track = self.track;
        painter.vline(track.x_of(position), self.area.y_range(), (2.0, Color32::WHITE));
        painter.circle_filled(pos2(track.x_of(position), track.area.bottom()), 4.0, Color32::WHITE);
    }

    fn battle_at(&self, point: Pos2) -> Option<&Event> {
        let near = self.battles.iter().filter(|mark| mark.centre.distance(point) < mark.radius + 2.0);
        let nearest = near.min_by_key(|mark| mark.centre.distance(point) as u32)?;
        Some(nearest.event)
    }

    fn seek(&self, response: &Response, point: Pos2, is_live: bool, actions: &mut Actions) {
        let tick = self.track.tick_at(point);
        if response.clicked()
            && let Some(battle) = self.battle_at(point)
        {
            actions.send(Shortcut::Visit(battle.tick, battle.cell));
        } else if response.dragged() && is_live {
            // Reaching the present ends a rewind, which would then be begun again on every frame.
            actions.send(TimelineAction::Seek(tick.min(self.last_tick.saturating_sub(1))));
        } else if response.dragged() || response.clicked() || response.drag_stopped() {
            actions.send(TimelineAction::Seek(tick));
        }
    }

    fn tooltip(&self, point: Pos2, recent: &Recent) -> String {
        if let Some(battle) = self.battle_at(point) {
            return format!("{}  {}", clock(battle.tick), battle.text(recent));
        }
        let near = self.changes.iter().filter(|change| (self.track.x_of(change.tick) - point.x).abs() < 6.0);
        let lines: Vec<_> = near.map(|change| format!("{}  {change}", clock(change.tick))).collect();
        if !lines.is_empty() {
            return lines.join("\n");
        }
        format!("Go to {}", clock(self.track.tick_at(point).min(self.last_tick)))
    }
}

fn battle_marks(history: &History, track: Track) -> Vec<BattleMark<'_>> {
    let battles = history.events().iter().filter_map(Event::battle);
    let most_deaths = battles.map(|battle| battle.deaths()).fold(DEATHS_FOR_LARGEST_MARK, u32::max);
    let mut marks = Vec::new();
    for event in history.events() {
        let Some(battle) = event.battle() else { continue };
        let centre = pos2(track.x_of(event.tick), track.area.top() + 9.0);
        let radius = 2.0 + 8.0 * (battle.deaths() as f32 / most_deaths as f32).sqrt();
        marks.push(BattleMark { event, centre, radius });
    }
    marks
}
