//! How fast `FixedUpdate` runs: speed, pause and single steps, within a budget for each frame.

use std::time::{Duration, Instant};

use bevy::prelude::*;

use super::actions::{ActionSystems, PlayerAction};
use super::events::{MatchOpened, TickPlayed};
use super::screen::Screen;
use crate::battle::Match;
use crate::settings::TICKS_PER_SECOND;
use crate::watch::{FRAME_BUDGET, LONGEST_FRAME, Speed};

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(Time::<Fixed>::from_duration(TICK))
        .insert_resource(Time::<Virtual>::from_max_delta(LONGEST_FRAME))
        .insert_resource(FrameBudget(FRAME_BUDGET))
        .init_resource::<Pace>()
        .init_resource::<FrameTicks>()
        .add_message::<PaceRequest>()
        .configure_sets(FixedUpdate, (TickSystems::Play, TickSystems::Report).chain())
        .add_systems(PreUpdate, obey.in_set(ActionSystems::Apply))
        .add_systems(
            RunFixedMainLoop,
            (
                (change_with_screen, grant_requests, begin_ticks)
                    .chain()
                    .in_set(RunFixedMainLoopSystems::BeforeFixedMainLoop),
                end_ticks.in_set(RunFixedMainLoopSystems::AfterFixedMainLoop),
            ),
        )
        .add_systems(FixedLast, count_tick);
}

pub const TICK: Duration = Duration::from_millis(1000 / TICKS_PER_SECOND as u64);

#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TickSystems {
    /// The screen's game plays a tick, and says so with [`TickPlayed`].
    Play,
    Report,
}

/// What a screen needs of the pace, whatever the player has set.
#[derive(Message, Clone, Copy)]
pub enum PaceRequest {
    Resume,
    Pause,
    NormalSpeed,
    AtMostNormalSpeed,
    /// Lets a tick that was begun before a pause come to its end.
    FinishTick,
    /// Plays so many during a pause.
    Ticks(u32),
}

/// The time that one frame may spend on ticks.
#[derive(Resource)]
pub struct FrameBudget(pub Duration);

/// The pause itself is [`Time<Virtual>`]'s.
#[derive(Resource, Default)]
pub struct Pace {
    speed: Speed,
    /// Asked for, and not yet played.
    steps: u32,
    /// The battle's speed, and whether it was paused, while a side game has its own.
    put_aside: Option<(Speed, bool)>,
}

impl Pace {
    pub fn speed(&self) -> Speed {
        self.speed
    }

    fn set_paused(&mut self, paused: bool, time: &mut Time<Virtual>) {
        self.steps = 0;
        if paused { time.pause() } else { time.unpause() }
    }
}

/// The ticks of this frame.
#[derive(Resource, Default)]
pub struct FrameTicks {
    started: Option<Instant>,
    played: u32,
    /// Whether a tick that was due had to be left for the next frame.
    is_behind: bool,
    glide: f32,
    shown: f32,
}

impl FrameTicks {
    pub fn played(&self) -> u32 {
        self.played
    }

    /// How far the picture should be from the tick before last to the last, from 0 to 1.
    pub fn glide(&self) -> f32 {
        self.glide
    }

    /// In ticks, and smooth from frame to frame.
    pub fn time_at(&self, game: &Match) -> f32 {
        game.tick() as f32 + self.glide
    }

    /// How far the picture has moved on since the last frame, in ticks.
    pub fn shown(&self) -> f32 {
        self.shown
    }
}

fn obey(
    mut actions: MessageReader<PlayerAction>,
    screen: Res<State<Screen>>,
    mut pace: ResMut<Pace>,
    mut time: ResMut<Time<Virtual>>,
) {
    for action in actions.read() {
        match *action {
            PlayerAction::TogglePause => pace.set_paused(!time.is_paused(), &mut time),
            PlayerAction::Faster => pace.speed = pace.speed.faster(),
            PlayerAction::Slower => pace.speed = pace.speed.slower(),
            PlayerAction::SetSpeed(speed) => pace.speed = speed,
            PlayerAction::Step => {
                time.pause();
                // The other screens make their own steps, which are no ticks.
                pace.steps += u32::from(**screen == Screen::Live);
            }
            _ => {}
        }
    }
}

