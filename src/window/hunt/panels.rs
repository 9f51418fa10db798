//! The treasure hunt's screen.

use bevy::prelude::{InMut, Res};
use bevy_egui::egui::{
    Align, Align2, Color32, FontId, Layout, Pos2, Rect, RichText, ScrollArea, Sense, Ui, Vec2, vec2,
};

use super::watched::WatchedHunt;
use crate::basics::format::{compact, counted};
use crate::basics::grid::Cell;
use crate::basics::palette::{self, COLONY_COLOURS};
use crate::battle::Caste;
use crate::hunt::{Adventurer, Deed, Ground, Hunt};
use crate::window::base::art::Picture;
use crate::window::base::map_camera::{CameraMove, MapCamera};
use crate::window::ui::widgets::Actions;
use crate::window::ui::{map_input, theme, widgets};

pub const RULES: &str = "Each turn, every adventurer makes the next move on their list: a step ahead, or a turn to the \
    left or right. A mountain, the edge or another adventurer blocks the way. Entering a cell with treasure takes \
    one. Drag to move the map, and turn the wheel to zoom. “Open…” plays a map file of your own.";

/// Points to a cell, below which the map is drawn in dots.
const SPRITE_ZOOM: f32 = 12.0;
const LABEL_ZOOM: f32 = 24.0;
const MOST_DOTS: usize = 30_000;
const ROW_HEIGHT: f32 = 62.0;
const MOVES_SHOWN: usize = 18;

pub fn panel(InMut(ui): InMut<Ui>, watched: Res<WatchedHunt>, mut actions: Actions) {
    let WatchedHunt { hunt, walkers, .. } = &*watched;
    widgets::game_header(ui, "TREASURE HUNT", "turn", hunt.turn(), watched.turns);
    let size = hunt.size();
    widgets::hint(ui, &format!("{}, {} by {}", watched.name, size.width, size.height));
    if hunt.is_over() {
        ui.label(RichText::new(verdict(hunt)).size(15.0).color(theme::ACCENT));
    }
    widgets::section(ui, "Adventurers");
    ScrollArea::vertical().auto_shrink(false).show_rows(ui, ROW_HEIGHT, walkers.len(), |ui, rows| {
        for index in rows {
            let row = ui.vertical(|ui| {
                ui.set_height(ROW_HEIGHT);
                ui.spacing_mut().item_spacing.y = 1.0;
                adventurer_row(ui, index, hunt, walkers[index].deed)
            });
            if row.inner {
                actions.send(CameraMove::CloseIn(walkers[index].place));
            }
        }
    });
}

fn verdict(hunt: &Hunt) -> String {
    let Some(most) = hunt.adventurers().iter().map(|adventurer| adventurer.treasures).max() else {
        return "This map has no adventurer. Add a line such as “A - Lara - 1 - 1 - S - AADA”.".into();
    };
    let best: Vec<_> = hunt.adventurers().iter().filter(|adventurer| adventurer.treasures == most).collect();
    match best[..] {
        _ if most == 0 => "Nobody found any treasure.".into(),
        [winner] => format!("{} found the most: {}.", winner.name, counted(most, "treasure")),
        _ => format!("{} adventurers tie, with {} each.", best.len(), counted(most, "treasure")),
    }
}

/// Says whether the name was clicked.
fn adventurer_row(ui: &mut Ui, index: usize, hunt: &Hunt, deed: Option<Deed>) -> bool {
    let adventurer @ Adventurer { name, cell, facing, treasures, .. } = &hunt.adventurers()[index];
    let title = ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.label(RichText::new(treasures.to_string()).size(17.0));
            widgets::icon(ui, Picture::GEM, 18.0, Color32::WHITE);
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                let name = RichText::new(name).color(theme::colony_text(colour_index(index)));
                let button = widgets::ant_button(ui, colour_index(index), Caste::Worker, name).truncate();
                ui.add(button).on_hover_text("Find on the map").clicked()
            })
        })
    });
    moves_around(ui, adventurer, hunt.turn());
    let deed = match deed {
        None if hunt.turn() >= adventurer.moves.len() => "no moves left",
        None => "ready",
        Some(deed) => deed_name(deed),
    };
    widgets::hint(ui, &format!("({}, {}) facing {}: {deed}", cell.x, cell.y, facing.name()));
    title.inner.inner.inner
}

