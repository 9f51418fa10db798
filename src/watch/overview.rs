//! A flat picture of a match, made without a graphics card.

use std::ops::Range;

use super::stain;
use crate::basics::grid::Cell;
use crate::basics::palette::{self, COLONY_COLOURS, Rgb, blend};
use crate::battle::{Caste, Match};

const WHITE: Rgb = [255; 3];

pub struct Overview {
    pub width: usize,
    pub height: usize,
    /// The pixels, in reading order.
    pub pixels: Vec<Rgb>,
}

/// How the columns of a picture, or its rows, lie on the map.
#[derive(Clone, Copy)]
struct Axis {
    /// Where the first pixel begins, in cells.
    start: f32,
    cells_per_pixel: f32,
    pixels: usize,
}

impl Axis {
    /// The cell under the middle of `pixel`. One that is far off the map is moved in, so that it fits a [`Cell`].
    fn cell_under(self, pixel: usize) -> i32 {
        let middle = self.start + (pixel as f32 + 0.5) * self.cells_per_pixel;
        middle.floor().clamp(-1.0, 9999.0) as i32
    }

    /// The pixels that show `cell`, which are at least one, and `margin` more on each side, cut to the picture.
    fn pixels_over(self, cell: i16, margin: f32) -> Range<usize> {
        let near_edge = (f32::from(cell) - self.start) / self.cells_per_pixel;
        let far_edge = near_edge + 1.0 / self.cells_per_pixel;
        let first = near_edge.floor();
        let end = far_edge.floor().max(first + 1.0);
        // The casts turn a negative number into 0.
        (first - margin) as usize..(end + margin).min(self.pixels as f32) as usize
    }
}

impl Overview {
    /// `left` and `top` are the place on the map of the first pixel, which may lie off it.
    pub fn paint(game: &Match, (left, top): (f32, f32), cells_per_pixel: f32, (width, height): (usize, usize)) -> Self {
        let columns = Axis { start: left, cells_per_pixel, pixels: width };
        let rows = Axis { start: top, cells_per_pixel, pixels: height };

        let mut pixels = Vec::with_capacity(width * height);
        for row in 0..height {
            let y = rows.cell_under(row);
            pixels.extend((0..width).map(|column| colour_of_ground(game, Cell::new(columns.cell_under(column), y))));
        }

        let mut fill = |cell: Cell, margin: f32, colour: Rgb| {
            for row in rows.pixels_over(cell.y, margin) {
                for column in columns.pixels_over(cell.x, margin) {
                    pixels[row * width + column] = colour;
                }
            }
        };
        // Ants are drawn colony by colony, so that the picture doesn't depend on their order.
        for (colony, colour) in game.colonies().zip(COLONY_COLOURS) {
            let own = game.ants().filter(|ant| ant.colony() == colony.index && ant.caste != Caste::Queen);
            // Over all the ants, `for_each` is faster than `for`, as it runs a plain loop for each of their tables.
            own.for_each(|ant| fill(ant.cell, 0.0, colour));
        }
        // An anthill is a pale dot, with a rim in its colony's colour.
        for (colony, colour) in game.colonies().zip(COLONY_COLOURS) {
            fill(colony.nest, 1.0, colour);
            fill(colony.nest, 0.0, blend(colour, WHITE, 0.8));
        }
        Self { width, height, pixels }
    }

    /// A picture of the whole map, whose longer side has `longer_side` pixels.
    pub fn of_whole_map(game: &Match, longer_side: u32) -> Self {
        let size = game.board().size();
        let cells_per_pixel = size.width.max(size.height) as f32 / longer_side as f32;
        let pixels = |cells: u32| ((cells as f32 / cells_per_pixel).round() as usize).max(1);
        Self::paint(game, (0.0, 0.0), cells_per_pixel, (pixels(size.width), pixels(size.height)))
    }
}

fn colour_of_ground(game: &Match, cell: Cell) -> Rgb {
    let board = game.board();
    if !board.size().contains(cell) {
        return palette::VOID;
    }
    if board.is_rock(cell) {
        return palette::ROCK;
    }
    let mut colour = match board.mound(cell) {
        Some(colony) => blend(palette::MOUND, COLONY_COLOURS[colony], 0.25),
        None => palette::EARTH,
    };
    if let Some((tint, strength)) = stain::of_stock(board.stock(cell), game.settings().cell_max) {
        colour = blend(colour, tint, 0.8 * strength);
    }
    for (colony, tint) in COLONY_COLOURS.into_iter().enumerate().take(game.colonies().len()) {
        let ticks_left = game.pheromone(colony).ticks_left(cell, game.tick());
        if let Some(strength) = stain::of_pheromone(ticks_left, game.settings().decay_ticks()) {
            colour = blend(colour, tint, 0.6 * strength);
        }
    }
    colour
}
