//! A replay that can be watched from any tick.
//!
//! A scout plays ahead once, writing the history and keeping moments. A seek starts from the nearest
//! of them. Both work in slices, so that a large replay slows down but never freezes a view. The past
//! of a live match needs no scout, as the match has kept its own history and moments.

use crate::platform::Instant;
use std::sync::Arc;
use std::time::Duration;

use super::heatmaps::Heatmaps;
use super::history::History;
use super::moments::{Moment, Moments};
use super::recent::Recent;
use crate::basics::error::{Error, Result};
use crate::basics::format::clock;
use crate::battle::Match;
use crate::platform::ThreadPool;
use crate::replay::{Cursor, Replay};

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

    fn at(moment: &Moment, replay: &Arc<Replay>, threads: &ThreadPool) -> Result<Self> {
        let cursor = Cursor::resume(replay.clone(), &moment.bookmark, threads.clone())?;
        Ok(Self { cursor, heatmaps: moment.heatmaps.unpacked(), recent: moment.recent.clone() })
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
    moments: Moments,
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
            moments: Moments::default(),
            target: None,
            flaw: None,
        })
    }

    /// The past of a live match, on its way to `tick`. `replay` holds its first `ticks`.
    pub(super) fn of_past(
        replay: Arc<Replay>,
        ticks: u32,
        moments: Moments,
        history: History,
        threads: ThreadPool,
        tick: u32,
    ) -> Result<Self> {
        let tick = tick.min(ticks);
        let shown = match moments.before(tick) {
            Some(moment) => Position::at(moment, &replay, &threads)?,
            None => Position::new(&replay, &threads)?,
        };
        let target = Some(tick);
        Ok(Self { replay, threads, shown, scout: None, scouted_ticks: ticks, moments, history, target, flaw: None })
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
        let moment = self.moments.before(target);
        if target < self.shown.tick() || moment.is_some_and(|moment| moment.bookmark.tick() > self.shown.tick()) {
            // The start is cheaper to build again than to keep. Both have been built before, and so don't fail.
            let position = match moment {
                Some(moment) => Position::at(moment, &self.replay, &self.threads),
                None => Position::new(&self.replay, &self.threads),
            };
            if let Ok(position) = position {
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
        if self.moments.is_due(game) {
            self.moments.keep(scout.cursor.bookmark(), &scout.heatmaps, &scout.recent);
        }
        true
    }
}
