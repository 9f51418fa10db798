//! Which key does what. The help is made from the same list.

use bevy_egui::egui::Key;

use super::binding::Binding;
use super::side_games::SideGames;
use crate::battle::{Caste, Order};
use crate::window::base::map_camera::CameraMove;
use crate::window::base::pace::PaceAction;
use crate::window::base::screen::{Restart, Screen};
use crate::window::controls::panels::PanelAction;
use crate::window::controls::selection::SelectionAction;
use crate::window::controls::shortcuts::Shortcut;
use crate::window::controls::tools::ToolAction;
use crate::window::desktop::screenshot::TakePicture;
use crate::window::desktop::sound::SoundAction;
use crate::window::scene::director::ToggleDirector;
use crate::window::screens::live::{MatchChange, QueenAction};
use crate::window::screens::next_match::NextMatchAction;
use crate::window::screens::timeline::TimelineAction;

const ZOOM_STEP: f32 = 1.5;

/// The keys of a screen, in the order of its help.
pub fn of_screen(screen: Screen, side_games: &SideGames) -> Vec<Binding> {
    let mut bindings = Vec::new();
    if screen.has_pace() {
        bindings.extend(pace_keys());
    }
    match screen {
        Screen::Live | Screen::Replay | Screen::Editor => bindings.extend(battle_keys()),
        Screen::Comparison | Screen::Challenges => bindings.push(back_to_the_battle()),
        Screen::SideGame(game) => bindings.extend([
            (side_games.of(game).keys)(),
            Binding::new("S", "Step").key(Key::S, PaceAction::Step).repeating(),
            Binding::new("R", "Restart").key(Key::R, Restart),
            back_to_the_battle(),
        ]),
    }
    bindings.extend(window_keys());
    bindings
}

fn pace_keys() -> Vec<Binding> {
    vec![
        Binding::new("Space", "Pause or resume").key(Key::Space, PaceAction::TogglePause),
        Binding::new("+  -", "Faster, slower")
            .key(Key::Plus, PaceAction::Faster)
            .key(Key::Equals, PaceAction::Faster)
            .key(Key::Minus, PaceAction::Slower)
            .repeating(),
    ]
}

/// At 800×600 the help has no room for another line, so a new key shares one, as R and N do.
fn battle_keys() -> Vec<Binding> {
    let hatch = |caste| MatchChange::Queen(QueenAction::Hatch(caste));
    let orders = Order::ALL.map(|order| (order.name(), MatchChange::Queen(QueenAction::GiveOrder(order))));
    vec![
        Binding::new("S  A", "Step one tick on, back")
            .key(Key::S, PaceAction::Step)
            .key(Key::A, TimelineAction::StepBack)
            .repeating(),
        Binding::new("End", "Catch up with a match that was rewound").key(Key::End, TimelineAction::CatchUp),
        Binding::new("R  N", "Rematch, new map").key(Key::R, Restart).key(Key::N, NextMatchAction::NewMap),
        Binding::new("I  O", "Zoom in, out")
            .key(Key::I, CameraMove::Zoom(ZOOM_STEP, None))
            .key(Key::O, CameraMove::Zoom(1.0 / ZOOM_STEP, None))
            .repeating(),
        Binding::new("D", "Let the director move the camera, or stop it").key(Key::D, ToggleDirector),
        Binding::new("F", "Frame the anthills").key(Key::F, CameraMove::FrameAnthills),
        Binding::new("V", "View the whole map").key(Key::V, CameraMove::FrameMap),
        Binding::new("L", "Follow the selected ant").key(Key::L, SelectionAction::ToggleFollow),
        Binding::new("Q", "Take the selected colony's queen, or hand her back").key(Key::Q, Shortcut::ToggleQueen),
        Binding::digits("Order", &orders),
        Binding::new("W  C", "Hatch a worker, a commander")
            .key(Key::W, hatch(Caste::Worker))
            .key(Key::C, hatch(Caste::Commander))
            .repeating(),
        Binding::new("B", "Next brush").key(Key::B, ToolAction::Next),
        Binding::new("Esc", "Close, put the brush down, deselect").key(Key::Escape, Shortcut::BackOut),
    ]
}

fn back_to_the_battle() -> Binding {
    Binding::new("Esc", "Close, or go back to the battle").key(Key::Escape, Shortcut::BackOut)
}

fn window_keys() -> Vec<Binding> {
    vec![
        Binding::new("P", "Save a screenshot").key(Key::P, TakePicture::Window).key(Key::F12, TakePicture::Window),
        Binding::new("M", "Mute").key(Key::M, SoundAction::ToggleMute),
        Binding::new("F3", "The tick, and frames a second").key(Key::F3, PanelAction::ToggleRates),
        Binding::new("H", "This help").key(Key::H, PanelAction::ToggleHelp).key(Key::F1, PanelAction::ToggleHelp),
    ]
}
