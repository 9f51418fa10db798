//! Version 1 of what passes between the game and a sandboxed ant. No number here may ever change.

use wasmi::errors::LinkerError;
use wasmi::{Caller, Engine, Error, Linker, TrapCode};

use super::host::Host;
use crate::basics::chance::Chance;
use crate::basics::grid::Direction::{self, East, North, South, West};
use crate::battle::{Action, Caste, Flag, Order, Patch, Senses};
use crate::map::Resource::{self, Food, Points};

pub const MEMORY: &str = "memory";
/// Says where the senses go. Its name carries the version.
pub const SENSES: &str = "myrmex_1";
pub const DECIDE: &str = "decide";
pub const IMPORTS: [&str; 5] = ["order", "flag", "news", "note", "log_line"];

pub const WORDS: usize = 68;
const MOST_TEXT_BYTES: usize = 480;
const FUEL_PER_CALL: u64 = 50;

const CASTES: [Caste; 3] = [Caste::Worker, Caste::Commander, Caste::Queen];
const ORDERS: [Order; 5] = [Order::Gather, Order::Food, Order::Points, Order::Home, Order::Raid];
const WAYS: [Direction; 4] = [North, East, South, West];
const KINDS: [Resource; 2] = [Food, Points];
const FLAGS: [Flag; 2] = [Flag::Forage, Flag::War];

/// An order that this version doesn't know is 0, gather.
fn code<T: PartialEq, const N: usize>(all: [T; N], item: T) -> i32 {
    all.iter().position(|other| *other == item).unwrap_or(0) as i32
}

fn capped(number: impl Into<u64>) -> i32 {
    number.into().min(i32::MAX as u64) as i32
}

pub fn senses(senses: &Senses, mut chance: Chance) -> [i32; WORDS] {
    let mut words = [0; WORDS];
    words[..9].copy_from_slice(&[
        code(CASTES, senses.caste()),
        code(ORDERS, senses.order()),
        senses.wounded().into(),
        senses.last_action_worked().into(),
        capped(senses.carried(Food)),
        capped(senses.carried(Points)),
        capped(senses.trail_length()),
        senses.step_back().map_or(-1, |way| code(WAYS, way)),
        chance.bits() as i32,
    ]);
    let patches = [senses.here()].into_iter().chain(WAYS.map(|way| senses.beside(way)));
    words[9..39].chunks_exact_mut(6).zip(patches).for_each(|(words, one)| words.copy_from_slice(&patch(one)));
    for (words, flag) in words[39..45].chunks_exact_mut(3).zip(FLAGS) {
        words.copy_from_slice(&senses.flag(flag).map_or([0; 3], |(east, south)| [1, east, south]));
    }
    words[45] = senses.call_age().map_or(0, capped);
    let enemy = senses.nearest_enemy().map(|enemy| [code(CASTES, enemy.caste), enemy.offset.0, enemy.offset.1]);
    words[46..49].copy_from_slice(&enemy.unwrap_or([-1, 0, 0]));
    if let Some(report) = senses.report() {
        words[49..52].copy_from_slice(&[report.ticks_left.into(), report.score, report.food].map(capped));
        let ants = [report.workers, report.commanders, report.workers_lost, report.commanders_lost];
        words[52..56].copy_from_slice(&ants.map(capped));
    }
    let rules = senses.rules();
    let colony =
        [rules.workers, rules.commanders, rules.capacity, rules.worker_cost, rules.commander_cost, rules.sight];
    words[56..62].copy_from_slice(&colony.map(capped));
    words[62..65].copy_from_slice(&[rules.queen_radius, rules.commander_radius, rules.decay_ticks].map(capped));
    words[65..].copy_from_slice(&[rules.workers_hear_queen, rules.flags, rules.pheromone_enabled].map(i32::from));
    words
}

fn patch(patch: Patch) -> [i32; 6] {
    let [food, points, pheromone, enemies] =
        [patch.units(Food), patch.units(Points), patch.pheromone(), patch.enemies()].map(capped);
    [patch.is_blocked().into(), food, points, pheromone, enemies, patch.is_home().into()]
}

