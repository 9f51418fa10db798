//! What a plan settles, before any rock is raised or any heap piled up.

use super::geometry::{Landmark, Point};
use super::heaps::Heap;
use crate::basics::grid::Cell;

pub struct Outline {
    /// The turn from one anthill to the next.
    pub turn: Point,
    /// The anthills, in their order round the centre. A lone colony gets the map of two.
    pub nests: Vec<Cell>,
    pub heaps: Vec<Heap>,
    pub roads: Vec<Road>,
    /// The ground is bent so that each of these lies where the plan has it.
    pub anchors: Vec<Landmark>,
    pub grain: Grain,
}

/// A straight line from an anthill to the heart of a heap, which is kept clear of rock.
pub struct Road {
    pub nest: Cell,
    pub heart: Cell,
}

/// The look of the rock.
pub struct Grain {
    /// About how many cells lie between two ridges, and between two boulders.
    pub ridges: f64,
    pub boulders: f64,
    /// The firmness of rims, from 0, at which a heap's rim has gaps of its own, to 1, at which only roads pass it.
    pub rims: f32,
}
