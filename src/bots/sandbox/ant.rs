//! One ant's instance. It has a store of its own, so no memory, table or global is shared with another.

use wasmi::{
    Error, Global, Memory, Store, StoreLimitsBuilder, TypedFunc, TypedResumableCall, TypedResumableCallOutOfFuel, Val,
};

use super::footprint::MOST_TABLE_ELEMENTS;
use super::host::Host;
use super::imports::span;
use super::interface::{self, MEMORY, NewsItem, SENSES, WORDS};
use super::limits::SandboxLimits;
use super::log_quota::LINES_A_TICK;
use super::module::BotModule;
use super::rewrite;
use super::trouble::{self, Scene};
use crate::battle::Decision;

/// An ant with more fuel than this is run in slices, between which a window can draw. The engine measures the slices.
pub const FUEL_SLICE: u64 = 500_000;
/// Compilers keep their stack's top here, and a trap leaves it wherever it was.
const STACK_POINTER: &str = "__stack_pointer";
/// A function that calls no other may use so many bytes below the stack pointer without moving it.
const RED_ZONE_BYTES: u32 = 128;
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
    fuel: Global,
    running_function: Global,
    stack: Option<Stack>,
    /// A decision that has used up a slice of fuel, and has more.
    paused: Option<Box<TypedResumableCallOutOfFuel<i32>>>,
    /// The fuel that the ant's last decision has used.
    pub fuel_used: u64,
}

struct Stack {
    pointer: Global,
    /// Where the pointer is while the stack is empty.
    top: i32,
}

impl Instance {
    /// Makes an instance and runs its constructors. An error says what the ant did.
    pub fn start(module: &BotModule, limits: SandboxLimits) -> Result<Self, String> {
        let store_limits = StoreLimitsBuilder::new()
            .memory_size(limits.ant_kib as usize * 1024)
            .trap_on_grow_failure(true)
            .tables(1)
            .table_elements(MOST_TABLE_ELEMENTS)
            .build();
        let host = Host { limits: store_limits, log_room: LINES_A_TICK, ..Host::default() };
        let mut store = Store::new(module.module.engine(), host);
        store.limiter(|host| &mut host.limits);

        let before_any_code = |error| trouble::describe(&error, &Scene::default(), limits);
        store.set_fuel(u64::MAX).map_err(before_any_code)?;
        let exports = module.linker.instantiate_and_start(&mut store, &module.module).map_err(before_any_code)?;
        let mut ant = Self::new(store, exports).map_err(before_any_code)?;
        if let Err(error) = ant.run_starting_functions(exports, module, limits) {
            return Err(trouble::describe(&error, &Scene { is_starting: true, ..ant.scene(module) }, limits));
        }
        if span(ant.memory.data_mut(&mut ant.store), ant.senses_at, SENSES_BYTES).is_err() {
            return Err(format!("trapped: `{SENSES}` gave an address with no room for the senses"));
        }
        ant.stack = Stack::of(exports, &ant.store);
        Ok(ant)
    }

    fn new(mut store: Store<Host>, exports: wasmi::Instance) -> Result<Self, Error> {
        let memory = exports.get_memory(&store, MEMORY).expect("a module without one is refused");
        let fuel = exports.get_global(&store, rewrite::FUEL).expect("the game added it");
        store.data_mut().memory = Some(memory);
        store.data_mut().fuel = Some(fuel);
        Ok(Self {
            memory,
            decide: exports.get_typed_func(&store, rewrite::DECIDE)?,
            senses_at: 0,
            fuel,
            running_function: exports.get_global(&store, rewrite::RUNNING_FUNCTION).expect("the game added it"),
            stack: Stack::of(exports, &store),
            paused: None,
            fuel_used: 0,
            store,
        })
    }

    fn run_starting_functions(
        &mut self,
        exports: wasmi::Instance,
        module: &BotModule,
        limits: SandboxLimits,
    ) -> Result<(), Error> {
        self.fill_up(limits.fuel_to_start())?;
        for number in 0..module.outline.starting_functions.len() {
            let function = exports.get_typed_func::<(), ()>(&self.store, &rewrite::starting_function(number))?;
            function.call(&mut self.store, ())?;
        }
        self.senses_at = exports.get_typed_func(&self.store, rewrite::SENSES)?.call(&mut self.store, ())?;
        Ok(())
    }