/// The loads that came in, then the dead.
pub fn news(senses: &Senses) -> impl Iterator<Item = [i32; 3]> {
    let loads = senses.deliveries().iter().map(|load| (code(KINDS, load.resource), load.place));
    let losses = senses.losses().iter().map(|loss| (2 + code(CASTES, loss.caste), loss.place));
    loads.chain(losses).map(|(what, (east, south))| [what, east, south])
}

pub fn action(code: i32) -> Option<Action> {
    let (verb, object) = (code / 10, usize::try_from(code % 10).ok()?);
    match verb {
        0 => [Action::Wait, Action::Heal].get(object).copied(),
        1 => WAYS.get(object).copied().map(Action::Move),
        2 => WAYS.get(object).copied().map(Action::MarkAndMove),
        3 => KINDS.get(object).copied().map(Action::Take),
        4 => KINDS.get(object).copied().map(Action::Drop),
        5 => CASTES[..2].get(object).copied().map(Action::Hatch),
        _ => None,
    }
}

pub fn linker(engine: &Engine) -> Result<Linker<Host>, LinkerError> {
    let mut linker = Linker::new(engine);
    linker.func_wrap("myrmex", "order", |mut caller: Caller<Host>, order: u32| {
        let order = ORDERS.get(order as usize).ok_or_else(|| Error::new(format!("there is no order {order}")))?;
        paid(&mut caller)?.1.decision.order = Some(*order);
        Ok::<_, Error>(())
    })?;
    linker.func_wrap("myrmex", "flag", |mut caller: Caller<Host>, flag: u32, stands: i32, east: i32, south: i32| {
        let flag = FLAGS.get(flag as usize).ok_or_else(|| Error::new(format!("there is no flag {flag}")))?;
        let host = paid(&mut caller)?.1;
        host.decision = host.decision.and_flag(*flag, (stands != 0).then_some((east, south)));
        Ok::<_, Error>(())
    })?;
    linker.func_wrap("myrmex", "news", |mut caller: Caller<Host>, index: u32, address: u32| {
        let (memory, host) = paid(&mut caller)?;
        let Some(item) = host.news.get(index as usize) else { return Ok::<i32, Error>(0) };
        span(memory, address, 12)?.copy_from_slice(item.map(i32::to_le_bytes).as_flattened());
        Ok(1)
    })?;
    linker.func_wrap("myrmex", "note", |mut caller: Caller<Host>, address: u32, length: u32| {
        let (memory, host) = paid(&mut caller)?;
        let text = span(memory, address, (length as usize).min(MOST_TEXT_BYTES))?;
        if host.note != text {
            (host.note, host.has_new_note) = (text.to_vec(), true);
        }
        Ok::<_, Error>(())
    })?;
    linker.func_wrap("myrmex", "log_line", |mut caller: Caller<Host>, address: u32, length: u32| {
        let (memory, host) = paid(&mut caller)?;
        let line = span(memory, address, (length as usize).min(MOST_TEXT_BYTES))?;
        if host.log.len() < host.log_room {
            host.log.push(line.to_vec());
        }
        Ok::<_, Error>(())
    })?;
    Ok(linker)
}

/// Takes the fuel for a call, and gives the ant's memory and its side of the game.
fn paid<'a>(caller: &'a mut Caller<Host>) -> Result<(&'a mut [u8], &'a mut Host), Error> {
    // What the engine holds may be too little, though the ant has more.
    let topped_up = caller.data().spare_fuel.min(FUEL_PER_CALL.saturating_sub(caller.get_fuel()?));
    caller.data_mut().spare_fuel -= topped_up;
    let left = (caller.get_fuel()? + topped_up).checked_sub(FUEL_PER_CALL).ok_or(TrapCode::OutOfFuel)?;
    caller.set_fuel(left)?;
    let memory = caller.data().memory.ok_or_else(|| Error::new("it called the game from its start function"))?;
    Ok(memory.data_and_store_mut(caller))
}

pub fn span(memory: &mut [u8], address: u32, length: usize) -> Result<&mut [u8], TrapCode> {
    memory.get_mut(address as usize..).and_then(|rest| rest.get_mut(..length)).ok_or(TrapCode::MemoryOutOfBounds)
}
