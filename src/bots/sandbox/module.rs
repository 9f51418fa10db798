//! A `.wasm` file, read, checked and compiled. None of it runs here.

use std::sync::Arc;

use wasmi::{CompilationMode, Config, EnforcedLimits, Engine, ExternType, Linker, Module, ValType};

use super::footprint::Footprint;
use super::host::Host;
use super::imports;
use super::interface::{DECIDE, MEMORY, SENSES};
use super::limits::SandboxLimits;
use super::outline::Outline;
use super::rewrite::rewrite;
use crate::basics::error::{Error, Result};
use crate::basics::escape::{printable, quoted};
use crate::platform::NamedFile;

const FILE_LIMIT_MIB: u64 = 1;
const PAGE_KIB: u64 = 64;
const MOST_CALL_DEPTH: usize = 256;
/// A module has 256 KiB of the engine's stack. Counting fuel takes a little more in each call.
const MOST_STACK_BYTES: usize = (256 << 10) + 64 * MOST_CALL_DEPTH;

pub struct BotModule {
    pub path: String,
    pub file: Vec<u8>,
    /// The module as it was rewritten to count fuel.
    pub(super) module: Module,
    pub(super) outline: Outline,
    pub(super) linker: Linker<Host>,
    /// What the module's memory starts with, and the most that the module says it will take.
    least_kib: u64,
    most_kib: u64,
    footprint: Footprint,
}

impl BotModule {
    pub fn open(path: &str) -> Result<Arc<Self>> {
        if path.is_empty() {
            return Err(Error::bad_input("`wasm:` needs a file, such as `wasm:mine/bot.wasm`"));
        }
        let file = NamedFile::at(path);
        if file.exists() && !file.is_plain_file() {
            return Err(file.cannot_read("it is not a file"));
        }
        Self::from_bytes(path, file.bytes(FILE_LIMIT_MIB)?).map_err(|error| error.at(path))
    }

    pub(super) fn from_bytes(path: &str, file: Vec<u8>) -> Result<Arc<Self>> {
        if !file.starts_with(b"\0asm") {
            let what = if file.is_empty() { "the file is empty" } else { "this is not a WebAssembly module" };
            return Err(Error::bad_input(format!("{what}; `make` in a starter's folder builds one")));
        }
        let strict_engine = Engine::new(config().enforced_limits(EnforcedLimits::strict()));
        let original = compile(&strict_engine, &file).map_err(|cause| damaged(&cause))?;
        check_imports(&original)?;
        check_version(&original)?;
        check_function(&original, SENSES)?;
        check_function(&original, DECIDE)?;
        let Some(ExternType::Memory(memory)) = original.get_export(MEMORY) else {
            return Err(Error::bad_input(format!("the module must export its memory as `{MEMORY}`")));
        };
        let least_kib = memory.minimum() * PAGE_KIB;
        let most_kib = memory.maximum().map_or(u64::MAX, |pages| pages * PAGE_KIB);
        let footprint = Footprint::of(&file).map_err(Error::failure)?;

        // What the game adds must not count against the player's limits, so this engine has none.
        let engine = Engine::new(&config());
        let outline = Outline::of(&file).map_err(Error::failure)?;
        let rewritten = rewrite(&file, &outline).map_err(Error::failure)?;
        let module = compile(&engine, &rewritten).map_err(|cause| damaged(&cause))?;
        let linker = imports::linker(&engine).map_err(Error::failure)?;
        Ok(Arc::new(Self { path: path.to_owned(), file, module, outline, linker, least_kib, most_kib, footprint }))
    }

    /// How many ants can think at once. Each counts with all that it could take, since memory that
    /// they drew from one pool would let them signal to each other.
    pub(super) fn most_ants(&self, limits: SandboxLimits) -> Result<usize> {
        if self.least_kib > limits.ant_kib.into() {
            return Err(Error::bad_input(format!(
                "the module starts with {} KiB of memory, and an ant has {} (--bot-memory); link it with a smaller \
                 stack, as the starters do with `-z stack-size=16384`",
                self.least_kib, limits.ant_kib
            )));
        }
        let each_kib = self.footprint.kib(self.least_kib, self.most_kib.min(limits.ant_kib.into()));
        let ants = u64::from(limits.colony_mib) * 1024 / each_kib;
        if ants == 0 {
            return Err(Error::bad_input(format!(
                "one ant may take {each_kib} KiB, so none fits in the colony's {} MiB; lower --bot-memory, or raise \
                 --bot-colony-memory",
                limits.colony_mib
            )));
        }
        Ok(ants as usize)
    }
}

fn config() -> Config {
    let mut config = Config::default();
    config
        // The engine's own fuel serves only to pause a slow ant.
        .consume_fuel(true)
        // The engine refuses some code only as it compiles it, and that must be known before a match.
        .compilation_mode(CompilationMode::Eager)
        .set_max_recursion_depth(MOST_CALL_DEPTH)
        .set_max_stack_height(MOST_STACK_BYTES)
        .ignore_custom_sections(true)
        .wasm_custom_page_sizes(false);
    config
}

fn compile(engine: &Engine, file: &[u8]) -> std::result::Result<Module, wasmi::Error> {
    // The engine panics on some damaged code if it is left to check the file as it compiles.
    Module::validate(engine, file)?;
    Module::new(engine, file)
}

fn damaged(cause: &wasmi::Error) -> Error {
    let cause = cause.to_string();
    let on_one_line = Vec::from_iter(cause.split_whitespace()).join(" ");
    Error::bad_input(format!("the module is damaged, or uses what bots may not: {}", printable(&on_one_line, 200)))
}

fn check_imports(module: &Module) -> Result<()> {
    for import in module.imports() {
        let is_function = import.ty().func().is_some();
        let is_offered = is_function && import.module() == imports::MODULE && imports::NAMES.contains(&import.name());
        if !is_offered {
            return Err(Error::bad_input(format!(
                "the module imports {}, but an ant can reach only these of `myrmex`: {}",
                quoted(&format!("{}.{}", import.module(), import.name())),
                imports::NAMES.join(", ")
            )));
        }
    }
    Ok(())
}

/// Refuses a module that was written for another version of the interface, and not for this one.
fn check_version(module: &Module) -> Result<()> {
    if module.get_export(SENSES).is_some() {
        return Ok(());
    }
    match module.exports().map(|export| export.name()).find(|name| names_a_version(name)) {
        Some(other) => Err(Error::bad_input(format!(
            "the module is for the interface {}, and this game has `{SENSES}`",
            quoted(other)
        ))),
        None => Ok(()),
    }
}

fn names_a_version(export: &str) -> bool {
    export.strip_prefix("myrmex_").is_some_and(|number| number.parse::<u32>().is_ok())
}

fn check_function(module: &Module, name: &str) -> Result<()> {
    if let Some(ExternType::Func(function)) = module.get_export(name)
        && function.params().is_empty()
        && function.results() == [ValType::I32]
    {
        return Ok(());
    }
    Err(Error::bad_input(format!("the module must export a function `{name}` that takes nothing and returns an i32")))
}
