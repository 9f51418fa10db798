//! Version 1 of the interface between Myrmex and a sandboxed ant. There is no need to change this file.

#![allow(dead_code)]

use core::cell::Cell as Shared;
use core::fmt::{self, Write};
use core::mem::MaybeUninit;
use core::ptr::{addr_of, addr_of_mut};

use crate::Ant;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(i32)]
pub enum Caste {
    Worker,
    Commander,
    Queen,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(i32)]
pub enum Order {
    Gather,
    Food,
    Points,
    Home,
    Raid,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Way {
    North,
    East,
    South,
    West,
}

pub const WAYS: [Way; 4] = [Way::North, Way::East, Way::South, Way::West];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Food,
    Points,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flag {
    Forage,
    War,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Wait,
    Heal,
    Move(Way),
    MarkAndMove(Way),
    Take(Kind),
    Drop(Kind),
    Hatch(Caste),
}

/// In cells to the east and to the south.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C)]
pub struct Place {
    pub x: i32,
    pub y: i32,
}

/// With a place that is counted from the anthill.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum News {
    Came(Kind, Place),
    Died(Caste, Place),
}

#[repr(C)]
pub struct Cell {
    blocked: i32,
    units: [i32; 2],
    pub pheromone: i32,
    pub enemies: i32,
    home: i32,
}

/// All 0 but for the queen.
#[repr(C)]
pub struct Report {
    pub ticks_left: i32,
    pub score: i32,
    pub food: i32,
    pub workers: i32,
    pub commanders: i32,
    pub workers_lost: i32,
    pub commanders_lost: i32,
}

/// The last three are 1 or 0.
#[repr(C)]
pub struct Rules {
    pub workers: i32,
    pub commanders: i32,
    pub capacity: i32,
    pub worker_cost: i32,
    pub commander_cost: i32,
    pub sight: i32,
    pub queen_radius: i32,
    pub commander_radius: i32,
    pub decay_ticks: i32,
    pub workers_hear_queen: i32,
    pub flags: i32,
    pub pheromone_enabled: i32,
}

/// All that one ant knows on this tick.
#[repr(C)]
pub struct Senses {
    pub caste: Caste,
    pub order: Order,
    wounded: i32,
    last_action_worked: i32,
    carried: [i32; 2],
    pub trail_length: i32,
    step_back: i32,
    chance: Shared<u32>,
    pub here: Cell,
    beside: [Cell; 4],
    flags: [Maybe; 2],
    /// For a commander.
    pub call_age: i32,
    enemy: Maybe,
    pub report: Report,
    pub rules: Rules,
}

#[derive(Default)]
#[repr(C)]
struct Maybe {
    code: i32,
    place: Place,
}

const KINDS: [Kind; 2] = [Kind::Food, Kind::Points];
const CASTES: [Caste; 3] = [Caste::Worker, Caste::Commander, Caste::Queen];

impl Way {
    pub fn step(self) -> Place {
        let (x, y) = [(0, -1), (1, 0), (0, 1), (-1, 0)][self as usize];
        Place { x, y }
    }
}

impl core::ops::Add for Place {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { x: self.x + other.x, y: self.y + other.y }
    }
}

impl Cell {
    pub fn is_blocked(&self) -> bool {
        self.blocked != 0
    }

    pub fn is_home(&self) -> bool {
        self.home != 0
    }

    pub fn units(&self, kind: Kind) -> i32 {
        self.units[kind as usize]
    }
}

impl Senses {
    pub fn is_wounded(&self) -> bool {
        self.wounded != 0
    }

    pub fn last_action_worked(&self) -> bool {
        self.last_action_worked != 0
    }

    pub fn carried(&self, kind: Kind) -> i32 {
        self.carried[kind as usize]
    }

    /// `None` at home, and while the trail is walled off.
    pub fn step_back(&self) -> Option<Way> {
        WAYS.get(self.step_back as usize).copied()
    }

