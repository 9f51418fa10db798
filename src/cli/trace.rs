//! The whole state of a match, tick by tick, as JSON Lines.

use std::io::{self, Write};

use serde::Serialize;

use crate::basics::grid::Cell;
use crate::battle::{Caste, Colony, Flag, Mark, Match, Order};
use crate::map::{Map, Stock};

#[derive(Serialize)]
struct Header {
    format: &'static str,
    version: u32,
    width: u32,
    height: u32,
    rocks: Vec<(i32, i32)>,
    cells: Vec<StockedCell>,
    nests: Vec<(i32, i32)>,
}

/// A cell's stock, written as `[x, y, food, points]`.
#[derive(Serialize)]
struct StockedCell(i16, i16, u32, u32);

impl StockedCell {
    fn new(cell: Cell, [food, points]: Stock) -> Self {
        Self(cell.x, cell.y, food, points)
    }
}

/// A colony's pheromone on a cell, written as `[colony, x, y, count]`.
#[derive(Serialize)]
struct MarkedCell(u8, i16, i16, u32);

#[derive(Serialize)]
struct TickLine {
    tick: u32,
    colonies: Vec<ColonyLine>,
    ants: Vec<AntLine>,
    cells: Vec<StockedCell>,
    marks: Vec<MarkedCell>,
    fights: Vec<FightLine>,
}

#[derive(Serialize)]
struct ColonyLine {
    score: u64,
    food: u64,
    order: Order,
    #[serde(skip_serializing_if = "Option::is_none")]
    flags: Option<FlagsLine>,
}

#[derive(Serialize)]
struct FlagsLine {
    forage: Option<(i32, i32)>,
    war: Option<(i32, i32)>,
}

impl ColonyLine {
    fn of(colony: &Colony, game: &Match) -> Self {
        let [forage, war] = Flag::ALL.map(|flag| colony.flags.latest().get(flag).map(Cell::xy));
        let flags = game.settings().flags.then_some(FlagsLine { forage, war });
        Self { score: colony.score, food: colony.food, order: colony.order, flags }
    }
}

#[derive(Serialize)]
struct AntLine {
    id: u32,
    colony: u8,
    caste: Caste,
    x: i16,
    y: i16,
    wounded: bool,
    food: u8,
    points: u8,
    order: Order,
}

#[derive(Serialize)]
struct FightLine {
    x: i16,
    y: i16,
    winner: u32,
    loser: u32,
}

pub fn write_header(out: &mut impl Write, map: &Map) -> io::Result<()> {
    let header = Header {
        format: "myrmex-trace",
        version: 1,
        width: map.size().width,
        height: map.size().height,
        rocks: map.rocks().map(Cell::xy).collect(),
        cells: map.stocked_cells().map(|(cell, stock)| StockedCell::new(cell, stock)).collect(),
        nests: map.nests.iter().map(|nest| nest.xy()).collect(),
    };
    write_line(out, &header)
}

pub fn write_tick(out: &mut impl Write, game: &Match) -> io::Result<()> {
    let line = TickLine {
        tick: game.tick(),
        colonies: game.colonies().map(|colony| ColonyLine::of(colony, game)).collect(),
        ants: ants(game),
        cells: restocked_cells(game),
        marks: marked_cells(game),
        fights: fights(game),
    };
    write_line(out, &line)
}

fn ants(game: &Match) -> Vec<AntLine> {
    let mut ants: Vec<_> = game.ants().collect();
    ants.sort_unstable_by_key(|ant| ant.id());
    let lines = ants.into_iter().map(|ant| {
        let [food, points] = ant.load;
        AntLine {
            id: ant.id().0,
            colony: ant.colony,
            caste: ant.caste,
            x: ant.cell.x,
            y: ant.cell.y,
            wounded: ant.wounded,
            food,
            points,
            order: ant.call.order(),
        }
    });
    lines.collect()
}

/// The cells whose stock changed in the last tick.
fn restocked_cells(game: &Match) -> Vec<StockedCell> {
    let mut cells = game.log().restocked.clone();
    cells.sort_unstable();
    cells.dedup();
    cells.into_iter().map(|cell| StockedCell::new(cell, game.board().stock(cell))).collect()
}

/// The cells that were marked in the last tick.
fn marked_cells(game: &Match) -> Vec<MarkedCell> {
    let mut marks = game.log().marks.clone();
    marks.sort_unstable();
    let cells = marks.into_iter().map(|Mark { colony, cell }| {
        let count = game.pheromone(colony.into()).count(cell, game.tick());
        MarkedCell(colony, cell.x, cell.y, count)
    });
    cells.collect()
}

fn fights(game: &Match) -> Vec<FightLine> {
    let duels = game.log().duels.iter();
    duels.map(|duel| FightLine { x: duel.cell.x, y: duel.cell.y, winner: duel.winner.0, loser: duel.loser.0 }).collect()
}

fn write_line(out: &mut impl Write, line: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *out, line)?;
    out.write_all(b"\n")
}
