//! A player's actions as lines such as `0:12 order points`.

use crate::basics::error::{Error, Result};
use crate::basics::escape::quoted;
use crate::basics::grid::Cell;
use crate::basics::limits::TICKS_PER_SECOND;
use crate::battle::{Caste, Flag, Hatchery, Order, QueenCommand};

/// Reads the lines in turn, since `mix` and `keep` each leave the other as it was.
pub struct Reader {
    nest: Cell,
    hatchery: Hatchery,
    tick: u32,
}

impl Reader {
    pub fn new(nest: Cell) -> Self {
        Self { nest, hatchery: Hatchery::USUAL, tick: 0 }
    }

    pub fn read(&mut self, line: &str) -> Result<(u32, QueenCommand)> {
        let lower = line.to_lowercase();
        let words = Vec::from_iter(lower.split_whitespace());
        let action = words.split_first().and_then(|(time, words)| Some((tick_of(time)?, self.command(words)?)));
        let (tick, command) = action.ok_or_else(|| {
            Error::bad_input(format!(
                "{} is not an action; they look like `0:12 order points`, `0:03 forage 40 60`, `0:20 war off`, \
                 `0:00 mix 30`, `0:00 keep 100` or `1:05 hatch worker`",
                quoted(line)
            ))
        })?;
        if tick < std::mem::replace(&mut self.tick, tick) {
            return Err(Error::bad_input(format!("{} is earlier than the action before it", quoted(line))));
        }
        Ok((tick, command))
    }

    fn command(&mut self, words: &[&str]) -> Option<QueenCommand> {
        let flag = |name: &str| Flag::ALL.into_iter().find(|flag| flag.name() == name);
        let number = |word: &str| word.parse::<u16>().ok().filter(|&number| number < 1 << 13).map(i32::from);
        Some(match *words {
            ["order", name] => QueenCommand::Order(Order::ALL.into_iter().find(|order| order.name() == name)?),
            ["hatch", name] => {
                QueenCommand::Hatch([Caste::Worker, Caste::Commander].into_iter().find(|caste| caste.name() == name)?)
            }
            ["mix", percent] => {
                self.hatchery.commanders = percent.parse().ok().filter(|&percent| percent <= 100)?;
                QueenCommand::Hatchery(self.hatchery)
            }
            ["keep", food] => {
                self.hatchery.reserve = food.parse().ok()?;
                QueenCommand::Hatchery(self.hatchery)
            }
            [name, "off"] => QueenCommand::Flag(flag(name)?, None),
            [name, x, y] => {
                let (east, south) = self.nest.offset_to(Cell::new(number(x)?, number(y)?));
                QueenCommand::Flag(flag(name)?, Some(Cell::new(east, south)))
            }
            _ => return None,
        })
    }
}

fn tick_of(time: &str) -> Option<u32> {
    let (minutes, seconds) = time.split_once(':')?;
    let seconds = u32::from(minutes.parse::<u8>().ok()?) * 60 + u32::from(seconds.parse::<u8>().ok()?);
    Some(seconds * TICKS_PER_SECOND)
}
