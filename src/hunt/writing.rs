//! Writes a hunt as a map file, or draws it as a grid of text.

use super::rules::{Adventurer, Ground, Hunt};
use crate::basics::error::{Error, Result};
use crate::basics::format;
use crate::basics::grid::{Cell, Direction, Size};

const LONGEST_GRID_SIDE: u32 = 1000;

impl Hunt {
    /// A map file, with each adventurer's count of treasures in place of their moves.
    pub fn to_text(&self) -> String {
        let mut mountains = String::new();
        let mut treasures = String::new();
        for &cell in self.landmarks() {
            let Cell { x, y } = cell;
            match self.ground(cell) {
                Ground::Mountain => mountains += &format!("M - {x} - {y}\n"),
                Ground::Treasure(count) => treasures += &format!("T - {x} - {y} - {count}\n"),
                Ground::Plain => {}
            }
        }
        let adventurers: String = self.adventurers().iter().map(adventurer_line).collect();
        let Size { width, height } = self.size();
        format!("C - {width} - {height}\n{mountains}{treasures}{adventurers}")
    }

    /// The map in aligned columns. An adventurer hides the treasure underfoot.
    pub fn to_grid(&self) -> Result<String> {
        let Size { width, height } = self.size();
        if width.max(height) > LONGEST_GRID_SIDE {
            return Err(Error::bad_input(format!(
                "a map of {width} by {height} is too large for --grid, which takes at most {LONGEST_GRID_SIDE} a side"
            )));
        }
        let mut rows: Vec<Vec<String>> = Vec::new();
        for y in 0..height as i32 {
            let row = (0..width as i32).map(|x| ground_label(self.ground(Cell::new(x, y))));
            rows.push(row.collect());
        }
        for Adventurer { name, cell, .. } in self.adventurers() {
            rows[cell.y as usize][cell.x as usize] = format!("A({name})");
        }
        Ok(format::table(width as usize, &rows))
    }
}

fn adventurer_line(adventurer: &Adventurer) -> String {
    let Adventurer { name, cell, treasures, .. } = adventurer;
    let facing = match adventurer.facing {
        Direction::North => 'N',
        Direction::East => 'E',
        Direction::South => 'S',
        // The format is French, and this letter stands for ouest.
        Direction::West => 'O',
    };
    format!("A - {name} - {} - {} - {facing} - {treasures}\n", cell.x, cell.y)
}

fn ground_label(ground: Ground) -> String {
    match ground {
        Ground::Plain => ".".to_owned(),
        Ground::Mountain => "M".to_owned(),
        Ground::Treasure(count) => format!("T({count})"),
    }
}
