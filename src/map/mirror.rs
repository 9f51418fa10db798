//! Symmetries, by which the editor repeats what is drawn.

use crate::basics::grid::{Cell, Size};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mirror {
    #[default]
    Off,
    LeftRight,
    TopBottom,
    /// So many equal turns about the centre.
    Turns(u8),
}

impl Mirror {
    /// `cell` first, and then its images that are on the map.
    pub fn images(self, cell: Cell, size: Size) -> Vec<Cell> {
        let (last_x, last_y, (x, y)) = (size.width as i32 - 1, size.height as i32 - 1, cell.xy());
        let images = match self {
            Self::Off => Vec::new(),
            Self::LeftRight => vec![Cell::new(last_x - x, y)],
            Self::TopBottom => vec![Cell::new(x, last_y - y)],
            Self::Turns(turns) => {
                let [middle_x, middle_y] = [last_x, last_y].map(|last| f64::from(last) / 2.0);
                let (east, south) = (f64::from(x) - middle_x, f64::from(y) - middle_y);
                let image = |turn| {
                    let (sin, cos) = (std::f64::consts::TAU * f64::from(turn) / f64::from(turns)).sin_cos();
                    let place = [middle_x + east * cos - south * sin, middle_y + east * sin + south * cos];
                    Cell::new(place[0].round() as i32, place[1].round() as i32)
                };
                (1..turns).map(image).collect()
            }
        };
        [cell].into_iter().chain(images.into_iter().filter(|&image| size.contains(image) && image != cell)).collect()
    }
}
