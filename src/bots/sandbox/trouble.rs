//! Puts into words why an ant's code has stopped.

use wasmi::{Error, TrapCode};

use super::limits::SandboxLimits;
use crate::basics::escape::printable;
use crate::basics::format::grouped;

/// What is known about an ant at the moment that it stopped.
#[derive(Default)]
pub struct Scene<'a> {
    /// The function that was running, if the module has names.
    pub function: Option<&'a str>,
    pub is_starting: bool,
    pub is_out_of_fuel: bool,
    pub is_stack_full: bool,
}

/// Says what the ant did, in words that follow "the ant".
pub fn describe(error: &Error, scene: &Scene, limits: SandboxLimits) -> String {
    let place = scene.function.map_or(String::new(), |name| format!(" in `{name}`"));
    if scene.is_out_of_fuel && scene.is_starting {
        return format!("ran out of fuel{place}: it has {} for its start", grouped(limits.fuel_to_start()));
    }
    if scene.is_out_of_fuel {
        return format!("ran out of fuel{place}: it has {} a tick (--bot-fuel)", grouped(limits.fuel));
    }
    let cause = match error.as_trap_code() {
        Some(TrapCode::GrowthOperationLimited) => {
            let kib = limits.ant_kib;
            return format!(
                "asked for more memory than it may have{place}: {kib} KiB (--bot-memory), or its own maximum"
            );
        }
        Some(TrapCode::MemoryOutOfBounds) if scene.is_stack_full => {
            "its stack is full; make large local arrays static".to_owned()
        }
        Some(TrapCode::MemoryOutOfBounds) => "out of bounds memory access; check indexes and pointers".to_owned(),
        Some(TrapCode::StackOverflow) => "its calls went too deep, and overflowed the stack".to_owned(),
        Some(TrapCode::UnreachableCodeReached) => "it panicked, or reached `unreachable`".to_owned(),
        _ => printable(&error.to_string(), 200),
    };
    format!("trapped{place}: {cause}")
}
