//! The stored replays guard only the rules that they exercise, so this checks that they exercise all.

use std::collections::{BTreeMap, BTreeSet};

use super::super::container::Blocks;
use super::*;
use crate::battle::Ant;

const STORED: [&[u8]; 4] = [
    include_bytes!("../../../tests/fixtures/release-1/brawl.myrmex"),
    include_bytes!("../../../tests/fixtures/release-1/melee.myrmex"),
    include_bytes!("../../../tests/fixtures/release-1/bots.myrmex"),
    include_bytes!("../../../tests/fixtures/release-1/interventions.myrmex"),
];

fn entries(file: &[u8]) -> Vec<ReplayEntry> {
    let blocks = Blocks::of(file.to_vec()).unwrap();
    let mut entries = Vec::new();
    for block in 1..blocks.count() {
        let content = blocks.content(block).unwrap();
        let mut rest = &content[..];
        while !rest.is_empty() {
            let (entry, after) = postcard::take_from_bytes(rest).unwrap();
            entries.push(entry);
            rest = after;
        }
    }
    entries
}

/// What happened on the tick that turned `before` into `game`.
fn happenings(before: &BTreeMap<AntId, Ant>, game: &Match) -> Vec<String> {
    let mut seen = Vec::new();
    let describe = |ant: &Ant| format!("{} {}", if ant.wounded { "wounded" } else { "whole" }, ant.caste.name());
    for melee in game.log().duels.chunk_by(|a, b| a.cell == b.cell) {
        // Only in a cell's first duel are both sure to be as they were before the tick.
        if let (Some(winner), Some(loser)) = (before.get(&melee[0].winner), before.get(&melee[0].loser)) {
            seen.push(format!("{} beats {}", describe(winner), describe(loser)));
            if loser.carried() > 0 {
                seen.push("a load falls".into());
            }
        }
        let colonies: BTreeSet<_> = melee.iter().flat_map(|duel| [duel.winner.colony(), duel.loser.colony()]).collect();
        if colonies.len() > 2 {
            seen.push("three colonies fight".into());
        }
    }
    for (ant, _, choice) in game.choices() {
        let Some(earlier) = before.get(&ant.id()) else { continue };
        let is_fault = game.log().faults.iter().any(|fault| fault.ant == ant.id());
        let is_far = !ant.cell.within(game.settings().queen_radius + 1, game.colony(ant.colony()).nest);
        let has_lost_a_contest = !ant.last_action_worked && !earlier.recovering;
        if is_fault {
            seen.push("a fault".into());
        } else if has_lost_a_contest {
            let is_taking = matches!(choice.action, Action::Take(_));
            seen.push(if is_taking { "a last unit is lost" } else { "a crossing is held back" }.into());
        }
        if is_far && ant.call.order() != earlier.call.order() {
            seen.push(format!("an order is relayed to a {}", ant.caste.name()));
        }
        if earlier.wounded && !ant.wounded {
            seen.push("a wound heals".into());
        }
    }
    seen
}

#[test]
fn they_hold_every_kind_of_duel_and_contest() {
    let mut seen = BTreeSet::new();
    for file in STORED {
        let mut cursor = open(file).unwrap();
        loop {
            let before = cursor.game().ants().map(|ant| (ant.id(), *ant)).collect();
            if !cursor.advance().unwrap() {
                break;
            }
            seen.extend(happenings(&before, cursor.game()));
        }
    }
    let equals = ["worker", "commander"].into_iter().flat_map(|caste| {
        [("whole", "whole"), ("whole", "wounded"), ("wounded", "wounded")]
            .map(|(winner, loser)| format!("{winner} {caste} beats {loser} {caste}"))
    });
    let unequals = ["whole", "wounded"]
        .into_iter()
        .flat_map(|winner| ["whole", "wounded"].map(|loser| format!("{winner} commander beats {loser} worker")));
    let others = [
        "a load falls",
        "three colonies fight",
        "a fault",
        "a last unit is lost",
        "a crossing is held back",
        "an order is relayed to a commander",
        "an order is relayed to a worker",
        "a wound heals",
    ];
    assert_eq!(seen, equals.chain(unequals).chain(others.map(String::from)).collect());
}

#[test]
fn they_hold_notes_a_failure_and_every_kind_of_intervention() {
    let name = |entry| match entry {
        ReplayEntry::Note(..) => "Note".to_owned(),
        ReplayEntry::Failure(..) => "Failure".to_owned(),
        ReplayEntry::Intervention(Intervention::Set { key, .. }) => key,
        ReplayEntry::Intervention(other) => format!("{other:?}"),
        ReplayEntry::Tick(_)
        | ReplayEntry::Checksum(_)
        | ReplayEntry::End
        | ReplayEntry::Flags(..)
        | ReplayEntry::Fuel(..) => String::new(),
    };
    let held: Vec<String> = STORED.into_iter().flat_map(entries).map(name).collect();
    let kinds = "Note Failure Heap(Food Heap(Points Rock Erase TakeQueen ReturnQueen Order(Gather Order(Food \
                 Order(Points Order(Home Order(Raid Hatch(Worker Hatch(Commander Unused";
    // These are the live settings of the first release, as its replays can hold no later ones.
    let live_settings = "match.seconds colony.capacity colony.worker_cost colony.commander_cost colony.sight \
                         orders.queen_radius orders.commander_radius orders.workers_hear_queen pheromone.enabled \
                         pheromone.decay_seconds combat.enabled";
    for kind in kinds.split(' ').chain(live_settings.split(' ')) {
        assert!(held.iter().any(|entry| entry.contains(kind)), "{kind}");
    }
}