    pub fn beside(&self, way: Way) -> &Cell {
        &self.beside[way as usize]
    }

    /// From the anthill.
    pub fn flag(&self, flag: Flag) -> Option<Place> {
        Some(&self.flags[flag as usize]).filter(|flag| flag.code != 0).map(|flag| flag.place)
    }

    /// The nearest that a commander sees, with its offset.
    pub fn enemy(&self) -> Option<(Caste, Place)> {
        CASTES.get(self.enemy.code as usize).map(|&caste| (caste, self.enemy.place))
    }

    /// A number from 0 up to, but without, `bound`. The chance is this ant's alone.
    pub fn roll(&self, bound: i32) -> i32 {
        self.chance.set(self.chance.get().wrapping_mul(1_664_525).wrapping_add(1_013_904_223));
        ((u64::from(self.chance.get()) * bound as u64) >> 32) as i32
    }
}

mod game {
    #[link(wasm_import_module = "myrmex")]
    extern "C" {
        pub fn order(order: i32);
        pub fn flag(flag: i32, stands: i32, east: i32, south: i32);
        pub fn news(index: i32, news: *mut i32) -> i32;
        pub fn note(text: *const u8, length: usize);
        pub fn log_line(text: *const u8, length: usize);
    }
}

/// For the queen, as are the next two.
pub fn give_order(order: Order) {
    unsafe { game::order(order as i32) }
}

/// `None` lifts it.
pub fn move_flag(flag: Flag, place: Option<Place>) {
    let Place { x, y } = place.unwrap_or_default();
    unsafe { game::flag(flag as i32, place.is_some().into(), x, y) }
}

pub fn news() -> impl Iterator<Item = News> {
    (0..).map_while(|index| {
        let mut item = Maybe::default();
        let is_there = unsafe { game::news(index, addr_of_mut!(item).cast()) } != 0;
        is_there.then(|| match item.code as usize {
            kind @ 0..=1 => News::Came(KINDS[kind], item.place),
            caste => News::Died(CASTES[caste - 2], item.place),
        })
    })
}

/// Shown in the window's inspector until it is replaced.
pub fn note(text: &str) {
    unsafe { game::note(text.as_ptr(), text.len()) }
}

/// As in `log(format_args!("trail {}", senses.trail_length))`. A long line is cut short.
pub fn log(words: fmt::Arguments) {
    struct Line([u8; 200], usize);
    impl Write for Line {
        fn write_str(&mut self, text: &str) -> fmt::Result {
            self.0.get_mut(self.1..self.1 + text.len()).ok_or(fmt::Error)?.copy_from_slice(text.as_bytes());
            self.1 += text.len();
            Ok(())
        }
    }
    let mut line = Line([0; 200], 0);
    let _ = line.write_fmt(words);
    unsafe { game::log_line(line.0.as_ptr(), line.1) }
}

#[panic_handler]
fn panic(info: &core::panic::PanicInfo) -> ! {
    log(format_args!("{info}"));
    core::arch::wasm32::unreachable()
}

// An ant has one thread, and the game writes only between two calls, so nothing else touches these.
static mut SENSES: MaybeUninit<Senses> = MaybeUninit::uninit();
static mut ANT: Option<Ant> = None;

#[no_mangle]
extern "C" fn myrmex_1() -> *mut Senses {
    addr_of_mut!(SENSES).cast()
}

#[no_mangle]
extern "C" fn decide() -> i32 {
    let (ant, senses) = unsafe { (&mut *addr_of_mut!(ANT), &*addr_of!(SENSES).cast()) };
    match ant.get_or_insert_with(Ant::default).decide(senses) {
        Action::Wait => 0,
        Action::Heal => 1,
        Action::Move(way) => 10 + way as i32,
        Action::MarkAndMove(way) => 20 + way as i32,
        Action::Take(kind) => 30 + kind as i32,
        Action::Drop(kind) => 40 + kind as i32,
        Action::Hatch(caste) => 50 + caste as i32,
    }
}
