//! What the inspector says of the heaps that a cell is part of.

use bevy::ecs::system::SystemParam;
use bevy::prelude::{Local, Res};
use bevy_egui::egui::Ui;

use crate::basics::format::{clock, grouped};
use crate::basics::grid::Cell;
use crate::basics::limits::TICKS_PER_SECOND;
use crate::basics::palette::COLONY_NAMES;
use crate::battle::Match;
use crate::map::Resource;
use crate::watch::tracking::Heap;
use crate::window::base::pace::FrameTicks;
use crate::window::screens::shown::{ShownGame, ShownStory};
use crate::window::ui::widgets;

/// From afar a click may land on a gap, so a heap this near counts too.
const NEAR_CELLS: u32 = 3;

#[derive(SystemParam)]
pub struct HeapFacts<'w, 's> {
    game: ShownGame<'w>,
    story: ShownStory<'w>,
    ticks: Res<'w, FrameTicks>,
    survey: Local<'s, Survey>,
}

/// A large heap is dear to add up, so the result is kept for a second of the match.
#[derive(Default)]
struct Survey {
    cell: Option<Cell>,
    second: u32,
    heaps: Vec<DescribedHeap>,
}

struct DescribedHeap {
    name: String,
    facts: Vec<(&'static str, String)>,
}

impl HeapFacts<'_, '_> {
    pub fn show(&mut self, ui: &mut Ui, cell: Cell) {
        let second = self.game.tick() / TICKS_PER_SECOND;
        let has_changed_without_a_tick = self.game.is_changed() && self.ticks.played() == 0;
        if self.survey.cell != Some(cell) || self.survey.second != second || has_changed_without_a_tick {
            let heaps = Resource::ALL.into_iter().filter_map(|resource| self.describe(cell, resource)).collect();
            *self.survey = Survey { cell: Some(cell), second, heaps };
        }
        for heap in &self.survey.heaps {
            widgets::section(ui, &heap.name);
            widgets::facts(ui, &heap.name, heap.facts.clone());
            ui.add_space(6.0);
        }
    }

    fn describe(&self, clicked: Cell, resource: Resource) -> Option<DescribedHeap> {
        let board = self.game.board();
        let map = self.game.map();
        let units_at_start = |cell: Cell| map.stock[cell][resource as usize];
        // A cell that has been emptied still belongs to its heap.
        let is_part = |cell: Cell| units_at_start(cell) + board.units(cell, resource) > 0;
        let near = board.size().disc(clicked, NEAR_CELLS).filter(|&cell| is_part(cell));
        let nearest = near.min_by_key(|cell| cell.distance_squared(clicked))?;
        let heap = Heap::around(nearest, resource, board.size(), is_part);

        let name = match self.story.history().and_then(|history| history.name_of_heap(nearest, resource)) {
            Some(name) => name,
            None => format!("A heap of {}", resource.name()),
        };
        let left = heap.units(board);
        let at_start: u64 = heap.cells().map(|cell| u64::from(units_at_start(cell))).sum();
        let amount = if left < at_start {
            format!("{} of {} {}", grouped(left), grouped(at_start), resource.name())
        } else {
            format!("{} {}", grouped(left), resource.name())
        };
        let mut facts = vec![("Left", amount)];
        if let Some(recent) = self.story.recent() {
            let rates = recent.takings().rates(&heap);
            facts.push(("Taken by", takers(&rates)));
            if let Some(end) = its_end(&self.game, left, rates.iter().sum()) {
                facts.push(("At this rate", end));
            }
        }
        Some(DescribedHeap { name, facts })
    }
}

/// A line for each colony that has lately taken from a heap, the quickest first. `rates` are in units a second.
fn takers(rates: &[f32]) -> String {
    let mut takers = Vec::from_iter(COLONY_NAMES.into_iter().zip(rates).filter(|&(_, &rate)| rate > 0.0));
    takers.sort_by(|(_, one), (_, other)| other.total_cmp(one));
    let lines =
        Vec::from_iter(takers.iter().map(|(name, rate)| format!("{name}, {} a second", grouped(rate.ceil() as u64))));
    if lines.is_empty() { "nobody".to_owned() } else { lines.join("\n") }
}

/// Says when a heap will be gone at this `rate`, unless nobody takes from it or nothing is left.
fn its_end(game: &Match, units_left: u64, rate: f32) -> Option<String> {
    if rate == 0.0 || units_left == 0 {
        return None;
    }
    let ticks = (units_left as f32 / rate * TICKS_PER_SECOND as f32) as u32;
    if ticks > game.ticks_left() {
        Some("it outlasts the match".to_owned())
    } else {
        Some(format!("gone at about {}", clock(game.tick() + ticks)))
    }
}
