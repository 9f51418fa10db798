//! What must hold after every tick of any match, and the random settings to try it on.

use std::collections::BTreeMap;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::battle::state::log::Hatchling;
use crate::settings::{Layout, Reports, Starts};

/// The same cases on every run, and no files left behind.
pub fn cases(cases: u32) -> ProptestConfig {
    let seeded = ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() };
    ProptestConfig { cases, max_shrink_iters: 200, ..seeded }
}

/// Short matches on small maps, with the limits of the other settings well represented.
#[allow(clippy::needless_update, reason = "a new setting need not be listed")]
pub fn small_settings() -> impl Strategy<Value = Settings> {
    let share = |most: f64| prop_oneof![1 => Just(0.0), 1 => Just(most), 6 => 0.0..most];
    let mostly_on = || proptest::bool::weighted(0.8);
    let radius = || prop_oneof![1 => Just(0), 1 => Just(8192), 4 => 1..30_u32];
    let units = || prop_oneof![0..4_u32, 0..60_u32, 0..=1000_u32];
    let ground = (16..56_u32, 16..56_u32, any::<bool>(), share(0.4), prop_oneof![4 => 0..4_u32, 1 => 0..=16_u32]);
    let riches = (share(1.0), units(), units(), prop_oneof![0.1..4.0, 0.1..100.0]);
    let rivals = (1..=8_u32, share(1.5), share(1.5), 1..10_u32, mostly_on());
    let colony = (0..24_u32, 0..5_u32, prop_oneof![4 => 1..6_u32, 1 => Just(100)], 1..7_u32, 1..9_u32, 1..=32_u32);
    let signals = (radius(), radius(), any::<bool>(), mostly_on(), prop_oneof![0.05..3.0, Just(600.0)]);
    let arena = (any::<bool>(), any::<bool>(), any::<bool>(), any::<bool>(), prop_oneof![Just(100), 0..100_u32]);
    (ground, riches, rivals, colony, signals, arena).prop_map(|(ground, riches, rivals, colony, signals, arena)| {
        let (even, flags, varied, sightings, flag_readers) = arena;
        let (width, height, scattered, rock_share, mound_radius) = ground;
        let (resource_share, some_units, other_units, points_per_food) = riches;
        let (colonies, some_spacing, other_spacing, seconds, combat_enabled) = rivals;
        let (workers, commanders, capacity, worker_cost, commander_cost, sight) = colony;
        let (queen_radius, commander_radius, workers_hear_queen, pheromone_enabled, decay_seconds) = signals;
        Settings {
            seconds,
            colonies,
            width,
            height,
            layout: if scattered { Layout::Scattered } else { Layout::Zones },
            starts: if even { Starts::Even } else { Starts::Random },
            plan: if varied { crate::settings::Plan::Varied } else { crate::settings::Plan::Wheel },
            flags,
            reports: if sightings { Reports::Sightings } else { Reports::Loads },
            flag_readers,
            rock_share,
            resource_share,
            cell_min: some_units.min(other_units),
            cell_max: some_units.max(other_units),
            points_per_food,
            spacing_min: f64::min(some_spacing, other_spacing),
            spacing_max: f64::max(some_spacing, other_spacing),
            mound_radius,
            workers,
            commanders,
            capacity,
            worker_cost,
            commander_cost,
            sight,
            queen_radius,
            commander_radius,
            workers_hear_queen,
            pheromone_enabled,
            decay_seconds,
            combat_enabled,
            ..Settings::default()
        }
    })
}

/// Remembers a match as it was before a tick. Make a new one after the map has been painted.
pub struct Audit {
    totals: [u64; 2],
    ants: BTreeMap<AntId, Ant>,
}

impl Audit {
    pub fn new(game: &Match) -> Self {
        Self { totals: totals(game), ants: game.ants().map(|ant| (ant.id(), *ant)).collect() }
    }

