//! A module as a colony's controller. Its ants are run one after another while the colony is awaited, so that a slow
//! bot holds up its match and nothing else.

use std::borrow::Cow;
use std::collections::VecDeque;
use std::sync::{Arc, Mutex};

use super::ant::{FUEL_SLICE, Instance, Progress, Question};
use super::interface;
use super::limits::SandboxLimits;
use super::log_quota::{LogQuota, Speech};
use super::module::BotModule;
use crate::basics::chance::Chance;
use crate::basics::error::{Error, Result};
use crate::basics::escape::printable;
use crate::basics::sync::lock;
use crate::battle::{Action, Controller, Decision, Fuel, Senses, Turn};
use crate::bots::log::BotLog;
use crate::bots::text_limits::MAX_NOTE_CHARS;
use crate::platform::Instant;

/// Only so many ants without memory get a note that says so, as notes take memory too.
const NOTES_OF_NO_ROOM: usize = 1000;
/// Calling an ant takes about as long as burning so much fuel.
const WORK_OF_A_CALL: u64 = 1000;

pub struct Sandboxed {
    module: Arc<BotModule>,
    limits: SandboxLimits,
    most_ants: usize,
    /// The fault of an ant that doesn't fit in the colony's memory.
    no_room: Arc<str>,
    log: BotLog,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    /// The ants are indexed by their serials.
    ants: Vec<Option<Box<Ant>>>,
    /// The serials of the ants that are asked on this tick, and of those that were on the last, in rising order.
    living: Vec<u32>,
    living_before: Vec<u32>,
    ants_with_room: usize,
    /// The ants that have yet to decide on this tick, the oldest first.
    waiting: VecDeque<Waiting>,
    /// The notes from this tick, each with its ant's serial.
    notes: Vec<(u32, String)>,
    log_quota: LogQuota,
    /// The serial of the ant whose every line is shown.
    followed: Option<u32>,
    fuel: Fuel,
    notes_of_no_room: usize,
    has_dropped_lines: bool,
}

struct Waiting {
    serial: u32,
    question: Question,
}

#[derive(Default)]
struct Ant {
    has_room: bool,
    /// The instance is started on the ant's first turn with room.
    instance: Option<Box<Instance>>,
    decision: Decision,
    fault: Option<Arc<str>>,
}

impl Sandboxed {
    /// Refuses a module whose ants could not start.
    pub fn new(module: &Arc<BotModule>, limits: SandboxLimits, log: &BotLog) -> Result<Self> {
        let most_ants = module.most_ants(limits).map_err(|error| error.at(&module.path))?;
        let refusal = |cause| Error::bad_input(format!("{}: while it started, an ant {cause}", module.path));
        Instance::start(module, limits).map_err(refusal)?;
        let mib = limits.colony_mib;
        let no_room = format!("has no memory: {most_ants} ants fill the colony's {mib} MiB (--bot-colony-memory)");
        Ok(Self {
            module: module.clone(),
            limits,
            most_ants,
            no_room: no_room.into(),
            log: log.clone(),
            state: Mutex::default(),
        })
    }

    /// Puts an ant in the queue of those that will decide, if the colony's memory has room for it.
    fn ask_ant(&self, state: &mut State, serial: u32, senses: &Senses, chance: Chance) {
        state.living.push(serial);
        if state.ants.len() <= serial as usize {
            state.ants.resize_with(serial as usize + 1, || None);
        }
        let ant = state.ants[serial as usize].get_or_insert_default();
        if !ant.has_room && state.ants_with_room < self.most_ants {
            ant.has_room = true;
            state.ants_with_room += 1;
        }
        if ant.has_room {
            let question = Question { senses: interface::senses(senses, chance), news: interface::news(senses) };
            state.waiting.push_back(Waiting { serial, question });
        } else if ant.fault.is_none() {
            ant.decision = Action::FORFEIT.into();
            ant.fault = Some(self.no_room.clone());
            state.notes_of_no_room += 1;
            if state.notes_of_no_room <= NOTES_OF_NO_ROOM {
                state.notes.push((serial, self.no_room.to_string()));
            }
        }
    }

    /// Runs the first waiting ant for one slice, and returns about the work that this was, counted as fuel.
    fn run_slice(&self, state: &mut State) -> u64 {
        let Some(&Waiting { serial, ref question }) = state.waiting.front() else { return 0 };
        let ant = state.ants[serial as usize].get_or_insert_default();
        let mut work = WORK_OF_A_CALL;
        if ant.instance.is_none() {
            work += self.limits.fuel_to_start();
        }
        let progress = match ant.started_instance(&self.module, self.limits) {
            Ok(instance) => {
                instance.host().log_room = state.log_quota.room(state.followed == Some(serial));
                let progress = instance.think(question, &self.module, self.limits);
                work += instance.fuel_used;
                progress
            }
            Err(cause) => Progress::Done(Err(cause)),
        };
        if let Progress::Done(outcome) = progress {
            state.waiting.pop_front();
            state.take_outcome(serial, outcome);
        }
        work
    }

