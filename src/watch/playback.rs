//! A replay that can be watched from any tick.
//!
//! A scout plays ahead once, writing the history and leaving snapshots. A seek starts from the
//! nearest of them. Both work in slices, so that a large replay slows down but never freezes a view.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::heatmaps::Heatmaps;
use super::history::History;
use super::recent::Recent;
use crate::battle::{Match, ThreadPool};
use crate::error::{Error, Result};
use crate::format::clock;
use crate::replay::{Cursor, Replay};

const SNAPSHOT_TICKS: u32 = 120;
const SNAPSHOT_BYTES: usize = 256 << 20;
const SEEK_SLICE: Duration = Duration::from_millis(80);
const SCOUT_SLICE: Duration = Duration::from_millis(40);

struct Position {
    cursor: Cursor,
    heatmaps: Heatmaps,
    recent: Recent,
}

impl Position {
    fn new(replay: &Arc<Replay>, threads: &ThreadPool) -> Result<Self> {
        let cursor = Cursor::new(replay.clone(), threads.clone())?;
        Ok(Self { heatmaps: Heatmaps::new(cursor.game()), recent: Recent::new(cursor.game()), cursor })
    }

    fn fork(&self) -> Self {
        Self { cursor: self.cursor.fork(), heatmaps: self.heatmaps.clone(), recent: self.recent.clone() }
    }

    fn tick(&self) -> u32 {
        self.cursor.game().tick()
    }

    fn advance(&mut self) -> Result<bool> {
        let played = self.cursor.advance()?;
        if played {
            self.heatmaps.record(self.cursor.game());
            self.recent.record(self.cursor.game());
        }
        Ok(played)
    }
}

pub struct Playback {
    replay: Arc<Replay>,
    threads: ThreadPool,
    shown: Position,
    scout: Option<Position>,
    scouted_ticks: u32,
    snapshots: Vec<Position>,
    snapshot_ticks: u32,
    history: History,
    target: Option<u32>,
    /// Why the replay stops short of its end.
    flaw: Option<String>,
}

impl Playback {
    pub fn new(replay: Arc<Replay>, threads: ThreadPool) -> Result<Self> {
        let shown = Position::new(&replay, &threads)?;
        Ok(Self {
            history: History::new(shown.cursor.game()),
            scout: Some(Position::new(&replay, &threads)?),
            replay,
            threads,
            shown,
            scouted_ticks: 0,
            snapshots: Vec::new(),
            snapshot_ticks: SNAPSHOT_TICKS,
            target: None,
            flaw: None,
        })
    }

    pub fn replay(&self) -> &Replay {
        &self.replay
    }

    pub fn game(&self) -> &Match {
        self.shown.cursor.game()
    }

    pub fn heatmaps(&self) -> &Heatmaps {
        &self.shown.heatmaps
    }

    pub fn recent(&self) -> &Recent {
        &self.shown.recent
    }

    /// It runs ahead of the tick that is shown.
    pub fn history(&self) -> &History {
        &self.history
    }

    pub fn flaw(&self) -> Option<&str> {
        self.flaw.as_deref()
    }

    /// Until the scout is through, the length that the settings promise.
    pub fn length(&self) -> u32 {
        self.scout.as_ref().map_or(self.scouted_ticks, |scout| scout.cursor.game().settings().total_ticks())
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
        self.target.is_none() && self.shown.tick() < self.scouted_ticks && self.shown.advance().unwrap_or(false)
    }

    /// To be called once a frame. Says whether the tick that is shown has jumped.
    pub fn work(&mut self) -> bool {
        let started = Instant::now();
        while started.elapsed() < SCOUT_SLICE && self.scout_one_tick() {}
        let Some(wanted) = self.target else { return false };
        let target = wanted.min(self.scouted_ticks);
        let snapshot = self.snapshots.iter().rev().find(|snapshot| snapshot.tick() <= target);
        if target < self.shown.tick() || snapshot.is_some_and(|snapshot| snapshot.tick() > self.shown.tick()) {
            // The start is cheaper to build again than to keep, and has been built before.
            let from_the_start = || Position::new(&self.replay, &self.threads).ok();
            if let Some(position) = snapshot.map(Position::fork).or_else(from_the_start) {
                self.shown = position;
            }
        }
        let started = Instant::now();
        while self.shown.tick() < target && self.shown.advance().unwrap_or(false) && started.elapsed() < SEEK_SLICE {}
        self.target.take_if(|_| self.shown.tick() == target && (target == wanted || self.scout.is_none()));
        true
    }

    fn scout_one_tick(&mut self) -> bool {
        let Some(scout) = &mut self.scout else { return false };
        let stopped = match scout.advance() {
            Ok(true) => None,
            Ok(false) => Some(scout.cursor.is_cut_off().then(|| Error::bad_input("the replay is cut off"))),
            Err(error) => Some(Some(error)),
        };
        if let Some(flaw) = stopped {
            self.flaw = flaw.map(|flaw| format!("It plays only to {}: {flaw}.", clock(self.scouted_ticks)));
            self.scout = None;
            return false;
        }
        let game = scout.cursor.game();
        self.scouted_ticks = game.tick();
        self.history.record(game, &scout.recent);
        if !game.tick().is_multiple_of(self.snapshot_ticks) {
            return true;
        }
        let room = SNAPSHOT_BYTES / (game.fork_bytes() + scout.heatmaps.bytes());
        while self.snapshots.len() >= room.max(1) && game.tick().is_multiple_of(self.snapshot_ticks) {
            self.snapshot_ticks *= 2;
            self.snapshots.retain(|snapshot| snapshot.tick().is_multiple_of(self.snapshot_ticks));
        }
        if room > 0 && game.tick().is_multiple_of(self.snapshot_ticks) {
            self.snapshots.push(scout.fork());
        }
        true
    }
}
