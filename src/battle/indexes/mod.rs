//! The data structures that make the phases quick. None of them can change a result.

pub mod batches;
pub mod branchless_list;
pub mod caller;
mod caller_group;
pub mod commander_tree;
mod minimum;
pub mod nearest_commander;
pub mod occupancy;
