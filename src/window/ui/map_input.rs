//! The pointer on the map. The map is an egui widget like any other, so what happens on a panel
//! never reaches it.

use bevy::ecs::system::SystemParam;
use bevy::prelude::{InMut, Local, Res};
use bevy_egui::egui::{Event, MouseWheelUnit, PointerButton, Pos2, Response, Sense, Ui};

use super::theme;
use super::widgets::Actions;
use crate::basics::grid::Cell;
use crate::battle::Flag;
use crate::window::base::map_camera::{CameraMove, MapCamera};
use crate::window::controls::selection::{Selected, SelectionAction};
use crate::window::controls::tools::{Tool, Tools};
use crate::window::scene::ants::DrawnAnts;
use crate::window::screens::editor::{EditedMap, MapEdit, Mirror};
use crate::window::screens::live::{MatchChange, QueenAction};
use crate::window::screens::shown::{ShownGame, ShownSource};

const ZOOM_PER_NOTCH: f32 = 1.25;
const POINTS_PER_NOTCH: f32 = 50.0;

/// What the left button has hold of.
#[derive(Default)]
pub struct Drag {
    /// Where the stroke being painted has got to.
    stroke: Option<Cell>,
    anthill: Option<usize>,
}

/// The map as it is drawn, which tells what lies under a point of the window.
#[derive(SystemParam)]
pub struct DrawnMap<'w, 's> {
    game: ShownGame<'w>,
    camera: Res<'w, MapCamera>,
    ants: DrawnAnts<'w, 's>,
}

impl DrawnMap<'_, '_> {
    fn anthill_at(&self, point: Pos2) -> Option<usize> {
        let reach = (self.camera.zoom() * 0.8).max(14.0);
        self.game.colonies().position(|colony| self.camera.point_from_cell(colony.nest).distance(point) <= reach)
    }

    /// Picks an anthill if there is one, or else the nearest ant's body, or else the cell.
    fn pick(&self, point: Pos2) -> Option<Selected> {
        let cell = self.camera.cell_from_point(point)?;
        if let Some(colony) = self.anthill_at(point) {
            return Some(Selected::Colony(colony));
        }
        let reach = (self.camera.zoom() * 0.36).max(6.0);
        let nearest = self
            .ants
            .iter()
            .map(|(sprite, animation)| (self.camera.point_from_place(animation.place).distance(point), sprite.ant.id()))
            .filter(|&(distance, _)| distance <= reach)
            .min_by(|(one, _), (other, _)| one.total_cmp(other));
        match nearest {
            Some((_, ant)) => Some(Selected::Ant(ant)),
            None => Some(Selected::Cell(cell)),
        }
    }
}

/// Turns what the pointer does on the map into actions, according to the tool in hand.
pub fn use_tool(
    InMut(ui): InMut<Ui>,
    mut drag: Local<Drag>,
    map: DrawnMap,
    source: ShownSource,
    edited: Option<Res<EditedMap>>,
    tools: Res<Tools>,
    mut actions: Actions,
) {
    // The map would otherwise cover half of the handle that resizes the side panel.
    let area = ui.clip_rect().with_max_x(ui.clip_rect().right() - ui.style().interaction.resize_grab_radius_side);
    let response = ui.interact(area, ui.id().with("map"), Sense::click_and_drag());
    move_camera(&response, tools.tool() == Tool::Pointer, &mut actions);
    // Anthills are known by their places in a list, which an undo may change.
    if map.game.is_changed() {
        drag.anthill = None;
    }

    if let Some(brush) = tools.brush() {
        let radius = tools.radius();
        let mirror = match &edited {
            Some(edited) if source.is_edited() => edited.mirror,
            _ => Mirror::default(),
        };
        outline_brush(ui, &response, &map, radius, mirror);
        for centre in continue_stroke(&response, &map.camera, radius, &mut drag.stroke) {
            if source.is_edited() {
                actions.send(MapEdit::Paint { brush, centre, radius });
            } else {
                actions.send(MatchChange::Paint { brush, centre, radius });
            }
        }
    } else if tools.tool() == Tool::Anthill {
        edit_anthills(ui, &response, &map, &mut drag.anthill, &mut actions);
    } else if !source.is_edited() {
        let has_flags = source.reigning().is_some() && map.game.settings().flags;
        plant_flag_or_select(&response, &map, has_flags, &mut actions);
    }

    if edited.is_some_and(|edited| edited.is_in_stroke()) && !response.is_pointer_button_down_on() {
        actions.send(MapEdit::EndStroke);
    }
}

