//! The pages that take the map's place on the screens with no match.

pub mod challenges;
pub mod comparison;
mod comparison_charts;
