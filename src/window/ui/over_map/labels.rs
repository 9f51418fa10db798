//! Words over the map: amounts, deliveries, battles and the anthills' names.

use bevy::prelude::{InMut, Query, Res};
use bevy_egui::egui::{Align2, Color32, FontId, Pos2, Rect, Ui, Vec2, vec2};

use super::plate::Plate;
use crate::basics::format::grouped;
use crate::basics::palette::{self, COLONY_NAMES, Rgb};
use crate::battle::Match;
use crate::watch::tracking::{Battle, IncidentKind};
use crate::window::base::art::Picture;
use crate::window::base::map_camera::{LEAST_MOUND_SIDE, MapCamera, centre_of};
use crate::window::base::numbers::compact;
use crate::window::base::pace::FrameTicks;
use crate::window::controls::layers::Viewpoint;
use crate::window::scene::battles::BattleRing;
use crate::window::scene::effects::Effect;
use crate::window::screens::shown::{ShownGame, ShownSource};
use crate::window::ui::theme;

/// From this zoom on, cells show their amounts in figures.
const AMOUNTS_ZOOM: f32 = 38.0;
/// Farther out than this, the deliveries would hide too much.
const DELIVERIES_ZOOM: f32 = 4.0;
/// Farther out than this, a battle's plate leaves out its figures, so as to hide less.
const FIGURES_ZOOM: f32 = 2.5;
/// A battle with fewer dead than this has no winner to speak of.
const LEAST_DEATHS: u32 = 15;
/// The room that a battle's plate needs, in points.
const BATTLE_ROOM: Vec2 = vec2(230.0, 21.0);

/// Writes each cell's food in its lower left corner, and its points in the lower right.
pub fn amounts(InMut(ui): InMut<Ui>, game: ShownGame, camera: Res<MapCamera>, viewpoint: Viewpoint) {
    if camera.zoom() < AMOUNTS_ZOOM {
        return;
    }
    let board = game.board();
    for cell in camera.visible_cells(0.0).filter(|&cell| !viewpoint.is_dark(cell)) {
        let right_corner = camera.point_from_cell(cell) + Vec2::splat(camera.zoom() * 0.46);
        let left_corner = right_corner - vec2(camera.zoom() * 0.9, 0.0);
        let [food, points] = board.stock(cell);
        amount(ui, food.into(), left_corner, Align2::LEFT_BOTTOM, palette::FOOD);
        amount(ui, points.into(), right_corner, Align2::RIGHT_BOTTOM, palette::POINTS);
    }
}

fn amount(ui: &Ui, units: u64, at: Pos2, anchor: Align2, tint: Rgb) {
    if units == 0 {
        return;
    }
    let text = compact(units);
    let font = FontId::proportional(12.0);
    let shadow_at = at + Vec2::splat(1.0);
    ui.painter().text(shadow_at, anchor, &text, font.clone(), Color32::BLACK);
    ui.painter().text(at, anchor, text, font, theme::colour(palette::blend(tint, [255; 3], 0.75)));
}

/// The points that have just been brought home rise beside their anthill.
pub fn deliveries(
    InMut(ui): InMut<Ui>,
    game: ShownGame,
    camera: Res<MapCamera>,
    ticks: Res<FrameTicks>,
    viewpoint: Viewpoint,
    effects: Query<&Effect>,
) {
    if camera.zoom() < DELIVERIES_ZOOM {
        return;
    }
    let now = ticks.time_at(&game);
    for effect in &effects {
        let incident = &effect.incident;
        let IncidentKind::Delivery(points) = incident.kind else { continue };
        if !camera.visible().contains(centre_of(incident.cell)) || !viewpoint.shows_calls_of(incident.colony) {
            continue;
        }
        // It starts as far below the anthill as it ends above it.
        let below_anthill = 26.0 - 52.0 * effect.progress(now);
        let offset = vec2(mound_clearance(&game, &camera), below_anthill);
        Plate::new(format!("+{}", compact(points)), theme::TEXT)
            .with_icon(Picture::GEM)
            .with_opacity(effect.opacity(now))
            .paint(ui, camera.point_from_cell(incident.cell) + offset, Align2::LEFT_CENTER);
    }
}

