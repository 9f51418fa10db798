//! What the rivals are made of. All of it runs on one ant's senses and memory.

mod commander;
mod finds;
mod queen;
mod roles;
mod siege;
mod worker;

pub use commander::CommanderPlan;
pub use finds::FindMemory;
pub use queen::{Policy, QueenPlan};
pub use roles::{CommanderStyle, Role};
pub use worker::{WorkerPlan, WorkerStyle, Workers};
