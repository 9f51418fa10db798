//! Turns a player's module into the one that ants run, which pays for its instructions and says where it is.

use wasm_encoder::{
    CodeSection, ConstExpr, ExportKind, ExportSection, GlobalSection, GlobalType, Module, RawSection, ValType,
};
use wasmparser::{ExportSectionReader, ExternalKind, GlobalSectionReader, Parser, Payload};

use super::fuel::Meter;
use super::outline::Outline;

// The exports that the game adds.
pub const FUEL: &str = "myrmex:fuel";
pub const RUNNING_FUNCTION: &str = "myrmex:function";
pub const SENSES: &str = "myrmex:senses";
pub const DECIDE: &str = "myrmex:decide";

pub fn starting_function(number: usize) -> String {
    format!("myrmex:start-{number}")
}

/// Only globals and exports are added, each at the end of its list, so every index in the module stays right.
pub fn rewrite(file: &[u8], outline: &Outline) -> wasmparser::Result<Vec<u8>> {
    let mut module = Module::new();
    let mut globals = GlobalSection::new();
    let mut code = CodeSection::new();
    let mut meter = None;
    let mut own_functions = 0;
    for payload in Parser::new(0).parse_all(file) {
        match payload? {
            Payload::GlobalSection(section) => copy_globals(section, file, &mut globals)?,
            // A module may have no globals, but it has exports, and they come next.
            Payload::ExportSection(section) => {
                let added = add_meter(&mut globals);
                module.section(&globals);
                module.section(&exports(section, added, outline)?);
                meter = Some(added);
            }
            Payload::CodeSectionStart { count, .. } => own_functions = count,
            Payload::CodeSectionEntry(body) => {
                let meter = meter.expect("exports come before code");
                code.raw(&meter.add_to(&body, outline.first_own_function + code.len(), file)?);
                if code.len() == own_functions {
                    module.section(&code);
                }
            }
            // The game calls the start function itself, once the ant has fuel.
            Payload::StartSection { .. } | Payload::CustomSection(_) => {}
            other => {
                if let Some((id, range)) = other.as_section() {
                    module.section(&RawSection { id, data: &file[range] });
                }
            }
        }
    }
    Ok(module.finish())
}

fn copy_globals(section: GlobalSectionReader, file: &[u8], globals: &mut GlobalSection) -> wasmparser::Result<()> {
    for global in section.into_iter_with_offsets() {
        let (start, global) = global?;
        let end = global.init_expr.get_binary_reader().range().end;
        globals.raw(&file[start..end]);
    }
    Ok(())
}

fn add_meter(globals: &mut GlobalSection) -> Meter {
    let mut add = |val_type, zero: ConstExpr| {
        globals.global(GlobalType { val_type, mutable: true, shared: false }, &zero);
        globals.len() - 1
    };
    Meter {
        fuel: add(ValType::I64, ConstExpr::i64_const(0)),
        function: add(ValType::I32, ConstExpr::i32_const(0)),
        length: add(ValType::I32, ConstExpr::i32_const(0)),
        result: add(ValType::I32, ConstExpr::i32_const(0)),
    }
}

fn exports(own: ExportSectionReader, meter: Meter, outline: &Outline) -> wasmparser::Result<ExportSection> {
    let mut exports = ExportSection::new();
    for export in own {
        let export = export?;
        let kind = match export.kind {
            ExternalKind::Func => ExportKind::Func,
            ExternalKind::Table => ExportKind::Table,
            ExternalKind::Memory => ExportKind::Memory,
            ExternalKind::Global => ExportKind::Global,
            ExternalKind::Tag => ExportKind::Tag,
        };
        exports.export(export.name, kind, export.index);
    }
    exports.export(FUEL, ExportKind::Global, meter.fuel);
    exports.export(RUNNING_FUNCTION, ExportKind::Global, meter.function);
    exports.export(SENSES, ExportKind::Func, outline.senses);
    exports.export(DECIDE, ExportKind::Func, outline.decide);
    for (number, &function) in outline.starting_functions.iter().enumerate() {
        exports.export(&starting_function(number), ExportKind::Func, function);
    }
    Ok(exports)
}
