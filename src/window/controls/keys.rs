//! Turns keys into actions. Letters go by what is printed on them and digits by their place, which
//! suits AZERTY, where digits need Shift, as well as QWERTY.

use bevy::input::keyboard::{Key as LogicalKey, KeyboardInput};
use bevy::prelude::*;
use bevy_egui::EguiContexts;
use bevy_egui::egui::{self, Key};
use bevy_egui::helpers::{bevy_to_egui_key, bevy_to_egui_physical_key};

use crate::battle::{Caste, Order};
use crate::simon::Colour;
use crate::window::base::actions::{ActionSystems, PlayerAction};
use crate::window::base::map_camera::CameraMove;
use crate::window::base::screen::Screen;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PreUpdate, (press_keys, pan_with_arrows).in_set(ActionSystems::Read));
}

const PAN_POINTS_PER_SECOND: f32 = 700.0;
const ZOOM_STEP: f32 = 1.5;
const DIGITS: [Key; 8] = [Key::Num1, Key::Num2, Key::Num3, Key::Num4, Key::Num5, Key::Num6, Key::Num7, Key::Num8];

/// One line of the help.
pub struct Binding {
    pub shown: String,
    pub meaning: String,
    keys: Vec<(Key, PlayerAction)>,
    /// Whether it goes on while the key is held.
    repeats: bool,
}

fn once(shown: &str, meaning: &str, keys: impl IntoIterator<Item = (Key, PlayerAction)>) -> Binding {
    Binding { shown: shown.into(), meaning: meaning.into(), keys: keys.into_iter().collect(), repeats: false }
}

fn held(shown: &str, meaning: &str, keys: impl IntoIterator<Item = (Key, PlayerAction)>) -> Binding {
    Binding { repeats: true, ..once(shown, meaning, keys) }
}

fn digits(verb: &str, choices: &[(&str, PlayerAction)]) -> Binding {
    let names: Vec<&str> = choices.iter().map(|&(name, _)| name).collect();
    let keys = DIGITS.into_iter().zip(choices.iter().map(|(_, action)| action.clone()));
    once(&format!("1 to {}", choices.len()), &format!("{verb} {}", names.join(", ")), keys)
}

/// The keys of a screen, in the order of its help.
pub fn bindings(screen: Screen) -> Vec<Binding> {
    use PlayerAction::*;
    let zoom = |factor| Camera(CameraMove::Zoom(factor, None));
    let whole_map = once("V", "View the whole map", [(Key::V, Camera(CameraMove::FrameMap))]);
    let pace = [
        once("Space", "Pause or resume", [(Key::Space, TogglePause)]),
        held("+  -", "Faster, slower", [(Key::Plus, Faster), (Key::Equals, Faster), (Key::Minus, Slower)]),
    ];
    let back = || once("Esc", "Close, or go back to the battle", [(Key::Escape, BackOut)]);
    let side_game =
        |own| vec![own, held("S", "Step", [(Key::S, Step)]), once("R", "Restart", [(Key::R, Restart)]), back()];
    let own = match screen {
        Screen::Comparison | Screen::Challenges => vec![back()],
        Screen::Hunt => side_game(whole_map),
        Screen::Simon => side_game(digits("Press", &Colour::ALL.map(|colour| (colour.name(), PressPad(colour))))),
        Screen::Live | Screen::Replay | Screen::Editor => vec![
            held("S  A", "Step one tick on, back", [(Key::S, Step), (Key::A, StepBack)]),
            once("End", "Catch up with a match that was rewound", [(Key::End, CatchUp)]),
            once("R  N", "Rematch, new map", [(Key::R, Restart), (Key::N, NewMap)]),
            held("I  O", "Zoom in, out", [(Key::I, zoom(ZOOM_STEP)), (Key::O, zoom(1.0 / ZOOM_STEP))]),
            once("D", "Let the director move the camera, or stop it", [(Key::D, ToggleDirector)]),
            once("F", "Frame the anthills", [(Key::F, Camera(CameraMove::FrameAnthills))]),
            whole_map,
            once("L", "Follow the selected ant", [(Key::L, ToggleFollow)]),
            once("Q", "Take the selected colony's queen, or hand her back", [(Key::Q, ToggleQueen)]),
            digits("Order", &Order::ALL.map(|order| (order.name(), GiveOrder(order)))),
            held(
                "W  C",
                "Hatch a worker, a commander",
                [(Key::W, Hatch(Caste::Worker)), (Key::C, Hatch(Caste::Commander))],
            ),
            once("B", "Next brush", [(Key::B, NextTool)]),
            once("Esc", "Close, put the brush down, deselect", [(Key::Escape, BackOut)]),
        ],
    };
    let window = [
        once("P", "Save a screenshot", [(Key::P, Screenshot), (Key::F12, Screenshot)]),
        once("M", "Mute", [(Key::M, ToggleMute)]),
        once("F3", "Frames and ticks a second", [(Key::F3, ToggleRates)]),
        once("H", "This help", [(Key::H, ToggleHelp), (Key::F1, ToggleHelp)]),
    ];
    pace.into_iter().filter(|_| screen.has_pace()).chain(own).chain(window).collect()
}

