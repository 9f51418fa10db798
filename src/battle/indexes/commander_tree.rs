//! Tells a commander the latest call in earshot without it considering every other commander.

use super::caller::Caller;
use crate::basics::grid::Cell;
use crate::battle::state::order::Call;

const CALLS_PER_LEAF: usize = 32;
const ROOT: usize = 0;

/// A k-d tree. Each node that is no leaf has two [`children`], which halve its calls.
#[derive(Default)]
pub struct CommanderTree {
    calls: Vec<PlacedCall>,
    nodes: Vec<Node>,
}

/// A call, and where it was made.
#[derive(Clone, Copy)]
pub struct PlacedCall {
    pub from: Cell,
    pub call: Call,
}

#[derive(Clone, Copy, Default)]
struct Node {
    /// The corners of the smallest rectangle around the node's calls.
    top_left: Cell,
    bottom_right: Cell,
    latest: Call,
    /// The node's part of the tree's calls.
    start: usize,
    end: usize,
}

impl Node {
    /// The squared distance from `cell` to the nearest cell of the node's rectangle.
    #[inline]
    fn distance_squared(&self, cell: Cell) -> u32 {
        let x = cell.x.max(self.top_left.x).min(self.bottom_right.x);
        let y = cell.y.max(self.top_left.y).min(self.bottom_right.y);
        cell.distance_squared(Cell { x, y })
    }

    #[inline]
    fn is_leaf(&self) -> bool {
        self.end - self.start <= CALLS_PER_LEAF
    }
}

/// The latest call that a search knows of so far.
struct Latest {
    call: Call,
    /// This is `None` while the call is still the one that the listener holds.
    from: Option<Cell>,
}

impl CommanderTree {
    pub fn new(callers: &[Caller]) -> Self {
        let calls = callers.iter().map(|caller| PlacedCall { from: caller.cell, call: caller.call }).collect();
        let mut tree = Self { calls, nodes: Vec::new() };
        if !callers.is_empty() {
            tree.build(ROOT, 0, callers.len());
        }
        tree
    }

    /// The latest call within `radius` of `cell`, if it is later than `held`.
    pub fn latest(&self, cell: Cell, radius: u32, held: Call) -> Option<PlacedCall> {
        let mut latest = Latest { call: held, from: None };
        if !self.nodes.is_empty() {
            self.search(ROOT, cell, radius, &mut latest);
        }
        Some(PlacedCall { from: latest.from?, call: latest.call })
    }

    fn build(&mut self, index: usize, start: usize, end: usize) {
        let calls = &mut self.calls[start..end];
        let first = calls[0].from;
        let mut node = Node { top_left: first, bottom_right: first, latest: Call::default(), start, end };
        for &PlacedCall { from, call } in calls.iter() {
            node.top_left = Cell { x: node.top_left.x.min(from.x), y: node.top_left.y.min(from.y) };
            node.bottom_right = Cell { x: node.bottom_right.x.max(from.x), y: node.bottom_right.y.max(from.y) };
            node.latest = node.latest.max(call);
        }
        if self.nodes.len() <= index {
            self.nodes.resize(index + 1, Node::default());
        }
        self.nodes[index] = node;
        if node.is_leaf() {
            return;
        }
        let (width, height) = node.top_left.offset_to(node.bottom_right);
        let along_longer_side = |call: &PlacedCall| if width > height { call.from.x } else { call.from.y };
        let half = calls.len() / 2;
        calls.select_nth_unstable_by_key(half, along_longer_side);
        let [left, right] = children(index);
        self.build(left, start, start + half);
        self.build(right, start + half, end);
    }

    fn search(&self, index: usize, cell: Cell, radius: u32, latest: &mut Latest) {
        let node = &self.nodes[index];
        if node.latest <= latest.call || node.distance_squared(cell) > radius * radius {
            return;
        }
        if node.is_leaf() {
            for &PlacedCall { from, call } in &self.calls[node.start..node.end] {
                if call > latest.call && cell.within(radius, from) {
                    *latest = Latest { call, from: Some(from) };
                }
            }
            return;
        }
        // The child with the later call goes first, as what it finds often rules the other out.
        let [left, right] = children(index);
        let in_order = if self.nodes[left].latest > self.nodes[right].latest { [left, right] } else { [right, left] };
        for child in in_order {
            self.search(child, cell, radius, latest);
        }
    }
}

#[inline]
fn children(index: usize) -> [usize; 2] {
    [2 * index + 1, 2 * index + 2]
}
