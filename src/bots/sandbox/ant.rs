//! One ant's instance. It has a store of its own, so no memory, table or global is shared with another.

use wasmi::{
    Error, Global, Memory, Store, StoreLimitsBuilder, TrapCode, TypedFunc, TypedResumableCall,
    TypedResumableCallOutOfFuel, Val,
};

use super::footprint::MOST_TABLE_ELEMENTS;
use super::host::Host;
use super::imports::span;
use super::interface::{self, DECIDE, MEMORY, NewsItem, SENSES, WORDS};
use super::limits::SandboxLimits;
use super::module::BotModule;
use crate::basics::escape::printable;
use crate::basics::format::grouped;
use crate::battle::Decision;

/// An ant with more fuel than this is run in slices of this size, between which a window can draw.
pub const FUEL_SLICE: u64 = 500_000;
/// Compilers keep their stack's top here, and a trap leaves it wherever it was.
const STACK_POINTER: &str = "__stack_pointer";
const SENSES_BYTES: usize = size_of::<[i32; WORDS]>();

/// What an ant is told on one tick.
pub struct Question {
    pub senses: [i32; WORDS],
    pub news: Vec<NewsItem>,
}

/// How far an ant has got with its decision.
pub enum Progress {
    Thinking,
    /// An error says what the ant did.
    Done(Result<Decision, String>),
}

pub struct Instance {
    store: Store<Host>,
    memory: Memory,
    decide: TypedFunc<(), i32>,
    senses_at: u32,
    stack: Option<Stack>,
    /// A decision that has used up a slice of fuel, and has more.
    paused: Option<Box<TypedResumableCallOutOfFuel<i32>>>,
    /// The fuel that the ant's last decision has used.
    pub fuel_used: u64,
}

struct Stack {
    pointer: Global,
    /// Where the pointer is while the stack is empty.
    top: Val,
}

impl Instance {
    /// An error says what the ant did.
    pub fn start(module: &BotModule, limits: SandboxLimits) -> Result<Self, String> {
        Self::try_to_start(module, limits).map_err(|error| cause(&error, limits))
    }

    fn try_to_start(module: &BotModule, limits: SandboxLimits) -> Result<Self, Error> {
        let store_limits = StoreLimitsBuilder::new()
            .memory_size(limits.ant_kib as usize * 1024)
            .trap_on_grow_failure(true)
            .tables(1)
            .table_elements(MOST_TABLE_ELEMENTS)
            .build();
        let mut store = Store::new(module.module.engine(), Host { limits: store_limits, ..Host::default() });
        store.limiter(|host| &mut host.limits);
        store.set_fuel(limits.fuel)?;
        let instance = module.linker.instantiate_and_start(&mut store, &module.module)?;
        let memory = instance.get_memory(&store, MEMORY).expect("a module without one is refused");
        store.data_mut().memory = Some(memory);
        let senses_at = instance.get_typed_func::<(), u32>(&store, SENSES)?.call(&mut store, ())?;
        span(memory.data_mut(&mut store), senses_at, SENSES_BYTES)
            .map_err(|_| Error::new(format!("`{SENSES}` gave an address with no room for the senses")))?;
        let stack =
            instance.get_global(&store, STACK_POINTER).map(|pointer| Stack { pointer, top: pointer.get(&store) });
        let decide = instance.get_typed_func(&store, DECIDE)?;
        Ok(Self { store, memory, decide, senses_at, stack, paused: None, fuel_used: 0 })
    }

    /// Runs one slice of the ant's decision. `question` must stay the same until that is done.
    pub fn think(&mut self, question: &Question, limits: SandboxLimits) -> Progress {
        let outcome = match self.paused.take() {
            Some(call) => self.resume(*call),
            None => self.call(question, limits.fuel),
        };
        let ran_out = outcome.as_ref().is_err_and(|error| error.as_trap_code() == Some(TrapCode::OutOfFuel));
        self.fuel_used = if ran_out { limits.fuel } else { limits.fuel - self.fuel_left() };
        match outcome {
            Ok(None) => Progress::Thinking,
            Ok(Some(code)) => Progress::Done(self.decision(code)),
            Err(error) => {
                self.empty_the_stack();
                Progress::Done(Err(cause(&error, limits)))
            }
        }
    }

    fn empty_the_stack(&mut self) {
        if let Some(stack) = &self.stack {
            // This fails only for a global that can't change, and so has not moved.
            let _ = stack.pointer.set(&mut self.store, stack.top.clone());
        }
    }

    fn decision(&self, code: i32) -> Result<Decision, String> {
        let mut decision = self.store.data().decision;
        decision.action = interface::action(code).ok_or_else(|| format!("returned {code}, which is no action"))?;
        Ok(decision)
    }

    fn fuel_left(&self) -> u64 {
        self.store.get_fuel().unwrap_or(0) + self.store.data().spare_fuel
    }

    /// Gives the engine a `slice` of `fuel`, and keeps the rest as spare.
    fn hand_out(&mut self, slice: u64, fuel: u64) -> Result<(), Error> {
        self.store.data_mut().spare_fuel = fuel.saturating_sub(slice);
        self.store.set_fuel(slice.min(fuel))
    }

    /// Gives what the ant returned, or `None` if it has paused.
    fn call(&mut self, question: &Question, fuel: u64) -> Result<Option<i32>, Error> {
        let (memory, host) = self.memory.data_and_store_mut(&mut self.store);
        let senses = question.senses.map(i32::to_le_bytes);
        span(memory, self.senses_at, SENSES_BYTES)?.copy_from_slice(senses.as_flattened());
        host.decision = Decision::default();
        host.news.clone_from(&question.news);
        self.hand_out(FUEL_SLICE, fuel)?;
        if fuel <= FUEL_SLICE {
            return self.decide.call(&mut self.store, ()).map(Some);
        }
        let call = self.decide.call_resumable(&mut self.store, ())?;
        self.finish_or_pause(call)
    }

    fn resume(&mut self, call: TypedResumableCallOutOfFuel<i32>) -> Result<Option<i32>, Error> {
        // One instruction, such as a large copy, may need more than the usual slice.
        let slice = FUEL_SLICE.max(call.required_fuel());
        self.hand_out(slice, self.fuel_left())?;
        let call = call.resume(&mut self.store)?;
        self.finish_or_pause(call)
    }

    fn finish_or_pause(&mut self, call: TypedResumableCall<i32>) -> Result<Option<i32>, Error> {
        match call {
            TypedResumableCall::Finished(code) => Ok(Some(code)),
            TypedResumableCall::OutOfFuel(call) if call.required_fuel() <= self.fuel_left() => {
                self.paused = Some(Box::new(call));
                Ok(None)
            }
            TypedResumableCall::OutOfFuel(_) => Err(TrapCode::OutOfFuel.into()),
            TypedResumableCall::HostTrap(trap) => match trap.host_error().as_trap_code() {
                Some(code) => Err(code.into()),
                None => Err(Error::new(trap.host_error().to_string())),
            },
        }
    }

    pub fn note(&self) -> &[u8] {
        &self.store.data().note
    }

    pub fn host(&mut self) -> &mut Host {
        self.store.data_mut()
    }
}

/// Says what the ant did, in words that follow "the ant".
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
