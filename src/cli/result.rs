//! A match's result, as it is printed.

use crate::basics::error::Result;
use crate::basics::format::{self, clock, counted, grouped};
use crate::basics::palette::COLONY_NAMES;
use crate::battle::{Match, MatchResult};
use crate::platform::output::{print, print_json};

/// A line for each colony whose bot was stopped.
pub fn failures(result: &MatchResult) -> String {
    let colonies = result.colonies.iter().zip(COLONY_NAMES);
    colonies.filter_map(|(colony, name)| Some(format!("{name} failed: {}\n", colony.error.as_ref()?))).collect()
}

/// A line for each bot, on its fuel or its time.
pub fn usage(game: &Match) -> String {
    let lines = game.colonies().zip(COLONY_NAMES).filter_map(|(colony, name)| {
        let time = game
            .controller(colony.index)
            .time_used()
            .map(|time| format!("{name} is not sandboxed, and took {time}.\n"));
        colony.fuel.map(|fuel| format!("{name} used {} fuel: {fuel}.\n", grouped(fuel.total))).or(time)
    });
    lines.collect()
}

pub fn print_result(game: &Match, json: bool) -> Result<()> {
    let result = &game.result();
    if json {
        return print_json(result);
    }
    let headings =
        ["Colony", "Brain", "Score", "Food", "Workers", "Commanders", "Hatched", "Kills", "Deaths", "Faults"];
    let mut rows = vec![headings.map(String::from).to_vec()];
    let remarks = usage(game) + &failures(result);
    for (colony, name) in result.colonies.iter().zip(COLONY_NAMES) {
        let counts = [colony.workers, colony.commanders, colony.hatched, colony.kills, colony.deaths].map(u64::from);
        let numbers = [colony.score, colony.food].into_iter().chain(counts).chain([colony.faults]).map(grouped);
        rows.push([name.to_owned(), colony.brain.clone()].into_iter().chain(numbers).collect());
    }
    let verdict = result.winner.map_or("It is a draw.".to_owned(), |winner| {
        let colony = &result.colonies[winner];
        format!("{} ({}) wins with {}.", COLONY_NAMES[winner], colony.brain, counted(colony.score, "point"))
    });
    print(&format!(
        "Seed {}, {} played, {}, checksum {}\n\n{}\n{remarks}{verdict}\n",
        result.seed,
        clock(result.ticks),
        counted(result.fights, "fight"),
        result.checksum,
        format::table(2, &rows)
    ))
}
