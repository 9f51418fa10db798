//! Figures of all colonies together, each of which answers quickly to one of the rules.

use crate::battle::{Caste, Match};

/// The figures at one moment.
#[derive(Clone, Copy, Default)]
pub struct Vitals {
    /// The workers who stand on a mark of their own colony, away from its mound.
    pub workers_on_trails: u32,
    pub marked_cells: u32,
    /// The commanders who are within the reach of their queen's own call.
    pub commanders_near_queen: u32,
    pub percent_in_earshot: u32,
    /// The deaths since the figures before.
    pub fresh_deaths: u32,
    pub units_carried: u32,
    deaths: u32,
}

impl Vitals {
    pub fn of(game: &Match, before: Self) -> Self {
        let now = game.tick();
        let settings = game.settings();
        let mut vitals = Self::default();
        let mut ants: u64 = 0;
        let mut in_earshot: u64 = 0;
        for colony in game.colonies() {
            vitals.marked_cells += game.pheromone(colony.index).marked(now).count() as u32;
            vitals.deaths += colony.deaths;
            ants += u64::from(colony.population());
        }
        let nests = Vec::from_iter(game.colonies().map(|colony| colony.nest));
        let pheromones = Vec::from_iter(game.colonies().map(|colony| game.pheromone(colony.index)));
        for ant in game.ants() {
            let nest = nests[ant.colony()];
            match ant.caste {
                Caste::Queen => continue,
                Caste::Commander => {
                    vitals.commanders_near_queen += u32::from(nest.within(settings.queen_radius, ant.cell));
                }
                Caste::Worker => {
                    let is_on_mark = pheromones[ant.colony()].ticks_left(ant.cell, now) > 0;
                    let is_out = !nest.within(settings.mound_radius, ant.cell);
                    vitals.workers_on_trails += u32::from(is_on_mark && is_out);
                    vitals.units_carried += ant.carried();
                }
            }
            in_earshot += u64::from(ant.is_in_earshot(now));
        }
        vitals.percent_in_earshot = (in_earshot * 100 / ants.max(1)) as u32;
        vitals.fresh_deaths = vitals.deaths - before.deaths;
        vitals
    }
}
