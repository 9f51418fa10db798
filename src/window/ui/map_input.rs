//! The pointer on the map. The map is an egui widget like any other, so what happens on a panel
//! never reaches it.

use bevy_egui::egui::{Event, MouseWheelUnit, PointerButton, Pos2, Rect, Response, Sense, Stroke, Ui};

use super::{editing, theme};
use crate::battle::{Brush, Intervention};
use crate::window::lens::Lens;
use crate::window::viewer::{Selection, Tool, Viewer};

const ZOOM_PER_NOTCH: f32 = 1.25;
const POINTS_PER_NOTCH: f32 = 50.0;

pub fn obey(ui: &mut Ui, viewport: Rect, viewer: &mut Viewer) {
    // The map would otherwise cover half of the handle that resizes the side panel.
    let area = viewport.with_max_x(viewport.right() - ui.style().interaction.resize_grab_radius_side);
    let response = ui.interact(area, ui.id().with("map"), Sense::click_and_drag());
    let brush = viewer.desk.brush();
    if response.dragged() && !(viewer.desk.tool != Tool::Inspect && response.dragged_by(PointerButton::Primary)) {
        viewer.desk.following = false;
        viewer.lens.pan(-response.drag_delta());
    }
    zoom(&response, &mut viewer.lens);
    if let Some(point) = response.hover_pos().filter(|_| brush.is_some()) {
        let radius = (viewer.desk.brush_radius as f32 + 0.5) * viewer.lens.zoom();
        ui.painter().circle_stroke(point, radius, Stroke::new(1.5, theme::TEXT));
    }
    match brush {
        Some(brush) => paint(&response, brush, viewer),
        None if viewer.desk.tool == Tool::Anthill => {
            editing::place_anthills(ui, &response, clicked_point(&response), viewer)
        }
        None if viewer.show.editor().is_some() => {}
        None => {
            if let Some(selection) = clicked_point(&response).and_then(|point| pick(viewer, point)) {
                viewer.desk.select(selection);
            }
        }
    }
    if let Some(editor) = viewer.show.editor().filter(|_| !response.is_pointer_button_down_on()) {
        editor.end_stroke();
    }
}

/// Obeys the wheel or a pinch over `response`.
pub fn zoom(response: &Response, lens: &mut Lens) {
    let factor = response
        .ctx
        .input(|input| input.events.iter().map(|event| zoom_of(event, input.pixels_per_point)).product::<f32>());
    if let Some(point) = response.hover_pos().filter(|_| factor != 1.0) {
        lens.zoom_by(factor, point);
    }
}

/// Where the button came up, which the pointer may have left by the end of a slow frame.
fn clicked_point(response: &Response) -> Option<Pos2> {
    let release = |event: &Event| match *event {
        Event::PointerButton { pos, button: PointerButton::Primary, pressed: false, .. } => Some(pos),
        _ => None,
    };
    let point = response.ctx.input(|input| input.events.iter().rev().find_map(release));
    point.filter(|&point| response.clicked() && response.rect.contains(point))
}

fn zoom_of(event: &Event, pixels_per_point: f32) -> f32 {
    match *event {
        Event::MouseWheel { unit: MouseWheelUnit::Point, delta, .. } => {
            ZOOM_PER_NOTCH.powf(delta.y / pixels_per_point / POINTS_PER_NOTCH)
        }
        Event::MouseWheel { delta, .. } => ZOOM_PER_NOTCH.powf(delta.y),
        Event::Zoom(factor) => factor,
        _ => 1.0,
    }
}

pub fn anthill_at(viewer: &Viewer, point: Pos2) -> Option<usize> {
    let reach = (viewer.lens.zoom() * 0.8).max(14.0);
    viewer.game().colonies().position(|colony| viewer.lens.point_from_cell(colony.nest).distance(point) <= reach)
}

/// An anthill, else an ant's body, else the cell.
fn pick(viewer: &Viewer, point: Pos2) -> Option<Selection> {
    let lens = &viewer.lens;
    let cell = lens.cell_from_point(point)?;
    if let Some(colony) = anthill_at(viewer, point) {
        return Some(Selection::Colony(colony));
    }
    let distances = viewer
        .show
        .gaits
        .figures()
        .iter()
        .map(|figure| (lens.point_from_place(figure.place).distance(point), figure.ant.id()));
    let nearest =
        distances.filter(|&(distance, _)| distance <= (lens.zoom() * 0.36).max(6.0)).min_by(|a, b| a.0.total_cmp(&b.0));
    Some(nearest.map_or(Selection::Cell(cell), |(_, ant)| Selection::Ant(ant)))
}

/// Fills in the way that the pointer went between two frames.
fn paint(response: &Response, brush: Brush, viewer: &mut Viewer) {
    let held = response.is_pointer_button_down_on() && response.ctx.input(|input| input.pointer.primary_down());
    let painting = held || response.clicked() || response.drag_stopped_by(PointerButton::Primary);
    let point = response.interact_pointer_pos().filter(|&point| painting && response.rect.contains(point));
    let to = point.and_then(|point| viewer.lens.cell_from_point(point));
    let from = std::mem::replace(&mut viewer.desk.stroke, to.filter(|_| held));
    let Some(to) = to.filter(|&to| from != Some(to)) else { return };
    let (from, radius) = (from.unwrap_or(to), viewer.desk.brush_radius);
    let (dx, dy) = from.offset_to(to);
    let dabs = (dx.abs().max(dy.abs()) as u32).div_ceil(radius.div_ceil(2).max(1)).max(1) as i32;
    for dab in 1..=dabs {
        viewer.intervene(Intervention::Paint {
            brush,
            centre: from.shifted((dx * dab / dabs, dy * dab / dabs)),
            radius,
        });
    }
}
