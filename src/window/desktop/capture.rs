//! The pixels of a screenshot.

use bevy::prelude::*;

use crate::basics::error::{Error, Result};
use crate::basics::palette::Rgb;
use crate::basics::png;
use crate::window::base::map_camera::MapCamera;
use crate::window::base::text_size::PointSize;

pub struct Capture {
    pub size: UVec2,
    /// The pixels, in reading order.
    pub pixels: Vec<Rgb>,
}

/// The map's part of the window, in pixels.
pub fn map_area(camera: &MapCamera, point: &PointSize) -> URect {
    let area = camera.viewport() * point.pixels();
    Rect::new(area.min.x.ceil(), area.min.y.ceil(), area.max.x, area.max.y).as_urect()
}

impl Capture {
    /// Each pixel is the mean of a square of side `shrink` within `area`.
    pub fn of(screenshot: Image, area: URect, shrink: u32) -> Result<Self> {
        let area = area.intersect(URect::from_corners(UVec2::ZERO, screenshot.size()));
        let whole = screenshot.try_into_dynamic().map_err(Error::failure)?.into_rgba8();
        let size = area.size() / shrink;
        if size.min_element() == 0 {
            return Err(Error::failure("the window is too small to show the map"));
        }
        // Nothing in the game is all black, but some systems hand that back for a window that is out of sight.
        if whole.pixels().all(|pixel| pixel.0[..3] == [0; 3]) {
            return Err(Error::failure("the window was hidden or covered, so there is no picture; keep it in sight"));
        }
        let mut pixels = Vec::with_capacity((size.x * size.y) as usize);
        for row in 0..size.y {
            for column in 0..size.x {
                let corner = area.min + UVec2::new(column, row) * shrink;
                pixels.push(mean_of_square(corner, shrink, |x, y| whole.get_pixel(x, y).0));
            }
        }
        Ok(Self { size, pixels })
    }

    pub fn to_png(&self) -> Result<Vec<u8>> {
        png::encode(self.size.x, self.size.y, self.pixels.as_flattened())
    }
}

fn mean_of_square(corner: UVec2, side: u32, rgba_at: impl Fn(u32, u32) -> [u8; 4]) -> Rgb {
    let mut sum = UVec3::ZERO;
    for y in corner.y..corner.y + side {
        for x in corner.x..corner.x + side {
            let [red, green, blue, _] = rgba_at(x, y);
            sum += UVec3::new(red.into(), green.into(), blue.into());
        }
    }
    let mean = sum / (side * side);
    mean.to_array().map(|channel| channel as u8)
}
