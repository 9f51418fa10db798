//! A match being played, with its bots and the player's interventions.

use std::sync::Arc;
use std::time::Duration;

use super::setup::Setup;
use crate::basics::error::{Error, Result};
use crate::basics::escape::printable;
use crate::basics::format::clock;
use crate::basics::limits::MAX_COLONIES;
use crate::basics::palette::COLONY_NAMES;
use crate::battle::{AntId, Intervention, Match, Phase};
use crate::bots::{BotLog, LogLine};
use crate::brains::BrainSpec;
use crate::map::Map;
use crate::platform::disk::StagedFile;
use crate::platform::{Instant, NamedFile};
use crate::replay::{self, Bookmark, Recorder, Recording};

/// This many of a colony's faults are shown. The later ones go only to the log.
pub const FAULTS_SHOWN: u32 = 10;
/// A colony's faults beyond this many in one tick are only counted.
const FAULTS_LOGGED_A_TICK: usize = 100;
/// A shorter wait for a bot than this is not worth a remark.
const NOTICED_WAIT: Duration = Duration::from_millis(250);

/// A tick that waits for a bot.
#[derive(Clone, Copy)]
pub struct Wait {
    pub colony: usize,
    pub since: Instant,
}

impl Wait {
    /// What to tell whoever is watching, once the wait is long enough to be noticed.
    pub fn remark(&self, game: &Match) -> Option<String> {
        if self.since.elapsed() < NOTICED_WAIT {
            return None;
        }
        let label = printable(&game.colony(self.colony).label, 40);
        Some(format!("Waiting for {} ({label}) to think…", COLONY_NAMES[self.colony]))
    }
}

pub struct Session {
    game: Match,
    map: Arc<Map>,
    log: BotLog,
    faults_told: [u32; MAX_COLONIES],
    /// This is `Some` while a tick is half played and waits for bots, and holds what the player does meanwhile.
    held_back: Option<Vec<Intervention>>,
    awaited: Option<Wait>,
    recording: Option<Recording>,
    has_told_of_full_recording: bool,
    /// The warnings that have not been taken yet.
    warnings: Vec<String>,
}

impl Session {
    pub fn start(setup: &Setup, recorded: bool) -> Result<Self> {
        let map = setup.map()?;
        let mut setup = setup.clone();
        setup.bots.log = setup.bots.log.for_new_match();
        let game = setup.start(&map)?;
        Ok(Self {
            recording: recorded.then(|| Recording::new(Recorder::new(&game, &map))),
            warnings: setup.warnings(&game, &map),
            game,
            map,
            log: setup.bots.log,
            faults_told: Default::default(),
            held_back: None,
            awaited: None,
            has_told_of_full_recording: false,
        })
    }

    pub fn game(&self) -> &Match {
        &self.game
    }

    /// The map as it was at the start.
    pub fn map(&self) -> &Arc<Map> {
        &self.map
    }

    /// What the player has done that waits for bots to finish the tick.
    #[cfg(feature = "window")]
    pub fn held_back(&self) -> &[Intervention] {
        self.held_back.as_deref().unwrap_or_default()
    }

    pub fn awaited(&self) -> Option<Wait> {
        self.awaited
    }

    /// A colony's first faults and lines of standard error.
    pub fn first_log(&self, colony: usize) -> Vec<String> {
        self.log.first(colony)
    }

    /// Gives what the player should know. Each warning is given only once.
    pub fn take_warnings(&mut self) -> Vec<String> {
        if let Some(tick) = self.recording_stopped_at()
            && !self.has_told_of_full_recording
        {
            self.has_told_of_full_recording = true;
            self.warnings.push(format!(
                "the replay has reached its limit of {} MiB, so it holds only the first {} of the match",
                replay::FILE_LIMIT_MIB,
                clock(tick)
            ));
        }
        std::mem::take(&mut self.warnings)
    }

    /// The replay file of the match so far.
    pub fn replay(&self) -> Result<Vec<u8>> {
        let recording = self.recording.as_ref().ok_or_else(|| Error::failure("this match is not being recorded"))?;
        self.record_checksum();
        Ok(recording.recorder().file())
    }

    /// The tick at which the replay grew too large to go on, if it has.
    fn recording_stopped_at(&self) -> Option<u32> {
        self.recording.as_ref()?.recorder().stopped_at()
    }

    /// The replay goes to `file` at [`save_recording`](Self::save_recording), or when the session or the process ends.
    pub fn record_to(&mut self, file: StagedFile) {
        self.recording.as_mut().expect("it was started with a recorder").send_to(file);
    }

    /// Saves the replay to the file of [`record_to`](Self::record_to), if there is one and it has not been saved yet.
    pub fn save_recording(&self) -> Result<()> {
        let Some(recording) = &self.recording else { return Ok(()) };
        if recording.destination().is_none() {
            return Ok(());
        }
        self.record_checksum();
        recording.save()
    }

    /// Plays a tick, however long bots may take.
    pub fn step(&mut self) {
        while !self.game.is_over() {
            let has_played = self.advance(Duration::from_secs(1));
            if has_played {
                break;
            }
        }
    }

