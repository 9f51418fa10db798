//! A colony's brain in Rust, with the whole command line and window around it:
//!
//! ```text
//! cargo run --release --example rust-bot -- play --brain mine --brain classic --brain classic
//! ```

use std::process::ExitCode;

use myrmex::{Action, Brain, Caste, Chance, Decision, Direction, Flag, Myrmex, Order, Patch, Report, Resource, Senses};

/// The queen asks for food until she has so many workers, or this percentage of the match has passed.
const WORKERS_WANTED: u32 = 400;
const POINTS_FROM_PERCENT: u32 = 35;
/// She calls everyone home this long before the end.
const HOME_TICKS: u32 = 220;
/// A worker turns back when her trail is this long.
const RANGE: u32 = 180;
/// The percentage of outings on which she ignores the forage flag, or no new heap would be found.
const SCOUTS: u32 = 20;
/// How far from home commanders stand guard.
const POST_DISTANCE: u32 = 55;

fn main() -> ExitCode {
    Myrmex::new().with_brain("mine", Mine).run()
}

struct Mine;

/// One ant's private memory. Places are counted in steps from home.
#[derive(Default)]
struct Ant {
    place: (i32, i32),
    tried: Option<Direction>,
    goal: Option<(i32, i32)>,
    find: Option<(i32, i32)>,
    returning: bool,
    ticks_reigned: u32,
}

impl Brain for Mine {
    type Memory = Ant;

    fn decide(&self, senses: &Senses, ant: &mut Ant, chance: &mut Chance) -> Decision {
        if let Some(report) = senses.report() {
            ant.ticks_reigned += 1;
            return reign(ant.ticks_reigned, &report, senses);
        }
        if let Some((dx, dy)) = ant.tried.take().filter(|_| senses.last_action_worked()).map(Direction::offset) {
            ant.place = (ant.place.0 + dx, ant.place.1 + dy);
        }
        let action = if senses.caste() == Caste::Worker { ant.work(senses, chance) } else { ant.guard(senses, chance) };
        if let Action::Move(way) | Action::MarkAndMove(way) = action {
            ant.tried = Some(way);
        }
        action.into()
    }

    fn note(&self, ant: &Ant) -> Option<String> {
        if ant.returning { Some("going home".into()) } else { ant.goal.map(|goal| format!("heading for {goal:?}")) }
    }
}

fn reign(ticks: u32, report: &Report, senses: &Senses) -> Decision {
    let rules = senses.rules();
    let length = ticks + report.ticks_left;
    let order = if report.ticks_left < HOME_TICKS.min(length / 4) {
        Order::Home
    } else if report.workers < WORKERS_WANTED && 100 * ticks < POINTS_FROM_PERCENT * length {
        Order::Food
    } else {
        Order::Points
    };
    let (caste, cost) = if report.commanders < rules.commanders {
        (Caste::Commander, rules.commander_cost)
    } else {
        (Caste::Worker, rules.worker_cost)
    };
    let mut decision = if report.food >= cost.into() { Action::Hatch(caste) } else { Action::Wait }.and_order(order);
    // Both lists are empty unless flags are on, as they are in the arena.
    if let Some(loss) = senses.losses().last() {
        decision = decision.and_flag(Flag::War, Some(loss.place));
    }
    if let Some(load) = senses.deliveries().iter().rfind(|load| load.resource == wanted(order)) {
        decision = decision.and_flag(Flag::Forage, Some(load.place));
    }
    decision
}

fn wanted(order: Order) -> Resource {
    if order == Order::Food { Resource::Food } else { Resource::Points }
}

impl Ant {
    fn work(&mut self, senses: &Senses, chance: &mut Chance) -> Action {
        if senses.at_home() {
            if let Some(resource) =
                [Resource::Points, Resource::Food].into_iter().find(|&kind| senses.carried(kind) > 0)
            {
                return Action::Drop(resource);
            }
            self.find = self.find.or_else(|| senses.flag(Flag::Forage).filter(|_| !chance.percent(SCOUTS)));
            (self.returning, self.goal) = (false, self.find);
        }
        let full = senses.load() >= senses.rules().capacity;
        self.returning |= full || senses.wounded() || senses.order() == Order::Home || senses.trail_length() > RANGE;
        if self.returning {
            return go_home(senses, full, chance);
        }
        let resource = wanted(senses.order());
        if senses.here().units(resource) > 0 {
            self.find = Some(self.place);
            return Action::Take(resource);
        }
        if let Some(way) = any_way(senses, chance, |_, patch| patch.units(resource) > 0) {
            return Action::Move(way);
        }
        // Only marks that lead away from home; the others lead in circles.
        let (x, y) = self.place;
        let marked =
            any_way(senses, chance, |way, patch| patch.pheromone() > 0 && way.offset().0 * x + way.offset().1 * y >= 0);
        if let Some(way) = marked.filter(|_| self.find.is_none() && chance.percent(95)) {
            self.goal = Some((2 * x, 2 * y));
            return Action::Move(way);
        }
        let goal = *self.goal.get_or_insert_with(|| somewhere(self.place, 50, chance));
        self.head_for(goal, senses, chance).unwrap_or_else(|| {
            (self.find, self.goal) = (None, None);
            stumble(senses, chance)
        })
    }

    fn guard(&mut self, senses: &Senses, chance: &mut Chance) -> Action {
        self.returning = senses.wounded();
        if self.returning {
            return go_home(senses, false, chance);
        }
        let post = *self.goal.get_or_insert_with(|| somewhere((0, 0), POST_DISTANCE, chance));
        let post = senses.flag(Flag::War).unwrap_or(post);
        let enemy = senses.nearest_enemy().filter(|enemy| enemy.caste != Caste::Queen);
        let goal = enemy.map_or(post, |enemy| (self.place.0 + enemy.offset.0, self.place.1 + enemy.offset.1));
        self.head_for(goal, senses, chance).unwrap_or_else(|| stumble(senses, chance))
    }

    /// `None` if the ant is there, or rock is in the way.
    fn head_for(&self, goal: (i32, i32), senses: &Senses, chance: &mut Chance) -> Option<Action> {
        let (dx, dy) = (goal.0 - self.place.0, goal.1 - self.place.1);
        any_way(senses, chance, |way, _| way.offset().0 * dx + way.offset().1 * dy > 0).map(Action::Move)
    }
}

fn go_home(senses: &Senses, marking: bool, chance: &mut Chance) -> Action {
    match senses.step_back() {
        Some(way) if marking => Action::MarkAndMove(way),
        Some(way) => Action::Move(way),
        None if !senses.at_home() => stumble(senses, chance),
        None if senses.wounded() => Action::Heal,
        None => Action::Wait,
    }
}

fn stumble(senses: &Senses, chance: &mut Chance) -> Action {
    any_way(senses, chance, |_, _| true).map_or(Action::Wait, Action::Move)
}

/// One of the open ways that are `good`, at random.
fn any_way(senses: &Senses, chance: &mut Chance, good: impl Fn(Direction, Patch) -> bool) -> Option<Direction> {
    let is_good = |&way: &Direction| !senses.beside(way).is_blocked() && good(way, senses.beside(way));
    chance.pick(&Direction::ALL.into_iter().filter(is_good).collect::<Vec<_>>())
}

fn somewhere((x, y): (i32, i32), distance: u32, chance: &mut Chance) -> (i32, i32) {
    let mut spread = || chance.below(2 * distance + 1) as i32 - distance as i32;
    (x + spread(), y + spread())
}
