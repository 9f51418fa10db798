//! Turns key presses into actions. Letters go by what is printed on them and digits by their place, which
//! suits AZERTY, where digits need Shift, as well as QWERTY.

use bevy::input::keyboard::{Key as LogicalKey, KeyboardInput};
use bevy::prelude::*;
use bevy_egui::EguiContexts;
use bevy_egui::egui::{self, Key};
use bevy_egui::helpers::{bevy_to_egui_key, bevy_to_egui_physical_key};

use super::binding::{Binding, DIGITS};
use super::keys;
use super::side_games::SideGames;
use crate::window::base::map_camera::CameraMove;
use crate::window::base::schedules::{ActionSystems, HandleActions};
use crate::window::base::screen::Screen;
use crate::window::screens::editor::MapEdit;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(HandleActions, (press_keys, pan_with_arrows).chain().in_set(ActionSystems::Input));
}

const PAN_POINTS_PER_SECOND: f32 = 700.0;

/// The modifiers as they were at each key press, which may not be how they are at the end of a slow frame.
#[derive(Default)]
struct Modifiers {
    command: bool,
    shift: bool,
    alt: bool,
}

fn press_keys(
    mut inputs: MessageReader<KeyboardInput>,
    mut modifiers: Local<Modifiers>,
    screen: Res<State<Screen>>,
    side_games: Res<SideGames>,
    mut egui: EguiContexts,
    mut commands: Commands,
) {
    let is_typing = is_typing(&mut egui);
    for input in inputs.read() {
        let is_down = input.state.is_pressed();
        match input.logical_key {
            LogicalKey::Control | LogicalKey::Super | LogicalKey::Meta => modifiers.command = is_down,
            LogicalKey::Shift => modifiers.shift = is_down,
            LogicalKey::Alt => modifiers.alt = is_down,
            _ => {}
        }
        if !is_down || is_typing {
            continue;
        }
        let Some(key) = key_of(input) else { continue };
        if modifiers.command {
            undo_or_redo(key, &modifiers, &mut commands);
        } else if !modifiers.alt {
            send_bound_action(key, input.repeat, &keys::of_screen(**screen, &side_games), &mut commands);
        }
    }
}

fn key_of(input: &KeyboardInput) -> Option<Key> {
    let printed = bevy_to_egui_key(&input.logical_key);
    // With NumLock off, the numpad's digits are arrows and the like, so their place must not count.
    if !matches!(input.logical_key, LogicalKey::Character(_) | LogicalKey::Dead(_)) {
        return printed;
    }
    match bevy_to_egui_physical_key(&input.key_code) {
        Some(place) if DIGITS.contains(&place) => Some(place),
        // A letter of another alphabet goes by its place.
        place => printed.or(place),
    }
}

fn undo_or_redo(key: Key, modifiers: &Modifiers, commands: &mut Commands) {
    if key == Key::Z && !modifiers.shift {
        commands.write_message(MapEdit::Undo);
    } else if key == Key::Z || key == Key::Y {
        commands.write_message(MapEdit::Redo);
    }
}

fn send_bound_action(key: Key, is_repeat: bool, bindings: &[Binding], commands: &mut Commands) {
    for binding in bindings {
        if is_repeat && !binding.repeats {
            continue;
        }
        if let Some(bound) = binding.keys.iter().find(|bound| bound.key == key) {
            (bound.send_action)(commands);
            return;
        }
    }
}

fn pan_with_arrows(
    keys: Res<ButtonInput<LogicalKey>>,
    time: Res<Time<Real>>,
    mut egui: EguiContexts,
    mut commands: Commands,
) {
    let points = PAN_POINTS_PER_SECOND * time.delta_secs().min(0.1);
    for (key, way) in [
        (LogicalKey::ArrowLeft, egui::Vec2::LEFT),
        (LogicalKey::ArrowRight, egui::Vec2::RIGHT),
        (LogicalKey::ArrowUp, egui::Vec2::UP),
        (LogicalKey::ArrowDown, egui::Vec2::DOWN),
    ] {
        // In a slow frame, a tap may already be over.
        let is_used = keys.pressed(key.clone()) || keys.just_pressed(key);
        if is_used && !is_typing(&mut egui) {
            commands.write_message(CameraMove::Pan(way * points));
        }
    }
}

fn is_typing(egui: &mut EguiContexts) -> bool {
    let Ok(context) = egui.ctx_mut() else { return false };
    context.egui_wants_keyboard_input() || context.memory(|memory| memory.top_modal_layer().is_some())
}