/// As they were at each key, which may not be how they are at the end of a slow frame.
#[derive(Default)]
struct Modifiers {
    command: bool,
    shift: bool,
    alt: bool,
}

fn press_keys(
    mut keys: MessageReader<KeyboardInput>,
    mut modifiers: Local<Modifiers>,
    screen: Res<State<Screen>>,
    mut egui: EguiContexts,
    mut actions: MessageWriter<PlayerAction>,
) {
    let is_typing = is_typing(&mut egui);
    for input in keys.read() {
        let is_down = input.state.is_pressed();
        match input.logical_key {
            LogicalKey::Control | LogicalKey::Super | LogicalKey::Meta => modifiers.command = is_down,
            LogicalKey::Shift => modifiers.shift = is_down,
            LogicalKey::Alt => modifiers.alt = is_down,
            _ if is_down && !is_typing => _ = actions.write_batch(action_of(input, &modifiers, **screen)),
            _ => {}
        }
    }
}

fn action_of(input: &KeyboardInput, modifiers: &Modifiers, screen: Screen) -> Option<PlayerAction> {
    // With NumLock off, the numpad's digits are arrows and the like.
    let types_something = matches!(input.logical_key, LogicalKey::Character(_) | LogicalKey::Dead(_));
    let place = bevy_to_egui_physical_key(&input.key_code).filter(|_| types_something);
    let key = place.filter(|place| DIGITS.contains(place)).or(bevy_to_egui_key(&input.logical_key)).or(place)?;
    match key {
        Key::Z if modifiers.command && !modifiers.shift => return Some(PlayerAction::Undo),
        Key::Z | Key::Y if modifiers.command => return Some(PlayerAction::Redo),
        _ if modifiers.command || modifiers.alt => return None,
        _ => {}
    }
    let allowed = bindings(screen).into_iter().filter(|binding| binding.repeats || !input.repeat);
    allowed.flat_map(|binding| binding.keys).find(|&(bound, _)| bound == key).map(|(_, action)| action)
}

fn pan_with_arrows(
    keys: Res<ButtonInput<LogicalKey>>,
    time: Res<Time<Real>>,
    mut egui: EguiContexts,
    mut actions: MessageWriter<PlayerAction>,
) {
    for (key, way) in [
        (LogicalKey::ArrowLeft, egui::Vec2::LEFT),
        (LogicalKey::ArrowRight, egui::Vec2::RIGHT),
        (LogicalKey::ArrowUp, egui::Vec2::UP),
        (LogicalKey::ArrowDown, egui::Vec2::DOWN),
    ] {
        if (keys.pressed(key.clone()) || keys.just_pressed(key)) && !is_typing(&mut egui) {
            actions
                .write(PlayerAction::Camera(CameraMove::Pan(way * PAN_POINTS_PER_SECOND * time.delta_secs().min(0.1))));
        }
    }
}

fn is_typing(egui: &mut EguiContexts) -> bool {
    egui.ctx_mut().is_ok_and(|context| {
        context.egui_wants_keyboard_input() || context.memory(|memory| memory.top_modal_layer().is_some())
    })
}
