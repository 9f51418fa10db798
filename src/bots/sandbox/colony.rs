//! A module as a colony's controller. Its ants are run one after another while the colony is awaited, so that a slow
//! bot holds up its match and nothing else.

use crate::platform::Instant;
use std::collections::VecDeque;
use std::sync::{Arc, Mutex};

use super::ant::{FUEL_SLICE, Instance, Progress, Question};
use super::interface;
use super::limits::SandboxLimits;
use super::module::BotModule;
use crate::basics::error::{Error, Result};
use crate::basics::escape::printable;
use crate::basics::sync::lock;
use crate::battle::{Action, Controller, Decision, Fuel, Turn};
use crate::bots::log::BotLog;
use crate::bots::protocol::MAX_NOTE_CHARS;

/// A colony may log so many lines in one go, and earns so many more on each tick.
const LOG_RESERVE: usize = 2000;
const LOG_LINES_A_TICK: usize = 5;
/// Only so many ants without memory get a note that says so, as notes take memory too.
const NOTES_OF_NO_ROOM: usize = 1000;
/// What calling an ant, and starting one, take of the time, as if in fuel.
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
    /// By serial.
    ants: Vec<Option<Box<Ant>>>,
    /// The serials of those that are asked on this tick, and of those that were on the last.
    living: Vec<u32>,
    living_before: Vec<u32>,
    ants_with_room: usize,
    /// Those that have yet to decide on this tick, the oldest first.
    waiting: VecDeque<(u32, Question)>,
    /// What those that have decided have said, each with its serial.
    notes: Vec<(u32, String)>,
    lines: Vec<(u32, Vec<u8>)>,
    fuel: Fuel,
    notes_of_no_room: usize,
    log_lines_owed: usize,
    has_dropped_lines: bool,
}

#[derive(Default)]
struct Ant {
    has_room: bool,
    /// Started on its first turn with room.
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
        let (module, log, state) = (module.clone(), log.clone(), Mutex::default());
        Ok(Self { module, limits, most_ants, no_room: no_room.into(), log, state })
    }

    /// Runs the first waiting ant for one slice, and returns about the work that this was, as if in fuel.
    fn run_slice(&self, state: &mut State) -> u64 {
        let Some((serial, question)) = state.waiting.front() else { return 0 };
        let serial = *serial;
        let ant = state.ants[serial as usize].get_or_insert_default();
        let mut work = WORK_OF_A_CALL;
        let started = match &mut ant.instance {
            Some(instance) => Ok(instance),
            none => {
                work += self.limits.fuel;
                Instance::start(&self.module, self.limits).map(|instance| none.insert(Box::new(instance)))
            }
        };
        let progress = match started {
            Ok(instance) => {
                // One line more than can be shown, so that it is known when some are left out.
                instance.host().log_room = (LOG_RESERVE + 1).saturating_sub(state.lines.len());
                let progress = instance.think(question, self.limits);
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
        state.log_lines_owed = state.log_lines_owed.saturating_sub(LOG_LINES_A_TICK);
        for (serial, line) in state.lines.drain(..) {
            if state.log_lines_owed < LOG_RESERVE {
                state.log_lines_owed += 1;
                self.log.write(colony, &format!("ant {serial}: {}", String::from_utf8_lossy(&line).trim_end()), true);
            } else if !state.has_dropped_lines {
                state.has_dropped_lines = true;
                self.log.write(colony, "the bot logs more than can be shown, so some lines are left out", true);
            }
        }
    }

    fn read<T>(&self, serial: u32, read: impl FnOnce(&Ant) -> Option<T>) -> Option<T> {
        read(lock(&self.state).ants.get(serial as usize)?.as_ref()?)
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
        let mut note = &[][..];
        ant.decision = decision;
        ant.fault = fault;
        if let Some(instance) = &mut ant.instance {
            self.fuel.total += instance.fuel_used;
            self.fuel.most = self.fuel.most.max(instance.fuel_used);
            self.fuel.decisions += 1;
            let host = instance.host();
            self.lines.extend(std::mem::take(&mut host.log).into_iter().map(|line| (serial, line)));
            has_new_note |= std::mem::take(&mut host.has_new_note);
            note = &host.note;
        }
        if has_new_note {
            // A fault is left as the note, so that replays name it too.
            let text = ant.fault.as_deref().map_or_else(|| String::from_utf8_lossy(note), Into::into);
            self.notes.push((serial, printable(text.trim(), MAX_NOTE_CHARS)));
        }
    }

    /// Their room is free from the next tick on.
    fn forget_the_dead(&mut self) {
        let mut living = self.living.iter().peekable();
        for &serial in &self.living_before {
            if living.next_if_eq(&&serial).is_none()
                && let Some(dead) = self.ants[serial as usize].take()
            {
                self.ants_with_room -= usize::from(dead.has_room);
            }
        }
    }
}

impl Controller for Sandboxed {
    fn ask(&self, turn: &mut Turn) {
        let state = &mut *lock(&self.state);
        state.living_before = std::mem::take(&mut state.living);
        turn.sense(|serial, senses, chance| {
            state.living.push(serial);
            state.ants.resize_with(state.ants.len().max(serial as usize + 1), || None);
            let ant = state.ants[serial as usize].get_or_insert_default();
            if !ant.has_room && state.ants_with_room < self.most_ants {
                ant.has_room = true;
                state.ants_with_room += 1;
            }
            if ant.has_room {
                let question =
                    Question { senses: interface::senses(senses, chance), news: interface::news(senses).collect() };
                state.waiting.push_back((serial, question));
            } else if ant.fault.is_none() {
                ant.decision = Action::FORFEIT.into();
                ant.fault = Some(self.no_room.clone());
                state.notes_of_no_room += 1;
                if state.notes_of_no_room <= NOTES_OF_NO_ROOM {
                    state.notes.push((serial, self.no_room.to_string()));
                }
            }
        });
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
        // A match that is stepped without a session awaits nobody.
        while !state.waiting.is_empty() {
            self.run_slice(state);
        }
        state.forget_the_dead();
        turn.set_choices(|ant, _| state.ants[ant.serial as usize].as_ref().map(|ant| ant.decision).unwrap_or_default());
        turn.set_fuel(state.fuel);
        for (serial, note) in state.notes.drain(..) {
            turn.annotate(serial, note);
        }
        self.write_log(state, turn.colony());
        Ok(())
    }

    fn cause_of_fault(&self, serial: u32) -> Option<String> {
        self.read(serial, |ant| Some(ant.fault.as_deref()?.to_owned()))
    }

    fn fuel_of(&self, serial: u32) -> Option<u64> {
        self.read(serial, |ant| Some(ant.instance.as_ref()?.fuel_used))
    }
}