/// Moves the camera by a drag, the wheel or a pinch over `response`.
pub fn move_camera(response: &Response, with_left_button: bool, actions: &mut Actions) {
    if let Some(pinch) = response.ctx.multi_touch()
        && response.rect.contains(pinch.start_pos)
    {
        actions.send(CameraMove::Pan(-pinch.translation_delta));
        actions.send(CameraMove::Zoom(pinch.zoom_delta, Some(pinch.center_pos)));
        return;
    }
    if response.dragged() && (with_left_button || !response.dragged_by(PointerButton::Primary)) {
        actions.send(CameraMove::Pan(-response.drag_delta()));
    }
    let Some(point) = response.hover_pos() else { return };
    let factor: f32 =
        response.ctx.input(|input| input.events.iter().map(|event| zoom_of(event, input.pixels_per_point)).product());
    if factor != 1.0 {
        actions.send(CameraMove::Zoom(factor, Some(point)));
    }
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

/// The pointer and Shift as they were when a button came up. Both may have changed by the end of a slow frame.
struct Click {
    point: Pos2,
    with_shift: bool,
}

fn click_of(response: &Response, which: PointerButton) -> Option<Click> {
    // A finger has no second button, so a long touch stands in for it.
    if which == PointerButton::Secondary && response.long_touched() {
        return Some(Click { point: response.interact_pointer_pos()?, with_shift: false });
    }
    if !response.clicked_by(which) {
        return None;
    }
    let as_click = |event: &Event| match *event {
        Event::PointerButton { pos, button, pressed: false, modifiers } if button == which => {
            Some(Click { point: pos, with_shift: modifiers.shift })
        }
        _ => None,
    };
    let latest = response.ctx.input(|input| input.events.iter().rev().find_map(as_click));
    latest.filter(|click| response.rect.contains(click.point))
}

/// The clicks of a player who has flags plant them, unless Shift is down.
fn plant_flag_or_select(response: &Response, map: &DrawnMap, has_flags: bool, actions: &mut Actions) {
    for (button, flag) in [(PointerButton::Primary, Flag::Forage), (PointerButton::Secondary, Flag::War)] {
        let Some(click) = click_of(response, button) else { continue };
        if has_flags && !click.with_shift {
            if let Some(cell) = map.camera.cell_from_point(click.point) {
                actions.send(MatchChange::Queen(QueenAction::PlantFlag(flag, Some(cell))));
            }
        } else if button == PointerButton::Primary
            && let Some(picked) = map.pick(click.point)
        {
            actions.send(SelectionAction::Select(Some(picked)));
        }
    }
}

/// Draws a circle round the pointer, and round each of its images in the mirror.
fn outline_brush(ui: &Ui, response: &Response, map: &DrawnMap, radius: u32, mirror: Mirror) {
    let Some(pointer) = response.hover_pos() else { return };
    let outline = |centre: Pos2| {
        ui.painter().circle_stroke(centre, (radius as f32 + 0.5) * map.camera.zoom(), (1.5, theme::TEXT));
    };
    if let Some(cell) = map.camera.cell_from_point(pointer) {
        // The first image is the cell itself.
        for image in mirror.images(cell, map.game.map().size()).into_iter().skip(1) {
            outline(map.camera.point_from_cell(image));
        }
    }
    outline(pointer);
}

/// Returns the centres of this frame's dabs, and notes in `stroke` where they end.
fn continue_stroke(response: &Response, camera: &MapCamera, radius: u32, stroke: &mut Option<Cell>) -> Vec<Cell> {
    let last_painted = stroke.take();
    let is_held = response.is_pointer_button_down_on() && response.ctx.input(|input| input.pointer.primary_down());
    let is_painting = is_held || response.clicked() || response.drag_stopped_by(PointerButton::Primary);
    if !is_painting {
        return Vec::new();
    }
    let point = response.interact_pointer_pos().filter(|&point| response.rect.contains(point));
    let Some(cell) = point.and_then(|point| camera.cell_from_point(point)) else { return Vec::new() };
    if is_held {
        *stroke = Some(cell);
    }
    match last_painted {
        None => vec![cell],
        Some(last) if last == cell => Vec::new(),
        Some(last) => dabs_between(last, cell, radius),
    }
}

/// Fills in the way that the pointer went between two frames, with dabs half a radius apart.
fn dabs_between(from: Cell, to: Cell, radius: u32) -> Vec<Cell> {
    let (across, down) = from.offset_to(to);
    let length = across.abs().max(down.abs()) as u32;
    let spacing = radius.div_ceil(2).max(1);
    let dabs = length.div_ceil(spacing) as i32;
    (1..=dabs).map(|dab| from.shifted((across * dab / dabs, down * dab / dabs))).collect()
}

/// A click adds an anthill or removes one, and a drag moves one.
fn edit_anthills(ui: &Ui, response: &Response, map: &DrawnMap, held: &mut Option<usize>, actions: &mut Actions) {
    if let Some(click) = click_of(response, PointerButton::Primary) {
        *held = map.anthill_at(click.point);
        let Some(cell) = map.camera.cell_from_point(click.point) else { return };
        match *held {
            Some(anthill) => actions.send(MapEdit::RemoveAnthill(anthill)),
            None => actions.send(MapEdit::PutAnthill(None, cell)),
        }
        return;
    }

    if response.drag_started_by(PointerButton::Primary)
        && let Some(origin) = ui.input(|input| input.pointer.press_origin())
    {
        *held = map.anthill_at(origin);
    }
    let Some(anthill) = *held else { return };
    let Some(point) = response.interact_pointer_pos() else { return };
    let Some(cell) = map.camera.cell_from_point(point) else { return };
    if response.drag_stopped_by(PointerButton::Primary) {
        actions.send(MapEdit::PutAnthill(Some(anthill), cell));
    } else if response.dragged_by(PointerButton::Primary) {
        ui.painter().circle_stroke(point, 14.0, (2.0, theme::colony(anthill)));
    }
}
