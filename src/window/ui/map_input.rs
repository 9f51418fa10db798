//! The pointer on the map. The map is an egui widget like any other, so what happens on a panel
//! never reaches it.

use bevy::prelude::{InMut, Local, Res};
use bevy_egui::egui::{Event, MouseWheelUnit, PointerButton, Pos2, Response, Sense, Ui};

use super::theme;
use super::widgets::Actions;
use crate::basics::grid::Cell;
use crate::battle::{Flag, Match};
use crate::window::base::map_camera::{CameraMove, MapCamera};
use crate::window::controls::selection::Selected;
use crate::window::controls::selection::SelectionAction;
use crate::window::controls::tools::Tool;
use crate::window::controls::tools::Tools;
use crate::window::scene::ants::DrawnAnts;
use crate::window::screens::editor::EditedMap;
use crate::window::screens::editor::MapEdit;
use crate::window::screens::live::MatchChange;
use crate::window::screens::live::QueenAction;
use crate::window::screens::shown::ShownMatch;

const ZOOM_PER_NOTCH: f32 = 1.25;
const POINTS_PER_NOTCH: f32 = 50.0;

/// What the left button has hold of.
#[derive(Default)]
pub struct Drag {
    /// Where the stroke being painted has got to.
    stroke: Option<Cell>,
    anthill: Option<usize>,
}

pub fn obey(
    InMut(ui): InMut<Ui>,
    mut drag: Local<Drag>,
    (shown, edited, drawn): (ShownMatch, Option<Res<EditedMap>>, DrawnAnts),
    (camera, tools): (Res<MapCamera>, Res<Tools>),
    mut actions: Actions,
) {
    // The map would otherwise cover half of the handle that resizes the side panel.
    let area = ui.clip_rect().with_max_x(ui.clip_rect().right() - ui.style().interaction.resize_grab_radius_side);
    let response = ui.interact(area, ui.id().with("map"), Sense::click_and_drag());
    move_camera(&response, tools.tool() == Tool::Pointer, &mut actions);
    // Anthills are known by their places in a list, which an undo may change.
    drag.anthill.take_if(|_| shown.is_changed());
    match tools.brush() {
        Some(brush) => {
            if let Some(point) = response.hover_pos() {
                let mirror =
                    edited.as_ref().filter(|_| shown.is_edited()).map(|edited| edited.mirror).unwrap_or_default();
                let images = camera.cell_from_point(point).map(|cell| mirror.images(cell, shown.map().size()));
                let images = images.into_iter().flatten().skip(1).map(|cell| camera.point_from_cell(cell));
                for point in images.chain([point]) {
                    ui.painter().circle_stroke(
                        point,
                        (tools.radius() as f32 + 0.5) * camera.zoom(),
                        (1.5, theme::TEXT),
                    );
                }
            }
            let radius = tools.radius();
            let dabs = dabs(&response, &camera, radius, &mut drag.stroke);
            for centre in dabs {
                if shown.is_edited() {
                    actions.send(MapEdit::Paint { brush, centre, radius });
                } else {
                    actions.send(MatchChange::Paint { brush, centre, radius });
                }
            }
        }
        None if tools.tool() == Tool::Anthill => {
            move_anthills(ui, &response, shown.game(), &camera, &mut drag.anthill)
                .into_iter()
                .for_each(|action| actions.send(action));
        }
        None if shown.is_edited() => {}
        None => {
            let queen = shown.reigning().filter(|_| shown.game().settings().flags);
            for (button, flag) in [(PointerButton::Primary, Flag::Forage), (PointerButton::Secondary, Flag::War)] {
                let Some((point, with_shift)) = clicked_point(&response, button) else { continue };
                if queen.is_some() && !with_shift {
                    if let Some(cell) = camera.cell_from_point(point) {
                        actions.send(MatchChange::Queen(QueenAction::PlantFlag(flag, Some(cell))));
                    }
                } else if button == PointerButton::Primary
                    && let Some(picked) = pick(shown.game(), &camera, &drawn, point)
                {
                    actions.send(SelectionAction::Select(Some(picked)));
                }
            }
        }
    }
    if edited.is_some_and(|edited| edited.is_in_stroke()) && !response.is_pointer_button_down_on() {
        actions.send(MapEdit::EndStroke);
    }
}

/// Obeys a drag, the wheel or a pinch over `response`.
pub fn move_camera(response: &Response, with_left_button: bool, actions: &mut Actions) {
    if response.dragged() && (with_left_button || !response.dragged_by(PointerButton::Primary)) {
        actions.send(CameraMove::Pan(-response.drag_delta()));
    }
    let factor =
        response.ctx.input(|input| input.events.iter().map(|event| zoom_of(event, input.pixels_per_point)).product());
    if let Some(point) = response.hover_pos().filter(|_| factor != 1.0) {
        actions.send(CameraMove::Zoom(factor, Some(point)));
    }
}

