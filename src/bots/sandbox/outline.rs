//! A module's functions: their names, and which of them the game calls.

use std::collections::{BTreeMap, BTreeSet};

use wasmparser::{ExternalKind, FunctionBody, KnownCustom, Name, NameSectionReader, Operator, Parser, Payload};

use super::interface::{CONSTRUCTORS, DECIDE, SENSES};
use crate::basics::escape::printable;

/// A fault must fit in an ant's note, with the name and the cause.
const MOST_NAME_CHARS: usize = 40;

/// Functions are given by their indexes.
pub struct Outline {
    /// The imported functions come first, and then this one.
    pub first_own_function: u32,
    /// What an ant runs once, in this order, before anything else.
    pub starting_functions: Vec<u32>,
    pub senses: u32,
    pub decide: u32,
    pub names: BTreeMap<u32, String>,
}

/// What one pass through the file finds.
#[derive(Default)]
struct Parts<'a> {
    imports: u32,
    start: Option<u32>,
    exports: BTreeMap<&'a str, u32>,
    bodies: Vec<FunctionBody<'a>>,
    names: BTreeMap<u32, String>,
}

impl Outline {
    /// The module must be valid, import only functions, and export those that the interface asks for.
    pub fn of(file: &[u8]) -> wasmparser::Result<Self> {
        let parts = Parts::of(file)?;
        let is_wrapped =
            parts.wrapped_by(parts.exports[SENSES]).is_some() && parts.wrapped_by(parts.exports[DECIDE]).is_some();
        let unwrapped = |export: u32| match parts.wrapped_by(export) {
            Some(inner) if is_wrapped => inner,
            _ => export,
        };

        let mut starting_functions = Vec::from_iter(parts.start);
        if is_wrapped {
            starting_functions.push(parts.imports);
        }
        if let Some(&constructor) = CONSTRUCTORS.iter().find_map(|name| parts.exports.get(name))
            && parts.start != Some(constructor)
            && !parts.called_functions()?.contains(&constructor)
        {
            starting_functions.push(unwrapped(constructor));
        }
        Ok(Self {
            first_own_function: parts.imports,
            starting_functions,
            senses: unwrapped(parts.exports[SENSES]),
            decide: unwrapped(parts.exports[DECIDE]),
            names: parts.names,
        })
    }
}

impl<'a> Parts<'a> {
    fn of(file: &'a [u8]) -> wasmparser::Result<Self> {
        let mut parts = Self::default();
        for payload in Parser::new(0).parse_all(file) {
            match payload? {
                Payload::ImportSection(section) => parts.imports = section.count(),
                Payload::StartSection { func, .. } => parts.start = Some(func),
                Payload::ExportSection(section) => {
                    for export in section {
                        let export = export?;
                        if export.kind == ExternalKind::Func {
                            parts.exports.insert(export.name, export.index);
                        }
                    }
                }
                Payload::CodeSectionEntry(body) => parts.bodies.push(body),
                Payload::CustomSection(section) => {
                    if let KnownCustom::Name(names) = section.as_known() {
                        // Names are only a help, so a module with damaged ones still plays.
                        parts.names = function_names(names).unwrap_or_default();
                    }
                }
                _ => {}
            }
        }
        Ok(parts)
    }

    /// The linker lld takes a module for a command that runs only once. So if there are constructors, it wraps each
    /// export in a function that calls them, then the real function, and then any destructors. It puts the function
    /// that calls the constructors first in the module.
    fn wrapped_by(&self, export: u32) -> Option<u32> {
        use Operator::{Call, End};
        let body = self.bodies.get(export.checked_sub(self.imports)? as usize)?;
        let operators = Vec::from_iter(body.get_operators_reader().ok()?.into_iter().take(5).flatten());
        match operators[..] {
            [Call { function_index: first }, Call { function_index: inner }, End]
            | [Call { function_index: first }, Call { function_index: inner }, Call { .. }, End]
                if first == self.imports =>
            {
                Some(inner)
            }
            _ => None,
        }
    }

    fn called_functions(&self) -> wasmparser::Result<BTreeSet<u32>> {
        let mut called = BTreeSet::new();
        for body in &self.bodies {
            for operator in body.get_operators_reader()? {
                if let Operator::Call { function_index } = operator? {
                    called.insert(function_index);
                }
            }
        }
        Ok(called)
    }
}

fn function_names(section: NameSectionReader) -> wasmparser::Result<BTreeMap<u32, String>> {
    let mut names = BTreeMap::new();
    for subsection in section {
        let Name::Function(namings) = subsection? else { continue };
        for naming in namings {
            let naming = naming?;
            // The alternate form leaves out the hash that Rust adds to a name.
            let readable = format!("{:#}", rustc_demangle::demangle(naming.name));
            names.insert(naming.index, printable(&readable, MOST_NAME_CHARS));
        }
    }
    Ok(names)
}
