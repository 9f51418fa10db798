//! The lines of a map file, each read on its own.

use super::ground::Map;
use super::resource::Resource;
use crate::basics::error::{Error, Result};
use crate::basics::escape::quoted;
use crate::basics::grid::{Cell, Size};

/// A place as written, which may be off the map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    pub x: i64,
    pub y: i64,
}

impl Place {
    pub fn on(self, size: Size) -> Result<Cell> {
        let Self { x, y } = self;
        if (0..size.width.into()).contains(&x) && (0..size.height.into()).contains(&y) {
            return Ok(Cell::new(x as i32, y as i32));
        }
        let (right, bottom) = (size.width - 1, size.height - 1);
        Err(Error::bad_input(format!("({x}, {y}) is off the map; x takes 0 to {right} and y 0 to {bottom}")))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Line<'a> {
    Size(Size),
    Rock(Place),
    Heap(Resource, Place, u32),
    Anthill(Place),
    /// This line belongs to another game that shares the format. It holds what follows the kind's dash.
    Foreign(&'a str),
}

/// Calls `read` with each line that says something. Any error gets the line's number.
pub fn for_each_line<'a>(text: &'a str, mut read: impl FnMut(Line<'a>) -> Result<()>) -> Result<()> {
    for (index, line) in text.lines().enumerate() {
        let line = line.split('#').next().unwrap_or_default().trim();
        if line.is_empty() {
            continue;
        }
        let with_number = |error: Error| error.at(format!("line {}", index + 1));
        let parsed = Line::parse(line).map_err(with_number)?;
        read(parsed).map_err(with_number)?;
    }
    Ok(())
}

impl<'a> Line<'a> {
    fn parse(line: &'a str) -> Result<Self> {
        let (kind, rest) = line.split_once('-').unwrap_or((line, ""));
        let misshapen =
            |shape: &str| Error::bad_input(format!("{} is not `{shape}`, with whole numbers", quoted(line)));
        let place = |shape| numbers(rest).map(|[x, y]| Place { x, y }).ok_or_else(|| misshapen(shape));
        let heap = |resource, shape| {
            let [x, y, count] = numbers(rest).ok_or_else(|| misshapen(shape))?;
            Ok(Self::Heap(resource, Place { x, y }, units(count)?))
        };
        match kind.trim() {
            "C" | "c" => size(numbers(rest).ok_or_else(|| misshapen("C - width - height"))?).map(Self::Size),
            "M" | "m" => place("M - x - y").map(Self::Rock),
            "N" | "n" => place("N - x - y").map(Self::Anthill),
            "T" | "t" => heap(Resource::Points, "T - x - y - count"),
            "F" | "f" => heap(Resource::Food, "F - x - y - count"),
            "A" | "a" => Ok(Self::Foreign(rest)),
            _ => Err(Error::bad_input(format!(
                "{} is an unknown kind of line; a line starts with C, M, T, F, N or A and a dash, or with # for a comment",
                quoted(line)
            ))),
        }
    }
}

fn size([width, height]: [i64; 2]) -> Result<Size> {
    if [width, height].iter().all(|side| (1..=Size::MAX_SIDE.into()).contains(side)) {
        return Ok(Size { width: width as u32, height: height as u32 });
    }
    Err(Error::bad_input(format!("a map can't be {width} by {height}; each side takes 1 to {}", Size::MAX_SIDE)))
}

fn units(count: i64) -> Result<u32> {
    if (0..=i64::from(Map::MAX_UNITS)).contains(&count) {
        return Ok(count as u32);
    }
    let flaw = if count < 0 { "negative" } else { "too large" };
    Err(Error::bad_input(format!("the count {count} is {flaw}; it takes 0 to {}", Map::MAX_UNITS)))
}

/// Reads exactly `N` numbers between dashes. A second dash is a minus sign.
fn numbers<const N: usize>(text: &str) -> Option<[i64; N]> {
    let mut fields = text.split('-').map(str::trim);
    let mut numbers = [0; N];
    for number in &mut numbers {
        *number = match fields.next()? {
            "" => -digits(fields.next()?)?,
            field => digits(field)?,
        };
    }
    fields.all(str::is_empty).then_some(numbers)
}

/// Reads a field that has only digits. A number that overflows becomes the greatest, so that any limit refuses it.
pub fn digits(field: &str) -> Option<i64> {
    if field.is_empty() || !field.bytes().all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    Some(field.parse().unwrap_or(i64::MAX))
}
