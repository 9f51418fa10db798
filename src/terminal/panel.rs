//! The panel beside the map: the clock, the scores, and what is on the cell under the cursor.

use ratatui::style::Stylize;
use ratatui::text::Line;

use super::colours::Colours;
use super::view::View;
use crate::basics::format::{clock, counted, fitted, grouped};
use crate::basics::grid::Cell;
use crate::basics::palette::{self, COLONY_COLOURS, COLONY_NAMES};
use crate::battle::{Caste, Colony, Match};
use crate::map::Resource;
use crate::watch::{ground_name};

/// The rows that are kept for the clock and the cell, before a colony may have a second row.
const RESERVED_ROWS: usize = 11;
const LABEL_COLUMNS: usize = 13;

/// The lines of a panel that is `rows` high.
pub fn lines(game: &Match, view: &View, colours: Colours, rows: u16) -> Vec<Line<'static>> {
    let has_room_for_details = usize::from(rows) >= 2 * game.colonies().len() + RESERVED_ROWS;
    let mut lines = vec![
        Line::from(format!("Myrmex  {} left  {}", clock(game.ticks_left()), state(game, view))).bold(),
        Line::from(format!("tick {}", grouped(game.tick()))).dim(),
    ];
    for colony in game.ranking() {
        lines.push(score(colony, colours));
        if has_room_for_details {
            lines.push(details(colony));
        }
    }
    lines.push(Line::default());
    lines.extend(ground_on(view.cursor, game, colours));
    for colony in 0..game.colonies().len() {
        lines.extend(colony_on(view.cursor, colony, game, colours));
    }
    lines
}

fn state(game: &Match, view: &View) -> String {
    if game.is_over() {
        match game.leader() {
            Some(winner) => format!("{} wins!", COLONY_NAMES[winner]),
            None => "a draw".to_owned(),
        }
    } else if view.pace.is_paused() {
        "paused".to_owned()
    } else {
        view.pace.speed.name().to_owned()
    }
}

fn score(colony: &Colony, colours: Colours) -> Line<'static> {
    let name = COLONY_NAMES[colony.index];
    let label = fitted(&colony.label, LABEL_COLUMNS);
    let colour = colours.nearest(COLONY_COLOURS[colony.index]);
    Line::from(format!("{name:<7}{label} {:>10}", grouped(colony.score))).fg(colour).bold()
}

fn details(colony: &Colony) -> Line<'static> {
    if colony.error.is_some() {
        return Line::from("  its bot has failed");
    }
    Line::from(format!("  {}, “{}”", counted(colony.population(), "ant"), colony.order.name()))
}

fn ground_on(cell: Cell, game: &Match, colours: Colours) -> Vec<Line<'static>> {
    let board = game.board();
    let mut lines = vec![Line::from(format!("Cell ({}, {}): {}", cell.x, cell.y, ground_name(board, cell))).bold()];
    for (resource, colour) in [(Resource::Food, palette::FOOD), (Resource::Points, palette::POINTS)] {
        let units = grouped(board.units(cell, resource));
        lines.push(Line::from(format!("{:<7}{units}", resource.name())).fg(colours.nearest(colour)));
    }
    lines
}

/// A line for each caste that `colony` has on `cell`, and one for its pheromone there.
fn colony_on(cell: Cell, colony: usize, game: &Match, colours: Colours) -> Vec<Line<'static>> {
    let name = COLONY_NAMES[colony];
    let colour = colours.nearest(COLONY_COLOURS[colony]);
    let line = |count: u32, noun: &str| Line::from(format!("{name:<7}{}", counted(count, noun))).fg(colour);
    let mut lines = Vec::new();
    for caste in Caste::ALL {
        let ants = game.ants().filter(|ant| ant.cell == cell && ant.colony() == colony && ant.caste == caste).count();
        if ants > 0 {
            lines.push(line(ants as u32, caste.name()));
        }
    }
    let marks = game.pheromone(colony).count(cell, game.tick());
    if marks > 0 {
        lines.push(line(marks, "mark"));
    }
    lines
}
