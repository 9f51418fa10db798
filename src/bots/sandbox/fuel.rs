//! What an ant pays for, and the code that makes a function pay it.
//!
//! The game counts fuel itself, so that no engine can change the count. No price here may ever rise.

use wasm_encoder::{BlockType, InstructionSink};
use wasmparser::{FunctionBody, Operator};

pub const PRICE_OF_CALLING_THE_GAME: i64 = 50;
/// An engine clears a function's locals on every call, which takes time if there are very many.
const LOCALS_PER_FUEL: i64 = 64;
const BYTES_PER_FUEL: i64 = 64;
const ELEMENTS_PER_FUEL: i64 = 16;
const FUEL_PER_PAGE: i64 = (64 << 10) / BYTES_PER_FUEL;

/// The indexes of the globals that the game adds to a module.
#[derive(Clone, Copy)]
pub struct Meter {
    /// The fuel that is left. It is below zero once the ant has run out.
    pub fuel: u32,
    /// The index of the function that is running.
    pub function: u32,
    /// These two hold an instruction's length and its result while it is paid for.
    pub length: u32,
    pub result: u32,
}

/// Instructions that always run together, as no jump leads into or out of their middle.
#[derive(Default)]
struct Stretch {
    code: Vec<u8>,
    price: i64,
}

impl Meter {
    /// The body of function `index`, with a payment in front of each stretch. `file` is the whole module.
    pub fn add_to(self, body: &FunctionBody, index: u32, file: &[u8]) -> wasmparser::Result<Vec<u8>> {
        let mut operators = body.get_operators_reader()?;
        let mut metered = file[body.range().start..operators.original_position()].to_vec();
        self.say_which_function_runs(index, &mut metered);

        let mut stretch = Stretch { code: Vec::new(), price: count_locals(body)? / LOCALS_PER_FUEL };
        while !operators.eof() {
            let (operator, start) = operators.read_with_offset()?;
            let instruction = &file[start..operators.original_position()];
            self.copy(&operator, instruction, &mut stretch.code);
            stretch.price += price_of(&operator);
            if matches!(operator, Operator::Call { .. } | Operator::CallIndirect { .. }) {
                self.say_which_function_runs(index, &mut stretch.code);
            }
            // A body closes with `end`, so no stretch is left over.
            if ends_a_stretch(&operator) {
                self.pay_for(std::mem::take(&mut stretch), &mut metered);
            }
        }
        Ok(metered)
    }

    fn say_which_function_runs(self, index: u32, code: &mut Vec<u8>) {
        InstructionSink::new(code).i32_const(index as i32).global_set(self.function);
    }

    fn pay_for(self, stretch: Stretch, code: &mut Vec<u8>) {
        if stretch.price > 0 {
            let mut sink = InstructionSink::new(code);
            sink.global_get(self.fuel).i64_const(stretch.price);
            self.subtract_or_stop(&mut sink);
        }
        code.extend(stretch.code);
    }

    /// Expects the fuel and a price on the stack.
    fn subtract_or_stop(self, sink: &mut InstructionSink) {
        sink.i64_sub().global_set(self.fuel);
        sink.global_get(self.fuel).i64_const(0).i64_lt_s().if_(BlockType::Empty).unreachable().end();
    }

    /// Copies an instruction. One that works on a length of memory or table pays for that length, once it has worked.
    fn copy(self, operator: &Operator, instruction: &[u8], code: &mut Vec<u8>) {
        let Some(rate) = Rate::of(operator) else { return code.extend(instruction) };
        InstructionSink::new(code).global_set(self.length).global_get(self.length);
        code.extend(instruction);

        let mut sink = InstructionSink::new(code);
        if matches!(operator, Operator::MemoryGrow { .. } | Operator::TableGrow { .. }) {
            const REFUSED: i32 = -1;
            sink.global_set(self.result);
            sink.global_get(self.result).i32_const(REFUSED).i32_ne().if_(BlockType::Empty);
            self.pay_for_length(rate, &mut sink);
            sink.end().global_get(self.result);
        } else {
            self.pay_for_length(rate, &mut sink);
        }
    }

    fn pay_for_length(self, rate: Rate, sink: &mut InstructionSink) {
        sink.global_get(self.fuel);
        sink.global_get(self.length).i64_extend_i32_u().i64_const(rate.fuel).i64_mul().i64_const(rate.per).i64_div_u();
        self.subtract_or_stop(sink);
    }
}

/// So much `fuel` is paid `per` so many bytes, pages or elements.
#[derive(Clone, Copy)]
struct Rate {
    fuel: i64,
    per: i64,
}

impl Rate {
    fn of(operator: &Operator) -> Option<Self> {
        use Operator::{MemoryCopy, MemoryFill, MemoryGrow, MemoryInit, TableCopy, TableFill, TableGrow, TableInit};
        match operator {
            MemoryCopy { .. } | MemoryFill { .. } | MemoryInit { .. } => Some(Self { fuel: 1, per: BYTES_PER_FUEL }),
            MemoryGrow { .. } => Some(Self { fuel: FUEL_PER_PAGE, per: 1 }),
            TableCopy { .. } | TableFill { .. } | TableInit { .. } | TableGrow { .. } => {
                Some(Self { fuel: 1, per: ELEMENTS_PER_FUEL })
            }
            _ => None,
        }
    }
}

fn price_of(operator: &Operator) -> i64 {
    use Operator::{Block, Drop, Else, End, Loop, Nop, Return, Unreachable};
    match operator {
        Nop | Drop | Block { .. } | Loop { .. } | Else | End | Return | Unreachable => 0,
        _ => 1,
    }
}

fn ends_a_stretch(operator: &Operator) -> bool {
    use Operator::{Br, BrIf, BrTable, Else, End, If, Loop, Return, ReturnCall, ReturnCallIndirect, Unreachable};
    let jumps = matches!(operator, If { .. } | Else | Br { .. } | BrIf { .. } | BrTable { .. });
    let leaves = matches!(operator, Return | ReturnCall { .. } | ReturnCallIndirect { .. } | Unreachable);
    let is_jumped_to = matches!(operator, Loop { .. } | End);
    jumps || leaves || is_jumped_to
}

fn count_locals(body: &FunctionBody) -> wasmparser::Result<i64> {
    let mut locals = 0;
    for group in body.get_locals_reader()? {
        let (count, _type) = group?;
        locals += i64::from(count);
    }
    Ok(locals)
}
