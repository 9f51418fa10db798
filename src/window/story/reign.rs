//! What a player who is queen needs to be told.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use crate::basics::format::{counted, grouped};
use crate::basics::grid::Cell;
use crate::basics::limits::TICKS_PER_SECOND;
use crate::basics::palette::COLONY_NAMES;
use crate::battle::{Ant, Caste, Match, Order};
use crate::watch::tracking::{History, IncidentKind, Recent};

/// What lies in one square of this side is pointed out as one.
const GROUP_CELLS: i16 = 48;
/// A death is pointed out for this long.
const LOSS_TICKS: u32 = 4 * TICKS_PER_SECOND;
/// The warning to recall comes this much early, so that the player can read it and the order can spread.
const RECALL_MARGIN: u32 = 3 * TICKS_PER_SECOND;

pub struct Group {
    pub centre: Cell,
    pub count: u32,
}

/// The ants that hold an order or a flag that their queen has since changed.
pub fn unaware(game: &Match, colony: usize) -> impl Iterator<Item = &Ant> {
    let own = game.colony(colony);
    let latest_flags = own.flags.latest();
    let is_aware = move |ant: &Ant| ant.call.order() == own.order && own.flags.at(ant.call.stamp()) == latest_flags;
    game.ants().filter(move |ant| ant.colony() == colony && !is_aware(ant))
}

pub fn recent_losses(game: &Match, recent: &Recent, colony: usize) -> Vec<Group> {
    let deaths = recent
        .incidents()
        .take_while(|incident| incident.tick + LOSS_TICKS > game.tick())
        .filter(|incident| incident.colony == colony && matches!(incident.kind, IncidentKind::Death { .. }));
    groups(deaths.map(|death| death.cell))
}

/// Gathers cells that lie together into groups, the largest first.
pub fn groups(cells: impl Iterator<Item = Cell>) -> Vec<Group> {
    #[derive(Default)]
    struct Sum {
        x: i64,
        y: i64,
        count: i64,
    }

    let mut sums = BTreeMap::<_, Sum>::new();
    for cell in cells {
        let square = [cell.x / GROUP_CELLS, cell.y / GROUP_CELLS];
        let sum = sums.entry(square).or_default();
        sum.x += i64::from(cell.x);
        sum.y += i64::from(cell.y);
        sum.count += 1;
    }
    let mut groups = Vec::new();
    for Sum { x, y, count } in sums.into_values() {
        groups.push(Group { centre: Cell::new((x / count) as i32, (y / count) as i32), count: count as u32 });
    }
    groups.sort_by_key(|group| Reverse(group.count));
    groups
}

/// Whether the workers have not been called home, and most would only just get there if they were called now.
pub fn is_time_to_recall(game: &Match, colony: usize) -> bool {
    let own = game.colony(colony);
    let is_first_half = game.ticks_left() > game.tick();
    if own.order == Order::Home || game.is_over() || is_first_half {
        return false;
    }
    let workers = game.ants().filter(|ant| ant.colony() == colony && ant.caste == Caste::Worker);
    let mut steps_home: Vec<_> = workers.map(|ant| ant.cell.steps_to(own.nest)).collect();
    if steps_home.is_empty() {
        return false;
    }
    let three_quarters = steps_home.len() * 3 / 4;
    let (_, steps_of_most, _) = steps_home.select_nth_unstable(three_quarters);
    let ticks_with_detours = *steps_of_most * 5 / 4;
    game.ticks_left() <= ticks_with_detours + RECALL_MARGIN
}

/// Says how far `colony` fell short, and the plainest cause. Gives `None` if it won.
pub fn why_not(game: &Match, history: &History, colony: usize) -> Option<String> {
    if game.leader() == Some(colony) {
        return None;
    }
    let own = game.colony(colony);
    let rival = *game.ranking().iter().find(|rival| rival.index != colony)?;
    let name = COLONY_NAMES[rival.index];
    let gap = rival.score.checked_sub(own.score)?;

    let carried = game.result().colonies[colony].carried_points;
    let half_time = history.curves().until(game.tick() / 2).last()?;
    let own_workers = half_time.colonies[colony].workers;
    let rival_workers = half_time.colonies[rival.index].workers;
    let was_outfought = own.deaths > own.kills * 3 / 2 && own.deaths > own.population() / 2;
    let hatched_far_fewer = own.hatched * 2 < rival.hatched;
    let was_outnumbered = u64::from(rival_workers) * 4 > u64::from(own_workers) * 5;

    let cause = if carried > gap {
        format!("Your workers still carried {} when time ran out.", counted(carried, "point"))
    } else if hatched_far_fewer {
        format!("You hatched {} to {name}'s {}.", counted(own.hatched, "ant"), grouped(rival.hatched))
    } else if was_outfought {
        format!("You lost {} and killed {}.", counted(own.deaths, "ant"), grouped(own.kills))
    } else if was_outnumbered {
        format!("At half time {name} had {} to your {}.", counted(rival_workers, "worker"), grouped(own_workers))
    } else if own.food > gap / 2 {
        format!("Your workers fetched {} food that was never spent.", grouped(own.food))
    } else {
        format!("You had workers enough, but each of {name}'s brought more home.")
    };
    Some(format!("You ended {} behind {name}. {cause}", counted(gap, "point")))
}
