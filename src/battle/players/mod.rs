//! How whatever plays a colony learns what its ants sense, and hands in their choices.

pub mod brain;
pub mod controller;
pub mod rules;
pub mod senses;
pub mod turn;
