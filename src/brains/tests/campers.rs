//! The strategy that could spoil the game: commanders camped around a rival's mound.

use super::super::skills::{Court, Drill, Habits, Legs, Memory, Style, Styled};
use super::*;
use crate::battle::tests::seat_for;
use crate::battle::{Action, Decision, Match, Outcome, Report, Seat, Senses};
use crate::chance::Chance;
use crate::map::Map;
use crate::settings::Settings;

/// Has the grower's workers, so that only the use of commanders is on trial.
struct Economy;

impl Style for Economy {
    const HABITS: Habits = grower::Grower::HABITS;
    const DRILL: Drill = grower::Grower::DRILL;

    fn reign(court: &mut Court, report: &Report, senses: &Senses) -> Decision {
        Action::Wait.and_order(court.seasonal_order(report, senses))
    }
}

/// When a camper's queen hatches a commander rather than a worker.
type Budget = fn(&Report) -> bool;

const BUDGETS: [(&str, Budget); 4] = [
    ("only its first commanders", |_| false),
    ("one for five workers", |report| report.commanders * 5 < report.workers),
    ("all food on commanders", |_| true),
    ("300 workers, then all on commanders", |report| report.workers >= 300),
];

/// Unlike any real brain, it is told where its victim lives.
struct Camper {
    victim: Cell,
    budget: Budget,
}

#[derive(Default)]
struct Camp {
    economy: Memory,
    legs: Legs,
    door: Option<Cell>,
}

impl Brain for Camper {
    type Memory = Camp;

    fn decide(&self, senses: &Senses, camp: &mut Camp, chance: &mut Chance) -> Decision {
        if senses.caste() == Caste::Commander {
            return self.besiege(senses, camp, chance).into();
        }
        let mut decision = Styled(Economy).decide(senses, &mut camp.economy, chance);
        if let Some(report) = senses.report() {
            let caste = if (self.budget)(&report) { Caste::Commander } else { Caste::Worker };
            if senses.rules().cost(caste).is_some_and(|cost| cost <= report.food) {
                decision.action = Action::Hatch(caste);
            }
        }
        decision
    }
}

impl Camper {
    fn besiege(&self, senses: &Senses, Camp { legs, door, .. }: &mut Camp, chance: &mut Chance) -> Action {
        legs.reckon(senses);
        let doors = [(4, 0), (-4, 0), (0, 4), (0, -4), (3, 2), (-2, 3), (-3, -2), (2, -3)];
        let door = *door.get_or_insert_with(|| self.victim.shifted(chance.pick(&doors).unwrap()));
        let prey = senses.nearest_enemy().map(|enemy| legs.place().shifted(enemy.offset));
        let prey = prey.filter(|prey| prey.within(8, self.victim) && !prey.within(3, self.victim));
        legs.approach(prey.unwrap_or(door), 300, senses, chance).unwrap_or_default()
    }
}

/// A match in which the camper, in the second seat, besieges the first.
fn siege(settings: &Settings, seed: u64, defender: &str, budget: Budget) -> Outcome {
    let map = Map::generate(settings, seed);
    let victim = Cell::default().shifted(map.nests[1].offset_to(map.nests[0]));
    let camper = Seat { temper: grower::TEMPER, ..seat_for(Camper { victim, budget }) };
    let mut game = Match::new(settings, seed, &map, &[seat(defender), camper], Crew::default());
    while !game.is_over() {
        game.step();
    }
    game.outcome()
}

#[test]
#[ignore = "prints the table of campers in docs/brains.md, which takes minutes"]
fn survey_of_sieges() {
    let settings = settings("match.colonies=2");
    for (name, budget) in &BUDGETS[1..3] {
        RIVALS.into_iter().for_each(|brain| {
            let sieges: Vec<Outcome> = (1..=6).map(|seed| siege(&settings, seed, brain, *budget)).collect();
            let scores: Vec<_> =
                sieges.iter().map(|siege| (siege.colonies[0].score, siege.colonies[1].score)).collect();
            println!("  {name}: {scores:?}");
        });
    }
}
