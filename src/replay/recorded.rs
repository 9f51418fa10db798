//! A replay as the controller of every colony.

use std::sync::{Mutex, MutexGuard};

use super::moves::Moves;
use crate::basics::grid::Cell;
use crate::basics::limits::MAX_COLONIES;
use crate::basics::sync::lock;
use crate::battle::{AntId, Caste, Controller, Decision, Flag, Flags, Fuel, Turn};

#[derive(Default)]
pub struct Recorded {
    next_tick: Mutex<NextTick>,
}

/// What the replay holds for the tick that is about to be played.
#[derive(Default)]
pub struct NextTick {
    pub moves: Moves,
    pub by_colony: [Extras; MAX_COLONIES],
    /// Whether some ant's byte has meant nothing. That is the file's fault, not the colony's.
    pub is_damaged: bool,
}

/// What a tick holds for one colony, beside its ants' choices.
#[derive(Default)]
pub struct Extras {
    pub notes: Vec<(AntId, String)>,
    pub failure: Option<String>,
    pub flags: Option<Flags>,
    pub fuel: Option<Fuel>,
}

impl Recorded {
    /// A controller that goes on in mid-match, where `moves` remember what each ant did last.
    pub fn after(moves: Moves) -> Self {
        Self { next_tick: Mutex::new(NextTick { moves, ..NextTick::default() }) }
    }

    pub fn next_tick(&self) -> MutexGuard<'_, NextTick> {
        lock(&self.next_tick)
    }
}

impl Controller for Recorded {
    fn answer(&self, turn: &mut Turn) -> Result<(), String> {
        let NextTick { moves, by_colony, is_damaged } = &mut *self.next_tick();
        let Extras { notes, failure, flags, fuel } = std::mem::take(&mut by_colony[turn.colony()]);
        turn.set_choices(|ant, trail| {
            let decoded = moves.decode(ant, trail);
            if decoded.is_none() {
                *is_damaged = true;
            }
            let decision = decoded.unwrap_or_default();
            match flags {
                Some(flags) if ant.caste == Caste::Queen => with_flags(decision, flags),
                _ => decision,
            }
        });
        if let Some(fuel) = fuel {
            turn.set_fuel(fuel);
        }
        for (ant, note) in notes {
            turn.annotate(ant.serial(), note);
        }
        match failure {
            Some(error) => Err(error),
            None => Ok(()),
        }
    }
}

fn with_flags(mut decision: Decision, flags: Flags) -> Decision {
    for flag in Flag::ALL {
        decision = decision.and_flag(flag, flags.get(flag).map(Cell::xy));
    }
    decision
}
