//! Map files, read and written.

use std::fmt::Write;
use std::sync::Arc;

use super::lines::{Line, for_each_line};
use super::{Map, Resource};
use crate::basics::error::{Error, Result};
use crate::basics::limits::MAX_COLONIES;
use crate::basics::text;
use crate::platform::NamedFile;

/// Room for the largest map with something on every cell.
const FILE_LIMIT_MIB: u64 = 400;

/// Each name with its file, whose first line describes it.
pub const SHIPPED_MAPS: &[(&str, &str)] = &[
    ("maze", include_str!("../../assets/maps/maze.txt")),
    ("centre", include_str!("../../assets/maps/centre.txt")),
    ("bridges", include_str!("../../assets/maps/bridges.txt")),
];

/// A map that doesn't come from the seed.
#[derive(Clone)]
pub struct GivenMap {
    /// What `--map` would take.
    pub name: String,
    pub map: Arc<Map>,
}

impl GivenMap {
    /// The name of one that comes straight from the editor, and so has no file.
    pub const EDITED: &str = "the edited map";

    /// Where there is no such file, the name may be that of a shipped map.
    pub fn open(file: &NamedFile) -> Result<Self> {
        let given_name = file.to_string();
        match SHIPPED_MAPS.iter().copied().find(|&(name, _)| name == given_name && !file.is_plain_file()) {
            Some((name, text)) => Self::from_text(name, text),
            None if !file.exists() => {
                let shipped = Vec::from_iter(SHIPPED_MAPS.iter().map(|&(name, _)| name)).join(", ");
                Err(file.cannot_read(format!("there is no such file; the shipped maps are {shipped}")))
            }
            None => Self::from_text(&given_name, &read_map_text(file)?),
        }
    }

    pub fn from_text(name: &str, text: &str) -> Result<Self> {
        Ok(Self { name: name.to_owned(), map: Arc::new(Map::from_text(text).map_err(|error| error.at(name))?) })
    }
}

pub fn read_map_text(file: &NamedFile) -> Result<String> {
    Ok(text::plain_text(&file.text(FILE_LIMIT_MIB)?))
}

impl Map {
    /// Lines may come in any order, so size, rock and the rest each get a pass.
    pub fn from_text(text: &str) -> Result<Self> {
        let mut size = None;
        for_each_line(text, |line| match line {
            Line::Size(given) if size.replace(given).is_some() => {
                Err(Error::bad_input("this is a second size line; a map has exactly one `C` line"))
            }
            _ => Ok(()),
        })?;
        let size =
            size.ok_or_else(|| Error::bad_input("there is no size line; a map needs one, such as `C - 100 - 80`"))?;
        let mut map = Self::bare(size);
        for_each_line(text, |line| {
            if let Line::Rock(place) = line {
                map.rock[place.on(size)?] = true;
            }
            Ok(())
        })?;
        for_each_line(text, |line| map.furnish(line))?;
        Ok(map)
    }

    fn furnish(&mut self, line: Line) -> Result<()> {
        let (place, what) = match line {
            Line::Heap(resource, place, _) => (place, resource.name()),
            Line::Anthill(place) => (place, "an anthill"),
            Line::Size(_) | Line::Rock(_) | Line::Foreign(_) => return Ok(()),
        };
        let cell = place.on(self.size())?;
        let refuse = |why: String| Err(Error::bad_input(format!("({}, {}) {why}", cell.x, cell.y)));
        match line {
            _ if self.rock[cell] => {
                return refuse(format!("is rock, a mountain, so {what} can't be there; use an open cell"));
            }
            Line::Heap(resource, _, units) => {
                let heap = &mut self.stock[cell][resource as usize];
                *heap += units;
                if *heap > Self::MAX_UNITS {
                    return refuse(format!("now has {heap} {what}; a cell takes at most {}", Self::MAX_UNITS));
                }
            }
            _ if self.nests.contains(&cell) => {
                return refuse("already has an anthill; each needs a cell of its own".into());
            }
            _ if self.nests.len() == MAX_COLONIES => {
                return refuse(format!("would be one anthill too many; a map takes at most {MAX_COLONIES}"));
            }
            _ => self.nests.push(cell),
        }
        Ok(())
    }

    pub fn to_text(&self) -> String {
        let mut text = format!("C - {} - {}\n", self.size().width, self.size().height);
        // Writing to a string can't fail.
        for (kind, cell) in self.nests.iter().map(|&nest| ('N', nest)).chain(self.rocks().map(|rock| ('M', rock))) {
            let _ = writeln!(text, "{kind} - {} - {}", cell.x, cell.y);
        }
        for (kind, resource) in [('F', Resource::Food), ('T', Resource::Points)] {
            for (cell, stock) in self.stocked_cells().filter(|(_, stock)| stock[resource as usize] > 0) {
                let _ = writeln!(text, "{kind} - {} - {} - {}", cell.x, cell.y, stock[resource as usize]);
            }
        }
        text
    }
}

#[cfg(test)]
mod tests;
