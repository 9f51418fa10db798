//! What makes the phases quick. None of it can change a result.

pub mod batches;
pub mod branchless_list;
pub mod commander_tree;
mod minimum;
pub mod nearest_commander;
pub mod occupancy;
