//! A map being edited. It is shown as a match of lone queens that never starts, whose brushes it paints with.

use std::collections::VecDeque;
use std::sync::Arc;

use bevy::prelude::Resource;

use super::mirror::Mirror;
use super::rescue::MapRescue;
use crate::basics::error::{Error, Result};
use crate::basics::grid::Cell;
use crate::basics::limits::MAX_COLONIES;
use crate::battle::{Brush, Intervention, Match, Seat};
use crate::map::{Map, Stock};
use crate::platform::ThreadPool;
use crate::settings::Settings;

const UNDO_STEPS: usize = 200;
/// An anthill this near to another's mirror image counts as that image, as a turn of a turned cell may be off by one.
const IMAGE_LEEWAY: u32 = 2;

/// What one step of undo or redo puts back.
struct Step {
    /// The cells that were changed, in the order in which they were.
    cells: Vec<SavedCell>,
    nests: Vec<Cell>,
}

struct SavedCell {
    cell: Cell,
    is_rock: bool,
    stock: Stock,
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

    #[cfg(target_family = "wasm")]
    pub(super) fn into_unsaved(self) -> Self {
        Self { unsaved: true, ..self }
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
        if self.in_stroke {
            self.in_stroke = false;
            self.rescue.hold(self.map.clone());
        }
    }

    /// Call this once the map is saved, or the player has chosen to lose it.
    pub(super) fn release(&mut self) {
        self.unsaved = false;
        self.rescue.let_go();
    }

    /// Moves anthill `index`, or adds one, and clears the rock from its mound. Its mirror images go with it.
    pub(super) fn put_anthill(&mut self, index: Option<usize>, cell: Cell) -> Result<()> {
        if self.map.nests.contains(&cell) {
            return Ok(());
        }
        let images = self.mirror.images(cell, self.map.size());
        let free_images = images.iter().copied().filter(|image| !self.map.nests.contains(image));
        let mut nests = self.map.nests.clone();
        match index {
            Some(index) => {
                for (moved, image) in self.images_of_anthill(index).into_iter().zip(free_images) {
                    nests[moved] = image;
                }
            }
            None => nests.extend(free_images),
        }
        if nests.len() > MAX_COLONIES {
            return Err(Error::bad_input(format!("A map takes at most {MAX_COLONIES} anthills.")));
        }
        let mounds_to_clear: Vec<Cell> = images.into_iter().filter(|image| nests.contains(image)).collect();
        self.change_anthills(nests, &mounds_to_clear);
        Ok(())
    }

    /// Removes anthill `index` and its mirror images.
    pub(super) fn remove_anthill(&mut self, index: usize) {
        let removed: Vec<Cell> = self.images_of_anthill(index).into_iter().map(|index| self.map.nests[index]).collect();
        let mut nests = self.map.nests.clone();
        nests.retain(|nest| !removed.contains(nest));
        self.change_anthills(nests, &[]);
    }

    /// Gives `index`, and then the indices of the anthills that mirror that one.
    fn images_of_anthill(&self, index: usize) -> Vec<usize> {
        let nests = &self.map.nests;
        let mut found = vec![index];
        for image in self.mirror.images(nests[index], self.map.size()).into_iter().skip(1) {
            let mut others = (0..nests.len()).filter(|other| !found.contains(other));
            if let Some(other) = others.find(|&other| nests[other].steps_to(image) <= IMAGE_LEEWAY) {
                found.push(other);
            }
        }
        found
    }

    /// The change is one step of its own.
    fn change_anthills(&mut self, nests: Vec<Cell>, mounds_to_clear: &[Cell]) {
        self.end_stroke();
        self.begin_stroke();
        for &nest in mounds_to_clear {
            for cell in self.map.size().disc(nest, self.settings.mound_radius) {
                self.set(cell, false, self.map.stock[cell]);
            }
        }
        Arc::make_mut(&mut self.map).nests = nests;
        self.end_stroke();
        self.preview = preview(&self.map, &self.settings);
    }

    pub(super) fn undo(&mut self) {
        if let Some(step) = self.undo.pop_back() {
            let way_back = self.put_back(step);
            self.redo.push(way_back);
        }
    }

    pub(super) fn redo(&mut self) {
        if let Some(step) = self.redo.pop() {
            let way_back = self.put_back(step);
            self.undo.push_back(way_back);
        }
    }

    fn set(&mut self, cell: Cell, is_rock: bool, stock: Stock) {
        let before = SavedCell { cell, is_rock: self.map.rock[cell], stock: self.map.stock[cell] };
        if before.is_rock == is_rock && before.stock == stock {
            return;
        }
        if !self.in_stroke {
            self.begin_stroke();
        }
        if let Some(step) = self.undo.back_mut() {
            step.cells.push(before);
        }
        let map = Arc::make_mut(&mut self.map);
        map.rock[cell] = is_rock;
        map.stock[cell] = stock;
    }

    fn begin_stroke(&mut self) {
        self.in_stroke = true;
        self.unsaved = true;
        self.redo.clear();
        self.undo.push_back(Step { cells: Vec::new(), nests: self.map.nests.clone() });
        if self.undo.len() > UNDO_STEPS {
            self.undo.pop_front();
        }
    }

    /// Swaps what `step` holds with what the map holds, and so returns the step that leads back.
    fn put_back(&mut self, mut step: Step) -> Step {
        let map = Arc::make_mut(&mut self.map);
        // A stroke may change one cell twice, so the last change is taken back first.
        step.cells.reverse();
        for saved in &mut step.cells {
            std::mem::swap(&mut map.rock[saved.cell], &mut saved.is_rock);
            std::mem::swap(&mut map.stock[saved.cell], &mut saved.stock);
        }
        std::mem::swap(&mut map.nests, &mut step.nests);
        self.preview = preview(&self.map, &self.settings);
        self.in_stroke = false;
        self.unsaved = true;
        self.rescue.hold(self.map.clone());
        step
    }
}

fn preview(map: &Map, settings: &Settings) -> Match {
    let seats = vec![Seat::idle(""); map.nests.len()];
    Match::new(settings, 0, map, &seats, ThreadPool::default())
}
