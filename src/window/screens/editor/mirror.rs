//! Symmetries, by which the editor repeats what is drawn.

use std::f64::consts::TAU;

use crate::basics::grid::{Cell, Size};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mirror {
    #[default]
    Off,
    LeftRight,
    TopBottom,
    /// The drawing is repeated in so many equal turns about the centre.
    Turns(u8),
}

impl Mirror {
    /// Gives `cell` first, and then its images that are on the map.
    pub fn images(self, cell: Cell, size: Size) -> Vec<Cell> {
        let (x, y) = cell.xy();
        let images = match self {
            Self::Off => Vec::new(),
            Self::LeftRight => vec![Cell::new(size.width as i32 - 1 - x, y)],
            Self::TopBottom => vec![Cell::new(x, size.height as i32 - 1 - y)],
            Self::Turns(turns) => {
                let angle = |turn| TAU * f64::from(turn) / f64::from(turns);
                (1..turns).map(|turn| turned_about_centre(cell, angle(turn), size)).collect()
            }
        };
        let mut cells = vec![cell];
        cells.extend(images.into_iter().filter(|&image| size.contains(image) && image != cell));
        cells
    }
}

fn turned_about_centre(cell: Cell, radians: f64, size: Size) -> Cell {
    let middle_x = f64::from(size.width as i32 - 1) / 2.0;
    let middle_y = f64::from(size.height as i32 - 1) / 2.0;
    let east = f64::from(cell.x) - middle_x;
    let south = f64::from(cell.y) - middle_y;
    let (sine, cosine) = radians.sin_cos();
    let x = middle_x + east * cosine - south * sine;
    let y = middle_y + east * sine + south * cosine;
    Cell::new(x.round() as i32, y.round() as i32)
}
