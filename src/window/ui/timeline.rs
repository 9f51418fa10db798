//! A replay's timeline: the score curves and the battles, and a playhead to drag.

use bevy::prelude::{InMut, Res};
use bevy_egui::egui::{Align2, Color32, FontId, Rect, Sense, Shape, Ui, Vec2, pos2, vec2};

use super::theme;
use super::widgets::Actions;
use crate::format::clock;
use crate::window::base::actions::PlayerAction;
use crate::window::base::art::Picture;
use crate::window::screens::replay::WatchedReplay;

const HEIGHT: f32 = 46.0;

pub fn show(InMut(ui): InMut<Ui>, playback: Res<WatchedReplay>, mut actions: Actions) {
    let (area, response) = ui.allocate_exact_size(vec2(ui.available_width(), HEIGHT), Sense::click_and_drag());
    let (track, length) = (area.shrink2(vec2(4.0, 3.0)), playback.length().max(1) as f32);
    let x_of = |tick: u32| track.left() + track.width() * tick as f32 / length;
    let tick_at = |x: f32| ((x - track.left()) / track.width() * length).round().clamp(0.0, length) as u32;
    if let Some(point) = response.interact_pointer_pos() {
        actions.send(PlayerAction::Seek(tick_at(point.x)));
    }

    let (painter, samples) = (ui.painter(), playback.history().samples());
    painter.hline(track.x_range(), track.bottom(), (1.0, theme::EDGE));
    let best = samples.iter().flat_map(|sample| &sample.scores).fold(1, |best, &score| score.max(best)) as f32;
    for colony in 0..playback.game().colonies().len() {
        let curve = samples.iter().map(|sample| {
            pos2(x_of(sample.tick), track.bottom() - track.height() * sample.scores[colony] as f32 / best)
        });
        painter.add(Shape::line(curve.collect(), (1.5, theme::colony(colony))));
    }
    let battles = || playback.history().events().filter(|event| event.is_battle);
    for battle in battles() {
        let mark = Rect::from_center_size(pos2(x_of(battle.tick), track.top() + 4.0), Vec2::splat(12.0));
        Picture::SPARK.icon(ui.ctx(), 12.0, theme::ALARM).paint_at(ui, mark);
    }
    let title = format!("Replay of {}: click or drag to seek", clock(playback.length()));
    painter.text(track.left_center(), Align2::LEFT_CENTER, title, FontId::proportional(11.5), theme::FAINT);
    let playhead = x_of(playback.position());
    painter.vline(playhead, area.y_range(), (2.0, Color32::WHITE));
    painter.circle_filled(pos2(playhead, track.bottom()), 4.0, Color32::WHITE);

    if let Some(point) = response.hover_pos() {
        let battle = battles().find(|battle| (x_of(battle.tick) - point.x).abs() < 5.0);
        response.on_hover_text_at_pointer(
            format!("{} {}", clock(tick_at(point.x)), battle.map_or("", |battle| &battle.text)).trim_end(),
        );
    }
    if let Some(flaw) = playback.flaw() {
        ui.colored_label(theme::ALARM, flaw);
    }
}
