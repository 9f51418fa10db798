//! Watches a match for what its result doesn't say: how long trips took, and where ants walked and died.

use serde::{Deserialize, Serialize};

use super::sketch::{self, Footprints, Layer, MOST_SQUARES_A_SIDE, Sketch, TOP_LEVEL};
use crate::basics::grid::Cell;
use crate::battle::{Caste, Match};

/// Ants move one cell a tick at most, so a look at every few ticks misses little.
const TICKS_BETWEEN_LOOKS: u32 = 2;

/// How a colony worked in one match.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Work {
    /// All the food that it brought home, whether that was spent or not.
    pub food: u64,
    /// How often a worker came home with a load, and how many ticks those workers had been away in all.
    pub trips: u64,
    pub trip_ticks: u64,
    pub has_left_home: bool,
}

pub struct Study {
    squares: Squares,
    ground: Vec<u8>,
    colonies: Vec<Observed>,
    /// For each ant's id, the last tick on which it was in its anthill.
    last_at_home: Vec<Option<u32>>,
}

struct Observed {
    nest: Cell,
    work: Work,
    walks: Vec<u32>,
    deaths: Vec<u8>,
}

/// How the map is cut up.
#[derive(Clone, Copy)]
struct Squares {
    cells_a_side: u32,
    columns: u32,
    rows: u32,
}

impl Squares {
    fn count(self) -> usize {
        (self.columns * self.rows) as usize
    }

    fn column_and_row(self, cell: Cell) -> [u32; 2] {
        [cell.x as u32 / self.cells_a_side, cell.y as u32 / self.cells_a_side]
    }

    fn index_of(self, cell: Cell) -> usize {
        let [column, row] = self.column_and_row(cell);
        (row * self.columns + column) as usize
    }
}

impl Study {
    /// `game` must be at its start.
    pub fn new(game: &Match) -> Self {
        let size = game.board().size();
        let cells_a_side = size.width.max(size.height).div_ceil(MOST_SQUARES_A_SIDE);
        let squares = Squares {
            cells_a_side,
            columns: size.width.div_ceil(cells_a_side),
            rows: size.height.div_ceil(cells_a_side),
        };
        let observed = |nest| Observed {
            nest,
            work: Work::default(),
            walks: vec![0; squares.count()],
            deaths: vec![0; squares.count()],
        };
        let colonies = game.colonies().map(|colony| observed(colony.nest)).collect();
        let mut study = Self { squares, ground: ground_of(game, squares), colonies, last_at_home: Vec::new() };
        study.record(game);
        study
    }

    /// Call this after every tick.
    pub fn record(&mut self, game: &Match) {
        let tick = game.tick();
        let is_look_due = tick.is_multiple_of(TICKS_BETWEEN_LOOKS);
        self.last_at_home.resize(game.id_bound(), None);
        // Over all the ants, `for_each` is faster than `for`, as it runs a plain loop for each of their tables.
        game.ants().for_each(|ant| {
            let colony = &mut self.colonies[ant.colony()];
            if ant.cell != colony.nest {
                colony.work.has_left_home = true;
                if is_look_due {
                    colony.walks[self.squares.index_of(ant.cell)] += 1;
                }
            } else if ant.caste == Caste::Worker {
                let last_at_home = self.last_at_home[ant.id().0 as usize].replace(tick);
                let ticks_away = tick - last_at_home.unwrap_or(tick);
                if ticks_away > 1 && ant.carried() > 0 {
                    colony.work.trips += 1;
                    colony.work.trip_ticks += u64::from(ticks_away);
                }
            }
        });
        for duel in &game.log().duels {
            let deaths = &mut self.colonies[duel.loser.colony()].deaths[self.squares.index_of(duel.cell)];
            *deaths = deaths.saturating_add(1);
        }
    }

    pub fn work_of(&self, colony: usize, game: &Match) -> Work {
        let accounts = game.colony(colony);
        Work { food: accounts.food + accounts.food_spent, ..self.colonies[colony].work }
    }

    pub fn sketch(&self) -> Sketch {
        // All colonies share one scale, so that their pictures can be compared.
        let most_walked = self.colonies.iter().flat_map(|colony| &colony.walks).copied().max().unwrap_or(0);
        let footprints = |colony: &Observed| Footprints {
            nest: self.squares.column_and_row(colony.nest).map(|number| number as u8),
            walks: Layer::of(&Vec::from_iter(colony.walks.iter().map(|&walks| level(walks, most_walked)))),
            deaths: Layer::of(&colony.deaths),
        };
        Sketch {
            columns: self.squares.columns as u8,
            rows: self.squares.rows as u8,
            ground: Layer::of(&self.ground),
            colonies: self.colonies.iter().map(footprints).collect(),
        }
    }
}

/// Each level stands for a quarter of the walks of the one above it.
fn level(walks: u32, most_walked: u32) -> u8 {
    if walks == 0 {
        return 0;
    }
    let levels_down = (most_walked / walks).ilog(4) as u8;
    TOP_LEVEL.saturating_sub(levels_down).max(1)
}

fn ground_of(game: &Match, squares: Squares) -> Vec<u8> {
    #[derive(Clone, Copy, Default)]
    struct Contents {
        rock_cells: u32,
        food: u32,
        points: u32,
    }
    let board = game.board();
    let mut all = vec![Contents::default(); squares.count()];
    for cell in board.size().cells() {
        let contents = &mut all[squares.index_of(cell)];
        let [food, points] = board.stock(cell);
        contents.rock_cells += u32::from(board.is_rock(cell));
        contents.food += food;
        contents.points += points;
    }
    let cells = squares.cells_a_side.pow(2);
    // Crumbs lie everywhere, so only what is a heap is drawn.
    let units_of_a_heap = cells * game.settings().cell_max / 8;
    let cover = |contents: &Contents| {
        if 2 * contents.rock_cells >= cells {
            sketch::ROCK
        } else if contents.food + contents.points <= units_of_a_heap {
            0
        } else if contents.food > contents.points {
            sketch::FOOD
        } else {
            sketch::POINTS
        }
    };
    all.iter().map(cover).collect()
}
