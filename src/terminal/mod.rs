//! A live match in the terminal.

mod colours;
mod draw;
mod frames;
mod notices;
mod pace;
mod panel;
#[cfg(test)]
mod tests;
mod view;

pub use frames::{is_available, show};
