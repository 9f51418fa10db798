//! Reads a hunt from a map file.

use super::rules::{Adventurer, Ground, Hunt, Move};
use crate::basics::error::{Error, Result};
use crate::basics::escape::quoted;
use crate::basics::grid::Direction;
use crate::map::{Line, Map, Place, Resource, digits, for_each_line, read_map_text};
use crate::platform::NamedFile;

const LONGEST_NAME: usize = 100;

impl Hunt {
    pub fn open(file: &NamedFile) -> Result<Self> {
        Self::from_text(&read_map_text(file)?).map_err(|error| error.at(file))
    }

    /// Food and anthills are checked as for a battle, and then left out.
    pub fn from_text(text: &str) -> Result<Self> {
        let map = Map::from_text(text)?;
        let mut hunt = Self::new(map.size());
        // The lines are read a second time, as a map keeps neither their order nor the adventurers.
        for_each_line(text, |line| {
            match line {
                Line::Rock(place) => hunt.set_ground(place.on(map.size())?, Ground::Mountain),
                Line::Heap(Resource::Points, place, 1..) => {
                    let cell = place.on(map.size())?;
                    // The map has added up all the lines that name this cell.
                    let count = map.stock[cell][Resource::Points as usize];
                    hunt.set_ground(cell, Ground::Treasure(count));
                }
                Line::Foreign(fields) => {
                    let adventurer = read_adventurer(fields, &map)?;
                    check_start(&adventurer, &hunt, &map)?;
                    hunt.add_adventurer(adventurer);
                }
                _ => {}
            }
            Ok(())
        })?;
        Ok(hunt)
    }
}

/// Reads what follows the `A -` of an adventurer's line.
fn read_adventurer(text: &str, map: &Map) -> Result<Adventurer> {
    let Some(fields) = split_adventurer(text) else {
        let line = quoted(&format!("A -{text}"));
        return Err(Error::bad_input(format!("{line} is not `A - name - x - y - facing - moves`, with whole numbers")));
    };
    let cell = fields.place.on(map.size())?;
    let name = read_name(fields.name)?;
    let facing = read_facing(fields.facing)?;
    let moves = read_moves(fields.moves)?;
    Ok(Adventurer { name, cell, facing, moves, treasures: 0 })
}

fn check_start(adventurer: &Adventurer, hunt: &Hunt, map: &Map) -> Result<()> {
    let Adventurer { name, cell, .. } = adventurer;
    let why_not = if map.rock[*cell] {
        "which is a mountain; use an open cell".to_owned()
    } else if let Some(other) = hunt.adventurer_on(*cell) {
        format!("which is occupied by {}; each adventurer needs a cell of their own", quoted(&other.name))
    } else {
        return Ok(());
    };
    Err(Error::bad_input(format!("{} can't start at ({}, {}), {why_not}", quoted(name), cell.x, cell.y)))
}

struct AdventurerFields<'a> {
    name: &'a str,
    place: Place,
    facing: &'a str,
    moves: &'a str,
}

/// The fields are taken from the right, because a name may have dashes and digits in it.
fn split_adventurer(text: &str) -> Option<AdventurerFields<'_>> {
    let (before_last, last) = split_last_field(text)?;
    let (before_last_two, last_but_one) = split_last_field(before_last)?;
    // A line may leave the moves out, and then ends with y and the facing.
    let has_moves = digits(last_but_one).is_none();
    let (rest, facing, moves) = if has_moves { (before_last_two, last_but_one, last) } else { (before_last, last, "") };
    let (rest, y) = split_last_number(rest)?;
    let (name, x) = split_last_number(rest)?;
    if name.is_empty() {
        return None;
    }
    Some(AdventurerFields { name, place: Place { x, y }, facing, moves })
}

/// The text before the last dash, and the field after it.
fn split_last_field(text: &str) -> Option<(&str, &str)> {
    let (rest, field) = text.rsplit_once('-')?;
    Some((rest.trim(), field.trim()))
}

/// The same for a field that is a number. Of two dashes before it, the second is its minus sign.
fn split_last_number(text: &str) -> Option<(&str, i64)> {
    let (rest, field) = split_last_field(text)?;
    let number = digits(field)?;
    match rest.strip_suffix('-') {
        Some(rest) => Some((rest.trim(), -number)),
        None => Some((rest, number)),
    }
}

fn read_name(name: &str) -> Result<String> {
    if name.chars().count() > LONGEST_NAME || name.contains(char::is_control) {
        return Err(Error::bad_input(format!(
            "{} can't be a name; one takes at most {LONGEST_NAME} printable characters",
            quoted(name)
        )));
    }
    let words: Vec<_> = name.split_whitespace().collect();
    if let [.., "-", last] = words[..]
        && last.bytes().all(|byte| byte.is_ascii_digit())
    {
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
    let letters = moves.chars().filter(|letter| !letter.is_whitespace());
    letters.enumerate().map(|(index, letter)| read_move(letter, index + 1)).collect()
}

/// The letters are French: avancer, gauche and droite.
fn read_move(letter: char, place: usize) -> Result<Move> {
    match letter.to_ascii_uppercase() {
        'A' => Ok(Move::Advance),
        'G' => Ok(Move::Left),
        'D' => Ok(Move::Right),
        _ => Err(Error::bad_input(format!(
            "{} is an unknown move, at place {place} in the list; use A to advance, G to turn left and D to turn right",
            quoted(&letter.to_string())
        ))),
    }
}