fn colour_index(adventurer: usize) -> usize {
    adventurer % COLONY_COLOURS.len()
}

fn deed_name(deed: Deed) -> &'static str {
    match deed {
        Deed::TurnedLeft => "turned left",
        Deed::TurnedRight => "turned right",
        Deed::Advanced => "advanced",
        Deed::FoundTreasure => "found a treasure",
        Deed::BlockedByEdge => "blocked by the edge",
        Deed::BlockedByMountain => "blocked by a mountain",
        Deed::BlockedByAdventurer => "blocked by another",
    }
}

/// Spent moves are faint, and the last one made is marked.
fn moves_around(ui: &mut Ui, adventurer: &Adventurer, turn: usize) {
    let first = turn.saturating_sub(MOVES_SHOWN / 2).min(adventurer.moves.len().saturating_sub(MOVES_SHOWN));
    let (row, _) = ui.allocate_exact_size(Vec2::splat(16.0), Sense::hover());
    for (place, (number, &step)) in (1..).zip(&adventurer.moves).skip(first).take(MOVES_SHOWN).enumerate() {
        let square = row.translate(vec2(16.0 * place as f32, 0.0));
        let ink = match turn.cmp(&number) {
            std::cmp::Ordering::Greater => theme::FAINT.gamma_multiply(0.7),
            std::cmp::Ordering::Equal => Color32::BLACK,
            std::cmp::Ordering::Less => theme::TEXT,
        };
        if turn == number {
            ui.painter().rect_filled(square, 3, theme::ACCENT);
        }
        // Ahead is up, and a turn bends off to its side.
        let side = [0.0, -1.0, 1.0][step as usize];
        let (foot, way) = (square.center() + vec2(-4.0 * side, 6.0), vec2(side, side.abs() - 1.0));
        let bend = foot - vec2(0.0, 8.0 * side.abs());
        let tip = bend + way * (12.0 - 3.0 * side.abs());
        let barbs = [1.0, -1.0].map(|barb| tip - way * 3.5 + way.rot90() * 3.5 * barb);
        for line in [[foot, bend], [bend, tip], [tip, barbs[0]], [tip, barbs[1]]] {
            ui.painter().line_segment(line, (1.4, ink));
        }
    }
}

pub fn board(InMut(ui): InMut<Ui>, watched: Res<WatchedHunt>, mut actions: Actions) {
    let (camera, area) = (&watched.camera, ui.clip_rect());
    if camera.viewport() != area.shrink(14.0) {
        actions.send(CameraMove::Resize(area.shrink(14.0)));
    }
    map_input::move_camera(&ui.interact(area.shrink(6.0), ui.id().with("hunt"), Sense::drag()), true, &mut actions);
    if !camera.viewport().is_positive() {
        return;
    }
    let map = Rect::from_min_max(camera.point_from_place(Pos2::ZERO), camera.point_from_place(camera.map().max));
    ui.painter().rect_filled(map.expand(3.0), 4, theme::EDGE);
    ui.painter().rect_filled(map, 2, theme::colour(palette::EARTH));
    if camera.zoom() < SPRITE_ZOOM {
        dots(ui, &watched.hunt, camera);
    } else {
        camera.visible_cells(2.0).for_each(|cell| paint_cell(ui, cell, watched.hunt.ground(cell), camera));
    }
    adventurers(ui, &watched);
}

