//! A `.wasm` file, read, checked and compiled. None of it runs here.

use std::sync::Arc;

use wasmi::{CompilationMode, Config, EnforcedLimits, Engine, ExternType, Linker, Module, ValType};

use super::footprint::Footprint;
use super::host::Host;
use super::interface::{self, DECIDE, IMPORTS, MEMORY, SENSES};
use super::limits::SandboxLimits;
use crate::basics::error::{Error, Result};
use crate::basics::escape::{printable, quoted};
use crate::platform::NamedFile;

const FILE_LIMIT_MIB: u64 = 1;
const PAGE_KIB: u64 = 64;
const MOST_CALL_DEPTH: usize = 256;
const MOST_STACK_BYTES: usize = 256 << 10;

pub struct BotModule {
    pub path: String,
    pub file: Vec<u8>,
    pub(super) module: Module,
    pub(super) linker: Linker<Host>,
    /// What its memory starts with, and the most that it says it will take.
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
        let engine = Engine::new(&config());
        // Left to check as it compiles, the engine panics on some damaged code.
        let module = Module::validate(&engine, &file).and_then(|()| Module::new(&engine, &file)).map_err(|cause| {
            let cause = Vec::from_iter(cause.to_string().split_whitespace().map(str::to_owned)).join(" ");
            Error::bad_input(format!("the module is damaged, or uses what bots may not: {}", printable(&cause, 200)))
        })?;
        check_imports(&module)?;
        check_functions(&module)?;
        let Some(ExternType::Memory(memory)) = module.get_export(MEMORY) else {
            return Err(Error::bad_input(format!("the module must export its memory as `{MEMORY}`")));
        };
        let (least_kib, most_kib) =
            (memory.minimum() * PAGE_KIB, memory.maximum().map_or(u64::MAX, |pages| pages * PAGE_KIB));
        let linker = interface::linker(&engine).map_err(Error::failure)?;
        let footprint = Footprint::of(&file).map_err(Error::failure)?;
        Ok(Arc::new(Self { path: path.to_owned(), file, module, linker, least_kib, most_kib, footprint }))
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
        match u64::from(limits.colony_mib) * 1024 / each_kib {
            0 => Err(Error::bad_input(format!(
                "one ant may take {each_kib} KiB, so none fits in the colony's {} MiB; lower --bot-memory, or raise \
                 --bot-colony-memory",
                limits.colony_mib
            ))),
            ants => Ok(ants as usize),
        }
    }
}

fn config() -> Config {
    let mut config = Config::default();
    // Compiled lazily, the first ant to call a function would pay for it.
    config.consume_fuel(true).compilation_mode(CompilationMode::Eager).enforced_limits(EnforcedLimits::strict());
    config.set_max_recursion_depth(MOST_CALL_DEPTH).set_max_stack_height(MOST_STACK_BYTES);
    config.ignore_custom_sections(true).wasm_custom_page_sizes(false);
    config
}

fn check_imports(module: &Module) -> Result<()> {
    let is_offered = |import: &wasmi::ImportType| import.module() == "myrmex" && IMPORTS.contains(&import.name());
    module.imports().find(|import| !is_offered(import)).map_or(Ok(()), |import| {
        Err(Error::bad_input(format!(
            "the module imports {}, but an ant can reach only these of `myrmex`: {}",
            quoted(&format!("{}.{}", import.module(), import.name())),
            IMPORTS.join(", ")
        )))
    })
}

fn check_functions(module: &Module) -> Result<()> {
    let is_version = |name: &&str| name.strip_prefix("myrmex_").is_some_and(|number| number.parse::<u32>().is_ok());
    let version = module.exports().map(|export| export.name()).find(is_version);
    if let Some(other) = version.filter(|_| module.get_export(SENSES).is_none()) {
        return Err(Error::bad_input(format!(
            "the module is for the interface {}, and this game has `{SENSES}`",
            quoted(other)
        )));
    }
    [SENSES, DECIDE].into_iter().try_for_each(|name| match module.get_export(name) {
        Some(ExternType::Func(function)) if function.params().is_empty() && function.results() == [ValType::I32] => {
            Ok(())
        }
        _ => Err(Error::bad_input(format!(
            "the module must export a function `{name}` that takes nothing and returns an i32"
        ))),
    })
}