/// Writes who is winning above a battle's ring.
pub fn battles(
    InMut(ui): InMut<Ui>,
    source: ShownSource,
    camera: Res<MapCamera>,
    viewpoint: Viewpoint,
    rings: Query<&BattleRing>,
) {
    // A player who is queen is told of her own dead instead.
    if source.reigning().is_some() {
        return;
    }
    let mut taken = Vec::new();
    for ring in &rings {
        let is_in_sight = camera.visible().contains(ring.centre) && !viewpoint.is_dark(ring.battle.centre());
        if !is_in_sight || ring.battle.deaths() < LEAST_DEATHS {
            continue;
        }
        let above_ring = camera.point_from_place(ring.centre) - vec2(0.0, ring.radius(&camera) * camera.zoom());
        let at = take_room(above_ring, ui.clip_rect().shrink2(BATTLE_ROOM / 2.0), &mut taken);
        plate_of_battle(&ring.battle, camera.zoom() >= FIGURES_ZOOM).paint(ui, at, Align2::CENTER_CENTER);
    }
}

/// An example is "Sky is beating Ember, 187 kills to 58", with the winner's kills and losses.
fn plate_of_battle(battle: &Battle, has_figures: bool) -> Plate {
    let sides = battle.sides();
    let mut plate = Plate::new(COLONY_NAMES[sides[0]], theme::colony_text(sides[0]));
    let verb = if battle.winner().is_some() { " is beating " } else { " is level with " };
    plate.words.push((verb.to_owned(), theme::TEXT));
    let name_of = |side: usize| (COLONY_NAMES[side].to_owned(), theme::colony_text(side));
    match sides[1..] {
        [foe] => plate.words.push(name_of(foe)),
        [foe, other] => plate.words.extend([name_of(foe), (" and ".to_owned(), theme::TEXT), name_of(other)]),
        _ => plate.words.push((format!("{} rivals", sides.len() - 1), theme::TEXT)),
    }
    if has_figures {
        let figures = format!(", {} kills to {}", grouped(battle.kills[sides[0]]), grouped(battle.losses[sides[0]]));
        plate.words.push((figures, theme::TEXT));
    }
    plate
}

/// Finds a free place by moving down a line at a time, as from afar the rings of neighbouring battles nearly coincide.
fn take_room(wanted: Pos2, area: Rect, taken: &mut Vec<Pos2>) -> Pos2 {
    let mut at = wanted.min(area.max).max(area.min);
    while taken.iter().any(|other| (other.x - at.x).abs() < BATTLE_ROOM.x && (other.y - at.y).abs() < BATTLE_ROOM.y) {
        at.y += BATTLE_ROOM.y;
    }
    taken.push(at);
    at
}

/// Writes each colony's name and score above its anthill.
pub fn anthills(InMut(ui): InMut<Ui>, game: ShownGame, camera: Res<MapCamera>, viewpoint: Viewpoint) {
    for (colony, name) in game.colonies().zip(COLONY_NAMES) {
        if !camera.visible().contains(centre_of(colony.nest)) || viewpoint.is_dark(colony.nest) {
            continue;
        }
        let text = if colony.score == 0 { name.to_owned() } else { format!("{name}  {}", grouped(colony.score)) };
        let mut plate = Plate::new(text, theme::colony_text(colony.index));
        if game.leader() == Some(colony.index) {
            plate = plate.with_icon(Picture::CROWN);
        }
        let at = camera.point_from_cell(colony.nest) - vec2(0.0, mound_clearance(&game, &camera));
        plate.paint(ui, at, Align2::CENTER_BOTTOM);
    }
}

/// The distance from the centre of an anthill to a little beyond its mound, in points.
fn mound_clearance(game: &Match, camera: &MapCamera) -> f32 {
    let mound_radius = (game.settings().mound_radius as f32 + 0.5) * camera.zoom();
    mound_radius.max(LEAST_MOUND_SIDE / 2.0 - 8.0) + 14.0
}

#[cfg(test)]
mod tests {
    use bevy_egui::egui::pos2;

    use super::*;

    #[test]
    fn the_labels_of_neighbouring_battles_are_stacked_even_at_the_edge() {
        let area = Rect::from_min_max(Pos2::ZERO, pos2(600.0, 400.0));
        let mut taken = Vec::new();
        let wanted = [(100.0, -50.0), (110.0, -90.0), (90.0, 0.0), (400.0, 5.0)];
        let placed = wanted.map(|(x, y)| take_room(pos2(x, y), area, &mut taken));
        assert_eq!(placed, [pos2(100.0, 0.0), pos2(110.0, 21.0), pos2(90.0, 42.0), pos2(400.0, 5.0)]);
    }
}
