//! Words over the map: amounts, deliveries, losses and the anthills' names.

use bevy::prelude::{InMut, Query, Res};
use bevy_egui::egui::{Align2, Color32, FontId, Pos2, Rect, TextFormat, Ui, Vec2, text::LayoutJob, vec2};

use super::theme;
use crate::basics::format::{compact, grouped};
use crate::basics::grid::Cell;
use crate::basics::palette::{self, COLONY_NAMES};
use crate::battle::Match;
use crate::watch::IncidentKind;
use crate::window::base::art::Picture;
use crate::window::base::map_camera::{LEAST_MOUND_SIDE, MapCamera, centre_of};
use crate::window::base::pace::FrameTicks;
use crate::window::controls::layers::Viewpoint;
use crate::window::scene::battles::BattleRing;
use crate::window::scene::effects::Effect;
use crate::window::screens::shown::ShownMatch;

/// From this zoom on, cells show their amounts in figures.
const FIGURES_ZOOM: f32 = 38.0;
/// Farther out, they would hide too much.
const DELIVERIES_ZOOM: f32 = 4.0;
const PLATE_ICON_SIDE: f32 = 18.0;
/// What the plate with a battle's losses needs, in points.
const LOSSES_ROOM: Vec2 = vec2(120.0, 21.0);

pub fn show(
    InMut(ui): InMut<Ui>,
    (shown, camera, ticks): (ShownMatch, Res<MapCamera>, Res<FrameTicks>),
    viewpoint: Viewpoint,
    effects: Query<&Effect>,
    rings: Query<&BattleRing>,
) {
    let (game, now) = (shown.game(), ticks.time_at(shown.game()));
    let is_in_view = |cell| camera.visible().contains(centre_of(cell));
    if camera.zoom() >= FIGURES_ZOOM {
        amounts(ui, game, &camera, |cell| viewpoint.is_dark(cell));
    }
    // From an anthill to beyond its mound, in points.
    let clearance =
        ((game.settings().mound_radius as f32 + 0.5) * camera.zoom()).max(LEAST_MOUND_SIDE / 2.0 - 8.0) + 14.0;
    for effect in effects.iter().filter(|effect| {
        is_in_view(effect.incident.cell)
            && camera.zoom() >= DELIVERIES_ZOOM
            && viewpoint.shows_calls_of(effect.incident.colony)
    }) {
        if let IncidentKind::Delivery(points) = effect.incident.kind {
            let at = camera.point_from_cell(effect.incident.cell) + vec2(clearance, 26.0 - 52.0 * effect.progress(now));
            let words = [(format!("+{}", compact(points)), theme::TEXT)];
            plate(ui, at, Align2::LEFT_CENTER, Some(Picture::GEM), words, effect.opacity(now));
        }
    }
    // A queen is told of her own dead instead.
    let is_told = |ring: &&BattleRing| shown.reigning().is_none() && !viewpoint.is_dark(ring.battle.centre());
    let mut taken = Vec::new();
    for ring in rings.iter().filter(is_told).filter(|ring| camera.visible().contains(ring.centre)) {
        let above = camera.point_from_place(ring.centre) - vec2(0.0, ring.radius(&camera) * camera.zoom());
        let above = take_room(above, ui.clip_rect().shrink2(LOSSES_ROOM / 2.0), &mut taken);
        let mut sides = ring.battle.sides();
        sides.sort_unstable();
        let losses = sides
            .into_iter()
            .map(|side| (format!("  {}", grouped(ring.battle.losses[side])), theme::colony_text(side)));
        plate(
            ui,
            above,
            Align2::CENTER_CENTER,
            None,
            [("lost".to_owned(), theme::FAINT)].into_iter().chain(losses),
            1.0,
        );
    }
    for (colony, name) in game.colonies().zip(COLONY_NAMES) {
        if !is_in_view(colony.nest) || viewpoint.is_dark(colony.nest) {
            continue;
        }
        let text = if colony.score == 0 { name.to_owned() } else { format!("{name}  {}", grouped(colony.score)) };
        let at = camera.point_from_cell(colony.nest) - vec2(0.0, clearance);
        let crown = (game.leader() == Some(colony.index)).then_some(Picture::CROWN);
        plate(ui, at, Align2::CENTER_BOTTOM, crown, [(text, theme::colony_text(colony.index))], 1.0);
    }
}

