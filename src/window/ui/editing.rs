//! The map editor's side panel.

use std::sync::Arc;

use bevy::prelude::{InMut, Local, Res};
use bevy_egui::egui::{Button, DragValue, ScrollArea, Ui};

use super::widgets::{self, Actions};
use super::{menus, play};
use crate::basics::format::counted;
use crate::basics::grid::Size;
use crate::map::{GivenMap, Map, Mirror};
use crate::window::base::screen::Restart;
use crate::window::controls::tools::Tool;
use crate::window::controls::tools::Tools;
use crate::window::desktop::purpose::FilePurpose;
use crate::window::screens::editor::EditedMap;
use crate::window::screens::editor::EditorAction;
use crate::window::screens::editor::MapEdit;
use crate::window::screens::next_match::NextMatchAction;

const UNDO_KEYS: [&str; 2] = if cfg!(target_os = "macos") { ["Cmd+Z", "Shift+Cmd+Z"] } else { ["Ctrl+Z", "Ctrl+Y"] };

pub fn panel(
    InMut(ui): InMut<Ui>,
    edited: Res<EditedMap>,
    tools: Res<Tools>,
    mut bare_size: Local<Option<Size>>,
    mut actions: Actions,
) {
    let (map, unsaved) = (edited.map(), if edited.is_unsaved() { ", not saved" } else { "" });
    ui.heading("Map editor");
    ui.weak(format!(
        "{} by {}, {}{unsaved}",
        map.size().width,
        map.size().height,
        counted(map.nests.len() as u32, "anthill")
    ));
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        ui.horizontal_wrapped(|ui| {
            let given = GivenMap { name: GivenMap::EDITED.into(), map: map.clone() };
            actions.on_click(ui.add(widgets::primary("Play this map")), NextMatchAction::PlayMap(Some(given)));
            menus::file_button(ui, FilePurpose::SaveMap, &mut actions);
            menus::file_button(ui, FilePurpose::Open, &mut actions);
            actions.on_click(ui.button("Leave").on_hover_text("An unsaved map waits in the File menu."), Restart);
        });
        widgets::section(ui, "Tools");
        play::brushes(ui, &tools, &Tool::offered(true), &mut actions);
        widgets::hint(ui, "With “Anthill”, click to add one, drag one to move it, and click one to remove it. With none, they are placed from the seed.");
        ui.horizontal(|ui| {
            actions.on_click(ui.add_enabled(edited.can_undo(), Button::new("Undo")).on_hover_text(UNDO_KEYS[0]), MapEdit::Undo);
            actions.on_click(ui.add_enabled(edited.can_redo(), Button::new("Redo")).on_hover_text(UNDO_KEYS[1]), MapEdit::Redo);
        });
        widgets::section(ui, "Mirror");
        mirror(ui, edited.mirror, &mut actions);
        widgets::section(ui, "Start afresh");
        ui.horizontal(|ui| {
            let size = bare_size.get_or_insert(Size { width: 160, height: 120 });
            ui.add(DragValue::new(&mut size.width).range(1..=Size::MAX_SIDE));
            ui.label("by");
            ui.add(DragValue::new(&mut size.height).range(1..=Size::MAX_SIDE));
            if ui.button("Bare map").clicked() {
                actions.send(EditorAction::Open(Arc::new(Map::bare(*size))));
            }
        });
    });
}

fn mirror(ui: &mut Ui, chosen: Mirror, actions: &mut Actions) {
    let flips = [(Mirror::Off, "Off"), (Mirror::LeftRight, "Left, right"), (Mirror::TopBottom, "Top, bottom")];
    let names = (2..=8).map(|turns| (Mirror::Turns(turns), format!("×{turns}"))).collect::<Vec<_>>();
    let turns = Vec::from_iter(names.iter().map(|(mirror, name)| (*mirror, name.as_str())));
    for row in [&flips[..], &turns] {
        widgets::segments(ui, chosen, row).into_iter().for_each(|mirror| actions.send(MapEdit::SetMirror(mirror)));
    }
    widgets::hint(ui, "Strokes and anthills are repeated in a mirror, or so many times round the centre.");
}
