//! Flags: places that a queen points at, and the news from which she picks them.

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};

use super::ant::Caste;
use crate::basics::chance::mix;
use crate::basics::grid::{Cell, Size};
use crate::basics::limits::MAX_COLONIES;
use crate::map::Resource;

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
    pub fn on_map(self, nest: Cell) -> impl Iterator<Item = (Flag, Cell)> {
        Flag::ALL.into_iter().filter_map(move |flag| Some((flag, nest.shifted(self.get(flag)?.xy()))))
    }
}

/// A colony's flags at every stamp. They are part of the call, but as all calls with one stamp
/// are the same, no ant needs a copy.
#[derive(Clone, Debug, Default)]
pub struct FlagHistory {
    changes: Vec<(u32, Flags)>,
    digest: u64,
}

impl FlagHistory {
    pub fn latest(&self) -> Flags {
        self.changes.last().map(|&(_, flags)| flags).unwrap_or_default()
    }

    #[inline]
    pub fn at(&self, stamp: u32) -> Flags {
        let known = match self.changes.last() {
            Some(&(changed, flags)) if changed <= stamp => return flags,
            _ => &self.changes[..self.changes.partition_point(|&(changed, _)| changed <= stamp)],
        };
        known.last().map(|&(_, flags)| flags).unwrap_or_default()
    }

    pub(in crate::battle) fn bytes(&self) -> usize {
        size_of_val(&self.changes[..])
    }

    /// For the checksum; `None` until a flag is raised.
    pub fn digest(&self) -> Option<u64> {
        (!self.changes.is_empty()).then_some(self.digest)
    }

    pub(in crate::battle) fn change(&mut self, stamp: u32, flags: Flags) {
        let [forage, war] = flags.0.map(|place| place.map_or(u64::MAX, Cell::key));
        self.digest = [stamp.into(), forage, war].into_iter().fold(self.digest, |hash, word| mix(hash ^ word));
        self.changes.push((stamp, flags));
    }
}

/// By colony: the flags that its queen has decided on, if they differ from the last tick's.
#[derive(Resource, Default)]
pub struct MovedFlags(pub [Option<Flags>; MAX_COLONIES]);

/// One of the queen's dead.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Loss {
    /// Where it died, in cells east and south of the anthill.
    pub place: (i32, i32),
    /// What it was.
    pub caste: Caste,
}

/// News of a heap: a load that a worker has finished dropping, or what a commander in earshot stands on or beside.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Delivery {
    /// Where the load's last unit was taken, or where the commander saw it, in cells east and south of the anthill.
    pub place: (i32, i32),
    /// What it was. A mixed load counts as two.
    pub resource: Resource,
}

/// What a queen learns of the last tick, each in the order of the ants' ids.
#[derive(Clone, Debug, Default)]
pub struct News {
    pub losses: Vec<Loss>,
    pub deliveries: Vec<Delivery>,
    /// By serial: where each worker last took each [`Resource`].
    pub(in crate::battle) sources: Vec<[Cell; 2]>,
}
