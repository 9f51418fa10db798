//! A match's result, as it is printed.

use crate::basics::error::Result;
use crate::basics::format::{self, clock, counted, grouped};
use crate::basics::palette::COLONY_NAMES;
use crate::battle::{Match, MatchResult};
use crate::platform::output::{print, print_json};

const HEADINGS: [&str; 10] =
    ["Colony", "Brain", "Score", "Food", "Workers", "Commanders", "Hatched", "Kills", "Deaths", "Faults"];

pub fn print_result(game: &Match, json: bool) -> Result<()> {
    let result = game.result();
    if json {
        return print_json(&result);
    }
    let MatchResult { seed, checksum, .. } = &result;
    let length = clock(result.ticks);
    let fights = counted(result.fights, "fight");
    let table = table(&result);
    let remarks = usage(game) + &failures(&result);
    let verdict = verdict(&result);
    print(&format!("Seed {seed}, {length} played, {fights}, checksum {checksum}\n\n{table}\n{remarks}{verdict}\n"))
}

/// A line for each colony whose bot was stopped.
pub fn failures(result: &MatchResult) -> String {
    let mut lines = String::new();
    for (colony, name) in result.colonies.iter().zip(COLONY_NAMES) {
        if let Some(error) = &colony.error {
            lines += &format!("{name} failed: {error}\n");
        }
    }
    lines
}

/// A line for each bot, on its fuel or its time.
pub fn usage(game: &Match) -> String {
    let mut lines = String::new();
    for (colony, name) in game.colonies().zip(COLONY_NAMES) {
        if let Some(fuel) = colony.fuel {
            lines += &format!("{name} used {} fuel: {fuel}.\n", grouped(fuel.total));
        } else if let Some(time) = game.controller(colony.index).time_used() {
            lines += &format!("{name} is not sandboxed, and took {time}.\n");
        }
    }
    lines
}

fn table(result: &MatchResult) -> String {
    let mut rows = vec![HEADINGS.map(String::from).to_vec()];
    for (colony, name) in result.colonies.iter().zip(COLONY_NAMES) {
        rows.push(vec![
            name.to_owned(),
            colony.brain.clone(),
            grouped(colony.score),
            grouped(colony.food),
            grouped(colony.workers),
            grouped(colony.commanders),
            grouped(colony.hatched),
            grouped(colony.kills),
            grouped(colony.deaths),
            grouped(colony.faults),
        ]);
    }
    format::table(2, &rows)
}

fn verdict(result: &MatchResult) -> String {
    let Some(winner) = result.winner else { return "It is a draw.".to_owned() };
    let colony = &result.colonies[winner];
    format!("{} ({}) wins with {}.", COLONY_NAMES[winner], colony.brain, counted(colony.score, "point"))
}
