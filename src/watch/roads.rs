//! Follows the news of a heap on its way to becoming a road, in a match where few workers read flags.

use crate::basics::grid::Cell;
use crate::basics::limits::TICKS_PER_SECOND;
use crate::battle::{Ant, Caste, Colony, Flag, Match};

/// What lies this near to a flag is at its heap.
const HEAP_CELLS: u32 = 24;
/// A flag that is nearer to its anthill than this needs no road to speak of.
const SHORTEST_CELLS: u32 = 30;
/// So many workers at the heap who read no flags make a trail a road.
const FOLLOWERS: usize = 4;
/// A road is forgotten when nobody has marked its far end for so long.
const IDLE_TICKS: u32 = 20 * TICKS_PER_SECOND;
const LOOKING_TICKS: u32 = 5;
const MOST_ROADS: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// The forage flag stands, and its readers are on their way.
    Flagged,
    /// The first of them are carrying home, and marking the way.
    Trail,
    /// Workers who read no flags have come by that trail.
    Open,
}

#[derive(Clone)]
pub struct Road {
    pub colony: usize,
    /// Where the flag was planted, and when.
    pub end: Cell,
    pub flagged: u32,
    /// From the commander that saw the heap, through those that relay for it, to the anthill. Empty if the flag
    /// followed no report, as the player's doesn't.
    pub chain: Vec<Cell>,
    pub stage: Stage,
    /// The tick on which it reached its stage.
    pub since: u32,
    last_used: u32,
}

#[derive(Clone, Default)]
pub struct Roads(Vec<Road>);

impl Roads {
    /// The oldest first.
    pub fn all(&self) -> &[Road] {
        &self.0
    }

    /// To be called after every tick.
    pub fn record(&mut self, game: &Match) {
        if !game.settings().has_few_flag_readers() {
            return;
        }
        for colony in game.colonies() {
            self.follow_flag(game, colony);
        }
        if game.tick().is_multiple_of(LOOKING_TICKS) {
            for road in &mut self.0 {
                road.look_at_its_end(game);
            }
            self.0.retain(|road| game.tick() < road.last_used + IDLE_TICKS);
        }
    }

    fn follow_flag(&mut self, game: &Match, colony: &Colony) {
        let Some(flag) = colony.flags.latest().get(Flag::Forage) else { return };
        let has_moved = colony.flags.at(game.tick() - 1).get(Flag::Forage) != Some(flag);
        let end = colony.nest.shifted(flag.xy());
        let is_known = self.0.iter().any(|road| road.colony == colony.index && road.end.within(HEAP_CELLS, end));
        let is_worth_a_road = game.board().size().contains(end) && !colony.nest.within(SHORTEST_CELLS, end);
        if has_moved && !is_known && is_worth_a_road && self.0.len() < MOST_ROADS {
            let now = game.tick();
            let chain = chain_from(end, game, colony);
            let stage = Stage::Flagged;
            self.0.push(Road { colony: colony.index, end, flagged: now, chain, stage, since: now, last_used: now });
        }
    }
}

impl Road {
    fn look_at_its_end(&mut self, game: &Match) {
        let is_own_mark =
            |&(colony, cell): &(u8, Cell)| usize::from(colony) == self.colony && cell.within(HEAP_CELLS, self.end);
        if !game.log().marks.iter().any(is_own_mark) {
            return;
        }
        self.last_used = game.tick();
        let next = match self.stage {
            Stage::Flagged => Stage::Trail,
            Stage::Trail if self.followers(game) >= FOLLOWERS => Stage::Open,
            Stage::Trail | Stage::Open => return,
        };
        self.stage = next;
        self.since = game.tick();
    }

    fn followers(&self, game: &Match) -> usize {
        let readers = game.settings().flag_readers;
        let at_the_end = game.ants().filter(|ant| ant.colony() == self.colony && ant.cell.within(HEAP_CELLS, self.end));
        at_the_end.filter(|ant| !ant.reads_flags(readers)).count()
    }
}

/// The way that word of a heap at `end` has come: each commander passes it to one in range whose call is fresher.
fn chain_from(end: Cell, game: &Match, colony: &Colony) -> Vec<Cell> {
    let settings = game.settings();
    if colony.player_queen.is_some() || !settings.reports_sightings() {
        return Vec::new();
    }
    let is_in_touch =
        |ant: &&Ant| ant.colony() == colony.index && ant.caste == Caste::Commander && ant.is_in_earshot(game.tick());
    let commanders = Vec::from_iter(game.officers().filter(is_in_touch));
    let witnesses = commanders.iter().filter(|ant| ant.cell.within(HEAP_CELLS, end));
    let mut speaker = witnesses.min_by_key(|ant| (ant.cell.distance_squared(end), ant.id()));
    let mut chain = Vec::new();
    while let Some(ant) = speaker {
        chain.push(ant.cell);
        if colony.nest.within(settings.queen_radius, ant.cell) {
            break;
        }
        let is_next = |other: &&&Ant| other.call > ant.call && other.cell.within(settings.commander_radius, ant.cell);
        let next = commanders.iter().filter(is_next);
        speaker = next.min_by_key(|other| (other.cell.distance_squared(colony.nest), other.id()));
    }
    if !chain.is_empty() {
        chain.push(colony.nest);
    }
    chain
}
