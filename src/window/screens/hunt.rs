//! A treasure hunt as it is watched.

use std::f32::consts::{FRAC_PI_2, PI, TAU};
use std::sync::Arc;

use bevy::prelude::*;
use bevy_egui::egui::Pos2;

use crate::hunt::{Adventurer, Deed, Hunt};
use crate::window::base::actions::{ActionSystems, PlayerAction};
use crate::window::base::events::{SideGameMove, TickPlayed};
use crate::window::base::map_camera::{MapCamera, centre_of};
use crate::window::base::pace::{Pace, PaceRequest, TickSystems};
use crate::window::base::screen::Screen;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PreUpdate, obey.in_set(ActionSystems::Apply))
        .add_systems(FixedUpdate, play_tick.in_set(TickSystems::Play).run_if(in_state(Screen::Hunt)))
        .add_systems(Update, move_walkers.run_if(in_state(Screen::Hunt)))
        .add_systems(Update, close.run_if(state_changed::<Screen>.and_then(not(in_state(Screen::Hunt)))));
}

const TICKS_PER_TURN: u32 = 12;
/// How quickly a walker catches up with its adventurer, per second.
const AGILITY: f32 = 9.0;

/// How an adventurer is drawn.
pub struct Walker {
    pub place: Pos2,
    /// Clockwise from north, in radians.
    pub heading: f32,
    /// What it did in the last turn.
    pub deed: Option<Deed>,
}

#[derive(Resource)]
pub struct WatchedHunt {
    pub name: String,
    pub hunt: Hunt,
    pub turns: usize,
    pub walkers: Vec<Walker>,
    pub camera: MapCamera,
    start: Arc<Hunt>,
    ticks: u32,
}

impl WatchedHunt {
    pub(super) fn new(name: String, start: Arc<Hunt>) -> Self {
        let turns = start.adventurers().iter().map(|adventurer| adventurer.moves.len()).max().unwrap_or(0);
        let (hunt, camera) = (Hunt::clone(&start), MapCamera::new(start.size()));
        Self { name, hunt, turns, walkers: walkers(&start), camera, start, ticks: 0 }
    }

    fn play_turn(&mut self, moves: &mut MessageWriter<SideGameMove>) {
        self.walkers.iter_mut().for_each(|walker| walker.deed = None);
        self.hunt.play_turn(|index, deed| self.walkers[index].deed = Some(deed));
        if self.walkers.iter().any(|walker| walker.deed == Some(Deed::FoundTreasure)) {
            moves.write(SideGameMove::TreasureFound);
        }
        if self.hunt.is_over() {
            self.walkers.iter_mut().for_each(|walker| walker.deed = None);
        }
    }
}

fn obey(
    mut actions: MessageReader<PlayerAction>,
    mut watched: Option<ResMut<WatchedHunt>>,
    mut next: ResMut<NextState<Screen>>,
    mut moves: MessageWriter<SideGameMove>,
    mut commands: Commands,
) {
    for action in actions.read() {
        match (action, watched.as_deref_mut()) {
            (PlayerAction::OpenHunt(name, hunt), _) => {
                commands.insert_resource(WatchedHunt::new(name.clone(), hunt.clone()));
                next.set(Screen::Hunt);
            }
            (PlayerAction::Step, Some(watched)) => watched.play_turn(&mut moves),
            (PlayerAction::Restart, Some(watched)) => {
                (watched.hunt, watched.walkers, watched.ticks) =
                    (Hunt::clone(&watched.start), walkers(&watched.start), 0);
                commands.write_message(PaceRequest::Resume);
            }
            (&PlayerAction::Camera(change), Some(watched)) => watched.camera.apply(change, &[]),
            _ => {}
        }
    }
}

fn play_tick(
    mut watched: ResMut<WatchedHunt>,
    mut moves: MessageWriter<SideGameMove>,
    mut played: MessageWriter<TickPlayed>,
) {
    if watched.hunt.is_over() {
        return;
    }
    watched.ticks = (watched.ticks + 1) % TICKS_PER_TURN;
    if watched.ticks == 0 {
        watched.play_turn(&mut moves);
    }
    played.write(TickPlayed);
}

fn move_walkers(watched: ResMut<WatchedHunt>, pace: Res<Pace>, time: Res<Time<Real>>) {
    let WatchedHunt { hunt, walkers, camera, .. } = watched.into_inner();
    camera.follow_aim(time.delta_secs());
    // Faster at higher speeds, or walkers would cut corners through mountains.
    let share = 1.0 - (-AGILITY * pace.speed().factor().max(1.0) * time.delta_secs()).exp();
    for (walker, adventurer) in walkers.iter_mut().zip(hunt.adventurers()) {
        walker.place = walker.place.lerp(centre_of(adventurer.cell), share);
        walker.heading += ((heading(adventurer) - walker.heading + PI).rem_euclid(TAU) - PI) * share;
    }
}

fn close(mut commands: Commands) {
    commands.remove_resource::<WatchedHunt>();
}

fn heading(adventurer: &Adventurer) -> f32 {
    f32::from(adventurer.facing as u8) * FRAC_PI_2
}

fn walkers(hunt: &Hunt) -> Vec<Walker> {
    let walker = |one: &Adventurer| Walker { place: centre_of(one.cell), heading: heading(one), deed: None };
    hunt.adventurers().iter().map(walker).collect()
}
