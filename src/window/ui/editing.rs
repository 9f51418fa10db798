//! The map editor's side panel, and its tool for anthills.

use std::sync::Arc;

use bevy_egui::egui::{Button, DragValue, PointerButton, Pos2, Response, ScrollArea, Stroke, Ui};

use super::{menus, play, theme, widgets};
use crate::grid::Size;
use crate::map::Map;
use crate::window::dialogs::Errand;
use crate::window::viewer::{Tool, Viewer};
use crate::words::counted;

pub fn panel(ui: &mut Ui, viewer: &mut Viewer) {
    let Some(editor) = viewer.show.editor() else { return };
    let (size, anthills, unsaved) = (editor.map().size(), editor.map().nests.len() as u32, editor.unsaved);
    let (can_undo, can_redo) = (editor.can_undo(), editor.can_redo());
    ui.heading("Map editor");
    ui.weak(format!(
        "{} by {}, {}{}",
        size.width,
        size.height,
        counted(anthills, "anthill"),
        if unsaved { ", not saved" } else { "" }
    ));
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        ui.horizontal_wrapped(|ui| {
            if ui.add(widgets::primary("Play this map")).clicked() {
                viewer.play_edited_map();
            }
            menus::errand_button(ui, viewer, Errand::SaveMap);
            menus::errand_button(ui, viewer, Errand::Open);
            if ui.button("Leave").on_hover_text("An unsaved map waits in the File menu.").clicked() {
                viewer.rematch();
            }
        });
        widgets::section(ui, "Tools");
        play::brushes(ui, &mut viewer.desk, &Tool::FOR_EDITING);
        widgets::hint(ui, "With “Anthill”, click to add one, drag one to move it, and click one to remove it. With none, they are placed from the seed.");
        ui.horizontal(|ui| {
            if ui.add_enabled(can_undo, Button::new("Undo")).on_hover_text("Ctrl+Z").clicked() {
                viewer.change_map(|editor| editor.undo());
            }
            if ui.add_enabled(can_redo, Button::new("Redo")).on_hover_text("Ctrl+Y").clicked() {
                viewer.change_map(|editor| editor.redo());
            }
        });
        widgets::section(ui, "Start afresh");
        ui.horizontal(|ui| {
            let Size { width, height } = &mut viewer.desk.bare_size;
            ui.add(DragValue::new(width).range(1..=Size::MAX_SIDE));
            ui.label("by");
            ui.add(DragValue::new(height).range(1..=Size::MAX_SIDE));
            if ui.button("Bare map").clicked() {
                viewer.edit(Arc::new(Map::bare(viewer.desk.bare_size)));
            }
        });
    });
}

/// `clicked` is where a click ended on this frame.
pub fn place_anthills(ui: &Ui, response: &Response, clicked: Option<Pos2>, viewer: &mut Viewer) {
    let pressed = clicked.or(ui
        .input(|input| input.pointer.press_origin())
        .filter(|_| response.drag_started_by(PointerButton::Primary)));
    if let Some(point) = pressed {
        viewer.desk.held_anthill = super::map_input::anthill_at(viewer, point);
    }
    let (held, pointer) = (viewer.desk.held_anthill, clicked.or(response.interact_pointer_pos()));
    let Some((point, cell)) = pointer.and_then(|point| Some((point, viewer.lens.cell_from_point(point)?))) else {
        return;
    };
    let mut placed = Ok(());
    match held {
        Some(index) if clicked.is_some() => viewer.change_map(|editor| editor.remove_anthill(index)),
        None if clicked.is_some() => viewer.change_map(|editor| placed = editor.put_anthill(None, cell)),
        Some(_) if response.drag_stopped_by(PointerButton::Primary) => {
            viewer.change_map(|editor| placed = editor.put_anthill(held, cell))
        }
        Some(index) if response.dragged_by(PointerButton::Primary) => {
            _ = ui.painter().circle_stroke(point, 14.0, Stroke::new(2.0, theme::colony(index)))
        }
        _ => {}
    }
    viewer.complain(placed);
}
