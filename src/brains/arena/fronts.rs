//! The places where a queen's ants are dying.

use super::sites::FADING;
use crate::basics::grid::Cell;
use crate::battle::{Caste, Loss};
use crate::brains::skills::HOME;

const MOST_FRONTS: usize = 16;
const FRONT_CELLS: u32 = 24;
/// A front this near to home threatens every road at once.
const SIEGE_CELLS: u32 = 45;

pub struct Front {
    pub place: Cell,
    /// Recent deaths of workers. Counting commanders too would feed battles that guard nothing.
    deaths: f32,
}

impl Front {
    pub fn is_siege(&self) -> bool {
        self.place.within(SIEGE_CELLS, HOME)
    }

    pub fn urgency(&self) -> f32 {
        self.deaths * if self.is_siege() { 3.0 } else { 1.0 }
    }
}

#[derive(Default)]
pub struct Fronts(Vec<Front>);

impl Fronts {
    pub fn learn(&mut self, losses: &[Loss]) {
        self.0.iter_mut().for_each(|front| front.deaths *= FADING * FADING);
        self.0.retain(|front| front.deaths > 0.05);
        for loss in losses.iter().filter(|loss| loss.caste == Caste::Worker) {
            let place = HOME.shifted(loss.place);
            let known = self.0.iter().position(|front| front.place.within(FRONT_CELLS, place));
            if known.is_none() && self.0.len() < MOST_FRONTS {
                self.0.push(Front { place, deaths: 0.0 });
            }
            let newest = self.0.len() - 1;
            let front = &mut self.0[known.unwrap_or(newest)];
            let (east, south) = front.place.offset_to(place);
            front.place = front.place.shifted((east / 3, south / 3));
            front.deaths += 1.0;
        }
    }

    pub fn is_besieged(&self) -> bool {
        self.worst(None).is_some_and(Front::is_siege)
    }

    /// The one at `flag` is favoured, so that commanders aren't marched to and fro.
    pub fn worst(&self, flag: Option<Cell>) -> Option<&Front> {
        let weight = |front: &Front| {
            front.urgency() * if flag.is_some_and(|flag| flag.within(FRONT_CELLS, front.place)) { 2.0 } else { 1.0 }
        };
        self.0.iter().max_by(|a, b| weight(a).total_cmp(&weight(b)))
    }
}
