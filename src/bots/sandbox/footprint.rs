//! The most memory that one instance of a module can take, whatever the module is made of.

use wasmparser::{ElementItems, ElementSectionReader, Operator, Parser, Payload};

pub const MOST_TABLE_ELEMENTS: usize = 2048;
/// What any instance is reckoned to take besides its memory: so much, and a share of its file.
const USUAL_BYTES: u64 = 16 << 10;
const USUAL_BYTES_PER_FILE_BYTE: u64 = 4;
/// What the engine really takes at most: for an empty instance, for each function, global, export or segment, and for
/// each element of a table or a segment.
const EMPTY_BYTES: u64 = 6 << 10;
const BYTES_PER_ITEM: u64 = 128;
const BYTES_PER_ELEMENT: u64 = 8;
/// A table that grows may move to a larger block, and leave the old one unused.
const BYTES_WITH_GROWING_TABLE: u64 = 2 * USUAL_BYTES + EMPTY_BYTES;

pub struct Footprint {
    besides_memory_kib: u64,
    can_grow_memory: bool,
}

impl Footprint {
    pub fn of(file: &[u8]) -> wasmparser::Result<Self> {
        let mut bytes = EMPTY_BYTES;
        let mut items = 0;
        let mut can_grow_memory = false;
        for payload in Parser::new(0).parse_all(file) {
            match payload? {
                Payload::ImportSection(section) => items += section.count(),
                Payload::FunctionSection(section) => items += section.count(),
                Payload::GlobalSection(section) => items += section.count(),
                Payload::DataSection(section) => items += section.count(),
                Payload::TypeSection(section) => bytes += BYTES_PER_ELEMENT * u64::from(section.count()),
                Payload::TableSection(_) => bytes += BYTES_PER_ELEMENT * MOST_TABLE_ELEMENTS as u64 / 2,
                Payload::ExportSection(section) => {
                    items += section.count();
                    // Each instance has its own copy of the names.
                    bytes += section.range().len() as u64;
                }
                Payload::ElementSection(section) => {
                    items += section.count();
                    bytes += BYTES_PER_ELEMENT * count_elements(section)?;
                }
                Payload::CodeSectionEntry(body) => {
                    for operator in body.get_operators_reader()? {
                        match operator? {
                            Operator::MemoryGrow { .. } => can_grow_memory = true,
                            Operator::TableGrow { .. } => bytes = bytes.max(BYTES_WITH_GROWING_TABLE),
                            _ => {}
                        }
                    }
                }
                _ => {}
            }
        }
        let counted = bytes + BYTES_PER_ITEM * u64::from(items);
        let usual = USUAL_BYTES + USUAL_BYTES_PER_FILE_BYTE * file.len() as u64;
        Ok(Self { besides_memory_kib: counted.div_ceil(1024).max(usual / 1024), can_grow_memory })
    }

    /// What an instance takes whose memory starts with `least_kib` and may reach `most_kib`. A memory that grows moves
    /// into blocks of twice the size and leaves the old ones unused, so it counts double.
    pub fn kib(&self, least_kib: u64, most_kib: u64) -> u64 {
        let copies = if self.can_grow_memory && least_kib < most_kib { 2 } else { 1 };
        copies * most_kib + self.besides_memory_kib
    }
}

fn count_elements(section: ElementSectionReader) -> wasmparser::Result<u64> {
    let mut elements = 0;
    for segment in section {
        elements += u64::from(match segment?.items {
            ElementItems::Functions(list) => list.count(),
            ElementItems::Expressions(_, list) => list.count(),
        });
    }
    Ok(elements)
}
