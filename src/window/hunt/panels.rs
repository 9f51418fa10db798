//! The treasure hunt's screen: a panel that lists the adventurers, and the board on which they walk.

use std::cmp::Ordering;

use bevy::prelude::{InMut, Res};
use bevy_egui::egui::{
    Align, Align2, Color32, FontId, Layout, Pos2, Rect, RichText, ScrollArea, Sense, Ui, Vec2, vec2,
};

use super::watched::{Walker, WatchedHunt};
use crate::basics::format::counted;
use crate::basics::grid::Cell;
use crate::basics::palette::{self, COLONY_COLOURS};
use crate::battle::Caste;
use crate::hunt::{Adventurer, Deed, Ground, Hunt, Move};
use crate::window::base::art::Picture;
use crate::window::base::map_camera::{CameraMove, MapCamera};
use crate::window::base::numbers::compact;
use crate::window::ui::widgets::Actions;
use crate::window::ui::{map_input, theme, widgets};

pub const RULES: &str = "Each turn, every adventurer makes the next move on their list: a step ahead, or a turn to the \
    left or right. A mountain, the edge or another adventurer blocks the way. Entering a cell with treasure takes \
    one. Drag to move the map, and turn the wheel to zoom. “Open…” plays a map file of your own.";

/// Where a cell is fewer points wide than this, the map is drawn in dots.
const SPRITE_ZOOM: f32 = 12.0;
/// Where a cell is at least this many points wide, there is room for labels.
const LABEL_ZOOM: f32 = 24.0;
/// Up to this many adventurers are named at any zoom. In a larger crowd, names would hide the map.
const MOST_ALWAYS_NAMED: usize = 20;
const MOST_DOTS: usize = 30_000;
const ROW_HEIGHT: f32 = 62.0;
const MOVES_SHOWN: usize = 18;
const MOVE_SIDE: f32 = 16.0;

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
            let was_clicked = row.inner;
            if was_clicked {
                actions.send(CameraMove::CloseIn(walkers[index].place));
            }
        }
    });
}

fn verdict(hunt: &Hunt) -> String {
    let Some(most) = hunt.adventurers().iter().map(|adventurer| adventurer.treasures).max() else {
        return "This map has no adventurer. Add a line such as “A - Lara - 1 - 1 - S - AADA”.".into();
    };
    if most == 0 {
        return "Nobody found any treasure.".into();
    }
    let best: Vec<_> = hunt.adventurers().iter().filter(|adventurer| adventurer.treasures == most).collect();
    match best[..] {
        [winner] => format!("{} found the most: {}.", winner.name, counted(most, "treasure")),
        _ => format!("{} adventurers tie, with {} each.", best.len(), counted(most, "treasure")),
    }
}

/// Says whether the name was clicked.
fn adventurer_row(ui: &mut Ui, index: usize, hunt: &Hunt, deed: Option<Deed>) -> bool {
    let adventurer = &hunt.adventurers()[index];
    let was_clicked = ui.horizontal(|ui| name_and_treasures(ui, adventurer, colour_index(index))).inner;
    moves_around(ui, adventurer, hunt.turn());
    let doing = match deed {
        Some(deed) => deed_name(deed),
        None if hunt.turn() >= adventurer.moves.len() => "no moves left",
        None => "ready",
    };
    let Adventurer { cell, facing, .. } = adventurer;
    widgets::hint(ui, &format!("({}, {}) facing {}: {doing}", cell.x, cell.y, facing.name()));
    was_clicked
}

/// Says whether the name was clicked.
fn name_and_treasures(ui: &mut Ui, adventurer: &Adventurer, colour: usize) -> bool {
    let name_button = |ui: &mut Ui| {
        let name = RichText::new(&adventurer.name).color(theme::colony_text(colour));
        let button = widgets::ant_button(ui, colour, Caste::Worker, name).truncate();
        ui.add(button).on_hover_text("Find on the map").clicked()
    };
    // The treasures are laid out first, from the right, so that a long name is cut to the room that is left.
    let line = ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        ui.label(RichText::new(adventurer.treasures.to_string()).size(17.0));
        widgets::icon(ui, Picture::GEM, 18.0, Color32::WHITE);
        ui.with_layout(Layout::left_to_right(Align::Center), name_button).inner
    });
    line.inner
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

