//! A map being edited. It is shown as a match of lone queens that never starts, whose brushes it borrows.

use std::collections::VecDeque;
use std::sync::Arc;

use bevy::prelude::Resource;

use super::rescue::MapRescue;
use crate::basics::error::{Error, Result};
use crate::basics::grid::Cell;
use crate::basics::limits::MAX_COLONIES;
use crate::battle::{Brush, Intervention, Match, Seat};
use crate::map::{Map, Mirror, Stock};
use crate::platform::ThreadPool;
use crate::settings::Settings;

const UNDO_STEPS: usize = 200;

/// What one step changed, as it was on the other side of that step.
struct Step {
    cells: Vec<(Cell, bool, Stock)>,
    nests: Vec<Cell>,
}

#[derive(Resource)]
pub struct EditedMap {
    map: Arc<Map>,
    settings: Settings,
    preview: Match,
    pub mirror: Mirror,
    undo: VecDeque<Step>,
    redo: Vec<Step>,
    /// Whether the next dab belongs to the last step.
    in_stroke: bool,
    unsaved: bool,
    rescue: MapRescue,
}

impl EditedMap {
    pub(super) fn new(map: Arc<Map>, settings: &Settings) -> Self {
        let settings = Settings { workers: 0, commanders: 0, ..settings.clone() };
        let preview = preview(&map, &settings);
        Self {
            map,
            settings,
            preview,
            mirror: Mirror::Off,
            undo: VecDeque::new(),
            redo: Vec::new(),
            in_stroke: false,
            unsaved: false,
            rescue: MapRescue::default(),
        }
    }

    pub fn map(&self) -> &Arc<Map> {
        &self.map
    }

    pub fn preview(&self) -> &Match {
        &self.preview
    }

    pub fn is_unsaved(&self) -> bool {
        self.unsaved
    }

    pub fn is_in_stroke(&self) -> bool {
        self.in_stroke
    }

    pub fn can_undo(&self) -> bool {
        !self.undo.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.redo.is_empty()
    }

    /// Dabs are undone together until [`end_stroke`](Self::end_stroke).
    pub(super) fn paint(&mut self, brush: Brush, centre: Cell, radius: u32) -> Result<()> {
        for centre in self.mirror.images(centre, self.map.size()) {
            self.preview.intervene(&Intervention::Paint { brush, centre, radius })?;
            for cell in self.map.size().disc(centre, radius) {
                let board = self.preview.board();
                self.set(cell, board.is_rock(cell), board.stock(cell));
            }
        }
        Ok(())
    }

    pub(super) fn end_stroke(&mut self) {
        if std::mem::take(&mut self.in_stroke) {
            self.rescue.hold(self.map.clone());
        }
    }

    /// The map is saved, or the player has chosen to lose it.
    pub(super) fn release(&mut self) {
        self.unsaved = false;
        self.rescue.let_go();
    }

    /// Moves anthill `index`, or adds one, and clears the rock from its mound. Its images go with it.
    pub(super) fn put_anthill(&mut self, index: Option<usize>, cell: Cell) -> Result<()> {
        if self.map.nests.contains(&cell) {
            return Ok(());
        }
        let mut nests = self.map.nests.clone();
        let mut moved = index.map(|index| self.images_of_anthill(index)).unwrap_or_default().into_iter();
        let images = self.mirror.images(cell, self.map.size());
        for &image in images.iter().filter(|image| !self.map.nests.contains(image)) {
            match moved.next() {
                Some(index) => nests[index] = image,
                None if index.is_none() => nests.push(image),
                None => {}
            }
        }
        if nests.len() > MAX_COLONIES {
            return Err(Error::bad_input(format!("A map takes at most {MAX_COLONIES} anthills.")));
        }
        self.change_nests(|editor| {
            let (size, radius) = (editor.map.size(), editor.settings.mound_radius);
            for cell in
                images.into_iter().filter(|image| nests.contains(image)).flat_map(|nest| size.disc(nest, radius))
            {
                editor.set(cell, false, editor.map.stock[cell]);
            }
            Arc::make_mut(&mut editor.map).nests = nests;
        });
        Ok(())
    }

    pub(super) fn remove_anthill(&mut self, index: usize) {
        let removed = Vec::from_iter(self.images_of_anthill(index).into_iter().map(|index| self.map.nests[index]));
        self.change_nests(|editor| Arc::make_mut(&mut editor.map).nests.retain(|nest| !removed.contains(nest)));
    }

    /// `index` first. A turn of a turned cell may be off by one.
    fn images_of_anthill(&self, index: usize) -> Vec<usize> {
        let (nests, mut found) = (&self.map.nests, vec![index]);
        for image in self.mirror.images(nests[index], self.map.size()).into_iter().skip(1) {
            found.extend((0..nests.len()).find(|other| !found.contains(other) && nests[*other].steps_to(image) <= 2));
        }
        found
    }

    pub(super) fn undo(&mut self) {
        if let Some(step) = self.undo.pop_back() {
            let step = self.cross(step);
            self.redo.push(step);
        }
    }

    pub(super) fn redo(&mut self) {
        if let Some(step) = self.redo.pop() {
            let step = self.cross(step);
            self.undo.push_back(step);
        }
    }

    fn change_nests(&mut self, change: impl FnOnce(&mut Self)) {
        self.end_stroke();
        self.open_step();
        change(self);
        self.end_stroke();
        self.preview = preview(&self.map, &self.settings);
    }

    fn set(&mut self, cell: Cell, rock: bool, stock: Stock) {
        let before = (cell, self.map.rock[cell], self.map.stock[cell]);
        if before != (cell, rock, stock) {
            self.open_step();
            self.undo.back_mut().into_iter().for_each(|step| step.cells.push(before));
            let map = Arc::make_mut(&mut self.map);
            (map.rock[cell], map.stock[cell]) = (rock, stock);
        }
    }

    fn open_step(&mut self) {
        if !std::mem::replace(&mut self.in_stroke, true) {
            self.undo.push_back(Step { cells: Vec::new(), nests: self.map.nests.clone() });
            self.undo.drain(..self.undo.len().saturating_sub(UNDO_STEPS));
            self.redo.clear();
            self.unsaved = true;
        }
    }

    /// Goes to the other side of `step`, and returns the way back.
    fn cross(&mut self, mut step: Step) -> Step {
        let map = Arc::make_mut(&mut self.map);
        step.cells.reverse();
        for (cell, rock, stock) in &mut step.cells {
            std::mem::swap(&mut map.rock[*cell], rock);
            std::mem::swap(&mut map.stock[*cell], stock);
        }
        std::mem::swap(&mut map.nests, &mut step.nests);
        self.preview = preview(&self.map, &self.settings);
        (self.in_stroke, self.unsaved) = (false, true);
        self.rescue.hold(self.map.clone());
        step
    }
}

fn preview(map: &Map, settings: &Settings) -> Match {
    let seats = vec![Seat::idle(""); map.nests.len()];
    Match::new(settings, 0, map, &seats, ThreadPool::default())
}
