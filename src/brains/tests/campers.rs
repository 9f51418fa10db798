//! The strategy that could spoil the game: commanders camped around a rival's mound.

use super::*;
use crate::basics::chance::Chance;
use crate::battle::tests::seat_for;
use crate::battle::{Action, Brain, Decision, Flag, Match, MatchResult, Report, Senses};
use crate::brains::arena::{Arena, HARVESTER};
use crate::brains::common::Navigator;
use crate::brains::dials::Dials;
use crate::brains::rivals::grower::Grower;
use crate::brains::rivals::skills::{CommanderStyle, QueenPlan, WorkerStyle};
use crate::brains::rivals::{Style, Styled};
use crate::map::Map;
use crate::settings::Settings;

/// This style has the grower's workers, so that only the use of commanders is on trial.
struct Economy;

impl Style for Economy {
    const NAME: &str = "economy";
    const BLURB: &str = "";
    const USUAL: Dials = Grower::USUAL;
    const WORKERS: WorkerStyle = Grower::WORKERS;
    const COMMANDERS: CommanderStyle = Grower::COMMANDERS;

    fn decide_for_queen(plan: &mut QueenPlan, report: &Report, _: &Senses) -> Decision {
        Action::Wait.and_order(plan.seasonal_order(report))
    }
}

/// When a camper's queen hatches a commander rather than a worker.
type Budget = fn(&Report) -> bool;

const ONLY_THE_FIRST_FIVE: Budget = |_| false;
const ALL_ITS_FOOD: Budget = |_| true;
const BUDGETS: [(&str, Budget); 4] = [
    ("Only the first five", ONLY_THE_FIRST_FIVE),
    ("One for five workers", |report| report.commanders * 5 < report.workers),
    ("All its food", ALL_ITS_FOOD),
    ("All its food, once it has 300 workers", |report| report.workers >= 300),
];

/// Unlike any real brain, it is told where its victim lives.
struct Camper {
    victim: Cell,
    budget: Budget,
}

#[derive(Default)]
struct Camp {
    economy: <Styled<Economy> as Brain>::Memory,
    navigator: Navigator,
    door: Option<Cell>,
}

impl Brain for Camper {
    type Memory = Camp;

    fn decide(&self, senses: &Senses, camp: &mut Camp, chance: &mut Chance) -> Decision {
        if senses.caste() == Caste::Commander {
            return self.besiege(senses, camp, chance).into();
        }
        let mut decision = Styled::<Economy>::new(Economy::USUAL).decide(senses, &mut camp.economy, chance);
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
    fn besiege(&self, senses: &Senses, Camp { navigator, door, .. }: &mut Camp, chance: &mut Chance) -> Action {
        navigator.count_step(senses);
        let doors = [(4, 0), (-4, 0), (0, 4), (0, -4), (3, 2), (-2, 3), (-3, -2), (2, -3)];
        let door = *door.get_or_insert_with(|| self.victim.shifted(chance.pick(&doors).unwrap()));
        let prey = senses.nearest_enemy().map(|enemy| navigator.place().shifted(enemy.offset));
        let prey = prey.filter(|prey| prey.within(8, self.victim) && !prey.within(3, self.victim));
        navigator.approach(prey.unwrap_or(door), 300, senses, chance).unwrap_or_default()
    }
}

/// `harvester`, but for a third of its later commanders, who go and camp.
struct Trickle {
    camper: Camper,
    harvester: Arena,
}

#[derive(Default)]
struct Trickling {
    harvester: <Arena as Brain>::Memory,
    camp: Camp,
    is_camper: Option<bool>,
}

impl Brain for Trickle {
    type Memory = Trickling;

