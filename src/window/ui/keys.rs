//! The keyboard. Letters go by what is printed on them and digits by their place, which suits
//! AZERTY, where digits need Shift, as well as QWERTY.

use bevy_egui::egui::{Context, Event, Key, Vec2};

use crate::battle::{Caste, Order, Rules, Wish};
use crate::simon::Colour;
use crate::window::viewer::{Selection, SideGame, Tab, Tool, Viewer};
use crate::words::grouped;

const PAN_POINTS_PER_SECOND: f32 = 700.0;
const ZOOM_STEP: f32 = 1.5;
const DIGITS: [Key; 5] = [Key::Num1, Key::Num2, Key::Num3, Key::Num4, Key::Num5];
/// What the numpad's 1 to 4 mean with NumLock off.
const NUMPAD: [Key; 4] = [Key::End, Key::ArrowDown, Key::PageDown, Key::ArrowLeft];

pub struct Binding {
    pub shown: &'static str,
    pub meaning: &'static str,
    keys: &'static [Key],
    /// Whether it goes on while the key is held.
    repeats: bool,
    act: fn(&mut Viewer, Key),
}

const fn once(shown: &'static str, meaning: &'static str, keys: &'static [Key], act: fn(&mut Viewer, Key)) -> Binding {
    Binding { shown, meaning, keys, repeats: false, act }
}

const fn held(shown: &'static str, meaning: &'static str, keys: &'static [Key], act: fn(&mut Viewer, Key)) -> Binding {
    Binding { repeats: true, ..once(shown, meaning, keys, act) }
}

const PACE: &[Binding] = &[
    once("Space", "Pause or resume", &[Key::Space], |viewer, _| viewer.pace.set_paused(!viewer.pace.is_paused())),
    held("+  -", "Faster, slower", &[Key::Plus, Key::Equals, Key::Minus], |viewer, key| {
        viewer.pace.set_speed(viewer.pace.speed().saturating_add_signed(if key == Key::Minus { -1 } else { 1 }));
    }),
];

const BATTLE: &[Binding] = &[
    held("S", "Step one tick", &[Key::S], |viewer, _| viewer.step(1)),
    held("A", "In a replay, step back", &[Key::A], |viewer, _| viewer.step(-1)),
    once("R", "Rematch", &[Key::R], |viewer, _| viewer.rematch()),
    once("N", "New map", &[Key::N], |viewer, _| viewer.new_map()),
    held("I  O", "Zoom in, out", &[Key::I, Key::O], |viewer, key| {
        viewer.lens.zoom_by(if key == Key::I { ZOOM_STEP } else { 1.0 / ZOOM_STEP }, viewer.lens.viewport().center());
    }),
    once("F", "Frame the anthills", &[Key::F], |viewer, _| viewer.frame_anthills()),
    once("V", "View the whole map", &[Key::V], |viewer, _| viewer.frame_map()),
    once("L", "Follow the selected ant", &[Key::L], |viewer, _| viewer.desk.following ^= true),
    once("Q", "Take the selected colony's queen, or hand her back", &[Key::Q], toggle_queen),
    once("1 to 5", "Order gather, food, points, home, raid", &DIGITS, |viewer, key| {
        let order = DIGITS.iter().zip(Order::ALL).find(|&(&digit, _)| digit == key);
        order.into_iter().for_each(|(_, order)| as_queen(viewer, Wish::Order(order)));
    }),
    held("W  C", "Hatch a worker, a commander", &[Key::W, Key::C], |viewer, key| {
        hatch(viewer, if key == Key::W { Caste::Worker } else { Caste::Commander });
    }),
    once("B", "Next brush", &[Key::B], |viewer, _| {
        let tools = if viewer.show.editor().is_some() { Tool::FOR_EDITING } else { Tool::ALL };
        let next = tools.iter().position(|&tool| tool == viewer.desk.tool).map_or(0, |place| place + 1);
        viewer.desk.tool = tools[next % tools.len()];
        viewer.desk.tab = Tab::Play;
    }),
    once("Esc", "Close, put the brush down, deselect", &[Key::Escape], back_out),
];

const SIDE_GAME: &[Binding] = &[
    held("S", "Step", &[Key::S], |viewer, _| viewer.step(1)),
    once("R", "Restart", &[Key::R], |viewer, _| viewer.rematch()),
    once("Esc", "Close, or go back to the battle", &[Key::Escape], |viewer, _| {
        if !std::mem::take(&mut viewer.desk.help_open) {
            viewer.return_to_battle();
        }
    }),
];

const HUNT: &[Binding] = &[once("V", "View the whole map", &[Key::V], |viewer, _| {
    if let Some(SideGame::Hunt(show)) = &mut viewer.side_game {
        show.lens.frame_map();
    }
})];