    /// Runs one slice of the ant's decision. `question` must stay the same until that is done.
    pub fn think(&mut self, question: &Question, module: &BotModule, limits: SandboxLimits) -> Progress {
        let outcome = match self.paused.take() {
            Some(call) => self.resume(*call),
            None => self.call(question, limits.fuel),
        };
        self.fuel_used = limits.fuel - self.fuel_left().max(0) as u64;
        match outcome {
            Ok(None) => Progress::Thinking,
            Ok(Some(code)) => Progress::Done(self.decision(code)),
            Err(error) => {
                let cause = trouble::describe(&error, &self.scene(module), limits);
                self.empty_the_stack();
                Progress::Done(Err(cause))
            }
        }
    }

    fn scene<'a>(&self, module: &'a BotModule) -> Scene<'a> {
        let function = self.running_function.get(&self.store).i32().unwrap_or_default() as u32;
        Scene {
            function: module.outline.names.get(&function).map(String::as_str),
            is_starting: false,
            is_out_of_fuel: self.fuel_left() < 0,
            is_stack_full: self.stack.as_ref().is_some_and(|stack| stack.is_full(&self.store)),
        }
    }

    fn empty_the_stack(&mut self) {
        if let Some(stack) = &self.stack {
            // This fails only for a global that can't change, and so has not moved.
            let _ = stack.pointer.set(&mut self.store, Val::I32(stack.top));
        }
    }

    fn decision(&self, code: i32) -> Result<Decision, String> {
        let mut decision = self.store.data().decision;
        decision.action = interface::action(code).ok_or_else(|| format!("returned {code}, which is no action"))?;
        Ok(decision)
    }

    fn fill_up(&mut self, fuel: u64) -> Result<(), Error> {
        Ok(self.fuel.set(&mut self.store, Val::I64(fuel as i64))?)
    }

    fn fuel_left(&self) -> i64 {
        self.fuel.get(&self.store).i64().unwrap_or_default()
    }

    /// Gives what the ant returned, or `None` if it has paused.
    fn call(&mut self, question: &Question, fuel: u64) -> Result<Option<i32>, Error> {
        let (memory, host) = self.memory.data_and_store_mut(&mut self.store);
        let senses = question.senses.map(i32::to_le_bytes);
        span(memory, self.senses_at, SENSES_BYTES)?.copy_from_slice(senses.as_flattened());
        host.decision = Decision::default();
        host.news.clone_from(&question.news);
        self.fill_up(fuel)?;
        if fuel <= FUEL_SLICE {
            return self.decide.call(&mut self.store, ()).map(Some);
        }
        self.store.set_fuel(FUEL_SLICE)?;
        let call = self.decide.call_resumable(&mut self.store, ())?;
        self.finish_or_pause(call)
    }

    fn resume(&mut self, call: TypedResumableCallOutOfFuel<i32>) -> Result<Option<i32>, Error> {
        // One instruction, such as a large copy, may need more than the usual slice.
        self.store.set_fuel(FUEL_SLICE.max(call.required_fuel()))?;
        let call = call.resume(&mut self.store)?;
        self.finish_or_pause(call)
    }

    fn finish_or_pause(&mut self, call: TypedResumableCall<i32>) -> Result<Option<i32>, Error> {
        match call {
            TypedResumableCall::Finished(code) => Ok(Some(code)),
            TypedResumableCall::OutOfFuel(call) => {
                self.paused = Some(Box::new(call));
                Ok(None)
            }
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

impl Stack {
    fn of(exports: wasmi::Instance, store: &Store<Host>) -> Option<Self> {
        let pointer = exports.get_global(store, STACK_POINTER)?;
        Some(Self { pointer, top: pointer.get(store).i32()? })
    }

    /// A stack grows down, so one that lies first in memory overflows past address 0, and wraps round.
    fn is_full(&self, store: &Store<Host>) -> bool {
        let address = self.pointer.get(store).i32().unwrap_or(self.top) as u32;
        let has_wrapped = address > self.top as u32;
        has_wrapped || address < RED_ZONE_BYTES
    }
}
