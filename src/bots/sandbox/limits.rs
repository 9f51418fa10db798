//! What a sandboxed bot may use. Each field is an option of the command line.

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct SandboxLimits {
    /// The fuel for one ant on one tick.
    pub fuel: u64,
    pub ant_kib: u32,
    pub colony_mib: u32,
}

impl SandboxLimits {
    pub const USUAL: Self = Self { fuel: 10_000, ant_kib: 256, colony_mib: 512 };

    /// The fuel for an ant's constructors, which often fill tables and so need more than a tick does.
    pub fn fuel_to_start(self) -> u64 {
        self.fuel.max(1_000_000)
    }

    /// The options that ask for these limits, each with a space in front.
    pub fn options(self) -> String {
        let mut options = String::new();
        if self.fuel != Self::USUAL.fuel {
            options += &format!(" --bot-fuel {}", self.fuel);
        }
        if self.ant_kib != Self::USUAL.ant_kib {
            options += &format!(" --bot-memory {}", self.ant_kib);
        }
        if self.colony_mib != Self::USUAL.colony_mib {
            options += &format!(" --bot-colony-memory {}", self.colony_mib);
        }
        options
    }
}

impl Default for SandboxLimits {
    fn default() -> Self {
        Self::USUAL
    }
}