const SIMON: &[Binding] = &[once("1 to 4", "Press red, yellow, green, blue", &DIGITS, |viewer, key| {
    let pad = DIGITS.iter().zip(Colour::ALL).find(|&(&digit, _)| digit == key);
    pad.into_iter().for_each(|(_, colour)| viewer.press_pad(colour));
})];

const WINDOW: &[Binding] = &[
    once("P", "Save a screenshot", &[Key::P, Key::F12], |viewer, _| viewer.desk.wants_screenshot = true),
    once("M", "Mute", &[Key::M], |viewer, _| viewer.sound.muted ^= true),
    once("H", "This help", &[Key::H, Key::F1], |viewer, _| viewer.desk.help_open ^= true),
];

/// The keys of the game that is showing.
pub fn bindings(viewer: &Viewer) -> impl Iterator<Item = &'static Binding> + use<> {
    let groups: &[&[Binding]] = match viewer.side_game {
        None => &[PACE, BATTLE, WINDOW],
        Some(SideGame::Hunt(_)) => &[PACE, SIDE_GAME, HUNT, WINDOW],
        Some(SideGame::Simon(_)) => &[SIMON, PACE, SIDE_GAME, WINDOW],
    };
    groups.iter().copied().flatten()
}

pub fn obey(context: &Context, viewer: &mut Viewer) {
    if context.egui_wants_keyboard_input() || context.memory(|memory| memory.top_modal_layer().is_some()) {
        return;
    }
    for event in context.input(|input| input.events.clone()) {
        let Event::Key { key, physical_key, pressed: true, repeat, modifiers } = event else { continue };
        let key = physical_key.filter(|place| DIGITS.contains(place) && !NUMPAD.contains(&key)).unwrap_or(key);
        match key {
            _ if viewer.side_game.is_some() => {}
            Key::Z if modifiers.command && !modifiers.shift => viewer.change_map(|editor| editor.undo()),
            Key::Z | Key::Y if modifiers.command => viewer.change_map(|editor| editor.redo()),
            _ => {}
        }
        let binding = bindings(viewer).find(|binding| binding.keys.contains(&key) && (binding.repeats || !repeat));
        if let Some(binding) = binding.filter(|_| !modifiers.command && !modifiers.alt) {
            (binding.act)(viewer, key);
        }
    }
    let arrows = [
        (Key::ArrowLeft, Vec2::LEFT),
        (Key::ArrowRight, Vec2::RIGHT),
        (Key::ArrowUp, Vec2::UP),
        (Key::ArrowDown, Vec2::DOWN),
    ];
    for (key, way) in arrows {
        if let Some(seconds) =
            context.input(|input| (input.key_down(key) || input.key_pressed(key)).then_some(input.unstable_dt.min(0.1)))
        {
            pan(viewer, way * PAN_POINTS_PER_SECOND * seconds);
        }
    }
}

fn pan(viewer: &mut Viewer, points: Vec2) {
    match &mut viewer.side_game {
        Some(SideGame::Hunt(show)) => show.lens.pan(points),
        Some(SideGame::Simon(_)) => {}
        None => {
            viewer.desk.following = false;
            viewer.lens.pan(points);
        }
    }
}

fn toggle_queen(viewer: &mut Viewer, _: Key) {
    let selected = match viewer.desk.selection {
        Some(Selection::Colony(colony)) => colony,
        Some(Selection::Ant(ant)) => ant.colony(),
        Some(Selection::Cell(_)) | None => 0,
    };
    viewer.take_queen(viewer.regent().is_none().then_some(selected));
    viewer.desk.tab = Tab::Play;
}

fn as_queen(viewer: &mut Viewer, wish: Wish) {
    match viewer.regent() {
        Some(colony) => viewer.wish(colony, wish),
        None => viewer.desk.report(Ok("Take over a queen first: press Q, or pick one under “Play”.".into())),
    }
}

/// The rules drop a hatching that can't be paid for without a word.
fn hatch(viewer: &mut Viewer, caste: Caste) {
    as_queen(viewer, Wish::Hatch(caste));
    let cost = Rules::of(viewer.game().settings()).cost(caste).unwrap_or_default();
    if viewer.regent().is_some_and(|colony| viewer.game().colony(colony).food < cost) {
        viewer.desk.report(Ok(format!("Not enough food: a {} costs {}.", caste.name(), grouped(cost))));
    }
}

fn back_out(viewer: &mut Viewer, _: Key) {
    let result_showing = viewer.game().is_over() && !viewer.desk.result_dismissed;
    let desk = &mut viewer.desk;
    if desk.help_open {
        desk.help_open = false;
    } else if result_showing {
        desk.result_dismissed = true;
    } else if desk.tool != Tool::Inspect {
        desk.tool = Tool::Inspect;
    } else {
        desk.selection = None;
    }
}
