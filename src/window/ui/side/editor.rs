//! The map editor's side panel.

use std::sync::Arc;

use bevy::prelude::{InMut, Local, Res};
use bevy_egui::egui::{Button, DragValue, ScrollArea, Ui};

use crate::basics::format::counted;
use crate::basics::grid::Size;
use crate::map::{GivenMap, Map};
use crate::window::base::screen::Restart;
use crate::window::controls::tools::{Tool, Tools};
use crate::window::desktop::purpose::FilePurpose;
use crate::window::screens::editor::{EditedMap, EditorAction, MapEdit, Mirror};
use crate::window::screens::next_match::NextMatchAction;
use crate::window::ui::common::{brushes, menus};
use crate::window::ui::widgets::{self, Actions};

const UNDO_KEY: &str = if cfg!(target_os = "macos") { "Cmd+Z" } else { "Ctrl+Z" };
const REDO_KEY: &str = if cfg!(target_os = "macos") { "Shift+Cmd+Z" } else { "Ctrl+Y" };
const USUAL_BARE_SIZE: Size = Size { width: 160, height: 120 };
const ANTHILL_HINT: &str = "With “Anthill”, click to add one, drag one to move it, and click one to remove it. \
    With none, they are placed from the seed.";

pub fn show(
    InMut(ui): InMut<Ui>,
    edited: Res<EditedMap>,
    tools: Res<Tools>,
    mut bare_size: Local<Option<Size>>,
    mut actions: Actions,
) {
    ui.heading("Map editor");
    ui.weak(describe(&edited));
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        play_save_or_leave(ui, edited.map(), &mut actions);
        widgets::section(ui, "Tools");
        brushes::show(ui, &tools, &Tool::offered(true), &mut actions);
        widgets::hint(ui, ANTHILL_HINT);
        undo_and_redo(ui, &edited, &mut actions);
        widgets::section(ui, "Mirror");
        mirror(ui, edited.mirror, &mut actions);
        widgets::section(ui, "Start afresh");
        bare_map(ui, bare_size.get_or_insert(USUAL_BARE_SIZE), &mut actions);
    });
}

fn describe(edited: &EditedMap) -> String {
    let Size { width, height } = edited.map().size();
    let anthills = counted(edited.map().nests.len() as u32, "anthill");
    let unsaved = if edited.is_unsaved() { ", not saved" } else { "" };
    format!("{width} by {height}, {anthills}{unsaved}")
}

fn play_save_or_leave(ui: &mut Ui, map: &Arc<Map>, actions: &mut Actions) {
    ui.horizontal_wrapped(|ui| {
        let given = GivenMap { name: GivenMap::EDITED.into(), map: map.clone() };
        actions.on_click(ui.add(widgets::primary("Play this map")), NextMatchAction::PlayMap(Some(given)));
        menus::file_button(ui, FilePurpose::SaveMap, actions);
        menus::file_button(ui, FilePurpose::Open, actions);
        actions.on_click(ui.button("Leave").on_hover_text("An unsaved map waits in the File menu."), Restart);
    });
}

fn undo_and_redo(ui: &mut Ui, edited: &EditedMap, actions: &mut Actions) {
    ui.horizontal(|ui| {
        let undo = ui.add_enabled(edited.can_undo(), Button::new("Undo")).on_hover_text(UNDO_KEY);
        actions.on_click(undo, MapEdit::Undo);
        let redo = ui.add_enabled(edited.can_redo(), Button::new("Redo")).on_hover_text(REDO_KEY);
        actions.on_click(redo, MapEdit::Redo);
    });
}

fn mirror(ui: &mut Ui, chosen: Mirror, actions: &mut Actions) {
    let flips = [(Mirror::Off, "Off"), (Mirror::LeftRight, "Left, right"), (Mirror::TopBottom, "Top, bottom")];
    if let Some(mirror) = widgets::segments(ui, chosen, &flips) {
        actions.send(MapEdit::SetMirror(mirror));
    }
    let named_turns: Vec<_> = (2..=8).map(|turns| (Mirror::Turns(turns), format!("×{turns}"))).collect();
    let turns: Vec<_> = named_turns.iter().map(|(mirror, name)| (*mirror, name.as_str())).collect();
    if let Some(mirror) = widgets::segments(ui, chosen, &turns) {
        actions.send(MapEdit::SetMirror(mirror));
    }
    widgets::hint(ui, "Strokes and anthills are repeated in a mirror, or so many times round the centre.");
}

fn bare_map(ui: &mut Ui, size: &mut Size, actions: &mut Actions) {
    ui.horizontal(|ui| {
        ui.add(DragValue::new(&mut size.width).range(1..=Size::MAX_SIDE));
        ui.label("by");
        ui.add(DragValue::new(&mut size.height).range(1..=Size::MAX_SIDE));
        if ui.button("Bare map").clicked() {
            actions.send(EditorAction::Open(Arc::new(Map::bare(*size))));
        }
    });
}
