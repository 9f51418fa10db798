//! A module as a colony's controller.

use std::sync::{Arc, Mutex};

use super::ant::Instance;
use super::limits::SandboxLimits;
use super::module::BotModule;
use crate::battle::{Action, Controller, Decision, Fuel, Turn};
use crate::bots::log::BotLog;
use crate::bots::protocol::MAX_NOTE_CHARS;
use crate::error::{Error, Result};
use crate::escape::printable;
use crate::sync::lock;

/// A colony may log so many lines in one go, and earns so many more on each tick.
const LOG_RESERVE: u32 = 2000;
const LOG_LINES_A_TICK: u32 = 5;

pub struct Sandboxed {
    module: Arc<BotModule>,
    limits: SandboxLimits,
    most_ants: usize,
    log: BotLog,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    /// By serial.
    ants: Vec<Option<Box<Ant>>>,
    /// Those that were asked on the last tick.
    living: Vec<u32>,
    instances: usize,
    fuel: Fuel,
    log_lines_owed: u32,
    has_dropped_lines: bool,
}

#[derive(Default)]
struct Ant {
    /// `None` while the colony has no room for it.
    instance: Option<Instance>,
    decision: Decision,
    fault: Option<String>,
}

impl Sandboxed {
    /// Refuses a module whose ants could not start.
    pub fn new(module: &Arc<BotModule>, limits: SandboxLimits, log: &BotLog) -> Result<Self> {
        let most_ants = module.most_ants(limits).map_err(|error| error.at(&module.path))?;
        let refusal = |cause| Error::bad_input(format!("{}: while it started, an ant {cause}", module.path));
        Instance::start(module, limits).map_err(refusal)?;
        Ok(Self { module: module.clone(), limits, most_ants, log: log.clone(), state: Mutex::default() })
    }

    fn start(&self, instances: &mut usize) -> std::result::Result<Instance, String> {
        if *instances >= self.most_ants {
            let (ants, mib) = (self.most_ants, self.limits.colony_mib);
            return Err(format!("has no memory: {ants} ants fill the colony's {mib} MiB (--bot-colony-memory)"));
        }
        Instance::start(&self.module, self.limits).inspect(|_| *instances += 1)
    }

    fn write_log(&self, state: &mut State, colony: usize, lines: Vec<(u32, Vec<u8>)>) {
        state.log_lines_owed = state.log_lines_owed.saturating_sub(LOG_LINES_A_TICK);
        for (serial, line) in lines {
            if state.log_lines_owed < LOG_RESERVE {
                state.log_lines_owed += 1;
                self.log.write(colony, &format!("ant {serial}: {}", String::from_utf8_lossy(&line).trim_end()), true);
            } else if !std::mem::replace(&mut state.has_dropped_lines, true) {
                self.log.write(colony, "the bot logs more than can be shown, so some lines are left out", true);
            }
        }
    }

    fn read<T>(&self, serial: u32, read: impl FnOnce(&Ant) -> Option<T>) -> Option<T> {
        read(lock(&self.state).ants.get(serial as usize)?.as_ref()?)
    }
}

impl Controller for Sandboxed {
    fn answer(&self, turn: &mut Turn) -> std::result::Result<(), String> {
        let state = &mut *lock(&self.state);
        let State { ants, living, instances, fuel, .. } = state;
        let (before, mut notes, mut lines) = (std::mem::take(living), Vec::new(), Vec::new());
        turn.sense(|serial, senses, chance| {
            living.push(serial);
            ants.resize_with(ants.len().max(serial as usize + 1), || None);
            let ant = ants[serial as usize].get_or_insert_default();
            let instance = match &mut ant.instance {
                Some(instance) => Ok(instance),
                none => self.start(instances).map(|instance| none.insert(instance)),
            };
            let decided = instance.and_then(|instance| instance.decide(senses, chance, self.limits));
            ant.decision = decided.as_ref().map_or(Action::FORFEIT.into(), |decision| *decision);
            let fault = decided.err();
            let (mut is_new, mut note) = (fault != ant.fault, &[][..]);
            ant.fault = fault;
            if let Some(instance) = &mut ant.instance {
                let used = instance.fuel_used;
                *fuel = Fuel { total: fuel.total + used, most: fuel.most.max(used), decisions: fuel.decisions + 1 };
                let host = instance.host();
                let room = (LOG_RESERVE as usize + 1).saturating_sub(lines.len());
                lines.extend(std::mem::take(&mut host.log).into_iter().take(room).map(|line| (serial, line)));
                is_new |= std::mem::take(&mut host.has_new_note);
                note = &host.note;
            }
            if is_new {
                // A fault is left as the note, so that replays name it too.
                let text = ant.fault.as_deref().map_or_else(|| String::from_utf8_lossy(note), Into::into);
                notes.push((serial, printable(text.trim(), MAX_NOTE_CHARS)));
            }
        });
        let mut alive = living.iter().peekable();
        for dead in before.into_iter().filter(|serial| alive.next_if_eq(&serial).is_none()) {
            *instances -= usize::from(ants[dead as usize].take().is_some_and(|ant| ant.instance.is_some()));
        }
        turn.set_choices(|ant, _| ants[ant.serial as usize].as_ref().map(|ant| ant.decision).unwrap_or_default());
        turn.set_fuel(*fuel);
        notes.into_iter().for_each(|(serial, note)| turn.annotate(serial, note));
        self.write_log(state, turn.colony(), lines);
        Ok(())
    }

    fn cause_of_fault(&self, serial: u32) -> Option<String> {
        self.read(serial, |ant| ant.fault.clone())
    }

    fn fuel_of(&self, serial: u32) -> Option<u64> {
        self.read(serial, |ant| Some(ant.instance.as_ref()?.fuel_used))
    }
}
