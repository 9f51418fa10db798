//! A treasure hunt as it is watched.

use std::f32::consts::{FRAC_PI_2, PI, TAU};
use std::sync::Arc;

use bevy::prelude::*;
use bevy_egui::egui::Pos2;

use crate::basics::error::Result;
use crate::hunt::{Adventurer, Deed, Hunt};
use crate::platform::NamedFile;
use crate::window::base::action::Action;
use crate::window::base::cues::Cue;
use crate::window::base::events::TickPlayed;
use crate::window::base::map_camera::{CameraMove, MapCamera, centre_of};
use crate::window::base::notices::Notice;
use crate::window::base::pace::{Pace, PaceRequest, StepAsked};
use crate::window::base::screen::{Restart, Screen, SideGame};
use crate::window::desktop::files::SideGameFile;

pub const GAME: SideGame = SideGame { name: "Treasure hunt", takes_files: true };
pub const SCREEN: Screen = Screen::SideGame(GAME);

const TICKS_PER_TURN: u32 = 12;
/// How quickly a walker catches up with its adventurer, per second.
const AGILITY: f32 = 9.0;

#[derive(Message, Clone)]
pub struct OpenHunt {
    pub name: String,
    pub start: Arc<Hunt>,
}

impl Action for OpenHunt {}

/// How an adventurer is drawn.
pub struct Walker {
    pub place: Pos2,
    /// The heading is in radians, clockwise from north.
    pub heading: f32,
    /// What the adventurer did in the last turn.
    pub deed: Option<Deed>,
}

impl Walker {
    fn of(adventurer: &Adventurer) -> Self {
        Self { place: centre_of(adventurer.cell), heading: heading(adventurer), deed: None }
    }

    /// Goes `share` of the way to where the adventurer stands and faces.
    fn catch_up(&mut self, adventurer: &Adventurer, share: f32) {
        self.place = self.place.lerp(centre_of(adventurer.cell), share);
        let shortest_turn = (heading(adventurer) - self.heading + PI).rem_euclid(TAU) - PI;
        self.heading += shortest_turn * share;
    }
}

#[derive(Resource)]
pub struct WatchedHunt {
    pub name: String,
    pub hunt: Hunt,
    /// How many turns the whole hunt takes.
    pub turns: usize,
    pub walkers: Vec<Walker>,
    pub camera: MapCamera,
    start: Arc<Hunt>,
    ticks_into_turn: u32,
}

impl WatchedHunt {
    pub fn new(name: String, start: Arc<Hunt>) -> Self {
        Self {
            name,
            hunt: Hunt::clone(&start),
            turns: start.adventurers().iter().map(|adventurer| adventurer.moves.len()).max().unwrap_or(0),
            walkers: walkers(&start),
            camera: MapCamera::new(start.size()),
            start,
            ticks_into_turn: 0,
        }
    }

    fn restart(&mut self) {
        self.hunt = Hunt::clone(&self.start);
        self.walkers = walkers(&self.start);
        self.ticks_into_turn = 0;
    }

    fn play_turn(&mut self, commands: &mut Commands) {
        self.forget_deeds();
        self.hunt.play_turn(|index, deed| self.walkers[index].deed = Some(deed));
        if self.walkers.iter().any(|walker| walker.deed == Some(Deed::FoundTreasure)) {
            commands.write_message(Cue::Delivery);
        }
        if self.hunt.is_over() {
            self.forget_deeds();
        }
    }

    fn forget_deeds(&mut self) {
        for walker in &mut self.walkers {
            walker.deed = None;
        }
    }
}

pub fn open_hunt(mut actions: MessageReader<OpenHunt>, mut commands: Commands) {
    for OpenHunt { name, start } in actions.read() {
        commands.insert_resource(WatchedHunt::new(name.clone(), start.clone()));
        commands.set_state(SCREEN);
    }
}

/// These messages are read on every screen, so that none is left waiting for a hunt that opens later.
pub fn step_or_restart(
    mut steps: MessageReader<StepAsked>,
    mut restarts: MessageReader<Restart>,
    mut camera_moves: MessageReader<CameraMove>,
    watched: Option<ResMut<WatchedHunt>>,
    mut commands: Commands,
) {
    let Some(mut watched) = watched else {
        steps.clear();
        restarts.clear();
        camera_moves.clear();
        return;
    };
    for _ in steps.read() {
        watched.play_turn(&mut commands);
    }
    for _ in restarts.read() {
        watched.restart();
        commands.write_message(PaceRequest::Resume);
    }
    for &camera_move in camera_moves.read() {
        watched.camera.apply(camera_move, &[]);
    }
}

pub fn use_files(mut files: MessageReader<SideGameFile>, watched: Option<Res<WatchedHunt>>, mut commands: Commands) {
    let Some(watched) = watched else {
        files.clear();
        return;
    };
    for file in files.read() {
        let notice = match file {
            SideGameFile::Open(file) => match read_hunt(file) {
                Ok(hunt) => {
                    commands.write_message(OpenHunt { name: file.short_name(), start: Arc::new(hunt) });
                    Notice::info(format!("Loaded {file}"))
                }
                Err(error) => Notice::of_error(error),
            },
            SideGameFile::SaveResult(file) => {
                // The result is the map at the end, however far the hunt has been watched.
                let result = watched.hunt.clone().finished().to_text();
                let saved = file.save(result.as_bytes());
                Notice::of_saving(saved.map(|()| file.clone()))
            }
        };
        commands.write_message(notice);
    }
}

/// A pipe is refused, as it could keep the window waiting.
fn read_hunt(file: &NamedFile) -> Result<Hunt> {
    if file.exists() && !file.is_plain_file() {
        return Err(file.cannot_read("it is not a file"));
    }
    Hunt::open(file)
}

pub fn play_tick(mut watched: ResMut<WatchedHunt>, mut commands: Commands) {
    if watched.hunt.is_over() {
        return;
    }
    watched.ticks_into_turn = (watched.ticks_into_turn + 1) % TICKS_PER_TURN;
    if watched.ticks_into_turn == 0 {
        watched.play_turn(&mut commands);
    }
    commands.write_message(TickPlayed);
}

pub fn move_walkers(watched: ResMut<WatchedHunt>, pace: Res<Pace>, time: Res<Time<Real>>) {
    let WatchedHunt { hunt, walkers, camera, .. } = watched.into_inner();
    camera.follow_aim(time.delta_secs());
    // Walkers hurry at higher speeds, or they would cut corners through mountains.
    let hurry = pace.speed().factor().max(1.0);
    let share = 1.0 - (-AGILITY * hurry * time.delta_secs()).exp();
    for (walker, adventurer) in walkers.iter_mut().zip(hunt.adventurers()) {
        walker.catch_up(adventurer, share);
    }
}

fn heading(adventurer: &Adventurer) -> f32 {
    let quarter_turns_from_north = adventurer.facing as u8;
    f32::from(quarter_turns_from_north) * FRAC_PI_2
}

fn walkers(hunt: &Hunt) -> Vec<Walker> {
    hunt.adventurers().iter().map(Walker::of).collect()
}
