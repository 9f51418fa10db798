//! Follows the news of a heap on its way to becoming a road, in a match where few workers read flags.

use crate::basics::grid::Cell;
use crate::basics::limits::TICKS_PER_SECOND;
use crate::battle::{Ant, Caste, Colony, Flag, Mark, Match};

/// What lies this near to a flag is at its heap.
pub const HEAP_CELLS: u32 = 24;
/// A flag that is nearer to its anthill than this needs no road to speak of.
const SHORTEST_CELLS: u32 = 30;
/// A trail is a road once this many workers who read no flags are at its heap.
const FOLLOWERS: usize = 4;
/// A road is forgotten when nobody has marked its far end for this long.
const IDLE_TICKS: u32 = 20 * TICKS_PER_SECOND;
/// The far end of each road is looked at this often.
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
    /// Where the flag was planted.
    pub end: Cell,
    /// The tick on which the flag was planted.
    pub flagged: u32,
    /// The chain leads from the commander that saw the heap, through those that relay for it, to the anthill. It is
    /// empty if the flag followed no report, as the player's doesn't.
    pub chain: Vec<Cell>,
    pub stage: Stage,
    /// The tick on which it reached its stage.
    pub since: u32,
    last_used: u32,
}

#[derive(Clone, Default)]
pub struct Roads {
    roads: Vec<Road>,
}

impl Roads {
    /// The roads, the oldest first.
    pub fn all(&self) -> &[Road] {
        &self.roads
    }

    /// Call this after every tick.
    pub fn record(&mut self, game: &Match) {
        if !game.settings().has_few_flag_readers() {
            return;
        }
        for colony in game.colonies() {
            self.follow_flag(game, colony);
        }
        if game.tick().is_multiple_of(LOOKING_TICKS) {
            for road in &mut self.roads {
                road.look_at_its_end(game);
            }
            self.roads.retain(|road| game.tick() < road.last_used + IDLE_TICKS);
        }
    }

    fn follow_flag(&mut self, game: &Match, colony: &Colony) {
        let Some(flag) = colony.flags.latest().get(Flag::Forage) else { return };
        let has_moved = colony.flags.at(game.tick() - 1).get(Flag::Forage) != Some(flag);
        let end = colony.nest.shifted(flag.xy());
        let is_known = self.roads.iter().any(|road| road.colony == colony.index && road.end.within(HEAP_CELLS, end));
        let is_worth_a_road = game.board().size().contains(end) && !colony.nest.within(SHORTEST_CELLS, end);
        if has_moved && !is_known && is_worth_a_road && self.roads.len() < MOST_ROADS {
            self.roads.push(Road::flagged_at(end, game, colony));
        }
    }
}

impl Road {
    fn flagged_at(end: Cell, game: &Match, colony: &Colony) -> Self {
        Self {
            colony: colony.index,
            end,
            flagged: game.tick(),
            chain: chain_from(end, game, colony),
            stage: Stage::Flagged,
            since: game.tick(),
            last_used: game.tick(),
        }
    }

    fn look_at_its_end(&mut self, game: &Match) {
        let is_own_mark_at_end =
            |mark: &Mark| usize::from(mark.colony) == self.colony && mark.cell.within(HEAP_CELLS, self.end);
        if !game.log().marks.iter().any(is_own_mark_at_end) {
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
    let commanders: Vec<&Ant> = game
        .officers()
        .filter(|ant| ant.colony() == colony.index && ant.caste == Caste::Commander && ant.is_in_earshot(game.tick()))
        .collect();
    let witnesses = commanders.iter().copied().filter(|ant| ant.cell.within(HEAP_CELLS, end));
    let Some(mut speaker) = nearest_to(end, witnesses) else { return Vec::new() };

    let mut chain = vec![speaker.cell];
    while !colony.nest.within(settings.queen_radius, speaker.cell) {
        let listeners = commanders
            .iter()
            .copied()
            .filter(|other| other.call > speaker.call && other.cell.within(settings.commander_radius, speaker.cell));
        let Some(listener) = nearest_to(colony.nest, listeners) else { break };
        chain.push(listener.cell);
        speaker = listener;
    }
    chain.push(colony.nest);
    chain
}

/// Ties go to the lowest id, as a copy of the match holds its ants in another order.
fn nearest_to<'a>(cell: Cell, ants: impl Iterator<Item = &'a Ant>) -> Option<&'a Ant> {
    ants.min_by_key(|ant| (ant.cell.distance_squared(cell), ant.id()))
}
