//! A hunt as text: read from a map file, written as one, and drawn as a grid.

use std::collections::{HashMap, HashSet};

use super::{Adventurer, Ground, Hunt, Move};
use crate::basics::error::{Error, Result};
use crate::basics::escape::quoted;
use crate::basics::format;
use crate::basics::grid::{Cell, Direction};
use crate::map::{Line, Map, Place, Resource, digits, for_each_line, read_map_text};
use crate::platform::NamedFile;

const LONGEST_NAME: usize = 100;
const LONGEST_GRID_SIDE: u32 = 1000;

impl Hunt {
    pub fn open(file: &NamedFile) -> Result<Self> {
        Self::from_text(&read_map_text(file)?).map_err(|error| error.at(file))
    }

    /// Food and anthills are checked as for a battle, and then left out.
    pub fn from_text(text: &str) -> Result<Self> {
        let map = Map::from_text(text)?;
        let mut hunt = Self {
            size: map.size(),
            ground: HashMap::new(),
            landmarks: Vec::new(),
            adventurers: Vec::new(),
            occupied: HashSet::new(),
            walking: Vec::new(),
            turn: 0,
        };
        for_each_line(text, |line| {
            match line {
                Line::Rock(place) => hunt.mark(place.on(map.size())?, Ground::Mountain),
                Line::Heap(Resource::Points, place, 1..) => {
                    let cell = place.on(map.size())?;
                    hunt.mark(cell, Ground::Treasure(map.stock[cell][Resource::Points as usize]));
                }
                Line::Foreign(fields) => {
                    let (name, place, facing, moves) = split_adventurer(fields).ok_or_else(|| {
                        let line = quoted(&format!("A -{fields}"));
                        Error::bad_input(format!(
                            "{line} is not `A - name - x - y - facing - moves`, with whole numbers"
                        ))
                    })?;
                    let cell = place.on(map.size())?;
                    let (name, facing, moves) = (read_name(name)?, read_facing(facing)?, read_moves(moves)?);
                    hunt.admit(Adventurer { name, cell, facing, moves, treasures: 0 }, &map)?;
                }
                _ => {}
            }
            Ok(())
        })?;
        Ok(hunt)
    }

    fn mark(&mut self, cell: Cell, ground: Ground) {
        if self.ground.insert(cell, ground).is_none() {
            self.landmarks.push(cell);
        }
    }

    fn admit(&mut self, adventurer: Adventurer, map: &Map) -> Result<()> {
        let Adventurer { name, cell, .. } = &adventurer;
        let refuse = |why: String| {
            Err(Error::bad_input(format!("{} can't start at ({}, {}), {why}", quoted(name), cell.x, cell.y)))
        };
        if map.rock[*cell] {
            return refuse("which is a mountain; use an open cell".into());
        }
        if !self.occupied.insert(*cell)
            && let Some(other) = self.adventurers.iter().find(|other| other.cell == *cell)
        {
            return refuse(format!(
                "which is occupied by {}; each adventurer needs a cell of their own",
                quoted(&other.name)
            ));
        }
        if !adventurer.moves.is_empty() {
            self.walking.push(self.adventurers.len());
        }
        self.adventurers.push(adventurer);
        Ok(())
    }

    /// A map file, with each adventurer's count of treasures in place of their moves.
    pub fn to_text(&self) -> String {
        let (mut mountains, mut treasures) = (String::new(), String::new());
        for &cell @ Cell { x, y } in self.landmarks() {
            match self.ground(cell) {
                Ground::Mountain => mountains += &format!("M - {x} - {y}\n"),
                Ground::Treasure(count) => treasures += &format!("T - {x} - {y} - {count}\n"),
                Ground::Plain => {}
            }
        }
        let line = |Adventurer { name, cell, facing, treasures, .. }: &Adventurer| {
            format!("A - {name} - {} - {} - {} - {treasures}\n", cell.x, cell.y, ['N', 'E', 'S', 'O'][*facing as usize])
        };
        let adventurers: String = self.adventurers().iter().map(line).collect();
        format!("C - {} - {}\n{mountains}{treasures}{adventurers}", self.size.width, self.size.height)
    }