/// Shows the moves just before and after `turn`. Spent moves are faint, and the last one made is marked.
fn moves_around(ui: &mut Ui, adventurer: &Adventurer, turn: usize) {
    let most_skipped = adventurer.moves.len().saturating_sub(MOVES_SHOWN);
    let skipped = turn.saturating_sub(MOVES_SHOWN / 2).min(most_skipped);
    let (first_square, _) = ui.allocate_exact_size(Vec2::splat(MOVE_SIDE), Sense::hover());
    for (place, &step) in adventurer.moves[skipped..].iter().take(MOVES_SHOWN).enumerate() {
        let square = first_square.translate(vec2(MOVE_SIDE * place as f32, 0.0));
        let turn_of_move = skipped + place + 1;
        if turn_of_move == turn {
            ui.painter().rect_filled(square, 3, theme::ACCENT);
        }
        let ink = match turn_of_move.cmp(&turn) {
            Ordering::Less => theme::FAINT.gamma_multiply(0.7),
            Ordering::Equal => Color32::BLACK,
            Ordering::Greater => theme::TEXT,
        };
        paint_arrow(ui, step, square.center(), ink);
    }
}

/// The arrow of a step ahead points up, and that of a turn bends off to its side.
fn paint_arrow(ui: &Ui, step: Move, centre: Pos2, ink: Color32) {
    let (way, stem_length, head_length) = match step {
        Move::Advance => (Vec2::UP, 0.0, 12.0),
        Move::Left => (Vec2::LEFT, 8.0, 9.0),
        Move::Right => (Vec2::RIGHT, 8.0, 9.0),
    };
    let foot = centre + vec2(-4.0 * way.x, 6.0);
    let bend = foot + Vec2::UP * stem_length;
    let tip = bend + way * head_length;
    let behind_tip = tip - way * 3.5;
    let sideways = way.rot90() * 3.5;
    for line in [[foot, bend], [bend, tip], [tip, behind_tip + sideways], [tip, behind_tip - sideways]] {
        ui.painter().line_segment(line, (1.4, ink));
    }
}

pub fn board(InMut(ui): InMut<Ui>, watched: Res<WatchedHunt>, mut actions: Actions) {
    let camera = &watched.camera;
    let area = ui.clip_rect();
    let viewport = area.shrink(14.0);
    if camera.viewport() != viewport {
        actions.send(CameraMove::Resize(viewport));
    }
    let response = ui.interact(area.shrink(6.0), ui.id().with("hunt"), Sense::drag());
    map_input::move_camera(&response, true, &mut actions);
    if !camera.viewport().is_positive() {
        return;
    }
    let map = Rect::from_min_max(camera.point_from_place(Pos2::ZERO), camera.point_from_place(camera.map().max));
    ui.painter().rect_filled(map.expand(3.0), 4, theme::EDGE);
    ui.painter().rect_filled(map, 2, theme::colour(palette::EARTH));
    if camera.zoom() < SPRITE_ZOOM {
        paint_dots(ui, &watched.hunt, camera);
    } else {
        for cell in camera.visible_cells(2.0) {
            paint_cell(ui, cell, watched.hunt.ground(cell), camera);
        }
    }
    paint_adventurers(ui, &watched);
}