    /// Call it after each tick. Panics at the first rule that is broken.
    pub fn check(&mut self, game: &Match) {
        let now = Self::new(game);
        let when = format!("seed {}, tick {}", game.seed(), game.tick());
        assert_eq!(now.totals, self.totals, "units were made or lost; {when}");
        assert_eq!(now.ants.len(), game.ants().count(), "two ants have one id; {when}");
        let log = game.log();
        assert_eq!(now.ants.len() + log.duels.len(), self.ants.len() + log.hatched.len(), "ants went missing; {when}");
        check_colonies(game, &when);
        let mut holders = BTreeMap::new();
        for (ant, trail) in game.ants_with_trails() {
            let require = |holds: bool, rule: &str| assert!(holds, "{rule}; {when}, {ant:?}");
            check_ant(game, ant, trail, require);
            let holder = *holders.entry(ant.cell).or_insert(ant.colony);
            require(holder == ant.colony || !game.settings().combat_enabled, "enemies don't share a cell");
            match self.ants.get(&ant.id()) {
                Some(before) => check_change(game, before, ant, require),
                None => require(
                    log.hatched.contains(&Hatchling { ant: ant.id(), caste: ant.caste }),
                    "a new ant was hatched",
                ),
            }
        }
        *self = now;
    }
}

/// All the food and all the points, whether on the map, carried, stored, scored or spent.
fn totals(game: &Match) -> [u64; 2] {
    let lying = game.board().size().cells().map(|cell| game.board().stock(cell).map(u64::from));
    let carried = game.ants().map(|ant| ant.load.map(u64::from));
    let delivered = game.colonies().map(|colony| [colony.food + colony.food_spent, colony.score]);
    lying.chain(carried).chain(delivered).fold([0; 2], |sum, units| [sum[0] + units[0], sum[1] + units[1]])
}

fn check_colonies(game: &Match, when: &str) {
    let mut heads = vec![[0; 3]; game.colonies().len()];
    for ant in game.ants() {
        heads[ant.colony()][ant.caste as usize] += 1;
    }
    for colony in game.colonies() {
        let lost = if game.settings().flags { colony.just_lost.iter().sum() } else { 0 };
        assert_eq!(colony.news.losses.len() as u32, lost, "the queen hears of each death; {when}");
        assert_eq!(heads[colony.index], [1, colony.commanders, colony.workers], "the head count is off; {when}");
    }
    let balance: i64 = game.colonies().map(|colony| i64::from(colony.kills) - i64::from(colony.deaths)).sum();
    assert_eq!(balance, 0, "kills and deaths differ; {when}");
}

fn check_ant(game: &Match, ant: &Ant, trail: &Trail, require: impl Fn(bool, &str)) {
    let board = game.board();
    let nest = game.colony(ant.colony()).nest;
    require(!board.blocks(ant.cell, ant.colony), "it stands on open ground");
    require(ant.caste == Caste::Worker || ant.carried() == 0, "only workers carry");
    require(ant.caste != Caste::Queen || (ant.cell == nest && !ant.wounded), "the queen is safe at home");
    require(ant.call.stamp() <= game.tick(), "its call has been made");
    require((trail.len() == 0) == (ant.cell == nest), "its trail is empty exactly at home");
    match trail.step_back() {
        Some(back) => {
            require(trail.cells(nest).last() == Some(ant.cell), "its trail joins it to home");
            require(!board.blocks(ant.cell.step(back), ant.colony), "its step back is open");
        }
        None => require(ant.cell == nest || board.rock_edits() > 0, "only painted rock loses a trail"),
    }
}

fn check_change(game: &Match, before: &Ant, ant: &Ant, require: impl Fn(bool, &str)) {
    let healed = before.wounded && !ant.wounded;
    let units_moved: u32 = [0, 1].map(|kind| u32::from(ant.load[kind].abs_diff(before.load[kind]))).iter().sum();
    let actions = before.cell.steps_to(ant.cell) + units_moved + u32::from(healed);
    require(actions <= u32::from(!before.recovering), "it does one thing a tick, and none after a fight");
    require(ant.carried() <= before.carried().max(game.settings().capacity), "it takes no more than it can carry");
    let at_home = ant.cell == game.colony(ant.colony()).nest;
    require(at_home || (!healed && ant.carried() >= before.carried()), "it heals and unloads only at home");
    require(ant.call.stamp() >= before.call.stamp(), "it keeps the latest call");
    require(game.settings().flags || game.flags_of(ant) == Flags::default(), "there are no flags while they are off");
}
