//! A Myrmex colony. Every ant runs its own copy of this file, and has one `Ant` as its private memory.
//!
//!     make && myrmex play --brain wasm:bot.wasm --brain classic --brain classic
//!
//! Debug with `note("...")` and `log(format_args!("..."))`. A panic is logged, and costs the ant its turn.

#![no_std]

mod myrmex;

use myrmex::*;

/// The queen asks for food until she has so many workers, or until this percentage of the match has passed.
const WORKERS_WANTED: i32 = 700;
const POINTS_FROM: i32 = 30;
/// Commanders for every hundred workers.
const ARMY: i32 = 8;
/// She calls everyone home this long before the end.
const HOME_TICKS: i32 = 80;
/// A worker turns back when her trail is this long.
const RANGE: i32 = 180;
/// The percentage of outings on which she ignores the forage flag.
const SCOUTS: i32 = 15;
/// How far from home commanders stand guard.
const POST_DISTANCE: i32 = 40;
/// How far an ant keeps going sideways when rock is in its way.
const DETOUR_STEPS: i32 = 12;
/// Whether an ant makes straight for home, rather than back along its trail.
const SHORTCUTS: bool = false;

#[derive(Default)]
struct Ant {
    /// Nobody is told where they are, so each ant counts its steps.
    place: Place,
    goal: Place,
    tried: Option<Way>,
    /// With the steps that are left of it.
    detour: Option<(Way, i32)>,
    age: i32,
    returning: bool,
    /// By `Kind`: where a worker last saw some.
    finds: [Option<Place>; 2],
}

impl Ant {
    fn decide(&mut self, senses: &Senses) -> Action {
        if let Some(way) = self.tried.take().filter(|_| senses.last_action_worked()) {
            self.place = self.place + way.step();
        }
        self.age += 1;
        let action = match senses.caste {
            Caste::Worker => self.work(senses),
            Caste::Commander => self.guard(senses),
            Caste::Queen => self.reign(senses),
        };
        if let Action::Move(way) | Action::MarkAndMove(way) = action {
            self.tried = Some(way);
        }
        action
    }

    fn reign(&self, senses: &Senses) -> Action {
        let Senses { report, rules, .. } = senses;
        let is_growing = report.workers < WORKERS_WANTED;
        let is_early = self.age * 100 < POINTS_FROM * (self.age + report.ticks_left);
        let order = if is_growing && is_early { Order::Food } else { Order::Points };
        give_order(if report.ticks_left < HOME_TICKS { Order::Home } else { order });

        // There is news only where there are flags, as in the arena.
        for item in news().take(10) {
            match item {
                News::Died(Caste::Worker, place) => move_flag(Flag::War, Some(place)),
                News::Came(kind, place) if kind == wanted(order) => move_flag(Flag::Forage, Some(place)),
                _ => {}
            }
        }

        match report.commanders * 100 < ARMY * report.workers {
            true if report.food >= rules.commander_cost => Action::Hatch(Caste::Commander),
            false if is_growing && report.food >= rules.worker_cost => Action::Hatch(Caste::Worker),
            _ => Action::Wait,
        }
    }

    fn work(&mut self, senses: &Senses) -> Action {
        let (kind, load) = (wanted(senses.order), senses.carried(Kind::Food) + senses.carried(Kind::Points));
        if senses.here.is_home() {
            if load > 0 {
                return Action::Drop(if senses.carried(Kind::Points) > 0 { Kind::Points } else { Kind::Food });
            }
            let flag = senses.flag(Flag::Forage).filter(|_| senses.roll(100) >= SCOUTS);
            self.goal = self.finds[kind as usize].or(flag).unwrap_or_else(|| self.somewhere(80, senses));
            self.returning = false;
        }
        let is_full = load >= senses.rules.capacity;
        self.returning |= is_full || senses.order == Order::Home || senses.trail_length > RANGE;
        if self.returning {
            note("going home");
            return match self.go_home(senses) {
                Action::Move(way) if is_full && senses.carried(kind) > 0 => Action::MarkAndMove(way),
                other => other,
            };
        }
        note("foraging");
        for found in [Kind::Food, Kind::Points].into_iter().filter(|&found| senses.here.units(found) > 0) {
            self.finds[found as usize] = Some(self.place);
        }
        if senses.here.units(kind) > 0 {
            self.goal = self.place;
            return Action::Take(kind);
        }
        if let Some(way) = self.sniff(kind, senses) {
            return Action::Move(way);
        }
        if self.place == self.goal {
            let distance = if self.finds[kind as usize].take().is_some() { 6 } else { 30 };
            self.goal = self.somewhere(distance, senses);
        }
        self.head_for(self.goal, senses)
    }

