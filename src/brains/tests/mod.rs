//! Tests of the built-in brains. Nothing here pins their tuning.

mod arena;
mod campers;
mod conduct;
mod frontier;
mod specs;
mod styles;

use super::*;
use crate::basics::grid::Cell;
use crate::battle::tests::{Plan, Scene, Xy, at, generated, seat, settings};
use crate::battle::{Ant, AntId, Brush, Caste, Order};
use crate::platform::ThreadPool;
use crate::play::presets::{ARENA, FRONTIER, STANDARD};

const RIVALS: [&str; 3] = STANDARD.line_up;

/// Runs `check` on every brain that has a plan. The output of a failed test ends with the culprit.
fn for_each_brain(check: impl Fn(&str)) {
    for brain in RIVALS.into_iter().chain(["classic"]).chain(ARENA.line_up) {
        println!("{brain}");
        check(brain);
    }
}

const HOME: Xy = (20, 24);

/// A colony whose workers always hear the queen, and a rival queen.
fn colony_of(brain: &str, more: &str) -> Plan {
    let plan = Plan::new(&format!("colony.workers=12 orders.workers_hear_queen=true {more}"));
    plan.nests(&[HOME, (75, 4)]).brain(seat(brain))
}

/// Starts a colony with both resources all round the anthill, from eight cells out.
fn in_plenty(brain: &str, more: &str) -> Scene {
    let ring = (0..48).flat_map(|y| (0..44).map(move |x| (x, y))).filter(|&place| !at(HOME).within(8, at(place)));
    ring.fold(colony_of(brain, more), |plan, place| plan.stock(place, [3, 3])).start()
}

fn own_ants(scene: &Scene) -> impl Iterator<Item = &Ant> {
    scene.ants().filter(|ant| ant.colony == 0 && ant.caste != Caste::Queen)
}

fn all_home_and_unloaded(scene: &Scene) -> bool {
    own_ants(scene).all(|ant| ant.cell == at(HOME) && ant.carried() == 0)
}

/// The orders that the queen gives over a whole match, each once for as long as it lasts.
fn orders_of(scene: &mut Scene) -> Vec<Order> {
    let mut orders = Vec::new();
    while !scene.is_over() {
        scene.wait(1);
        orders.push(scene.colony(0).order);
    }
    orders.dedup();
    orders
}