    /// An adventurer hides the treasure underfoot.
    pub fn to_grid(&self) -> Result<String> {
        let (width, height) = (self.size().width, self.size().height);
        if width.max(height) > LONGEST_GRID_SIDE {
            return Err(Error::bad_input(format!(
                "a map of {width} by {height} is too large for --grid, which takes at most {LONGEST_GRID_SIDE} a side"
            )));
        }
        let label = |cell| match self.ground(cell) {
            Ground::Plain => ".".to_owned(),
            Ground::Mountain => "M".to_owned(),
            Ground::Treasure(count) => format!("T({count})"),
        };
        let row = |y| (0..width as i32).map(|x| label(Cell::new(x, y))).collect();
        let mut rows: Vec<Vec<String>> = (0..height as i32).map(row).collect();
        for Adventurer { name, cell, .. } in &self.adventurers {
            rows[cell.y as usize][cell.x as usize] = format!("A({name})");
        }
        Ok(format::table(width as usize, &rows))
    }
}

/// The name, place, facing and moves. Read from the right, because a name may have dashes and digits in it.
fn split_adventurer(text: &str) -> Option<(&str, Place, &str, &str)> {
    fn last_field(text: &str) -> Option<(&str, &str)> {
        text.rsplit_once('-').map(|(rest, field)| (rest.trim(), field.trim()))
    }
    fn last_number(text: &str) -> Option<(&str, i64)> {
        let (rest, field) = last_field(text)?;
        Some(rest.strip_suffix('-').map_or((rest, digits(field)?), |rest| (rest.trim(), -digits(field).unwrap_or(0))))
    }
    let (rest, last) = last_field(text)?;
    let (rest, facing, moves) = match last_field(rest)? {
        (_, field) if digits(field).is_some() => (rest, last, ""),
        (rest, facing) => (rest, facing, last),
    };
    let (rest, y) = last_number(rest)?;
    let (name, x) = last_number(rest)?;
    (!name.is_empty()).then_some((name, Place(x, y), facing, moves))
}

fn read_name(name: &str) -> Result<String> {
    if name.chars().count() > LONGEST_NAME || name.contains(char::is_control) {
        return Err(Error::bad_input(format!(
            "{} can't be a name; one takes at most {LONGEST_NAME} printable characters",
            quoted(name)
        )));
    }
    let words: Vec<_> = name.split_whitespace().collect();
    if matches!(words[..], [.., "-", last] if last.bytes().all(|byte| byte.is_ascii_digit())) {
        return Err(Error::bad_input(format!(
            "{} has a number too many; the line takes `A - name - x - y - facing - moves`",
            quoted(name)
        )));
    }
    Ok(words.join(" "))
}

fn read_facing(facing: &str) -> Result<Direction> {
    match facing {
        "N" | "n" => Ok(Direction::North),
        "E" | "e" => Ok(Direction::East),
        "S" | "s" => Ok(Direction::South),
        "O" | "o" | "W" | "w" => Ok(Direction::West),
        _ => Err(Error::bad_input(format!("{} is an unknown facing; use N, S, E, or O or W for west", quoted(facing)))),
    }
}

fn read_moves(moves: &str) -> Result<Vec<Move>> {
    let read = |(index, letter): (usize, char)| match letter.to_ascii_uppercase() {
        'A' => Ok(Move::Advance),
        'G' => Ok(Move::Left),
        'D' => Ok(Move::Right),
        _ => Err(Error::bad_input(format!(
            "{} is an unknown move, at place {} in the list; use A to advance, G to turn left and D to turn right",
            quoted(&letter.to_string()),
            index + 1
        ))),
    };
    moves.chars().filter(|letter| !letter.is_whitespace()).enumerate().map(read).collect()
}
