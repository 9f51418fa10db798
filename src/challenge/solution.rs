//! A player's actions as lines such as `0:12 order points`.

use crate::basics::error::{Error, Result};
use crate::basics::escape::quoted;
use crate::basics::grid::Cell;
use crate::basics::limits::TICKS_PER_SECOND;
use crate::battle::{Caste, Flag, Hatchery, Order, QueenCommand};

/// No map has a side this long.
const COORDINATE_LIMIT: u16 = 1 << 13;

#[derive(Clone, Copy, Debug)]
pub struct TimedCommand {
    /// The tick after which the command is given.
    pub tick: u32,
    pub command: QueenCommand,
}

/// Reads the lines in turn, since `mix` and `keep` each leave the other as it was.
pub struct Reader {
    nest: Cell,
    hatchery: Hatchery,
    last_tick: u32,
}

impl Reader {
    pub fn new(nest: Cell) -> Self {
        Self { nest, hatchery: Hatchery::USUAL, last_tick: 0 }
    }

    pub fn read(&mut self, line: &str) -> Result<TimedCommand> {
        let Some(timed) = self.timed_command(&line.to_lowercase()) else {
            return Err(Error::bad_input(format!(
                "{} is not an action; they look like `0:12 order points`, `0:03 forage 40 60`, `0:20 war off`, \
                 `0:00 mix 30`, `0:00 keep 100` or `1:05 hatch worker`",
                quoted(line)
            )));
        };
        if timed.tick < self.last_tick {
            return Err(Error::bad_input(format!("{} is earlier than the action before it", quoted(line))));
        }
        self.last_tick = timed.tick;
        Ok(timed)
    }

    fn timed_command(&mut self, line: &str) -> Option<TimedCommand> {
        let words: Vec<&str> = line.split_whitespace().collect();
        let (time, words) = words.split_first()?;
        let tick = tick_of(time)?;
        let command = self.command(words)?;
        Some(TimedCommand { tick, command })
    }

    fn command(&mut self, words: &[&str]) -> Option<QueenCommand> {
        match *words {
            ["order", name] => {
                let order = Order::ALL.into_iter().find(|order| order.name() == name)?;
                Some(QueenCommand::Order(order))
            }
            ["hatch", name] => {
                let caste = [Caste::Worker, Caste::Commander].into_iter().find(|caste| caste.name() == name)?;
                Some(QueenCommand::Hatch(caste))
            }
            ["mix", percent] => {
                self.hatchery.commanders = percent.parse().ok().filter(|&percent| percent <= 100)?;
                Some(QueenCommand::Hatchery(self.hatchery))
            }
            ["keep", food] => {
                self.hatchery.reserve = food.parse().ok()?;
                Some(QueenCommand::Hatchery(self.hatchery))
            }
            [name, "off"] => Some(QueenCommand::Flag(flag_named(name)?, None)),
            [name, x, y] => {
                // The line gives a cell of the map, but a flag stands at an offset from its anthill.
                let cell = Cell::new(coordinate(x)?, coordinate(y)?);
                let (east, south) = self.nest.offset_to(cell);
                Some(QueenCommand::Flag(flag_named(name)?, Some(Cell::new(east, south))))
            }
            _ => None,
        }
    }
}

fn flag_named(name: &str) -> Option<Flag> {
    Flag::ALL.into_iter().find(|flag| flag.name() == name)
}

fn coordinate(word: &str) -> Option<i32> {
    let number: u16 = word.parse().ok()?;
    (number < COORDINATE_LIMIT).then_some(number.into())
}

/// `time` is in minutes and seconds, such as `1:05`.
fn tick_of(time: &str) -> Option<u32> {
    let (minutes, seconds) = time.split_once(':')?;
    let minutes: u8 = minutes.parse().ok()?;
    let seconds: u8 = seconds.parse().ok()?;
    Some((u32::from(minutes) * 60 + u32::from(seconds)) * TICKS_PER_SECOND)
}
