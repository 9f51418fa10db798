//! What the inspector says of the heap that a cell is part of.

use bevy_egui::egui::Ui;

use super::widgets;
use crate::basics::format::{counted, grouped};
use crate::basics::grid::Cell;
use crate::basics::limits::{MAX_COLONIES, TICKS_PER_SECOND};
use crate::basics::palette::COLONY_NAMES;
use crate::battle::Caste;
use crate::map::Resource;
use crate::watch::Heap;
use crate::window::screens::shown::ShownMatch;

/// From afar a click may land on a gap, so a heap this near counts too.
const NEAR_CELLS: u32 = 3;

/// A large heap is dear to add up, so that is done once a second of the match.
#[derive(Default)]
pub struct HeapFacts {
    is_for: Option<(Cell, u32)>,
    heaps: Vec<(String, [(&'static str, String); 2])>,
}

impl HeapFacts {
    /// `is_stale` if the match has changed other than by a tick.
    pub fn show(&mut self, ui: &mut Ui, shown: &ShownMatch, cell: Cell, is_stale: bool) {
        let is_for = (cell, shown.game().tick() / TICKS_PER_SECOND);
        if self.is_for.replace(is_for) != Some(is_for) || is_stale {
            self.heaps = Resource::ALL.into_iter().filter_map(|resource| describe(shown, cell, resource)).collect();
        }
        for (name, facts) in &self.heaps {
            widgets::section(ui, name);
            widgets::facts(ui, name, facts.clone());
            ui.add_space(6.0);
        }
    }
}

fn describe(shown: &ShownMatch, cell: Cell, resource: Resource) -> Option<(String, [(&'static str, String); 2])> {
    let (game, size) = (shown.game(), shown.game().board().size());
    let at_start = |cell: Cell| shown.map().stock[cell][resource as usize];
    let is_part = |cell: Cell| at_start(cell) + game.board().units(cell, resource) > 0;
    let cell =
        size.disc(cell, NEAR_CELLS).filter(|&near| is_part(near)).min_by_key(|near| near.distance_squared(cell))?;
    let heap = Heap::around(cell, resource, size, is_part);
    let (left, first) = (heap.units(game.board()), heap.cells().map(|cell| u64::from(at_start(cell))).sum::<u64>());
    let mut workers = [0_u32; MAX_COLONIES];
    let on_it = game
        .ants()
        .filter(|ant| ant.caste == Caste::Worker && ant.load[resource as usize] > 0 && heap.contains(ant.cell));
    on_it.for_each(|ant| workers[ant.colony()] += 1);
    let harvesters = COLONY_NAMES.into_iter().zip(workers).filter(|&(_, count)| count > 0);
    let harvesters = Vec::from_iter(harvesters.map(|(name, count)| format!("{name}, {}", counted(count, "worker"))));
    let name = shown.history().and_then(|history| history.name_of_heap(cell, resource));
    let of_first = if left < first { format!(" of {}", grouped(first)) } else { String::new() };
    let facts = [
        ("In all", format!("{}{of_first} {}", grouped(left), resource.name())),
        ("Harvested by", if harvesters.is_empty() { "nobody".to_owned() } else { harvesters.join("\n") }),
    ];
    Some((name.map_or_else(|| format!("A heap of {}", resource.name()), str::to_owned), facts))
}
