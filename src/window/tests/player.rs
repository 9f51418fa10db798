//! A player in front of the real plugins, with no display and no GPU.

use std::time::Duration;

use bevy::app::{PanicHandlerPlugin, TerminalCtrlCHandlerPlugin};
use bevy::ecs::system::RunSystemOnce;
use bevy::input::ButtonState;
use bevy::input::keyboard::{Key as LogicalKey, KeyboardInput};
use bevy::log::LogPlugin;
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::render::settings::WgpuSettings;
use bevy::time::TimeUpdateStrategy;
use bevy::window::{WindowResized, WindowResolution};
use bevy::winit::WinitPlugin;
use bevy_egui::egui::{self, Event, Modifiers, MouseWheelUnit, PointerButton, Pos2, TouchPhase};
use bevy_egui::input::EguiInputEvent;
use bevy_egui::{EguiContext, PrimaryEguiContext};

use crate::basics::grid::Cell;
use crate::battle::Match;
use crate::brains::{BrainSpec, Roster};
use crate::map::Map;
use crate::play::setup::Setup;
use crate::settings::Settings;
use crate::window::Opening;
use crate::window::base::action::Action;
use crate::window::base::map_camera::MapCamera;
use crate::window::base::notices::CurrentNotice;
use crate::window::base::pace::PaceAction;
use crate::window::base::pace::{FrameBudget, TICK};
use crate::window::base::screen::Screen;
use crate::window::screens::editor::EditedMap;
use crate::window::screens::live::LiveMatch;
use crate::window::screens::replay::WatchedReplay;
use crate::window::screens::shown::ShownGame;
use crate::window::screens::timeline::TimelineAction;
use crate::window::ui::probe::{PaintedText, Probe};

/// A short match on a small map, with `changes` such as `match.colonies=8`.
pub fn setup(changes: &[&str]) -> Setup {
    let mut settings = Settings { width: 96, height: 80, seconds: 15, workers: 20, ..Settings::default() };
    changes.iter().for_each(|change| settings.assign(change).unwrap());
    Setup::new(settings, 7, vec![brain("classic")])
}

pub fn brain(spec: &str) -> BrainSpec {
    BrainSpec::parse(spec, &Roster::default()).unwrap()
}

pub struct Player(pub App);

impl Player {
    /// In front of a paused match.
    pub fn new(changes: &[&str]) -> Self {
        Self::of(setup(changes))
    }

    pub fn of(setup: Setup) -> Self {
        Self::opening(Opening::Match { setup: Box::new(setup), paused: true, record: None }, 1.0)
    }

    pub fn opening(opening: Opening, scale_factor: f32) -> Self {
        let mut resolution = WindowResolution::default().with_scale_factor_override(scale_factor);
        resolution.set(1280.0, 720.0);
        let plugins = DefaultPlugins
            .set(WindowPlugin {
                primary_window: Some(Window { resolution, ..default() }),
                close_when_requested: false,
                ..default()
            })
            .set(RenderPlugin { render_creation: WgpuSettings { backends: None, ..default() }.into(), ..default() })
            .disable::<WinitPlugin>()
            .disable::<LogPlugin>()
            .disable::<PanicHandlerPlugin>()
            .disable::<TerminalCtrlCHandlerPlugin>();
        let mut app = App::new();
        app.add_plugins((plugins, bevy::render::sync_world::SyncWorldPlugin));
        crate::window::add_game(&mut app, opening, &Roster::default()).unwrap();
        // No test may depend on how fast this machine is.
        app.init_resource::<Probe>().insert_resource(FrameBudget(Duration::MAX));
        app.finish();
        app.cleanup();
        let mut player = Self(app);
        player.set_frame_time(TICK);
        player.wait(5);
        player
    }

    pub fn set_frame_time(&mut self, frame: Duration) {
        self.0.insert_resource(TimeUpdateStrategy::ManualDuration(frame));
    }

    pub fn get<R: Resource>(&self) -> &R {
        self.0.world().resource()
    }

    pub fn all<C: Component + Copy>(&mut self) -> Vec<C> {
        let world = self.0.world_mut();
        world.query::<&C>().iter(world).copied().collect()
    }

    pub fn screen(&self) -> Screen {
        **self.get::<State<Screen>>()
    }

    pub fn game(&self) -> &Match {
        match self.screen() {
            Screen::Replay => self.get::<WatchedReplay>().game(),
            Screen::Editor => self.get::<EditedMap>().preview(),
            _ => self.get::<LiveMatch>().game(),
        }
    }

    pub fn map(&mut self) -> Map {
        self.0.world_mut().run_system_once(|shown: ShownGame| Map::clone(shown.map())).unwrap()
    }

    pub fn camera(&self) -> &MapCamera {
        self.get()
    }

    pub fn own_colony(&self) -> Option<usize> {
        self.get::<LiveMatch>().player_colony()
    }

    pub fn notice(&self) -> &str {
        self.get::<CurrentNotice>().get().map_or("", |notice| &notice.text)
    }

    pub fn texts(&self) -> &[PaintedText] {
        &self.get::<Probe>().texts
    }

    pub fn egui(&mut self) -> egui::Context {
        let context = self.only::<PrimaryEguiContext>();
        self.0.world_mut().get_mut::<EguiContext>(context).unwrap().get_mut().clone()
    }

    fn only<C: Component>(&mut self) -> Entity {
        let world = self.0.world_mut();
        world.query_filtered::<Entity, With<C>>().single(world).unwrap()
    }

    /// One frame, in which all of these arrive.
    pub fn act<A: Action>(&mut self, actions: impl IntoIterator<Item = A>) {
        self.0.world_mut().write_message_batch(actions);
        self.wait(1);
    }

