//! Map files, read and written.

use std::fmt::Write;
use std::sync::Arc;

use super::ground::Map;
use super::lines::{Line, Place, for_each_line};
use super::resource::Resource;
use crate::basics::error::{Error, Result};
use crate::basics::grid::{Cell, Size};
use crate::basics::limits::MAX_COLONIES;
use crate::basics::text;
use crate::platform::NamedFile;

/// This is room for the largest map with something on every cell.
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
    /// The name of a map that comes straight from the editor, and so has no file.
    #[cfg(feature = "window")]
    pub const EDITED: &str = "the edited map";

    /// Where there is no such file, the name may be that of a shipped map.
    pub fn open(file: &NamedFile) -> Result<Self> {
        let name = file.to_string();
        if let Some(&(_, text)) = SHIPPED_MAPS.iter().find(|&&(shipped, _)| shipped == name)
            && !file.is_plain_file()
        {
            return Self::from_text(&name, text);
        }
        if !file.exists() {
            let shipped = SHIPPED_MAPS.iter().map(|&(shipped, _)| shipped).collect::<Vec<_>>().join(", ");
            return Err(file.cannot_read(format!("there is no such file; the shipped maps are {shipped}")));
        }
        Self::from_text(&name, &read_map_text(file)?)
    }

    pub fn from_text(name: &str, text: &str) -> Result<Self> {
        let map = Map::from_text(text).map_err(|error| error.at(name))?;
        Ok(Self { name: name.to_owned(), map: Arc::new(map) })
    }
}

pub fn read_map_text(file: &NamedFile) -> Result<String> {
    Ok(text::plain_text(&file.text(FILE_LIMIT_MIB)?))
}

impl Map {
    /// Lines may come in any order, so size, rock and the rest each get a pass.
    pub fn from_text(text: &str) -> Result<Self> {
        let mut map = Self::bare(read_size(text)?);
        for_each_line(text, |line| {
            if let Line::Rock(place) = line {
                let cell = place.on(map.size())?;
                map.rock[cell] = true;
            }
            Ok(())
        })?;
        for_each_line(text, |line| match line {
            Line::Heap(resource, place, units) => map.add_heap(resource, place, units),
            Line::Anthill(place) => map.add_anthill(place),
            Line::Size(_) | Line::Rock(_) | Line::Foreign(_) => Ok(()),
        })?;
        Ok(map)
    }

    fn add_heap(&mut self, resource: Resource, place: Place, units: u32) -> Result<()> {
        let name = resource.name();
        let cell = self.open_cell_for(name, place)?;
        let heap = &mut self.stock[cell][resource as usize];
        *heap += units;
        if *heap > Self::MAX_UNITS {
            return Err(bad_cell(cell, &format!("now has {heap} {name}; a cell takes at most {}", Self::MAX_UNITS)));
        }
        Ok(())
    }

    fn add_anthill(&mut self, place: Place) -> Result<()> {
        let cell = self.open_cell_for("an anthill", place)?;
        if self.nests.contains(&cell) {
            return Err(bad_cell(cell, "already has an anthill; each needs a cell of its own"));
        }
        if self.nests.len() == MAX_COLONIES {
            return Err(bad_cell(cell, &format!("would be one anthill too many; a map takes at most {MAX_COLONIES}")));
        }
        self.nests.push(cell);
        Ok(())
    }

    /// The cell at `place`. If it is rock, the error says that `what` can't be there.
    fn open_cell_for(&self, what: &str, place: Place) -> Result<Cell> {
        let cell = place.on(self.size())?;
        if self.rock[cell] {
            return Err(bad_cell(cell, &format!("is rock, a mountain, so {what} can't be there; use an open cell")));
        }
        Ok(cell)
    }

    pub fn to_text(&self) -> String {
        let mut text = format!("C - {} - {}\n", self.size().width, self.size().height);
        // Writing to a string can't fail.
        for nest in &self.nests {
            let _ = writeln!(text, "N - {} - {}", nest.x, nest.y);
        }
        for rock in self.rocks() {
            let _ = writeln!(text, "M - {} - {}", rock.x, rock.y);
        }
        for (kind, resource) in [('F', Resource::Food), ('T', Resource::Points)] {
            for (cell, stock) in self.stocked_cells() {
                let units = stock[resource as usize];
                if units > 0 {
                    let _ = writeln!(text, "{kind} - {} - {} - {units}", cell.x, cell.y);
                }
            }
        }
        text
    }
}

fn read_size(text: &str) -> Result<Size> {
    let mut size = None;
    for_each_line(text, |line| {
        if let Line::Size(given) = line {
            if size.is_some() {
                return Err(Error::bad_input("this is a second size line; a map has exactly one `C` line"));
            }
            size = Some(given);
        }
        Ok(())
    })?;
    size.ok_or_else(|| Error::bad_input("there is no size line; a map needs one, such as `C - 100 - 80`"))
}

fn bad_cell(cell: Cell, flaw: &str) -> Error {
    Error::bad_input(format!("({}, {}) {flaw}", cell.x, cell.y))
}

#[cfg(test)]
mod tests;
