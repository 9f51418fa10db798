//! The end card's podium, on which the queens of the three best colonies stand.

use bevy_egui::egui::{Align2, Color32, FontId, Rect, Sense, Ui, Vec2, pos2, vec2};

use crate::basics::escape::printable;
use crate::basics::format::grouped;
use crate::basics::palette::COLONY_NAMES;
use crate::battle::{Colony, Match};
use crate::brains::label_in_words;
use crate::window::base::art::Picture;
use crate::window::ui::theme;

/// The best colony stands in the middle, the second on its left and the third on its right.
const COLUMNS: [f32; 3] = [0.0, -1.0, 1.0];

pub fn show(ui: &mut Ui, game: &Match) {
    let (area, _) = ui.allocate_exact_size(vec2(ui.available_width(), 180.0), Sense::hover());
    let column_width = (area.width() / 3.0).min(140.0);
    let ranking = game.ranking();
    for (colony, column) in ranking.iter().zip(COLUMNS) {
        // Colonies that are level share a place, and their steps are equally high.
        let rivals_ahead = ranking.iter().filter(|rival| rival.standing() > colony.standing()).count();
        let foot = pos2(area.center().x + column * column_width, area.bottom());
        let size = vec2(column_width - 6.0, 108.0 - 20.0 * rivals_ahead as f32);
        let step = Align2::CENTER_BOTTOM.anchor_size(foot, size);
        draw_step(ui, step, colony, rivals_ahead + 1);
        stand_on(ui, step, Picture::QUEEN, 58.0, 2.0, theme::colony(colony.index));
        if game.leader() == Some(colony.index) {
            stand_on(ui, step, Picture::CROWN, 22.0, 49.0, Color32::WHITE);
        }
    }
}

fn draw_step(ui: &Ui, step: Rect, colony: &Colony, place: usize) {
    let painter = ui.painter().with_clip_rect(step);
    painter.rect_filled(step, 4, theme::CARD);
    painter.hline(step.x_range(), step.top(), (6.0, theme::colony(colony.index)));

    let name = format!("{place}. {}", COLONY_NAMES[colony.index]);
    let score = if colony.error.is_some() { "failed".to_owned() } else { grouped(colony.score) };
    let player =
        if colony.player_queen.is_some() { "you".to_owned() } else { printable(&label_in_words(&colony.label), 22) };
    let lines =
        [(name, 15.0, theme::colony_text(colony.index)), (score, 20.0, Color32::WHITE), (player, 12.0, theme::FAINT)];
    let mut top = step.center_top() + vec2(0.0, 7.0);
    for (text, size, colour) in lines {
        let written = painter.text(top, Align2::CENTER_TOP, text, FontId::proportional(size), colour);
        top.y = written.bottom();
    }
}

/// Paints a square picture whose foot is `lift` points above the step.
fn stand_on(ui: &Ui, step: Rect, picture: Picture, side: f32, lift: f32, tint: Color32) {
    let area = Align2::CENTER_BOTTOM.anchor_size(step.center_top() - vec2(0.0, lift), Vec2::splat(side));
    picture.icon(ui.ctx(), side, tint).paint_at(ui, area);
}