    fn write_log(&self, state: &mut State, colony: usize) {
        let shown = state.log_quota.share_out();
        for speech in shown.speeches {
            for line in speech.lines {
                self.log.write_for_ant(colony, speech.serial, String::from_utf8_lossy(&line).trim_end());
            }
        }
        if shown.has_left_some_out && !state.has_dropped_lines {
            state.has_dropped_lines = true;
            let notice =
                "the bot logs more than can be shown, so its ants take turns; --bot-follow ANT shows all of one";
            self.log.write(colony, notice, true);
        }
    }

    fn read_ant<T>(&self, serial: u32, read: impl FnOnce(&Ant) -> Option<T>) -> Option<T> {
        let state = lock(&self.state);
        let ant = state.ants.get(serial as usize)?.as_ref()?;
        read(ant)
    }
}

impl Ant {
    /// An error says what the ant did while it started.
    fn started_instance(
        &mut self,
        module: &BotModule,
        limits: SandboxLimits,
    ) -> std::result::Result<&mut Instance, String> {
        match &mut self.instance {
            Some(instance) => Ok(instance),
            empty => Ok(empty.insert(Box::new(Instance::start(module, limits)?))),
        }
    }

    /// A fault is left as the note, so that replays name it too.
    fn note(&self) -> String {
        let text = match (&self.fault, &self.instance) {
            (Some(fault), _) => Cow::Borrowed(&**fault),
            (None, Some(instance)) => String::from_utf8_lossy(instance.note()),
            (None, None) => Cow::Borrowed(""),
        };
        printable(text.trim(), MAX_NOTE_CHARS)
    }
}

impl State {
    fn take_outcome(&mut self, serial: u32, outcome: std::result::Result<Decision, String>) {
        let ant = self.ants[serial as usize].get_or_insert_default();
        let (decision, fault) = match outcome {
            Ok(decision) => (decision, None),
            Err(cause) => (Action::FORFEIT.into(), Some(cause.into())),
        };
        let mut has_new_note = fault != ant.fault;
        ant.decision = decision;
        ant.fault = fault;
        if let Some(instance) = &mut ant.instance {
            self.fuel.total += instance.fuel_used;
            self.fuel.most = self.fuel.most.max(instance.fuel_used);
            self.fuel.decisions += 1;
            let host = instance.host();
            if !host.log.is_empty() {
                let lines = std::mem::take(&mut host.log);
                self.log_quota.add(Speech { serial, lines, is_followed: self.followed == Some(serial) });
            }
            if host.has_new_note {
                host.has_new_note = false;
                has_new_note = true;
            }
        }
        if has_new_note {
            self.notes.push((serial, ant.note()));
        }
    }

    fn decision_of(&self, serial: u32) -> Decision {
        self.ants[serial as usize].as_ref().map(|ant| ant.decision).unwrap_or_default()
    }

    /// The room of an ant that has died is free from the next tick on.
    fn forget_the_dead(&mut self) {
        // Both lists are in rising order, so one pass through each finds who is missing.
        let mut living = self.living.iter().copied().peekable();
        for &serial in &self.living_before {
            let is_alive = living.next_if_eq(&serial).is_some();
            if is_alive {
                continue;
            }
            let dead = self.ants[serial as usize].take();
            if dead.is_some_and(|ant| ant.has_room) {
                self.ants_with_room -= 1;
            }
        }
    }
}

impl Controller for Sandboxed {
    fn ask(&self, turn: &mut Turn) {
        let state = &mut *lock(&self.state);
        state.living_before = std::mem::take(&mut state.living);
        state.followed = self.log.followed(turn.colony());
        turn.sense(|serial, senses, chance| self.ask_ant(state, serial, senses, chance));
    }

    fn is_ready(&self, deadline: Instant) -> bool {
        let state = &mut *lock(&self.state);
        let mut work = 0;
        while !state.waiting.is_empty() {
            // A look at the clock after every ant would slow the usual bot down.
            if work >= FUEL_SLICE {
                if Instant::now() >= deadline {
                    return false;
                }
                work = 0;
            }
            work += self.run_slice(state);
        }
        true
    }

    fn answer(&self, turn: &mut Turn) -> std::result::Result<(), String> {
        let state = &mut *lock(&self.state);
        // Ants are still waiting if the match is stepped without a session, which never calls `is_ready`.
        while !state.waiting.is_empty() {
            self.run_slice(state);
        }
        state.forget_the_dead();
        turn.set_choices(|ant, _| state.decision_of(ant.serial));
        turn.set_fuel(state.fuel);
        for (serial, note) in state.notes.drain(..) {
            turn.annotate(serial, note);
        }
        self.write_log(state, turn.colony());
        Ok(())
    }

    fn cause_of_fault(&self, serial: u32) -> Option<String> {
        self.read_ant(serial, |ant| Some(ant.fault.as_deref()?.to_owned()))
    }

    fn fuel_of(&self, serial: u32) -> Option<u64> {
        self.read_ant(serial, |ant| Some(ant.instance.as_ref()?.fuel_used))
    }
}
