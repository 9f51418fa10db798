//! A moment of a match as it is typed, in seconds from the start.

use crate::basics::error::{Error, Result};
use crate::basics::escape::quoted;
use crate::basics::limits::TICKS_PER_SECOND;

pub fn parse_tick(seconds: &str) -> Result<u32> {
    match seconds.trim().parse::<f64>() {
        Ok(number) if (0.0..=3600.0).contains(&number) => Ok((number * f64::from(TICKS_PER_SECOND)).round() as u32),
        _ => Err(Error::bad_input(format!("{} is no time; give seconds from 0 to 3600", quoted(seconds)))),
    }
}
