//! How fast `FixedUpdate` runs: speed, pause and single steps, within a budget for each frame.

use std::time::Duration;

use bevy::prelude::*;

use super::action::{Action, any};
use super::events::{MatchOpened, TickPlayed};
use super::schedules::{ActionSystems, HandleActions};
use super::screen::Screen;
use crate::basics::limits::TICKS_PER_SECOND;
use crate::battle::Match;
use crate::platform::{IS_BROWSER, Instant};
use crate::watch::{FRAME_BUDGET, LONGEST_FRAME, Speed};

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(Time::<Fixed>::from_duration(TICK))
        .insert_resource(Time::<Virtual>::from_max_delta(LONGEST_FRAME))
        .insert_resource(FrameBudget(FRAME_BUDGET))
        .init_resource::<Pace>()
        .init_resource::<FrameTicks>();
    app.add_message::<PaceAction>().add_message::<PaceRequest>().add_message::<StepAsked>();
    app.configure_sets(FixedUpdate, (TickSystems::Play, TickSystems::Report).chain());

    app.add_systems(HandleActions, change_pace.in_set(ActionSystems::Pace));
    app.add_systems(
        RunFixedMainLoop,
        (swap_pace_with_screen, resume_for_new_match, grant_requests, begin_ticks)
            .chain()
            .in_set(RunFixedMainLoopSystems::BeforeFixedMainLoop),
    );
    app.add_systems(FixedLast, count_tick);
    app.add_systems(RunFixedMainLoop, end_ticks.in_set(RunFixedMainLoopSystems::AfterFixedMainLoop));
}

/// A frame is dear in a browser, so flat out it gets this much time for its ticks.
const FLAT_OUT_BUDGET: Duration = Duration::from_millis(400);

pub const TICK: Duration = Duration::from_millis(1000 / TICKS_PER_SECOND as u64);

#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TickSystems {
    /// The screen's game plays a tick, and says so with [`TickPlayed`].
    Play,
    Report,
}

#[derive(Message, Clone, Copy)]
pub enum PaceAction {
    TogglePause,
    Faster,
    Slower,
    SetSpeed(Speed),
    /// Pauses, and goes one tick on. A screen other than the live match gets [`StepAsked`] instead.
    Step,
}

impl Action for PaceAction {}

/// For a screen that decides by itself how far one step goes.
#[derive(Message)]
pub struct StepAsked;

/// What a screen needs of the pace, whatever the player has set.
#[derive(Message, Clone, Copy)]
pub enum PaceRequest {
    Resume,
    Pause,
    NormalSpeed,
    AtMostNormalSpeed,
    /// Lets a tick that was begun before a pause come to its end.
    FinishTick,
    /// Plays so many ticks during a pause.
    Ticks(u32),
}

/// The time that one frame may spend on ticks.
#[derive(Resource, Deref)]
pub struct FrameBudget(pub Duration);

/// The speed and the single steps. Whether the game is paused is kept by [`Time<Virtual>`].
#[derive(Resource, Default)]
pub struct Pace {
    speed: Speed,
    /// Single steps that have been asked for, and not yet played.
    steps: u32,
    /// The battle's pace, while another screen hides the battle.
    put_aside: Option<BattlePace>,
}

struct BattlePace {
    speed: Speed,
    is_paused: bool,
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

    /// The match's time in ticks, smooth from frame to frame.
    pub fn time_at(&self, game: &Match) -> f32 {
        game.tick() as f32 + self.glide
    }

    /// How far the picture has moved on since the last frame, in ticks.
    pub fn shown(&self) -> f32 {
        self.shown
    }
}

fn change_pace(
    mut actions: MessageReader<PaceAction>,
    screen: Res<State<Screen>>,
    mut pace: ResMut<Pace>,
    mut time: ResMut<Time<Virtual>>,
    mut steps: MessageWriter<StepAsked>,
) {
    for action in actions.read() {
        match *action {
            PaceAction::TogglePause => pace.set_paused(!time.is_paused(), &mut time),
            PaceAction::Faster => pace.speed = pace.speed.faster(),
            PaceAction::Slower => pace.speed = pace.speed.slower(),
            PaceAction::SetSpeed(speed) => pace.speed = speed,
            PaceAction::Step => {
                time.pause();
                if **screen == Screen::Live {
                    pace.steps += 1;
                } else {
                    steps.write(StepAsked);
                }
            }
        }
    }
}

