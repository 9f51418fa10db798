//! The `[map]` table of a challenge's file, which names a map file or draws a map.

use std::sync::Arc;

use serde::Deserialize;
use toml::Spanned;

use crate::basics::error::{Error, Result};
use crate::basics::text::at_line;
use crate::map::{GivenMap, Resource, SHIPPED_MAPS, Sketch, Stroke};
use crate::platform::NamedFile;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct WrittenMap {
    file: Option<Spanned<String>>,
    size: Option<Spanned<[u32; 2]>>,
    anthills: Vec<Spanned<[u16; 2]>>,
    rock: Vec<Spanned<Stroke>>,
    food: Vec<Spanned<Stroke>>,
    points: Vec<Spanned<Stroke>>,
}

/// `text` is the whole file of the challenge called `name`. A map file is looked for beside `origin`.
pub fn read(table: &Spanned<WrittenMap>, name: &str, seed: u64, text: &str, origin: &NamedFile) -> Result<GivenMap> {
    let written = table.get_ref();
    match (&written.file, &written.size) {
        (Some(file), None) if written.draws_nothing() => {
            open_map(file.get_ref(), origin).map_err(at_line(text, file.span()))
        }
        (None, Some(size)) => {
            let map = written.draw(size, seed, text)?.into_map();
            Ok(GivenMap { name: format!("the map of {name}"), map: Arc::new(map) })
        }
        _ => {
            let error = Error::bad_input("`[map]` takes either a `file`, or a `size` and what is drawn on it");
            Err(at_line(text, table.span())(error))
        }
    }
}

impl WrittenMap {
    fn draws_nothing(&self) -> bool {
        self.anthills.is_empty() && self.rock.is_empty() && self.food.is_empty() && self.points.is_empty()
    }

    fn draw(&self, size: &Spanned<[u32; 2]>, seed: u64, text: &str) -> Result<Sketch> {
        let mut sketch = Sketch::new(*size.get_ref(), seed).map_err(at_line(text, size.span()))?;
        let layers = [(&self.rock, None), (&self.food, Some(Resource::Food)), (&self.points, Some(Resource::Points))];
        for (strokes, resource) in layers {
            for stroke in strokes {
                sketch.draw(stroke.get_ref(), resource).map_err(at_line(text, stroke.span()))?;
            }
        }
        for anthill in &self.anthills {
            sketch.put_anthill(*anthill.get_ref()).map_err(at_line(text, anthill.span()))?;
        }
        Ok(sketch)
    }
}

/// A file beside `origin` goes before a shipped map of the same name.
fn open_map(name: &str, origin: &NamedFile) -> Result<GivenMap> {
    let file = origin.beside(name);
    if file.is_plain_file() {
        return GivenMap::open(&file);
    }
    match SHIPPED_MAPS.iter().copied().find(|&(shipped, _)| shipped == name) {
        Some((name, text)) => GivenMap::from_text(name, text),
        None => Err(file.cannot_read("there is no such map file")),
    }
}