    fn decide(&self, senses: &Senses, memory: &mut Trickling, chance: &mut Chance) -> Decision {
        // The first commanders are left to find the first heaps.
        let can_be_spared = senses.caste() == Caste::Commander && senses.flag(Flag::Forage).is_some();
        if *memory.is_camper.get_or_insert_with(|| can_be_spared && chance.percent(33)) {
            self.camper.besiege(senses, &mut memory.camp, chance).into()
        } else {
            self.harvester.decide(senses, &mut memory.harvester, chance)
        }
    }
}

/// The camper takes the seat `camp`, and besieges the next. The `others` fill the seats from there on.
fn siege(settings: &Settings, seed: u64, map: &Map, camp: usize, budget: Budget, others: &[&str]) -> MatchResult {
    let victim = Cell::default().shifted(map.nests[camp].offset_to(map.nests[(camp + 1) % map.nests.len()]));
    let mut seats = vec![seat_for(Camper { victim, budget })];
    seats.extend(others.iter().copied().map(seat));
    seats.rotate_right(camp);
    let mut game = Match::new(settings, seed, map, &seats, ThreadPool::default());
    while !game.is_over() {
        game.step();
    }
    game.result()
}

/// Two anthills on open ground, with the same ring of food and points round each. The camper's is the second.
fn even_siege(defender: &str, budget: Budget) -> MatchResult {
    let settings = settings("map.width=280 map.height=60 match.seconds=60 match.colonies=2");
    let mut map = Map::bare(settings.size());
    map.nests = vec![at((60, 30)), at((219, 30))];
    for nest in map.nests.clone() {
        for cell in settings.size().disc(nest, 29).filter(|&cell| !nest.within(25, cell)) {
            map.stock[cell] = [6, 18];
        }
    }
    siege(&settings, 1, &map, 1, budget, &[defender])
}

#[test]
fn five_campers_starve_a_colony_that_has_no_answer() {
    let colonies = even_siege("classic", ONLY_THE_FIRST_FIVE).colonies;
    assert!(colonies[0].score * 10 < colonies[1].score, "{colonies:?}");
}

#[test]
fn every_rival_breaks_a_siege_by_five_campers() {
    for brain in RIVALS.into_iter().chain(ARENA.line_up) {
        let colonies = even_siege(brain, ONLY_THE_FIRST_FIVE).colonies;
        assert!(colonies[1].commanders == 0 && colonies[0].score * 2 > colonies[1].score, "{colonies:?}");
    }
}

#[test]
fn every_rival_beats_a_camper_that_spends_all_its_food_on_commanders() {
    for brain in RIVALS.into_iter().chain(ARENA.line_up) {
        let outcome = even_siege(brain, ALL_ITS_FOOD);
        assert_eq!(outcome.winner, Some(0), "{outcome:?}");
    }
}

/// The camper's wins in 12 matches against the rivals, and its mean score against its victim's.
fn survey(colonies: usize, budget: Budget) -> String {
    let settings = settings(&format!("match.colonies={colonies}"));
    let mut wins = 0;
    let mut camper_score = 0;
    let mut victim_score = 0;
    for (seed, camp) in (1..=12 / colonies).flat_map(|seed| (0..colonies).map(move |camp| (seed, camp))) {
        let others: Vec<&str> = RIVALS.into_iter().cycle().skip(seed).take(colonies - 1).collect();
        let outcome = siege(&settings, seed as u64, &Map::generate(&settings, seed as u64), camp, budget, &others);
        wins += usize::from(outcome.winner == Some(camp));
        camper_score += outcome.colonies[camp].score;
        victim_score += outcome.colonies[(camp + 1) % colonies].score;
    }
    let [camper, victim] = [camper_score, victim_score].map(|sum| crate::basics::format::grouped(sum / 12));
    format!("{wins} | {camper} : {victim}")
}

#[test]
#[ignore = "takes minutes"]
fn the_manual_has_the_true_table_of_sieges() {
    let rows = BUDGETS.map(|(name, budget)| format!("| {name} | {} | {} |", survey(3, budget), survey(2, budget)));
    let table = rows.join("\n");
    assert!(include_str!("../../../docs/brains.md").contains(&table), "it should be:\n{table}");
}

/// The duels that `defender` wins in `frontier` against a trickle of campers, on 80 maps.
fn wins_against_a_trickle(defender: &str) -> usize {
    let settings = Settings { colonies: 2, ..FRONTIER.settings() };
    let is_won = |&seed: &u64| {
        let map = Map::generate(&settings, seed);
        let victim = Cell::default().shifted(map.nests[1].offset_to(map.nests[0]));
        let harvester = Arena { doctrine: &HARVESTER, dials: HARVESTER.usual };
        let trickle = Trickle { camper: Camper { victim, budget: ONLY_THE_FIRST_FIVE }, harvester };
        let mut game = Match::new(&settings, seed, &map, &[seat(defender), seat_for(trickle)], ThreadPool::default());
        while !game.is_over() {
            game.step();
        }
        game.leader() == Some(0)
    };
    (1001..=1080).filter(is_won).count()
}

#[test]
#[ignore = "takes minutes"]
fn the_manual_has_the_true_wins_against_a_trickle() {
    let [harvester, warlord, warden] = FRONTIER.line_up.map(wins_against_a_trickle);
    let row = format!("| {harvester} | {warlord} | {warden} |");
    assert!(include_str!("../../../docs/brains.md").contains(&row), "it should be: {row}");
}
