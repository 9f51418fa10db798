//! A replay that can be watched from any tick.
//!
//! A scout plays ahead once and writes the chronicle. A seek starts from the nearest of the chronicle's moments. Both
//! work in slices, so that a large replay slows down but never freezes a view. The past of a live match needs no scout,
//! as the match has written its own chronicle.

use std::sync::Arc;
use std::time::Duration;

use super::chronicle::Chronicle;
use super::heatmaps::Heatmaps;
use super::history::History;
use super::moments::Moment;
use super::recent::Recent;
use super::traces::Traces;
use crate::basics::error::{Error, Result};
use crate::basics::format::clock;
use crate::battle::Match;
use crate::platform::{Instant, ThreadPool};
use crate::replay::{Cursor, Replay};

/// The time that a seek and the scout may each take out of a frame.
const SEEK_SLICE: Duration = Duration::from_millis(80);
const SCOUT_SLICE: Duration = Duration::from_millis(40);

/// The replay's match at one tick.
struct Position {
    cursor: Cursor,
    traces: Traces,
}

impl Position {
    /// With no moment, the position is the start of the match, which is cheaper to build again than to keep.
    fn at(moment: Option<&Moment>, replay: &Arc<Replay>, threads: &ThreadPool) -> Result<Self> {
        match moment {
            Some(moment) => {
                let cursor = Cursor::resume(replay.clone(), &moment.bookmark, threads.clone())?;
                Ok(Self { cursor, traces: moment.traces() })
            }
            None => {
                let cursor = Cursor::new(replay.clone(), threads.clone())?;
                let traces = Traces::new(cursor.game());
                Ok(Self { cursor, traces })
            }
        }
    }

    fn game(&self) -> &Match {
        self.cursor.game()
    }

    fn tick(&self) -> u32 {
        self.game().tick()
    }

    /// Plays a tick, and says whether there was one.
    fn advance(&mut self) -> Result<bool> {
        let has_played = self.cursor.advance()?;
        if has_played {
            self.traces.record(self.cursor.game());
        }
        Ok(has_played)
    }
}

pub struct Playback {
    replay: Arc<Replay>,
    threads: ThreadPool,
    shown: Position,
    /// The scout is dropped once it can go no farther.
    scout: Option<Position>,
    /// How many ticks the chronicle covers. Only these can be shown.
    scouted_ticks: u32,
    chronicle: Chronicle,
    /// The tick that is being sought.
    target: Option<u32>,
    /// Why the replay stops short of its end.
    flaw: Option<String>,
}

impl Playback {
    pub fn new(replay: Arc<Replay>, threads: ThreadPool) -> Result<Self> {
        let shown = Position::at(None, &replay, &threads)?;
        let scout = Position::at(None, &replay, &threads)?;
        let chronicle = Chronicle::new(shown.game());
        Ok(Self { replay, threads, shown, scout: Some(scout), scouted_ticks: 0, chronicle, target: None, flaw: None })
    }

    /// The past of a live match, on its way to `tick`. `replay` holds the first `recorded_ticks` of the match.
    pub fn of_past(
        replay: Arc<Replay>,
        recorded_ticks: u32,
        chronicle: Chronicle,
        threads: ThreadPool,
        tick: u32,
    ) -> Result<Self> {
        let target = tick.min(recorded_ticks);
        Ok(Self {
            shown: Position::at(chronicle.moments.before(target), &replay, &threads)?,
            replay,
            threads,
            scout: None,
            scouted_ticks: recorded_ticks,
            chronicle,
            target: Some(target),
            flaw: None,
        })
    }

    pub fn replay(&self) -> &Replay {
        &self.replay
    }

    pub fn game(&self) -> &Match {
        self.shown.game()
    }

    pub fn heatmaps(&self) -> &Heatmaps {
        &self.shown.traces.heatmaps
    }

    pub fn recent(&self) -> &Recent {
        &self.shown.traces.recent
    }

    /// The history runs ahead of the tick that is shown.
    pub fn history(&self) -> &History {
        &self.chronicle.history
    }

    pub fn flaw(&self) -> Option<&str> {
        self.flaw.as_deref()
    }

    /// The length in ticks. Until the scout is through, this is what the settings promise.
    pub fn length(&self) -> u32 {
        match &self.scout {
            Some(scout) => scout.game().settings().total_ticks(),
            None => self.scouted_ticks,
        }
    }

    /// The tick that is shown, or being sought.
    pub fn position(&self) -> u32 {
        self.target.unwrap_or(self.shown.tick())
    }

    pub fn is_seeking(&self) -> bool {
        self.target.is_some()
    }

    pub fn seek(&mut self, tick: u32) {
        self.target = Some(tick.min(self.length()));
    }

    /// Plays a tick, and says whether it did.
    pub fn advance(&mut self) -> bool {
        if self.is_seeking() || self.shown.tick() >= self.scouted_ticks {
            return false;
        }
        self.shown.advance().unwrap_or(false)
    }

    /// Call this once a frame. It says whether the tick that is shown has jumped.
    pub fn work(&mut self) -> bool {
        self.scout_for_a_slice();
        let Some(target) = self.target else { return false };
        let reachable = target.min(self.scouted_ticks);
        self.jump_towards(reachable);
        self.play_for_a_slice(reachable);
        let is_waiting_for_scout = reachable < target && self.scout.is_some();
        if self.shown.tick() == reachable && !is_waiting_for_scout {
            self.target = None;
        }
        true
    }

    /// Goes to the last moment before `tick`, unless playing on from the tick that is shown is quicker.
    fn jump_towards(&mut self, tick: u32) {
        let moment = self.chronicle.moments.before(tick);
        let must_go_back = tick < self.shown.tick();
        let can_skip_ahead = moment.is_some_and(|moment| moment.bookmark.tick() > self.shown.tick());
        if !must_go_back && !can_skip_ahead {
            return;
        }
        // The position has been built before, so building it doesn't fail.
        if let Ok(position) = Position::at(moment, &self.replay, &self.threads) {
            self.shown = position;
        }
    }

    fn play_for_a_slice(&mut self, last_tick: u32) {
        let started = Instant::now();
        while self.shown.tick() < last_tick {
            let has_played = self.shown.advance().unwrap_or(false);
            if !has_played || started.elapsed() >= SEEK_SLICE {
                break;
            }
        }
    }

    fn scout_for_a_slice(&mut self) {
        let started = Instant::now();
        while started.elapsed() < SCOUT_SLICE
            && let Some(scout) = &mut self.scout
        {
            match scout.advance() {
                Ok(true) => {
                    self.scouted_ticks = scout.tick();
                    self.chronicle.record(scout.game(), &scout.traces, || Some(scout.cursor.bookmark()));
                }
                Ok(false) if scout.cursor.is_cut_off() => self.stop_short(Error::bad_input("the replay is cut off")),
                Ok(false) => self.scout = None,
                Err(error) => self.stop_short(error),
            }
        }
    }

    fn stop_short(&mut self, cause: Error) {
        self.flaw = Some(format!("It plays only to {}: {cause}.", clock(self.scouted_ticks)));
        self.scout = None;
    }
}
