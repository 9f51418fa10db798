//! One colony's calling commanders, arranged so that a listener needn't consider them all.

use super::ant::{AntId, Call};
use crate::grid::Cell;

const LEAF_CALLERS: usize = 12;

#[derive(Clone, Copy, Debug)]
pub struct Caller {
    pub id: AntId,
    pub cell: Cell,
    pub call: Call,
    /// Of two equally near, the one with the lower lot is listened to.
    pub lot: u32,
}

/// A k-d tree. Node `n` has the children `2n + 1` and `2n + 2`, which halve its callers.
#[derive(Default)]
pub struct Earshot {
    /// One for each cell: the caller whom workers listen to, and the latest call made there.
    callers: Vec<(Caller, Call)>,
    nodes: Vec<Node>,
}

#[derive(Clone, Copy, Default)]
struct Node {
    low: Cell,
    high: Cell,
    latest: Call,
    start: usize,
    end: usize,
}

impl Node {
    #[inline]
    fn distance_squared(&self, cell: Cell) -> u32 {
        let inside = Cell { x: cell.x.max(self.low.x).min(self.high.x), y: cell.y.max(self.low.y).min(self.high.y) };
        cell.distance_squared(inside)
    }

    #[inline]
    fn is_leaf(&self) -> bool {
        self.end - self.start <= LEAF_CALLERS
    }
}

impl Earshot {
    pub fn new(mut callers: Vec<Caller>) -> Self {
        callers.sort_unstable_by_key(|caller| (caller.cell, caller.lot, caller.id));
        let on_one_cell =
            |group: &[Caller]| (group[0], group.iter().map(|caller| caller.call).fold(group[0].call, Call::max));
        let callers: Vec<_> = callers.chunk_by(|a, b| a.cell == b.cell).map(on_one_cell).collect();
        let mut tree = Self { callers, nodes: Vec::new() };
        if !tree.callers.is_empty() {
            tree.build(0, 0, tree.callers.len());
        }
        tree
    }

    /// Whom a worker on `cell` listens to.
    #[inline]
    pub fn nearest(&self, cell: Cell, radius: u32) -> Option<&Caller> {
        let mut best = (u64::from(radius * radius + 1) << 32, usize::MAX);
        if !self.nodes.is_empty() {
            self.search_nearest(0, cell, &mut best);
        }
        self.callers.get(best.1).map(|(caller, _)| caller)
    }

    /// The latest call within `radius` of `cell` if it is later than `held`, and where it was made.
    pub fn latest(&self, cell: Cell, radius: u32, held: Call) -> Option<(Call, Cell)> {
        let mut best = (held, None);
        if !self.nodes.is_empty() {
            self.search_latest(0, cell, radius, &mut best);
        }
        best.1.map(|from| (best.0, from))
    }

    fn build(&mut self, index: usize, start: usize, end: usize) {
        let callers = &mut self.callers[start..end];
        let first = callers[0].0.cell;
        let mut node = Node { low: first, high: first, latest: Call::default(), start, end };
        for &(Caller { cell, .. }, latest) in callers.iter() {
            node.low = Cell { x: node.low.x.min(cell.x), y: node.low.y.min(cell.y) };
            node.high = Cell { x: node.high.x.max(cell.x), y: node.high.y.max(cell.y) };
            node.latest = node.latest.max(latest);
        }
        self.nodes.resize(self.nodes.len().max(index + 1), Node::default());
        self.nodes[index] = node;
        if !node.is_leaf() {
            let (width, height) = node.low.offset_to(node.high);
            let half = callers.len() / 2;
            callers.select_nth_unstable_by_key(
                half,
                |(caller, _)| if width > height { caller.cell.x } else { caller.cell.y },
            );
            self.build(2 * index + 1, start, start + half);
            self.build(2 * index + 2, start + half, end);
        }
    }

    fn search_nearest(&self, index: usize, cell: Cell, best: &mut (u64, usize)) {
        let node = &self.nodes[index];
        if node.is_leaf() {
            for (place, (caller, _)) in (node.start..).zip(&self.callers[node.start..node.end]) {
                let rank = u64::from(cell.distance_squared(caller.cell)) << 32 | u64::from(caller.lot);
                *best = std::hint::select_unpredictable(rank < best.0, (rank, place), *best);
            }
            return;
        }
        let [a, b] = [2 * index + 1, 2 * index + 2].map(|child| (self.nodes[child].distance_squared(cell), child));
        for (distance, child) in [a.min(b), a.max(b)] {
            if u64::from(distance) << 32 < best.0 {
                self.search_nearest(child, cell, best);
            }
        }
    }

    fn search_latest(&self, index: usize, cell: Cell, radius: u32, best: &mut (Call, Option<Cell>)) {
        let node = &self.nodes[index];
        if node.latest <= best.0 || node.distance_squared(cell) > radius * radius {
            return;
        }
        if node.is_leaf() {
            for &(caller, latest) in &self.callers[node.start..node.end] {
                if latest > best.0 && cell.within(radius, caller.cell) {
                    *best = (latest, Some(caller.cell));
                }
            }
            return;
        }
        let [a, b] = [2 * index + 1, 2 * index + 2].map(|child| (self.nodes[child].latest, child));
        for (_, child) in [a.max(b), a.min(b)] {
            self.search_latest(child, cell, radius, best);
        }
    }
}