    /// Towards `kind`, or else along marks that lead away from home; the others lead in circles.
    fn sniff(&mut self, kind: Kind, senses: &Senses) -> Option<Way> {
        let (first, Place { x, y }) = (senses.roll(4) as usize, self.place);
        let mut ways = (first..first + 4).map(|turn| WAYS[turn % 4]);
        let stocked = ways.clone().find(|&way| senses.beside(way).units(kind) > 0 && !senses.beside(way).is_blocked());
        if stocked.is_some() || self.finds[kind as usize].is_some() || senses.roll(100) < 5 {
            return stocked;
        }
        let marked = ways.find(|&way| senses.beside(way).pheromone > 0 && way.step().x * x + way.step().y * y >= 0)?;
        self.goal = Place { x: x + x / 4, y: y + y / 4 };
        Some(marked)
    }

    /// A commander relays the queen's order just by being within earshot.
    fn guard(&mut self, senses: &Senses) -> Action {
        if senses.is_wounded() {
            note("going home to heal");
            return self.go_home(senses);
        }
        if let Some((Caste::Worker | Caste::Commander, offset)) = senses.enemy() {
            note("attacking");
            return self.head_for(self.place + offset, senses);
        }
        note("on guard");
        if senses.here.is_home() {
            self.goal = self.somewhere(POST_DISTANCE, senses);
        }
        self.head_for(senses.flag(Flag::War).unwrap_or(self.goal), senses)
    }

    fn go_home(&mut self, senses: &Senses) -> Action {
        match senses.step_back() {
            _ if senses.here.is_home() && senses.is_wounded() => Action::Heal,
            _ if senses.here.is_home() => Action::Wait,
            _ if SHORTCUTS && senses.trail_length < 2 * RANGE => self.head_for(Place::default(), senses),
            Some(way) => Action::Move(way),
            None => stumble(senses),
        }
    }

    fn head_for(&mut self, target: Place, senses: &Senses) -> Action {
        let is_open = |way: Way| !senses.beside(way).is_blocked();
        if let Some((way, left)) = self.detour.take().filter(|&(way, left)| left > 0 && is_open(way)) {
            self.detour = Some((way, left - 1));
            return Action::Move(way);
        }
        let (east, south) = (target.x - self.place.x, target.y - self.place.y);
        let across = Some(if east > 0 { Way::East } else { Way::West }).filter(|&way| east != 0 && is_open(way));
        let along = Some(if south > 0 { Way::South } else { Way::North }).filter(|&way| south != 0 && is_open(way));
        let way = if senses.roll(east.abs() + south.abs()) < east.abs() { across.or(along) } else { along.or(across) };
        if way.is_none() && target != self.place {
            self.detour = Some((WAYS[senses.roll(4) as usize], senses.roll(DETOUR_STEPS)));
        }
        way.map_or_else(|| stumble(senses), Action::Move)
    }

    fn somewhere(&self, distance: i32, senses: &Senses) -> Place {
        let spread = || senses.roll(2 * distance + 1) - distance;
        self.place + Place { x: spread(), y: spread() }
    }
}

fn wanted(order: Order) -> Kind {
    if order == Order::Food {
        Kind::Food
    } else {
        Kind::Points
    }
}

fn stumble(senses: &Senses) -> Action {
    let way = WAYS[senses.roll(4) as usize];
    if senses.beside(way).is_blocked() {
        Action::Wait
    } else {
        Action::Move(way)
    }
}
