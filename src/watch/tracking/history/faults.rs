//! Keeps the first faults of each kind, so that one that is made on every tick doesn't hide the others.

use std::sync::Arc;

use crate::battle::{AntId, Match};

const MOST_OF_ONE_CAUSE: usize = 10;
const MOST_CAUSES: usize = 20;
/// So many of a colony's faults are looked at on one tick, as putting each into words takes time.
const MOST_A_TICK: usize = 100;

#[derive(Clone)]
pub struct KeptFault {
    pub tick: u32,
    pub ant: AntId,
    /// What the ant did, in words that follow its name.
    pub cause: Arc<str>,
}

/// The faults of one colony, the oldest first.
#[derive(Clone, Default)]
pub struct FaultFollower {
    kept: Vec<KeptFault>,
    causes: Vec<Cause>,
}

#[derive(Clone)]
struct Cause {
    text: Arc<str>,
    times_kept: usize,
}

impl FaultFollower {
    pub fn follow(&mut self, game: &Match, colony: usize) {
        let own = game.log().faults.iter().filter(|fault| fault.ant.colony() == colony);
        for fault in own.take(MOST_A_TICK) {
            let text = game.cause_of(fault);
            if self.causes.len() < MOST_CAUSES && self.causes.iter().all(|cause| *cause.text != text) {
                self.causes.push(Cause { text: text.as_str().into(), times_kept: 0 });
            }
            if let Some(cause) = self.causes.iter_mut().find(|cause| *cause.text == text)
                && cause.times_kept < MOST_OF_ONE_CAUSE
            {
                cause.times_kept += 1;
                self.kept.push(KeptFault { tick: game.tick(), ant: fault.ant, cause: cause.text.clone() });
            }
        }
    }

    pub fn until(&self, tick: u32) -> &[KeptFault] {
        &self.kept[..self.kept.partition_point(|fault| fault.tick <= tick)]
    }
}
