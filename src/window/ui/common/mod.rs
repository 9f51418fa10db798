//! Pieces of the game's own that several parts of the window draw.

pub mod brushes;
pub mod chart;
pub mod event_line;
pub mod menus;
pub mod stars;
