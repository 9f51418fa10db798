//! The game's functions that a sandboxed ant can call. They are part of version 1 of the interface.

use wasmi::errors::LinkerError;
use wasmi::{Caller, Engine, Error, Linker, TrapCode, Val};

use super::fuel::PRICE_OF_CALLING_THE_GAME;
use super::host::Host;
use super::interface::{FLAGS, ORDERS};

pub const MODULE: &str = "myrmex";
pub const NAMES: [&str; 5] = ["order", "flag", "news", "note", "log_line"];

const MOST_TEXT_BYTES: usize = 480;

pub fn linker(engine: &Engine) -> Result<Linker<Host>, LinkerError> {
    let mut linker = Linker::new(engine);
    linker.func_wrap(MODULE, "order", order)?;
    linker.func_wrap(MODULE, "flag", flag)?;
    linker.func_wrap(MODULE, "news", news)?;
    linker.func_wrap(MODULE, "note", note)?;
    linker.func_wrap(MODULE, "log_line", log_line)?;
    Ok(linker)
}

fn order(mut caller: Caller<Host>, code: u32) -> Result<(), Error> {
    let order = ORDERS.get(code as usize).ok_or_else(|| Error::new(format!("there is no order {code}")))?;
    let (_, host) = begin_call(&mut caller)?;
    host.decision.order = Some(*order);
    Ok(())
}

fn flag(mut caller: Caller<Host>, code: u32, stands: i32, east: i32, south: i32) -> Result<(), Error> {
    let flag = FLAGS.get(code as usize).ok_or_else(|| Error::new(format!("there is no flag {code}")))?;
    let (_, host) = begin_call(&mut caller)?;
    let place = if stands == 0 { None } else { Some((east, south)) };
    host.decision = host.decision.and_flag(*flag, place);
    Ok(())
}

/// Writes one item of news to `address` and returns 1, or returns 0 if there is no such item.
fn news(mut caller: Caller<Host>, index: u32, address: u32) -> Result<i32, Error> {
    let (memory, host) = begin_call(&mut caller)?;
    let Some(item) = host.news.get(index as usize) else { return Ok(0) };
    let bytes = item.map(i32::to_le_bytes);
    span(memory, address, size_of_val(&bytes))?.copy_from_slice(bytes.as_flattened());
    Ok(1)
}

fn note(mut caller: Caller<Host>, address: u32, length: u32) -> Result<(), Error> {
    let (memory, host) = begin_call(&mut caller)?;
    let note = text_at(memory, address, length)?;
    if host.note != note {
        host.note = note.to_vec();
        host.has_new_note = true;
    }
    Ok(())
}

fn log_line(mut caller: Caller<Host>, address: u32, length: u32) -> Result<(), Error> {
    let (memory, host) = begin_call(&mut caller)?;
    let line = text_at(memory, address, length)?;
    if host.log.len() < host.log_room {
        host.log.push(line.to_vec());
    }
    Ok(())
}

/// Takes the fuel for a call, and gives the ant's memory and its side of the game.
fn begin_call<'a>(caller: &'a mut Caller<Host>) -> Result<(&'a mut [u8], &'a mut Host), Error> {
    let host = caller.data();
    let (memory, fuel) = host.memory.zip(host.fuel).expect("no code runs before these are known");
    let left = fuel.get(&*caller).i64().unwrap_or_default() - PRICE_OF_CALLING_THE_GAME;
    fuel.set(&mut *caller, Val::I64(left))?;
    if left < 0 {
        return Err(TrapCode::OutOfFuel.into());
    }
    Ok(memory.data_and_store_mut(caller))
}

fn text_at(memory: &mut [u8], address: u32, length: u32) -> Result<&[u8], TrapCode> {
    Ok(span(memory, address, (length as usize).min(MOST_TEXT_BYTES))?)
}

/// A part of an ant's memory, or a trap if it reaches beyond the end.
pub fn span(memory: &mut [u8], address: u32, length: usize) -> Result<&mut [u8], TrapCode> {
    memory.get_mut(address as usize..).and_then(|rest| rest.get_mut(..length)).ok_or(TrapCode::MemoryOutOfBounds)
}