fn paint_dots(ui: &Ui, hunt: &Hunt, camera: &MapCamera) {
    let stride = hunt.landmarks().len() / MOST_DOTS + 1;
    for &cell in hunt.landmarks().iter().step_by(stride) {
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
    let centre = camera.point_from_cell(cell);
    let side = camera.zoom();
    let is_light_square = (cell.x + cell.y) % 2 == 0;
    if is_light_square {
        let lighter = theme::colour(palette::blend(palette::EARTH, palette::MOUND, 0.14));
        ui.painter().rect_filled(Rect::from_center_size(centre, Vec2::splat(side)), 0, lighter);
    }
    match ground {
        Ground::Plain => {}
        Ground::Mountain => {
            // Each boulder is turned its own way, so that they don't all look alike.
            let angle = (cell.key() % 7) as f32;
            stamp(ui, Picture::BOULDER, centre, side * 1.1, Color32::WHITE, angle);
        }
        Ground::Treasure(count) => {
            stamp(ui, Picture::GEM, centre, side * 0.65, Color32::WHITE, 0.0);
            if side >= LABEL_ZOOM {
                let corner = centre + Vec2::splat(side * 0.46);
                let font = FontId::proportional(side.min(56.0) * 0.2 + 6.0);
                ui.painter().text(corner, Align2::RIGHT_BOTTOM, compact(count.into()), font, theme::TEXT);
            }
        }
    }
}

/// An adventurer who is in view.
struct Figure<'a> {
    adventurer: &'a Adventurer,
    walker: &'a Walker,
    colour: usize,
    point: Pos2,
}

fn paint_adventurers(ui: &Ui, watched: &WatchedHunt) {
    let side = watched.camera.zoom().max(14.0);
    let view = ui.clip_rect().expand(side);
    for figure in figures_within(view, watched) {
        paint_figure(ui, &figure, side);
    }
    // The names come last, so that no figure hides one.
    if side >= LABEL_ZOOM || watched.walkers.len() <= MOST_ALWAYS_NAMED {
        for figure in figures_within(view, watched) {
            paint_name(ui, &figure, side);
        }
    }
}

fn figures_within(view: Rect, watched: &WatchedHunt) -> impl Iterator<Item = Figure<'_>> {
    let figures = watched.walkers.iter().enumerate().map(|(index, walker)| Figure {
        adventurer: &watched.hunt.adventurers()[index],
        walker,
        colour: colour_index(index),
        point: watched.camera.point_from_place(walker.place),
    });
    figures.filter(move |figure| view.contains(figure.point)).take(MOST_DOTS)
}

fn paint_figure(ui: &Ui, figure: &Figure, side: f32) {
    let &Figure { adventurer, walker, colour, point } = figure;
    if walker.deed == Some(Deed::FoundTreasure) {
        stamp(ui, Picture::RING, point, side * 1.1, theme::ACCENT, 0.0);
    }
    // The legs go by the walker's place, and so move only while it does.
    let stride = ((walker.place.x + walker.place.y) * 8.0).round() as u32;
    stamp(ui, Picture::walking(Caste::Worker, stride), point, side, theme::colony(colour), walker.heading);
    if matches!(walker.deed, Some(Deed::BlockedByEdge | Deed::BlockedByMountain | Deed::BlockedByAdventurer)) {
        let (across, down) = adventurer.facing.offset();
        let edge_ahead = point + vec2(across as f32, down as f32) * side * 0.5;
        stamp(ui, Picture::SPARK, edge_ahead, side * 0.5, theme::ALARM, 0.0);
    }
}

fn paint_name(ui: &Ui, figure: &Figure, side: f32) {
    let ink = theme::colony_text(figure.colour);
    let text = ui.painter().layout_no_wrap(figure.adventurer.name.clone(), FontId::proportional(12.5), ink);
    let plate = Rect::from_center_size(figure.point - vec2(0.0, side * 0.5 + 4.0), text.size());
    ui.painter().rect_filled(plate.expand2(vec2(4.0, 1.0)), 4, theme::VEIL);
    ui.painter().galley(plate.min, text, ink);
}

fn stamp(ui: &Ui, picture: Picture, centre: Pos2, side: f32, tint: Color32, angle: f32) {
    let image = picture.icon(ui.ctx(), side, tint).rotate(angle, Vec2::splat(0.5));
    image.paint_at(ui, Rect::from_center_size(centre, Vec2::splat(side)));
}
