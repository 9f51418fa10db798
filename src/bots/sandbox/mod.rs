//! Bots as WebAssembly, with an instance for each ant. `docs/sandbox.md` describes the interface.

mod ant;
mod colony;
mod footprint;
mod host;
mod imports;
mod interface;
mod limits;
mod module;
#[cfg(test)]
mod tests;

pub use colony::Sandboxed;
pub use limits::SandboxLimits;
pub use module::BotModule;
