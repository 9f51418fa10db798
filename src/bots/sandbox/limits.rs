//! What a sandboxed bot may use. Each field is an option of the command line.

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct SandboxLimits {
    /// For one ant on one tick.
    pub fuel: u64,
    pub ant_kib: u32,
    pub colony_mib: u32,
}

impl SandboxLimits {
    pub const USUAL: Self = Self { fuel: 10_000, ant_kib: 256, colony_mib: 512 };

    /// The options that ask for these limits, each with a space in front.
    pub fn options(self) -> String {
        let named = |Self { fuel, ant_kib, colony_mib }| {
            [
                format!(" --bot-fuel {fuel}"),
                format!(" --bot-memory {ant_kib}"),
                format!(" --bot-colony-memory {colony_mib}"),
            ]
        };
        named(self).into_iter().filter(|option| !named(Self::USUAL).contains(option)).collect()
    }
}

impl Default for SandboxLimits {
    fn default() -> Self {
        Self::USUAL
    }
}
