//! Bots as WebAssembly, with an instance for each ant. `docs/sandbox.md` describes the interface.

mod ant;
mod colony;
mod footprint;
mod fuel;
mod host;
mod imports;
mod interface;
mod limits;
mod log_quota;
mod module;
mod outline;
mod rewrite;
#[cfg(test)]
mod tests;
mod trouble;

pub use colony::Sandboxed;
pub use limits::SandboxLimits;
pub use module::BotModule;
