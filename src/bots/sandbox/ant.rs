//! One ant's instance. It has a store of its own, so no memory, table or global is shared with another.

use wasmi::{Error, Global, Memory, Store, StoreLimits, StoreLimitsBuilder, TrapCode, TypedFunc, Val};

use super::interface::{self, DECIDE, MEMORY, SENSES, WORDS};
use super::limits::SandboxLimits;
use super::module::BotModule;
use crate::battle::{Decision, Senses};
use crate::chance::Chance;
use crate::escape::printable;
use crate::format::grouped;

const MOST_TABLE_ELEMENTS: usize = 2048;
/// Compilers keep their stack's top here, and a trap leaves it wherever it was.
const STACK_POINTER: &str = "__stack_pointer";

/// The game's side of an instance.
#[derive(Default)]
pub struct Host {
    limits: StoreLimits,
    pub memory: Option<Memory>,
    pub news: Vec<[i32; 3]>,
    pub decision: Decision,
    pub note: Vec<u8>,
    pub has_new_note: bool,
    pub log: Vec<Vec<u8>>,
}

pub struct Instance {
    store: Store<Host>,
    memory: Memory,
    decide: TypedFunc<(), i32>,
    senses_at: u32,
    stack: Option<(Global, Val)>,
    /// By its last decision.
    pub fuel_used: u64,
}

impl Instance {
    /// An error says what the ant did, as does that of [`decide`](Self::decide).
    pub fn start(module: &BotModule, limits: SandboxLimits) -> Result<Self, String> {
        Self::try_to_start(module, limits).map_err(|error| cause(&error, limits))
    }

    fn try_to_start(module: &BotModule, limits: SandboxLimits) -> Result<Self, Error> {
        let bounds = StoreLimitsBuilder::new().memory_size(limits.ant_kib as usize * 1024).trap_on_grow_failure(true);
        let bounds = bounds.tables(1).table_elements(MOST_TABLE_ELEMENTS).build();
        let mut store = Store::new(module.module.engine(), Host { limits: bounds, ..Host::default() });
        store.limiter(|host| &mut host.limits);
        store.set_fuel(limits.fuel)?;
        let instance = module.linker.instantiate_and_start(&mut store, &module.module)?;
        let memory = instance.get_memory(&store, MEMORY).expect("a module without one is refused");
        store.data_mut().memory = Some(memory);
        let senses_at = instance.get_typed_func::<(), u32>(&store, SENSES)?.call(&mut store, ())?;
        interface::span(memory.data_mut(&mut store), senses_at, 4 * WORDS)
            .map_err(|_| Error::new(format!("`{SENSES}` gave an address with no room for the senses")))?;
        let stack = instance.get_global(&store, STACK_POINTER).map(|global| (global, global.get(&store)));
        let decide = instance.get_typed_func(&store, DECIDE)?;
        Ok(Self { store, memory, decide, senses_at, stack, fuel_used: 0 })
    }

    pub fn decide(&mut self, senses: &Senses, chance: Chance, limits: SandboxLimits) -> Result<Decision, String> {
        let outcome = self.call(senses, chance, limits.fuel);
        let ran_out = outcome.as_ref().is_err_and(|error| error.as_trap_code() == Some(TrapCode::OutOfFuel));
        self.fuel_used = limits.fuel - if ran_out { 0 } else { self.store.get_fuel().unwrap_or(0) };
        let code = outcome.map_err(|error| {
            // It fails only for a global that can't change, and so has not.
            let _ = self.stack.clone().map(|(global, top)| global.set(&mut self.store, top));
            cause(&error, limits)
        })?;
        let mut decision = self.store.data().decision;
        decision.action = interface::action(code).ok_or_else(|| format!("returned {code}, which is no action"))?;
        Ok(decision)
    }

    fn call(&mut self, senses: &Senses, chance: Chance, fuel: u64) -> Result<i32, Error> {
        let (memory, host) = self.memory.data_and_store_mut(&mut self.store);
        let words = interface::senses(senses, chance).map(i32::to_le_bytes);
        interface::span(memory, self.senses_at, 4 * WORDS)?.copy_from_slice(words.as_flattened());
        host.decision = Decision::default();
        host.news.clear();
        host.news.extend(interface::news(senses));
        self.store.set_fuel(fuel)?;
        self.decide.call(&mut self.store, ())
    }

    pub fn host(&mut self) -> &mut Host {
        self.store.data_mut()
    }
}

fn cause(error: &Error, limits: SandboxLimits) -> String {
    match error.as_trap_code() {
        Some(TrapCode::OutOfFuel) => format!("ran out of fuel: it has {} a tick (--bot-fuel)", grouped(limits.fuel)),
        Some(TrapCode::GrowthOperationLimited) => {
            format!("asked for more memory than it may have: {} KiB (--bot-memory), or its own maximum", limits.ant_kib)
        }
        Some(TrapCode::StackOverflow) => "trapped: its calls went too deep, and overflowed the stack".to_owned(),
        Some(TrapCode::UnreachableCodeReached) => "trapped: it panicked, or reached `unreachable`".to_owned(),
        _ => format!("trapped: {}", printable(&error.to_string(), 200)),
    }
}
