//! The story of a match: curves for the plots, and the events worth telling.

use std::collections::VecDeque;

use crate::battle::{Colony, Duel, Match, Order};
use crate::grid::Cell;
use crate::palette::COLONY_NAMES;
use crate::settings::TICKS_PER_SECOND;

const MAX_SAMPLES: usize = 300;
const MAX_EVENTS: usize = 500;
const MAX_SKIRMISHES: usize = 32;
/// Duels this near in place and time belong to one skirmish, and so many make it a battle.
const SKIRMISH_CELLS: u32 = 22;
const SKIRMISH_TICKS: u32 = 2 * TICKS_PER_SECOND;
const BATTLE_DEATHS: u32 = 12;
/// A queen who keeps changing her mind is told of at most this often.
const ORDER_TICKS: u32 = 4 * TICKS_PER_SECOND;

#[derive(Clone)]
pub struct Sample {
    pub tick: u32,
    pub scores: Vec<u64>,
    pub populations: Vec<u32>,
}

#[derive(Clone)]
pub struct Event {
    pub tick: u32,
    pub colony: usize,
    pub cell: Cell,
    pub text: String,
    pub is_battle: bool,
}

#[derive(Clone)]
struct Skirmish {
    centre: Cell,
    last_tick: u32,
    deaths: u32,
}

/// What was last told about a colony.
#[derive(Clone)]
struct Told {
    order: Order,
    next_order_tick: u32,
    population: u32,
    failed: bool,
}

#[derive(Clone)]
pub struct History {
    samples: Vec<Sample>,
    sample_ticks: u32,
    events: VecDeque<Event>,
    skirmishes: Vec<Skirmish>,
    told: Vec<Told>,
    leader: Option<usize>,
    blood_drawn: bool,
}

impl History {
    pub fn new(game: &Match) -> Self {
        let told = game.colonies().map(|colony| Told {
            order: colony.order,
            next_order_tick: 0,
            population: colony.population(),
            failed: false,
        });
        Self {
            samples: vec![Sample::of(game)],
            sample_ticks: 5,
            events: VecDeque::new(),
            skirmishes: Vec::new(),
            told: told.collect(),
            leader: None,
            blood_drawn: false,
        }
    }

    pub fn samples(&self) -> &[Sample] {
        &self.samples
    }

    /// The oldest first.
    pub fn events(&self) -> impl DoubleEndedIterator<Item = &Event> {
        self.events.iter()
    }

    /// To be called after every tick.
    pub fn record(&mut self, game: &Match) {
        if game.tick().is_multiple_of(self.sample_ticks) || game.is_over() {
            if self.samples.len() == MAX_SAMPLES {
                self.sample_ticks *= 2;
                self.samples.retain(|sample| sample.tick.is_multiple_of(self.sample_ticks));
            }
            self.samples.push(Sample::of(game));
        }
        game.colonies().for_each(|colony| self.follow_colony(colony, game.tick()));
        self.follow_lead(game);
        self.skirmishes.retain(|skirmish| game.tick() < skirmish.last_tick + SKIRMISH_TICKS);
        game.log().duels.iter().for_each(|duel| self.follow_duel(duel, game.tick()));
    }

    fn follow_colony(&mut self, colony: &Colony, tick: u32) {
        let told = &mut self.told[colony.index];
        let mut news = Vec::new();
        if told.order != colony.order && (tick >= told.next_order_tick || colony.player_queen.is_some()) {
            (told.order, told.next_order_tick) = (colony.order, tick + ORDER_TICKS);
            news.push(format!("orders “{}”", colony.order.name()));
        }
        let population = colony.population();
        if population >= 2 * told.population.max(5) {
            told.population = population;
            news.push(format!("has grown to {population} ants"));
        } else if population == 0 && std::mem::take(&mut told.population) > 0 {
            news.push("has only its queen left".to_owned());
        }
        if let Some(error) = colony.error.as_ref().filter(|_| !std::mem::replace(&mut told.failed, true)) {
            news.push(format!("is out: {error}"));
        }
        for text in news {
            self.tell(tick, colony.index, colony.nest, &text, false);
        }
    }

    /// A lead must be clear, or a close race would fill the feed.
    fn follow_lead(&mut self, game: &Match) {
        let is_news = |&best: &usize| self.leader != Some(best) && game.colonies().len() > 1;
        let Some(best) = game.leader().filter(is_news).map(|best| game.colony(best)) else {
            return;
        };
        let to_beat = self.leader.map_or(0, |leader| game.colony(leader).score);
        if best.score > to_beat + to_beat / 25 + 20 {
            self.leader = Some(best.index);
            self.tell(game.tick(), best.index, best.nest, "takes the lead", false);
        }
    }

    fn follow_duel(&mut self, duel: &Duel, tick: u32) {
        let (winner, rival) = (duel.winner.colony(), COLONY_NAMES[duel.loser.colony()]);
        if !std::mem::replace(&mut self.blood_drawn, true) {
            self.tell(tick, winner, duel.cell, &format!("draws first blood from {rival}"), false);
        }
        if let Some(skirmish) =
            self.skirmishes.iter_mut().find(|skirmish| skirmish.centre.within(SKIRMISH_CELLS, duel.cell))
        {
            skirmish.last_tick = tick;
            skirmish.deaths += 1;
            if skirmish.deaths == BATTLE_DEATHS {
                self.tell(tick, winner, duel.cell, &format!("is in a battle with {rival}"), true);
            }
        } else if self.skirmishes.len() < MAX_SKIRMISHES {
            self.skirmishes.push(Skirmish { centre: duel.cell, last_tick: tick, deaths: 1 });
        }
    }

    fn tell(&mut self, tick: u32, colony: usize, cell: Cell, deed: &str, is_battle: bool) {
        if self.events.len() == MAX_EVENTS {
            self.events.pop_front();
        }
        self.events.push_back(Event {
            tick,
            colony,
            cell,
            text: format!("{} {deed}", COLONY_NAMES[colony]),
            is_battle,
        });
    }
}

impl Sample {
    fn of(game: &Match) -> Self {
        Self {
            tick: game.tick(),
            scores: game.colonies().map(|colony| colony.score).collect(),
            populations: game.colonies().map(Colony::population).collect(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::battle::Action;
    use crate::battle::tests::{Plan, generated, seat, seat_for, settings};

    struct Fickle;

    impl crate::Brain for Fickle {
        type Memory = ();

        fn decide(&self, senses: &crate::Senses, (): &mut (), _: &mut crate::Chance) -> crate::Decision {
            Action::Wait.and_order(if senses.order() == Order::Food { Order::Points } else { Order::Food })
        }
    }

    #[test]
    fn a_lead_is_announced_only_over_rivals() {
        for (colonies, announced) in [(1, false), (2, true)] {
            let settings = settings(&format!("map.width=64 map.height=64 match.seconds=15 match.colonies={colonies}"));
            let mut game = generated(&settings, 1, &[seat("classic:switch=0")], Default::default());
            let mut history = History::new(&game);
            while !game.is_over() {
                game.step();
                history.record(&game);
            }
            assert!(game.colonies().any(|colony| colony.score > 50));
            assert_eq!(history.events().any(|event| event.text.contains("lead")), announced);
        }
    }

    #[test]
    fn a_fickle_queen_does_not_flood_the_feed() {
        let mut game = Plan::new("match.seconds=10").brain(seat_for(Fickle)).start().0;
        let mut history = History::new(&game);
        while !game.is_over() {
            game.step();
            history.record(&game);
        }
        assert_eq!(history.events().map(|event| event.tick).collect::<Vec<_>>(), [1, 82, 163]);
    }
}