    /// Plays a tick, and says whether it did. If bots need more than `patience`, the next call takes it up again.
    pub fn advance(&mut self, patience: Duration) -> bool {
        if self.game.is_over() {
            return false;
        }
        if !self.is_in_mid_tick() {
            self.begin_tick();
        }
        self.wait_for_bots(patience);
        if self.awaited.is_some() {
            return false;
        }
        self.finish_tick();
        true
    }

    fn is_in_mid_tick(&self) -> bool {
        self.held_back.is_some()
    }

    fn begin_tick(&mut self) {
        self.log.set_tick(self.game.tick() + 1);
        self.game.play(Phase::Hear);
        self.held_back = Some(Vec::new());
    }

    fn wait_for_bots(&mut self, patience: Duration) {
        let now = Instant::now();
        let since = self.awaited.map_or(now, |wait| wait.since);
        let unready_colony = self.game.unready(now + patience);
        self.awaited = unready_colony.map(|colony| Wait { colony, since });
    }

    fn finish_tick(&mut self) {
        self.game.play(Phase::Decide);
        self.record(Recorder::choices);
        for (colony, failure) in &self.game.remarks().failures {
            self.log.write(*colony, failure, true);
        }
        self.game.play(Phase::Act);
        self.game.play(Phase::Fight);
        self.record(Recorder::tick_ended);
        self.tell_faults();
        for intervention in self.held_back.take().unwrap_or_default() {
            // The player's controls make only valid interventions, and nobody is waiting for this answer.
            let _ = self.intervene(intervention);
        }
        self.dismiss_bots_at_the_end();
    }

    /// An intervention takes effect between two ticks, and not at all once the match is over.
    pub fn intervene(&mut self, intervention: Intervention) -> Result<()> {
        if let Some(held_back) = &mut self.held_back {
            held_back.push(intervention);
        } else if !self.game.is_over() {
            self.game.intervene(&intervention)?;
            self.record(|recorder, game| recorder.intervention(game, intervention));
            self.dismiss_bots_at_the_end();
        }
        Ok(())
    }

    fn record(&self, record: impl FnOnce(&mut Recorder, &Match)) {
        if let Some(recording) = &self.recording {
            record(&mut recording.recorder(), &self.game);
        }
    }

    fn record_checksum(&self) {
        if !self.is_in_mid_tick() {
            self.record(Recorder::checksum);
        }
    }

    fn tell_faults(&mut self) {
        let mut faults_this_tick = [0; MAX_COLONIES];
        for fault in &self.game.log().faults {
            let colony = fault.ant.colony();
            faults_this_tick[colony] += 1;
            if faults_this_tick[colony] > FAULTS_LOGGED_A_TICK {
                continue;
            }
            let told = self.faults_told[colony].saturating_add(1);
            self.faults_told[colony] = told;

            let text = self.game.fault_in_words(fault);
            self.log.write_fault(colony, &text, told <= FAULTS_SHOWN);
            if told == FAULTS_SHOWN && !self.log.has_file() {
                self.log.write(colony, "further faults are only counted; --bot-log FILE lists them", true);
            }
        }
    }

    fn dismiss_bots_at_the_end(&mut self) {
        if self.game.is_over() {
            self.game.dismiss_controllers();
        }
    }
}

#[cfg_attr(not(feature = "window"), allow(dead_code, reason = "only the window calls these"))]
impl Session {
    /// The last lines up to `tick`, the newest first, that a colony or one of its ants has logged.
    pub fn log_until(&self, colony: usize, ant: Option<u32>, tick: u32) -> Vec<LogLine> {
        self.log.until(colony, ant, tick)
    }

    /// Shows all that this ant logs from now on, however much its sisters do.
    pub fn follow_log_of(&self, ant: Option<AntId>) {
        self.log.follow(ant);
    }

    /// How many ticks the [`replay`](Self::replay) holds.
    pub fn recorded_ticks(&self) -> u32 {
        self.recording_stopped_at().unwrap_or(self.game.tick())
    }

    /// Where the replay stands, unless it isn't recorded, is full or is in the middle of a tick.
    pub fn bookmark(&self) -> Option<Bookmark> {
        if self.is_in_mid_tick() {
            return None;
        }
        self.recording.as_ref()?.recorder().bookmark(&self.game)
    }

    /// The file of [`record_to`](Self::record_to), until the replay has been saved to it.
    pub fn record_file(&self) -> Option<NamedFile> {
        self.recording.as_ref()?.destination()
    }

    /// Takes back the file of [`record_to`](Self::record_to), unless the replay has been saved to it.
    pub fn take_record_file(&mut self) -> Option<StagedFile> {
        self.recording.as_ref()?.take_destination()
    }

    /// `spec` must be the colony's own brain. A replay needs no word of it, as it holds the ants' choices.
    pub fn turn_dials(&mut self, colony: usize, spec: &BrainSpec) {
        if let Some(entry) = spec.entry() {
            self.game.reseat(colony, (entry.controller)(spec.dials));
        }
    }
}