fn change_with_screen(
    mut transitions: MessageReader<StateTransitionEvent<Screen>>,
    mut opened: MessageReader<MatchOpened>,
    mut pace: ResMut<Pace>,
    mut time: ResMut<Time<Virtual>>,
) {
    if let Some(screen) = transitions.read().last().and_then(|transition| transition.entered) {
        let wanted = if screen.hides_match() {
            let present = (pace.speed, time.is_paused());
            pace.put_aside.get_or_insert(present);
            Some((Speed::default(), false))
        } else {
            pace.put_aside.take()
        };
        if let Some((speed, paused)) = wanted {
            pace.speed = speed;
            pace.set_paused(paused, &mut time);
        }
    }
    if opened.read().count() > 0 {
        pace.set_paused(false, &mut time);
    }
}

fn grant_requests(mut requests: MessageReader<PaceRequest>, mut pace: ResMut<Pace>, mut time: ResMut<Time<Virtual>>) {
    for request in requests.read() {
        match request {
            PaceRequest::Resume => pace.set_paused(false, &mut time),
            PaceRequest::Pause => pace.set_paused(true, &mut time),
            PaceRequest::NormalSpeed => pace.speed = Speed::default(),
            PaceRequest::AtMostNormalSpeed => pace.speed = pace.speed.min(Speed::default()),
            PaceRequest::FinishTick => pace.steps = pace.steps.max(time.is_paused().into()),
            PaceRequest::Ticks(ticks) => pace.steps = pace.steps.max(*ticks),
        }
    }
}

fn begin_ticks(
    pace: Res<Pace>,
    mut time: ResMut<Time<Virtual>>,
    mut fixed: ResMut<Time<Fixed>>,
    mut frame: ResMut<FrameTicks>,
) {
    // The clock was read before this frame's actions, which must hold at once.
    if time.is_paused() || time.relative_speed() != pace.speed.factor() {
        time.advance_by(Duration::ZERO);
    }
    time.set_relative_speed(pace.speed.factor());
    fixed.accumulate_overstep(TICK * pace.steps);
    *frame = FrameTicks { started: Some(Instant::now()), played: 0, is_behind: false, ..*frame };
}

/// Ends the frame's loop of fixed steps early if a tick has to wait, or the budget is spent.
fn count_tick(
    mut played: MessageReader<TickPlayed>,
    budget: Res<FrameBudget>,
    mut pace: ResMut<Pace>,
    mut fixed: ResMut<Time<Fixed>>,
    mut frame: ResMut<FrameTicks>,
) {
    let has_played = played.read().count() > 0;
    frame.played += u32::from(has_played);
    pace.steps = pace.steps.saturating_sub(has_played.into());
    let is_spent = frame.started.is_some_and(|started| started.elapsed() >= budget.0);
    frame.is_behind = !has_played || is_spent && fixed.overstep() >= TICK;
    if frame.is_behind {
        fixed.discard_overstep(Duration::MAX);
    }
}

fn end_ticks(
    time: Res<Time<Virtual>>,
    real: Res<Time<Real>>,
    mut fixed: ResMut<Time<Fixed>>,
    mut frame: ResMut<FrameTicks>,
) {
    if frame.is_behind {
        // So the next frame tries again at once, but lost time is never made up for.
        fixed.accumulate_overstep(TICK - Duration::from_nanos(1));
    }
    let glide = if time.is_paused() { 1.0 } else { fixed.overstep_fraction() };
    // While the match stands still, ants settle onto their cells in real time.
    let stands_still = (time.is_paused() || frame.is_behind) && frame.played == 0;
    let shown =
        if stands_still { real.delta().div_duration_f32(TICK) } else { frame.played as f32 + glide - frame.glide };
    (frame.glide, frame.shown) = (glide, shown.max(0.0));
}
