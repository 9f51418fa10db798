//! The whole interface, driven by pointer and keys with no display and no GPU.

mod files;
mod layout;
mod play;
mod pointer;
mod side_games;
mod tuning;

use std::time::Duration;

use bevy_egui::egui::{self, Event, Key, Modifiers, MouseWheelUnit, PointerButton, Pos2, TouchPhase, Vec2, vec2};
use egui_kittest::Harness;

use super::probe::{PaintedText, painted_texts};
use super::{Viewer, ui};
use crate::brains::{BrainSpec, Roster};
use crate::grid::Cell;
use crate::settings::Settings;
use crate::setup::Setup;

const FRAME: Duration = Duration::from_millis(50);

/// A short match on a small map, with `changes` such as `match.colonies=8`.
fn setup(changes: &[&str]) -> Setup {
    let mut settings = Settings { width: 96, height: 80, seconds: 15, workers: 20, ..Settings::default() };
    changes.iter().for_each(|change| settings.assign(change).unwrap());
    let brains = vec![BrainSpec::parse("classic", &Roster::default()).unwrap()];
    Setup::new(settings, 7, brains)
}

struct Player(Harness<'static, (Viewer, Vec<PaintedText>)>);

impl Player {
    /// In front of a paused match.
    fn new(changes: &[&str]) -> Self {
        let viewer = Viewer::new(setup(changes), &Roster::default(), true).unwrap();
        let harness = Harness::builder().with_size([1280.0, 720.0]).with_step_dt(FRAME.as_secs_f32()).build_ui_state(
            |ui, (viewer, texts): &mut (Viewer, Vec<PaintedText>)| {
                let whole = egui::UiBuilder::new().max_rect(ui.ctx().viewport_rect());
                ui::show(&mut egui::Ui::new(ui.ctx().clone(), "window".into(), whole), viewer);
                *texts = painted_texts(ui.ctx());
            },
            (viewer, Vec::new()),
        );
        let mut player = Self(harness);
        player.wait(4);
        player
    }

    fn viewer(&mut self) -> &mut Viewer {
        &mut self.0.state_mut().0
    }

    fn texts(&self) -> &[PaintedText] {
        &self.0.state().1
    }

    /// One frame, in which all of `events` arrive.
    fn frame(&mut self, events: impl IntoIterator<Item = Event>) {
        self.viewer().advance(FRAME);
        self.0.input_mut().events.extend(events);
        self.0.step();
    }

    fn wait(&mut self, frames: u32) {
        (0..frames).for_each(|_| self.frame([]));
    }

    /// Long enough for the camera to come to rest.
    fn settle(&mut self) {
        self.wait(20);
    }

    fn play_to_the_end(&mut self) {
        self.viewer().pace.set_paused(false);
        while !self.viewer().game().is_over() {
            self.viewer().advance(5 * FRAME);
        }
        self.wait(3);
    }

    fn resize(&mut self, width: f32, height: f32) {
        self.0.set_size(vec2(width, height));
        self.wait(4);
    }

    fn sees(&self, text: &str) -> bool {
        self.find(text).is_some()
    }

    fn find(&self, text: &str) -> Option<Pos2> {
        let mut matches = self.texts().iter().filter(|painted| painted.text == text);
        matches.find(|painted| painted.clip.contains(painted.area.center())).map(|painted| painted.area.center())
    }

    #[track_caller]
    fn point_of(&self, text: &str) -> Pos2 {
        let all: Vec<_> = self.texts().iter().map(|painted| &painted.text).collect();
        self.find(text).unwrap_or_else(|| panic!("`{text}` is not in sight, among {all:?}"))
    }

    fn click(&mut self, point: Pos2) {
        self.drag(point, point);
    }

    #[track_caller]
    fn tap(&mut self, text: &str) {
        self.click(self.point_of(text));
    }

    fn drag(&mut self, from: Pos2, to: Pos2) {
        self.frame([Event::PointerMoved(from)]);
        self.frame([button(from, true)]);
        self.frame([Event::PointerMoved(from.lerp(to, 0.5))]);
        self.frame([Event::PointerMoved(to)]);
        self.frame([button(to, false)]);
        self.wait(2);
    }

    fn wheel(&mut self, point: Pos2, notches: f32) {
        let (unit, delta) = (MouseWheelUnit::Line, Vec2::Y * notches);
        self.frame([Event::PointerMoved(point)]);
        self.frame([Event::MouseWheel { unit, delta, phase: TouchPhase::Move, modifiers: Modifiers::NONE }]);
        self.settle();
    }

    fn press(&mut self, key: Key) {
        self.frame(keystroke(key, key));
        self.wait(2);
    }

    /// A cell near the middle of the view, with no rock and no anthill close by.
    fn open_cell(&mut self) -> Cell {
        let viewer = self.viewer();
        let (game, lens) = (viewer.game(), &viewer.lens);
        let middle = lens.cell_from_point(lens.viewport().center()).unwrap();
        let is_open =
            |&cell: &Cell| !game.board().is_rock(cell) && game.colonies().all(|colony| !colony.nest.within(8, cell));
        lens.visible_cells(0.0).filter(is_open).min_by_key(|cell| cell.distance_squared(middle)).unwrap()
    }
}

fn button(pos: Pos2, pressed: bool) -> Event {
    Event::PointerButton { pos, button: PointerButton::Primary, pressed, modifiers: Modifiers::NONE }
}

/// The key that has `printed` on it, and lies where a QWERTY keyboard has `place`.
fn keystroke(printed: Key, place: Key) -> [Event; 2] {
    let (physical_key, modifiers) = (Some(place), Modifiers::NONE);
    [true, false].map(|pressed| Event::Key { key: printed, physical_key, pressed, repeat: false, modifiers })
}