/// Moves down a line at a time, as from afar the rings of neighbouring battles nearly coincide.
fn take_room(wanted: Pos2, area: Rect, taken: &mut Vec<Pos2>) -> Pos2 {
    let mut at = wanted.min(area.max).max(area.min);
    while taken.iter().any(|other| (other.x - at.x).abs() < LOSSES_ROOM.x && (other.y - at.y).abs() < LOSSES_ROOM.y) {
        at.y += LOSSES_ROOM.y;
    }
    taken.push(at);
    at
}

fn amounts(ui: &Ui, game: &Match, camera: &MapCamera, is_dark: impl Fn(Cell) -> bool) {
    for cell in camera.visible_cells(0.0).filter(|&cell| !is_dark(cell)) {
        let corner = camera.point_from_cell(cell) + Vec2::splat(camera.zoom() * 0.46);
        let [food, points] = game.board().stock(cell);
        let figures = [
            (food, corner - vec2(camera.zoom() * 0.9, 0.0), Align2::LEFT_BOTTOM, palette::FOOD),
            (points, corner, Align2::RIGHT_BOTTOM, palette::POINTS),
        ];
        for (units, at, anchor, tint) in figures.into_iter().filter(|&(units, ..)| units > 0) {
            let (text, font) = (compact(units.into()), FontId::proportional(12.0));
            ui.painter().text(at + Vec2::splat(1.0), anchor, &text, font.clone(), Color32::BLACK);
            ui.painter().text(at, anchor, text, font, theme::colour(palette::blend(tint, [255; 3], 0.75)));
        }
    }
}

/// Words on a dark ground, so that they can be read over a crowd. They are moved in from the map's edge.
pub fn plate(
    ui: &Ui,
    at: Pos2,
    anchor: Align2,
    icon: Option<Picture>,
    words: impl IntoIterator<Item = (String, Color32)>,
    opacity: f32,
) {
    let faded = |colour: Color32| colour.gamma_multiply(opacity);
    let mut line = LayoutJob::default();
    for (text, colour) in words {
        line.append(&text, 0.0, TextFormat::simple(FontId::proportional(13.5), faded(colour)));
    }
    let galley = ui.painter().layout_job(line);
    let icon_room = vec2(if icon.is_some() { PLATE_ICON_SIDE + 2.0 } else { 0.0 }, 0.0);
    let (wanted, room) = (anchor.anchor_size(at, galley.size() + icon_room), ui.clip_rect().shrink2(vec2(9.0, 4.0)));
    let plate = Rect::from_min_size(wanted.min.min(room.max - wanted.size()).max(room.min), wanted.size());
    ui.painter().rect_filled(plate.expand2(vec2(7.0, 2.0)), 9, faded(theme::VEIL));
    ui.painter().galley(plate.min + icon_room, galley, theme::TEXT);
    if let Some(icon) = icon {
        let area = Align2::LEFT_CENTER.anchor_size(plate.left_center(), Vec2::splat(PLATE_ICON_SIDE));
        icon.icon(ui.ctx(), PLATE_ICON_SIDE, faded(Color32::WHITE)).paint_at(ui, area);
    }
}

#[cfg(test)]
mod tests {
    use bevy_egui::egui::pos2;

    use super::*;

    #[test]
    fn the_losses_of_neighbouring_battles_are_stacked_even_at_the_edge() {
        let (area, mut taken) = (Rect::from_min_max(Pos2::ZERO, pos2(600.0, 400.0)), Vec::new());
        let wanted = [(100.0, -50.0), (110.0, -90.0), (90.0, 0.0), (400.0, 5.0)];
        let placed = wanted.map(|(x, y)| take_room(pos2(x, y), area, &mut taken));
        assert_eq!(placed, [pos2(100.0, 0.0), pos2(110.0, 21.0), pos2(90.0, 42.0), pos2(400.0, 5.0)]);
    }
}
