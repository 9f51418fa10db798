//! Tells a commander the latest call in earshot without it considering every other commander.

use crate::basics::grid::Cell;
use crate::battle::state::ant::{AntId, Call};

const LEAF_CALLERS: usize = 32;

#[derive(Clone, Copy, Debug)]
pub struct Caller {
    pub id: AntId,
    pub cell: Cell,
    pub call: Call,
    /// Of two equally near, the one with the lower lot is listened to.
    pub lot: u32,
}

impl Caller {
    pub fn rank(&self) -> u64 {
        u64::from(self.lot) << 32 | u64::from(self.id.0)
    }
}

/// A k-d tree. Node `n` has the children `2n + 1` and `2n + 2`, which halve its callers.
#[derive(Default)]
pub struct CommanderTree {
    callers: Vec<(Cell, Call)>,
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

impl CommanderTree {
    pub fn new(callers: &[Caller]) -> Self {
        let mut tree =
            Self { callers: callers.iter().map(|caller| (caller.cell, caller.call)).collect(), nodes: Vec::new() };
        if !callers.is_empty() {
            tree.build(0, 0, callers.len());
        }
        tree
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
        let first = callers[0].0;
        let mut node = Node { low: first, high: first, latest: Call::default(), start, end };
        for &(cell, latest) in callers.iter() {
            node.low = Cell { x: node.low.x.min(cell.x), y: node.low.y.min(cell.y) };
            node.high = Cell { x: node.high.x.max(cell.x), y: node.high.y.max(cell.y) };
            node.latest = node.latest.max(latest);
        }
        self.nodes.resize(self.nodes.len().max(index + 1), Node::default());
        self.nodes[index] = node;
        if !node.is_leaf() {
            let (width, height) = node.low.offset_to(node.high);
            let half = callers.len() / 2;
            callers.select_nth_unstable_by_key(half, |(cell, _)| if width > height { cell.x } else { cell.y });
            self.build(2 * index + 1, start, start + half);
            self.build(2 * index + 2, start + half, end);
        }
    }

    fn search_latest(&self, index: usize, cell: Cell, radius: u32, best: &mut (Call, Option<Cell>)) {
        let node = &self.nodes[index];
        if node.latest <= best.0 || node.distance_squared(cell) > radius * radius {
            return;
        }
        if node.is_leaf() {
            for &(from, latest) in &self.callers[node.start..node.end] {
                if latest > best.0 && cell.within(radius, from) {
                    *best = (latest, Some(from));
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
