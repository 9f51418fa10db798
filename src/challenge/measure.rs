//! What a challenge is judged by.

use serde::Deserialize;

use crate::basics::format::grouped;
#[cfg(feature = "window")]
use crate::basics::format::signed;
use crate::basics::limits::TICKS_PER_SECOND;
use crate::battle::{Ant, Caste, Match};

/// The player's colony.
pub const SEAT: usize = 0;
/// A worker is in touch if the call that it holds is no older than this.
const FRESH_TICKS: u32 = 2 * TICKS_PER_SECOND;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Measure {
    #[default]
    Score,
    /// The score, times the share of the colony's ants that are in the anthill.
    Sheltered,
    /// The lead in points over the best rival.
    Lead,
    Ants,
    Kills,
    /// The workers farther than this many cells from the anthill whom the queen's call has lately reached.
    HeardBeyond(u16),
    /// The seconds in which an ant farther than this many cells from the anthill was in earshot.
    ChainBeyond(u16),
}

/// What a measure adds up in the course of a try.
#[derive(Default)]
pub struct Tally {
    /// The ticks that have counted, in order.
    ticks: Vec<u32>,
}

impl Tally {
    /// Call this after every tick.
    pub fn record(&mut self, measure: Measure, game: &Match) {
        if let Measure::ChainBeyond(cells) = measure
            && reach_of_call(game) > cells.into()
        {
            self.ticks.push(game.tick());
        }
    }

    fn seconds_until(&self, tick: u32) -> i64 {
        let counted = self.ticks.partition_point(|&counted| counted <= tick);
        counted as i64 / i64::from(TICKS_PER_SECOND)
    }
}

impl Measure {
    pub fn of(self, game: &Match, tally: &Tally) -> i64 {
        let own = game.colony(SEAT);
        match self {
            Self::Score => own.score as i64,
            Self::Sheltered => {
                let ants = u64::from(own.population().max(1));
                (own.score * u64::from(ants_at_home(game)) / ants) as i64
            }
            Self::Lead => {
                let rivals = game.colonies().filter(|colony| colony.index != SEAT);
                let best_of_rivals = rivals.map(|rival| rival.score).max().unwrap_or(0);
                own.score as i64 - best_of_rivals as i64
            }
            Self::Ants => own.population().into(),
            Self::Kills => own.kills.into(),
            Self::HeardBeyond(cells) => {
                let in_touch = far_workers(game, cells).filter(|ant| game.tick() - ant.call.stamp() <= FRESH_TICKS);
                in_touch.count() as i64
            }
            Self::ChainBeyond(_) => tally.seconds_until(game.tick()),
        }
    }

    pub fn in_words(self, value: i64) -> String {
        let unit = match self {
            Self::Score => "points",
            Self::Sheltered => "points in shelter",
            Self::Lead if value < 0 => "points behind",
            Self::Lead => "points ahead",
            Self::Ants => "ants",
            Self::Kills => "kills",
            Self::HeardBeyond(_) => "far workers in touch",
            Self::ChainBeyond(_) => "s with a whole chain",
        };
        format!("{} {unit}", grouped(value.unsigned_abs()))
    }
}

#[cfg(feature = "window")]
impl Measure {
    /// Writes `value` as a number with no unit.
    pub fn figure(self, value: i64) -> String {
        if self == Self::Lead || value < 0 { signed(value) } else { grouped(value as u64) }
    }

    /// Says what the value is made of, for the measures whose parts the standings don't show.
    pub fn parts(self, game: &Match) -> Option<String> {
        let own = game.colony(SEAT);
        match self {
            Self::Sheltered => Some(format!(
                "{} points, and {} of {} ants at home",
                grouped(own.score),
                ants_at_home(game),
                own.population()
            )),
            Self::HeardBeyond(cells) => {
                Some(format!("Of {} more than {cells} cells out", far_workers(game, cells).count()))
            }
            Self::ChainBeyond(cells) => Some(format!("Your word carries {} of {cells} cells", reach_of_call(game))),
            Self::Score | Self::Lead | Self::Ants | Self::Kills => None,
        }
    }
}

fn far_workers(game: &Match, cells: u16) -> impl Iterator<Item = &Ant> {
    let nest = game.colony(SEAT).nest;
    game.ants()
        .filter(move |ant| ant.colony() == SEAT && ant.caste == Caste::Worker && !nest.within(cells.into(), ant.cell))
}

/// How many cells from the anthill the farthest ant in earshot is.
fn reach_of_call(game: &Match) -> u32 {
    let nest = game.colony(SEAT).nest;
    let in_earshot = game.ants().filter(|ant| ant.colony() == SEAT && ant.is_in_earshot(game.tick()));
    in_earshot.map(|ant| ant.cell.distance_squared(nest)).max().unwrap_or(0).isqrt()
}

fn ants_at_home(game: &Match) -> u32 {
    let nest = game.colony(SEAT).nest;
    game.ants().filter(|ant| ant.colony() == SEAT && ant.caste != Caste::Queen && ant.cell == nest).count() as u32
}