/// A screen that hides the battle starts at normal speed, and the battle gets its own pace back afterwards.
fn swap_pace_with_screen(
    mut transitions: MessageReader<StateTransitionEvent<Screen>>,
    mut pace: ResMut<Pace>,
    mut time: ResMut<Time<Virtual>>,
) {
    let Some(screen) = transitions.read().last().and_then(|transition| transition.entered) else { return };
    if screen.hides_match() {
        if pace.put_aside.is_none() {
            pace.put_aside = Some(BattlePace { speed: pace.speed, is_paused: time.is_paused() });
        }
        pace.speed = Speed::default();
        pace.set_paused(false, &mut time);
    } else if let Some(battle) = pace.put_aside.take() {
        pace.speed = battle.speed;
        pace.set_paused(battle.is_paused, &mut time);
    }
}

fn resume_for_new_match(
    mut opened: MessageReader<MatchOpened>,
    mut pace: ResMut<Pace>,
    mut time: ResMut<Time<Virtual>>,
) {
    if any(&mut opened) {
        pace.set_paused(false, &mut time);
    }
}

fn grant_requests(mut requests: MessageReader<PaceRequest>, mut pace: ResMut<Pace>, mut time: ResMut<Time<Virtual>>) {
    for request in requests.read() {
        match *request {
            PaceRequest::Resume => pace.set_paused(false, &mut time),
            PaceRequest::Pause => pace.set_paused(true, &mut time),
            PaceRequest::NormalSpeed => pace.speed = Speed::default(),
            PaceRequest::AtMostNormalSpeed => pace.speed = pace.speed.min(Speed::default()),
            PaceRequest::FinishTick => {
                if time.is_paused() {
                    pace.steps = pace.steps.max(1);
                }
            }
            PaceRequest::Ticks(ticks) => pace.steps = pace.steps.max(ticks),
        }
    }
}

fn begin_ticks(
    pace: Res<Pace>,
    mut time: ResMut<Time<Virtual>>,
    mut fixed: ResMut<Time<Fixed>>,
    mut frame: ResMut<FrameTicks>,
) {
    // Bevy moved the clock on before this frame's actions. A pause or a new speed must hold at once, so that is undone.
    if time.is_paused() || time.relative_speed() != pace.speed.factor() {
        time.advance_by(Duration::ZERO);
    }
    time.set_relative_speed(pace.speed.factor());
    // Each single step is one more timestep for the fixed loop to spend.
    fixed.accumulate_overstep(TICK * pace.steps);
    frame.started = Some(Instant::now());
    frame.played = 0;
    frame.is_behind = false;
}

/// Ends the frame's loop of fixed steps early if a tick has to wait, or the budget is spent.
fn count_tick(
    mut played: MessageReader<TickPlayed>,
    budget: Res<FrameBudget>,
    mut pace: ResMut<Pace>,
    mut fixed: ResMut<Time<Fixed>>,
    mut frame: ResMut<FrameTicks>,
) {
    if any(&mut played) {
        frame.played += 1;
        pace.steps = pace.steps.saturating_sub(1);
        let is_flat_out_in_browser = IS_BROWSER && pace.speed == Speed::FASTEST;
        let budget = if is_flat_out_in_browser { FLAT_OUT_BUDGET } else { **budget };
        let is_budget_spent = frame.started.is_some_and(|started| started.elapsed() >= budget);
        let is_another_tick_due = fixed.overstep() >= TICK;
        frame.is_behind = is_budget_spent && is_another_tick_due;
    } else {
        frame.is_behind = true;
    }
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
        // With nearly a whole tick in hand, the next frame tries again at once. Lost time is never made up for.
        fixed.accumulate_overstep(TICK - Duration::from_nanos(1));
    }
    let glide = if time.is_paused() { 1.0 } else { fixed.overstep_fraction() };
    let stands_still = (time.is_paused() || frame.is_behind) && frame.played == 0;
    frame.shown = if stands_still {
        // Ants still settle onto their cells, in real time.
        real.delta().div_duration_f32(TICK)
    } else {
        (frame.played as f32 + glide - frame.glide).max(0.0)
    };
    frame.glide = glide;
}
