//! What a bot answers on each tick: a line for each ant that acts, and then `done`.

use std::str::SplitAsciiWhitespace;
use std::time::Duration;

use super::version::{ORDERS, Version};
use crate::basics::escape::{printable, quoted};
use crate::basics::grid::Direction;
use crate::battle::{Action, Caste, Decision, Flag, Flags, Order};
use crate::bots::text_limits::MAX_NOTE_CHARS;
use crate::map::Resource;

const DONE: &str = "done";

/// An error says what the game would have accepted.
type Parsed<T> = Result<T, &'static str>;

/// One tick's choices.
pub struct Reply {
    pub version: Version,
    /// The ants asked about, in rising order. `decisions` has a place for each.
    serials: Vec<u32>,
    decisions: Vec<Option<Decision>>,
    /// Each note comes with its ant's serial.
    pub notes: Vec<(u32, String)>,
    pub took: Duration,
}

impl Reply {
    pub fn new(version: Version, serials: Vec<u32>) -> Self {
        Self { version, decisions: vec![None; serials.len()], serials, notes: Vec::new(), took: Duration::ZERO }
    }

    /// An ant that wasn't mentioned waits.
    pub fn decision(&self, serial: u32) -> Decision {
        self.place_of(serial).and_then(|place| self.decisions[place]).unwrap_or_default()
    }

    /// Takes in one line, and says whether it was the last.
    pub fn read(&mut self, line: &str) -> Result<bool, String> {
        let (command, note) = split_off_note(line);
        if command.trim_ascii() == DONE {
            return Ok(true);
        }
        self.read_command(command, note).map_err(|why| format!("sent nonsense, {}: {why}", quoted(line.trim())))?;
        Ok(false)
    }

    fn read_command(&mut self, command: &str, note: Option<&str>) -> Parsed<()> {
        let mut words = command.split_ascii_whitespace();
        let Some(first_word) = words.next() else { return Ok(()) };
        let Ok(serial) = first_word.parse() else {
            return Err("a line is an ant's id and its action, or `done`; print remarks to standard error");
        };
        let place = self.place_of(serial).ok_or("the colony has no living ant with this id")?;
        let decision = parse_decision(words, self.version)?;
        if self.decisions[place].is_some() {
            return Err("this ant already has an action for this tick");
        }
        self.decisions[place] = Some(decision);
        if let Some(note) = note {
            self.notes.push((serial, printable(note.trim(), MAX_NOTE_CHARS)));
        }
        Ok(())
    }

    fn place_of(&self, serial: u32) -> Option<usize> {
        self.serials.binary_search(&serial).ok()
    }
}

pub fn is_done(line: &str) -> bool {
    let (command, _) = split_off_note(line);
    command.trim_ascii() == DONE
}

fn split_off_note(line: &str) -> (&str, Option<&str>) {
    match line.split_once('#') {
        Some((command, note)) => (command, Some(note)),
        None => (line, None),
    }
}

fn parse_decision(mut words: SplitAsciiWhitespace, version: Version) -> Parsed<Decision> {
    let mut decision = Decision::from(parse_action(&mut words)?);
    let mut is_flag_moved = [false; Flag::ALL.len()];
    while let Some(word) = words.next() {
        match (word, version) {
            ("order", _) if decision.order.is_none() => {
                let order = one_of(words.next(), ORDERS, Order::name);
                decision.order = Some(order.ok_or("an order is gather, food, points, home or raid")?);
            }
            ("flag", Version::V2) => {
                let flag = one_of(words.next(), Flag::ALL, Flag::name).ok_or("a flag is forage or war")?;
                if is_flag_moved[flag as usize] {
                    return Err("a flag is moved only once a tick");
                }
                is_flag_moved[flag as usize] = true;
                decision = decision.and_flag(flag, parse_flag_place(words.next().unwrap_or_default())?);
            }
            ("flag", Version::V1) => return Err("flags are for bots that answer `ready 2`"),
            (_, Version::V1) => return Err("only `order NAME` and `# a note` may follow an action"),
            (_, Version::V2) => return Err("only `order NAME`, `flag NAME PLACE` and `# a note` may follow an action"),
        }
    }
    Ok(decision)
}

fn parse_action(words: &mut SplitAsciiWhitespace) -> Parsed<Action> {
    match words.next() {
        Some("wait") => Ok(Action::Wait),
        Some("move") => parse_direction(words.next()).map(Action::Move),
        Some("mark") => parse_direction(words.next()).map(Action::MarkAndMove),
        Some("take") => parse_resource(words.next()).map(Action::Take),
        Some("drop") => parse_resource(words.next()).map(Action::Drop),
        Some("heal") => Ok(Action::Heal),
        Some("hatch") => parse_caste(words.next()).map(Action::Hatch),
        _ => Err("an action is move, mark, take, drop, heal, hatch or wait"),
    }
}

fn parse_direction(word: Option<&str>) -> Parsed<Direction> {
    one_of(word, Direction::ALL, Direction::name).ok_or("a direction is north, east, south or west")
}

fn parse_resource(word: Option<&str>) -> Parsed<Resource> {
    one_of(word, Resource::ALL, Resource::name).ok_or("a resource is food or points")
}

fn parse_caste(word: Option<&str>) -> Parsed<Caste> {
    one_of(word, Caste::ALL, Caste::name).ok_or("a queen can hatch a worker or a commander")
}

fn one_of<T: Copy, const N: usize>(word: Option<&str>, all: [T; N], name: fn(T) -> &'static str) -> Option<T> {
    all.into_iter().find(|&item| Some(name(item)) == word)
}

/// Gives `None` for `-`, which lifts the flag.
fn parse_flag_place(word: &str) -> Parsed<Option<(i32, i32)>> {
    if word == "-" {
        return Ok(None);
    }
    if let Some((east, south)) = word.split_once(',')
        && let Some(east) = cells_within_reach(east)
        && let Some(south) = cells_within_reach(south)
    {
        return Ok(Some((east, south)));
    }
    Err("a flag's place is EAST,SOUTH in whole cells from -4096 to 4096, such as 40,-25, or - to lift it")
}

fn cells_within_reach(text: &str) -> Option<i32> {
    text.parse().ok().filter(|cells| (-Flags::REACH..=Flags::REACH).contains(cells))
}
