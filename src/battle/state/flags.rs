//! Flags: the places that a queen points at, and where they have stood.

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};

use crate::basics::chance::mix;
use crate::basics::grid::{Cell, Size};
use crate::basics::limits::MAX_COLONIES;

/// The two flags of a queen. The rules only deliver them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Flag {
    /// By custom, where workers with no better plan go.
    Forage,
    /// By custom, where commanders go and workers don't.
    War,
}

impl Flag {
    pub(crate) const ALL: [Self; Self::VARIANTS.len()] = *Self::VARIANTS.as_array().unwrap();

    pub(crate) fn name(self) -> &'static str {
        self.into()
    }
}

/// Where each [`Flag`] stands, in cells from the anthill.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Flags([Option<Cell>; 2]);

impl Flags {
    /// No map is larger, so a flag farther out is moved in to here.
    pub const REACH: i32 = Size::MAX_SIDE as i32;

    pub fn get(self, flag: Flag) -> Option<Cell> {
        self.0[flag as usize]
    }

    pub fn with(mut self, flag: Flag, place: Option<(i32, i32)>) -> Self {
        let within_reach = |cells: i32| cells.clamp(-Self::REACH, Self::REACH);
        self.0[flag as usize] = place.map(|(east, south)| Cell::new(within_reach(east), within_reach(south)));
        self
    }

    /// Each flag that stands, with its cell on the map of a colony whose anthill is `nest`.
    #[cfg(any(test, feature = "window"))]
    pub fn on_map(self, nest: Cell) -> impl Iterator<Item = (Flag, Cell)> {
        Flag::ALL.into_iter().filter_map(move |flag| Some((flag, nest.shifted(self.get(flag)?.xy()))))
    }
}

/// A colony's flags at every stamp. They are part of the call, but as all calls with one stamp
/// are the same, no ant needs a copy.
#[derive(Clone, Debug, Default)]
pub struct FlagHistory {
    changes: Vec<FlagChange>,
    digest: u64,
}

#[derive(Clone, Copy, Debug)]
struct FlagChange {
    stamp: u32,
    flags: Flags,
}

impl FlagHistory {
    pub fn latest(&self) -> Flags {
        self.changes.last().map(|change| change.flags).unwrap_or_default()
    }

    #[inline]
    pub fn at(&self, stamp: u32) -> Flags {
        // Most ants hold a call that is newer than the last change, and need no search.
        if let Some(last) = self.changes.last()
            && last.stamp <= stamp
        {
            return last.flags;
        }
        let known = &self.changes[..self.changes.partition_point(|change| change.stamp <= stamp)];
        known.last().map(|change| change.flags).unwrap_or_default()
    }

    pub(in crate::battle) fn bytes(&self) -> usize {
        size_of_val(&self.changes[..])
    }

    /// A hash of all changes, for the match's checksum. It is `None` until a flag is raised.
    pub fn digest(&self) -> Option<u64> {
        (!self.changes.is_empty()).then_some(self.digest)
    }

    pub(in crate::battle) fn change(&mut self, stamp: u32, flags: Flags) {
        let [forage, war] = flags.0.map(|place| place.map_or(u64::MAX, Cell::key));
        for word in [u64::from(stamp), forage, war] {
            self.digest = mix(self.digest ^ word);
        }
        self.changes.push(FlagChange { stamp, flags });
    }
}

/// The flags that each queen has decided on, if they differ from the last tick's.
#[derive(Resource, Default)]
pub struct MovedFlags {
    pub by_colony: [Option<Flags>; MAX_COLONIES],
}