fn dots(ui: &Ui, hunt: &Hunt, camera: &MapCamera) {
    for &cell in hunt.landmarks().iter().step_by(hunt.landmarks().len() / MOST_DOTS + 1) {
        let colour = match hunt.ground(cell) {
            Ground::Plain => continue,
            Ground::Mountain => palette::ROCK,
            Ground::Treasure(_) => palette::POINTS,
        };
        let dot = Rect::from_center_size(camera.point_from_cell(cell), Vec2::splat(camera.zoom().max(2.0)));
        ui.painter().rect_filled(dot, 0, theme::colour(colour));
    }
}

fn paint_cell(ui: &Ui, cell: Cell, ground: Ground, camera: &MapCamera) {
    let (centre, side) = (camera.point_from_cell(cell), camera.zoom());
    if (cell.x + cell.y) % 2 == 0 {
        let lighter = theme::colour(palette::blend(palette::EARTH, palette::MOUND, 0.14));
        ui.painter().rect_filled(Rect::from_center_size(centre, Vec2::splat(side)), 0, lighter);
    }
    match ground {
        Ground::Plain => {}
        Ground::Mountain => stamp(ui, Picture::BOULDER, centre, side * 1.1, Color32::WHITE, (cell.key() % 7) as f32),
        Ground::Treasure(count) => {
            stamp(ui, Picture::GEM, centre, side * 0.65, Color32::WHITE, 0.0);
            if side >= LABEL_ZOOM {
                let (corner, font) =
                    (centre + Vec2::splat(side * 0.46), FontId::proportional(side.min(56.0) * 0.2 + 6.0));
                ui.painter().text(corner, Align2::RIGHT_BOTTOM, compact(count.into()), font, theme::TEXT);
            }
        }
    }
}

fn adventurers(ui: &Ui, watched: &WatchedHunt) {
    let (camera, side) = (&watched.camera, watched.camera.zoom().max(14.0));
    let in_view = || {
        let points = watched.walkers.iter().map(|walker| camera.point_from_place(walker.place));
        points.enumerate().filter(|&(_, point)| ui.clip_rect().expand(side).contains(point)).take(MOST_DOTS)
    };
    for (index, point) in in_view() {
        let (walker, adventurer) = (&watched.walkers[index], &watched.hunt.adventurers()[index]);
        let stride = ((walker.place.x + walker.place.y) * 8.0).round() as u32;
        let tint = theme::colony(colour_index(index));
        if walker.deed == Some(Deed::FoundTreasure) {
            stamp(ui, Picture::RING, point, side * 1.1, theme::ACCENT, 0.0);
        }
        stamp(ui, Picture::walking(Caste::Worker, stride), point, side, tint, walker.heading);
        if matches!(walker.deed, Some(Deed::BlockedByEdge | Deed::BlockedByMountain | Deed::BlockedByAdventurer)) {
            let (across, down) = adventurer.facing.offset();
            stamp(
                ui,
                Picture::SPARK,
                point + vec2(across as f32, down as f32) * side * 0.5,
                side * 0.5,
                theme::ALARM,
                0.0,
            );
        }
    }
    // In a crowd, names would hide the map.
    for (index, point) in in_view().filter(|_| side >= LABEL_ZOOM || watched.walkers.len() <= 20) {
        let (name, colour) = (&watched.hunt.adventurers()[index].name, theme::colony_text(colour_index(index)));
        let text = ui.painter().layout_no_wrap(name.clone(), FontId::proportional(12.5), colour);
        let plate = Rect::from_center_size(point - vec2(0.0, side * 0.5 + 4.0), text.size());
        ui.painter().rect_filled(plate.expand2(vec2(4.0, 1.0)), 4, theme::VEIL);
        ui.painter().galley(plate.min, text, colour);
    }
}

fn stamp(ui: &Ui, picture: Picture, centre: Pos2, side: f32, tint: Color32, angle: f32) {
    let image = picture.icon(ui.ctx(), side, tint).rotate(angle, Vec2::splat(0.5));
    image.paint_at(ui, Rect::from_center_size(centre, Vec2::splat(side)));
}