/// Where the button came up and whether Shift was down, both of which may have changed by the end of a slow frame.
fn clicked_point(response: &Response, which: PointerButton) -> Option<(Pos2, bool)> {
    let release = |event: &Event| match *event {
        Event::PointerButton { pos, button, pressed: false, modifiers } if button == which => {
            Some((pos, modifiers.shift))
        }
        _ => None,
    };
    let click = response.ctx.input(|input| input.events.iter().rev().find_map(release));
    click.filter(|&(point, _)| response.clicked_by(which) && response.rect.contains(point))
}

fn zoom_of(event: &Event, pixels_per_point: f32) -> f32 {
    match *event {
        // bevy_egui passes on pixels as if they were points.
        Event::MouseWheel { unit: MouseWheelUnit::Point, delta, .. } => {
            ZOOM_PER_NOTCH.powf(delta.y / pixels_per_point / POINTS_PER_NOTCH)
        }
        Event::MouseWheel { delta, .. } => ZOOM_PER_NOTCH.powf(delta.y),
        Event::Zoom(factor) => factor,
        _ => 1.0,
    }
}

fn anthill_at(game: &Match, camera: &MapCamera, point: Pos2) -> Option<usize> {
    let reach = (camera.zoom() * 0.8).max(14.0);
    game.colonies().position(|colony| camera.point_from_cell(colony.nest).distance(point) <= reach)
}

/// An anthill, else an ant's body, else the cell.
fn pick(game: &Match, camera: &MapCamera, drawn: &DrawnAnts, point: Pos2) -> Option<Selected> {
    let cell = camera.cell_from_point(point)?;
    if let Some(colony) = anthill_at(game, camera, point) {
        return Some(Selected::Colony(colony));
    }
    let distances = drawn
        .iter()
        .map(|(sprite, animation)| (camera.point_from_place(animation.place).distance(point), sprite.ant.id()));
    let nearest = distances
        .filter(|&(distance, _)| distance <= (camera.zoom() * 0.36).max(6.0))
        .min_by(|a, b| a.0.total_cmp(&b.0));
    Some(nearest.map_or(Selected::Cell(cell), |(_, ant)| Selected::Ant(ant)))
}

/// Fills in the way that the pointer went between two frames.
fn dabs(response: &Response, camera: &MapCamera, radius: u32, stroke: &mut Option<Cell>) -> Vec<Cell> {
    let held = response.is_pointer_button_down_on() && response.ctx.input(|input| input.pointer.primary_down());
    let painting = held || response.clicked() || response.drag_stopped_by(PointerButton::Primary);
    let point = response.interact_pointer_pos().filter(|&point| painting && response.rect.contains(point));
    let to = point.and_then(|point| camera.cell_from_point(point));
    let from = std::mem::replace(stroke, to.filter(|_| held));
    let Some(to) = to.filter(|&to| from != Some(to)) else { return Vec::new() };
    let from = from.unwrap_or(to);
    let (dx, dy) = from.offset_to(to);
    let dabs = (dx.abs().max(dy.abs()) as u32).div_ceil(radius.div_ceil(2).max(1)).max(1) as i32;
    (1..=dabs).map(|dab| from.shifted((dx * dab / dabs, dy * dab / dabs))).collect()
}

fn move_anthills(
    ui: &Ui,
    response: &Response,
    game: &Match,
    camera: &MapCamera,
    held: &mut Option<usize>,
) -> Option<MapEdit> {
    let clicked = clicked_point(response, PointerButton::Primary).map(|(point, _)| point);
    let dragged_from =
        ui.input(|input| input.pointer.press_origin()).filter(|_| response.drag_started_by(PointerButton::Primary));
    if let Some(point) = clicked.or(dragged_from) {
        *held = anthill_at(game, camera, point);
    }
    let point = clicked.or(response.interact_pointer_pos())?;
    let cell = camera.cell_from_point(point)?;
    match *held {
        Some(index) if clicked.is_some() => Some(MapEdit::RemoveAnthill(index)),
        None if clicked.is_some() => Some(MapEdit::PutAnthill(None, cell)),
        Some(_) if response.drag_stopped_by(PointerButton::Primary) => Some(MapEdit::PutAnthill(*held, cell)),
        Some(index) if response.dragged_by(PointerButton::Primary) => {
            ui.painter().circle_stroke(point, 14.0, (2.0, theme::colony(index)));
            None
        }
        _ => None,
    }
}