    /// The action arrives in the next frame, together with what [`act`](Self::act) sends.
    pub fn also(&mut self, action: impl Action) -> &mut Self {
        self.0.world_mut().write_message(action);
        self
    }

    /// One frame, in which all of these arrive.
    pub fn frame(&mut self, events: impl IntoIterator<Item = Event>) {
        let context = self.only::<PrimaryEguiContext>();
        self.0.world_mut().write_message_batch(events.into_iter().map(|event| EguiInputEvent { context, event }));
        self.wait(1);
    }

    pub fn wait(&mut self, frames: u32) {
        (0..frames).for_each(|_| self.0.update());
    }

    #[track_caller]
    pub fn wait_until(&mut self, what: &str, holds: impl Fn(&Self) -> bool) {
        let comes = (0..2000).any(|_| {
            self.wait(1);
            holds(self)
        });
        assert!(comes, "gave up waiting until {what}");
    }

    /// Long enough for the camera to come to rest.
    pub fn settle(&mut self) {
        self.set_frame_time(5 * TICK);
        self.wait(5);
        self.set_frame_time(TICK);
    }

    pub fn step(&mut self, ticks: usize) {
        self.act(vec![PaceAction::Step; ticks]);
    }

    pub fn seek(&mut self, tick: u32) {
        self.act([TimelineAction::Seek(tick)]);
        self.wait_until("the tick is found", |player| player.game().tick() == tick);
    }

    pub fn play_to_the_end(&mut self) {
        self.step(self.game().ticks_left() as usize);
        assert!(self.game().is_over());
        self.wait(3);
    }

    pub fn resize(&mut self, width: f32, height: f32) {
        let window = self.only::<Window>();
        self.0.world_mut().get_mut::<Window>(window).unwrap().resolution.set(width, height);
        self.0.world_mut().write_message(WindowResized { window, width, height });
        self.wait(4);
    }

    pub fn sees(&self, text: &str) -> bool {
        self.find(text).is_some()
    }

    fn find(&self, text: &str) -> Option<Pos2> {
        let mut matches = self.texts().iter().filter(|painted| painted.text == text);
        matches.find(|painted| painted.clip.contains(painted.area.center())).map(|painted| painted.area.center())
    }

    #[track_caller]
    pub fn point_of(&self, text: &str) -> Pos2 {
        let all: Vec<_> = self.texts().iter().map(|painted| &painted.text).collect();
        self.find(text).unwrap_or_else(|| panic!("`{text}` is not in sight, among {all:?}"))
    }

    pub fn click(&mut self, point: Pos2) {
        self.frame([Event::PointerMoved(point)]);
        self.frame([button(point, true)]);
        self.frame([button(point, false)]);
        self.wait(3);
    }

    #[track_caller]
    pub fn tap(&mut self, text: &str) {
        self.click(self.point_of(text));
    }

    pub fn drag(&mut self, from: Pos2, to: Pos2) {
        self.frame([Event::PointerMoved(from)]);
        self.frame([button(from, true)]);
        self.frame([Event::PointerMoved(from.lerp(to, 0.5))]);
        self.frame([Event::PointerMoved(to)]);
        self.frame([button(to, false)]);
        self.wait(2);
    }

    pub fn scroll(&mut self, point: Pos2, unit: MouseWheelUnit, amount: f32) {
        self.frame([Event::PointerMoved(point)]);
        self.frame([Event::MouseWheel {
            unit,
            delta: egui::vec2(0.0, amount),
            phase: TouchPhase::Move,
            modifiers: Modifiers::NONE,
        }]);
        self.settle();
    }

    pub fn wheel(&mut self, point: Pos2, notches: f32) {
        self.scroll(point, MouseWheelUnit::Line, notches);
    }

    /// In the next frame the keys go down in this order, and up again. Each is what it means and where it lies.
    pub fn strike(&mut self, keys: &[(LogicalKey, KeyCode)]) {
        let window = self.only::<Window>();
        let inputs = [ButtonState::Pressed, ButtonState::Released].into_iter().flat_map(|state| {
            let input = move |(logical_key, key_code)| KeyboardInput {
                key_code,
                logical_key,
                state,
                text: None,
                repeat: false,
                window,
            };
            keys.iter().cloned().map(input)
        });
        self.0.world_mut().write_message_batch(inputs);
    }

    /// Each character's key in turn, with `\n` for Enter and `\x1b` for Esc.
    pub fn press(&mut self, keys: &str) {
        for key in keys.chars() {
            self.strike(&[match key {
                ' ' => (LogicalKey::Space, KeyCode::Space),
                '\n' => (LogicalKey::Enter, KeyCode::Enter),
                '\x1b' => (LogicalKey::Escape, KeyCode::Escape),
                _ => printed(key, KeyCode::IntlRo),
            }]);
            self.wait(3);
        }
    }

    /// A cell near the middle of the view, with no rock and no anthill close by.
    pub fn open_cell(&self) -> Cell {
        let (game, camera) = (self.game(), self.camera());
        let middle = camera.cell_from_point(camera.viewport().center()).unwrap();
        let is_open =
            |&cell: &Cell| !game.board().is_rock(cell) && game.colonies().all(|colony| !colony.nest.within(8, cell));
        camera.visible_cells(0.0).filter(is_open).min_by_key(|cell| cell.distance_squared(middle)).unwrap()
    }
}

pub fn button(pos: Pos2, pressed: bool) -> Event {
    Event::PointerButton { pos, button: PointerButton::Primary, pressed, modifiers: Modifiers::NONE }
}

/// The key that has `character` on it, and lies where a QWERTY keyboard has `place`.
pub fn printed(character: char, place: KeyCode) -> (LogicalKey, KeyCode) {
    (LogicalKey::Character(character.to_string().into()), place)
}
