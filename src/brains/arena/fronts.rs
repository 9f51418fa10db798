//! The places where a queen's ants are dying.

use super::reckoning::FADING;
use crate::basics::grid::Cell;
use crate::battle::{Caste, Loss};
use crate::brains::common::HOME;

const MOST_FRONTS: usize = 16;
/// Deaths this near to each other are taken for one front.
const FRONT_CELLS: u32 = 24;
/// A front this near to home threatens every road at once.
const SIEGE_CELLS: u32 = 45;
/// A front is forgotten once its deaths have faded to this.
const QUIET_DEATHS: f32 = 0.05;

pub struct Front {
    pub place: Cell,
    /// The recent deaths of workers. Counting commanders too would feed battles that guard nothing.
    deaths: f32,
}

impl Front {
    pub fn is_siege(&self) -> bool {
        self.place.within(SIEGE_CELLS, HOME)
    }

    pub fn urgency(&self) -> f32 {
        if self.is_siege() { self.deaths * 3.0 } else { self.deaths }
    }
}

#[derive(Default)]
pub struct Fronts(Vec<Front>);

impl Fronts {
    pub fn learn(&mut self, losses: &[Loss]) {
        for front in &mut self.0 {
            front.deaths *= FADING * FADING;
        }
        self.0.retain(|front| front.deaths > QUIET_DEATHS);
        for loss in losses.iter().filter(|loss| loss.caste == Caste::Worker) {
            let place = HOME.shifted(loss.place);
            let front = self.front_for(place);
            // A front follows the fighting, by a third of the way to each death.
            let (east, south) = front.place.offset_to(place);
            front.place = front.place.shifted((east / 3, south / 3));
            front.deaths += 1.0;
        }
    }

    /// The front near `place`, or a new one. When there is no room for more, the newest stands in.
    fn front_for(&mut self, place: Cell) -> &mut Front {
        if let Some(known) = self.0.iter().position(|front| front.place.within(FRONT_CELLS, place)) {
            return &mut self.0[known];
        }
        if self.0.len() < MOST_FRONTS {
            self.0.push(Front { place, deaths: 0.0 });
        }
        self.0.last_mut().expect("there is at least one front by now")
    }

    pub fn is_besieged(&self) -> bool {
        self.worst(None).is_some_and(Front::is_siege)
    }

    /// The most urgent front. The one at `flag` is favoured, so that commanders aren't marched to and fro.
    pub fn worst(&self, flag: Option<Cell>) -> Option<&Front> {
        let weight = |front: &Front| {
            let is_flagged = flag.is_some_and(|flag| flag.within(FRONT_CELLS, front.place));
            if is_flagged { front.urgency() * 2.0 } else { front.urgency() }
        };
        self.0.iter().max_by(|one, other| weight(one).total_cmp(&weight(other)))
    }
}
