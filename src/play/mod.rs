//! From a choice of settings and brains to a match that is being played and recorded.

pub mod presets;
pub mod sampling;
pub mod session;
pub mod setup;
