//! What a player who is queen needs to be told.

use std::collections::BTreeMap;

use super::history::History;
use super::recent::{IncidentKind, Recent};
use crate::basics::format::{counted, grouped};
use crate::basics::grid::Cell;
use crate::basics::limits::TICKS_PER_SECOND;
use crate::basics::palette::COLONY_NAMES;
use crate::battle::{Ant, Caste, Match, Order};

/// What lies in one square of this side is pointed out as one.
const GROUP_CELLS: i16 = 48;
const LOSS_TICKS: u32 = 4 * TICKS_PER_SECOND;
/// For the word to spread, and for the player to read the warning.
const RECALL_MARGIN: u32 = 3 * TICKS_PER_SECOND;

pub struct Group {
    pub centre: Cell,
    pub count: u32,
}

/// Those who hold an order or a flag that their queen has since changed.
pub fn unaware(game: &Match, colony: usize) -> impl Iterator<Item = &Ant> {
    let own = game.colony(colony);
    let call = (own.order, own.flags.latest());
    game.ants().filter(move |ant| ant.colony() == colony && (ant.call.order(), own.flags.at(ant.call.stamp())) != call)
}

pub fn recent_losses(game: &Match, recent: &Recent, colony: usize) -> Vec<Group> {
    let lately = recent.incidents().take_while(|incident| incident.tick + LOSS_TICKS > game.tick());
    let own =
        lately.filter(|incident| incident.colony == colony && matches!(incident.kind, IncidentKind::Death { .. }));
    groups(own.map(|death| death.cell))
}

/// The largest first.
pub fn groups(cells: impl Iterator<Item = Cell>) -> Vec<Group> {
    let mut sums = BTreeMap::<_, [i64; 3]>::new();
    for cell in cells {
        let [x, y, count] = sums.entry([cell.x, cell.y].map(|at| at / GROUP_CELLS)).or_default();
        (*x, *y, *count) = (*x + i64::from(cell.x), *y + i64::from(cell.y), *count + 1);
    }
    let mean = |[x, y, count]: [i64; 3]| Group {
        centre: Cell::new((x / count) as i32, (y / count) as i32),
        count: count as u32,
    };
    let mut groups = Vec::from_iter(sums.into_values().map(mean));
    groups.sort_by_key(|group| std::cmp::Reverse(group.count));
    groups
}

/// Whether most workers would only just get home if they were called now, and have not been.
pub fn is_time_to_recall(game: &Match, colony: usize) -> bool {
    let own = game.colony(colony);
    if own.order == Order::Home || game.is_over() || game.ticks_left() > game.tick() {
        return false;
    }
    let workers = game.ants().filter(|ant| ant.colony() == colony && ant.caste == Caste::Worker);
    let mut steps = Vec::from_iter(workers.map(|ant| ant.cell.steps_to(own.nest)));
    let most = steps.len() * 3 / 4;
    !steps.is_empty() && game.ticks_left() <= *steps.select_nth_unstable(most).1 * 5 / 4 + RECALL_MARGIN
}

/// How far `colony` fell short, and the plainest cause. `None` if it won.
pub fn why_not(game: &Match, history: &History, colony: usize) -> Option<String> {
    let best = *game.ranking().iter().find(|rival| rival.index != colony)?;
    let (own, name) = (game.colony(colony), COLONY_NAMES[best.index]);
    let gap = best.score.checked_sub(own.score).filter(|_| game.leader() != Some(colony))?;
    let carried = game.result().colonies[colony].carried_points;
    let half_time = history.curves().until(game.tick() / 2).last()?;
    let [workers, theirs] = [colony, best.index].map(|index| half_time.colonies[index].workers);
    let cause = if carried > gap {
        format!("Your workers still carried {} when time ran out.", counted(carried, "point"))
    } else if own.deaths > own.kills * 3 / 2 && own.deaths > own.population() / 2 {
        format!("You lost {} and killed {}.", counted(own.deaths, "ant"), grouped(own.kills))
    } else if u64::from(theirs) * 4 > u64::from(workers) * 5 {
        format!("At half time {name} had {} to your {}.", counted(theirs, "worker"), grouped(workers))
    } else if own.food > gap / 2 {
        format!("Your workers fetched {} food that was never spent.", grouped(own.food))
    } else {
        format!("You had workers enough, but each of {name}'s brought more home.")
    };
    Some(format!("You ended {} behind {name}. {cause}", counted(gap, "point")))
}
