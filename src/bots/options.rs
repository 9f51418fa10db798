//! What the command line says about all bots.

use super::log::BotLog;
use super::sandbox::SandboxLimits;
use super::time_limits::TimeLimits;

#[derive(Clone, Default)]
pub struct BotOptions {
    pub limits: TimeLimits,
    pub sandbox: SandboxLimits,
    pub log: BotLog,
}
