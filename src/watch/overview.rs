//! A flat picture of a match, made without a graphics card.

use super::stain;
use crate::basics::grid::Cell;
use crate::basics::palette::{self, COLONY_COLOURS, Rgb, blend};
use crate::battle::{Caste, Match};

pub struct Overview {
    pub width: usize,
    pub height: usize,
    /// In reading order.
    pub pixels: Vec<Rgb>,
}

impl Overview {
    /// `corner` is the place on the map of the first pixel, which may lie off it.
    pub fn paint(game: &Match, corner: (f32, f32), cells_per_pixel: f32, (width, height): (usize, usize)) -> Self {
        let mut pixels = Vec::with_capacity(width * height);
        let along = |start: f32, pixel: usize| {
            (start + (pixel as f32 + 0.5) * cells_per_pixel).floor().clamp(-1.0, 9999.0) as i32
        };
        for row in 0..height {
            pixels.extend(
                (0..width).map(|column| ground(game, Cell::new(along(corner.0, column), along(corner.1, row)))),
            );
        }
        let mut overview = Self { width, height, pixels };
        let mut plot = |cell: Cell, margin: f32, colour: Rgb| {
            let span = |start: f32, at: i16, limit: usize| {
                let first = (f32::from(at) - start) / cells_per_pixel;
                let end = ((first + 1.0 / cells_per_pixel).floor().max(first.floor() + 1.0) + margin).min(limit as f32);
                (first.floor() - margin) as usize..end as usize
            };
            for row in span(corner.1, cell.y, height) {
                span(corner.0, cell.x, width).for_each(|column| overview.pixels[row * width + column] = colour);
            }
        };
        // Colony by colony, so that the picture doesn't depend on the order of the ants.
        for (colony, colour) in game.colonies().zip(COLONY_COLOURS) {
            let own = game.ants().filter(|ant| ant.colony() == colony.index && ant.caste != Caste::Queen);
            own.for_each(|ant| plot(ant.cell, 0.0, colour));
        }
        for (colony, colour) in game.colonies().zip(COLONY_COLOURS) {
            plot(colony.nest, 1.0, colour);
            plot(colony.nest, 0.0, blend(colour, [255; 3], 0.8));
        }
        overview
    }

    /// The whole map, with its longer side so many pixels long.
    pub fn of_whole_map(game: &Match, longer_side: u32) -> Self {
        let size = game.board().size();
        let cells_per_pixel = size.width.max(size.height) as f32 / longer_side as f32;
        let pixels = |cells: u32| ((cells as f32 / cells_per_pixel).round() as usize).max(1);
        Self::paint(game, (0.0, 0.0), cells_per_pixel, (pixels(size.width), pixels(size.height)))
    }

    /// Of a picture of the whole map.
    pub fn darkened(mut self, game: &Match, is_dark: impl Fn(Cell) -> bool) -> Self {
        let size = game.board().size();
        for (index, pixel) in self.pixels.iter_mut().enumerate() {
            let along =
                |pixel: usize, pixels: usize, cells: u32| ((2 * pixel + 1) * cells as usize / (2 * pixels)) as i32;
            let (x, y) = (index % self.width, index / self.width);
            if is_dark(Cell::new(along(x, self.width, size.width), along(y, self.height, size.height))) {
                *pixel = [0; 3];
            }
        }
        self
    }
}

fn ground(game: &Match, cell: Cell) -> Rgb {
    let board = game.board();
    if !board.size().contains(cell) {
        return palette::VOID;
    }
    if board.is_rock(cell) {
        return palette::ROCK;
    }
    let mut colour =
        board.mound(cell).map_or(palette::EARTH, |colony| blend(palette::MOUND, COLONY_COLOURS[colony], 0.25));
    if let Some((tint, strength)) = stain::of_stock(board.stock(cell), game.settings().cell_max) {
        colour = blend(colour, tint, 0.8 * strength);
    }
    for (colony, tint) in COLONY_COLOURS.into_iter().enumerate().take(game.colonies().len()) {
        let ticks_left = game.pheromone(colony).ticks_left(cell, game.tick());
        colour = stain::of_pheromone(ticks_left, game.settings().decay_ticks())
            .map_or(colour, |strength| blend(colour, tint, 0.6 * strength));
    }
    colour
}
