//! A replay as the controller of every colony.

use std::sync::Mutex;

use super::moves::Moves;
use crate::basics::grid::Cell;
use crate::basics::limits::MAX_COLONIES;
use crate::basics::sync::lock;
use crate::battle::{AntId, Caste, Controller, Flag, Flags, Fuel, Turn};

#[derive(Default)]
pub struct Recorded(pub Mutex<NextTick>);

/// What the replay holds for the tick that is about to be played.
#[derive(Clone, Default)]
pub struct NextTick {
    pub moves: Moves,
    pub notes: [Vec<(AntId, String)>; MAX_COLONIES],
    pub failures: [Option<String>; MAX_COLONIES],
    pub flags: [Option<Flags>; MAX_COLONIES],
    pub fuel: [Option<Fuel>; MAX_COLONIES],
    /// Set by a choice that means nothing. That is the file's fault, not the colony's.
    pub is_damaged: bool,
}

impl Controller for Recorded {
    fn answer(&self, turn: &mut Turn) -> Result<(), String> {
        let NextTick { moves, notes, failures, flags, fuel, is_damaged } = &mut *lock(&self.0);
        let flags = flags[turn.colony()].take();
        turn.set_choices(|ant, trail| {
            let decision = moves.decode(ant, trail);
            *is_damaged |= decision.is_none();
            let decision = decision.unwrap_or_default();
            flags.filter(|_| ant.caste == Caste::Queen).map_or(decision, |flags| {
                Flag::ALL
                    .into_iter()
                    .fold(decision, |decision, flag| decision.and_flag(flag, flags.get(flag).map(Cell::xy)))
            })
        });
        fuel[turn.colony()].take().into_iter().for_each(|fuel| turn.set_fuel(fuel));
        notes[turn.colony()].drain(..).for_each(|(ant, note)| turn.annotate(ant.serial(), note));
        failures[turn.colony()].take().map_or(Ok(()), Err)
    }
}
