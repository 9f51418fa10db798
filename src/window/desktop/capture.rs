//! The pixels of a screenshot.

use bevy::prelude::*;

use crate::basics::error::{Error, Result};
use crate::basics::palette::Rgb;
use crate::basics::png;
use crate::window::base::map_camera::MapCamera;
use crate::window::base::text_size::PointSize;

pub struct Capture {
    pub size: UVec2,
    /// In reading order.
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
        let (whole, size) = (screenshot.try_into_dynamic().map_err(Error::failure)?.into_rgba8(), area.size() / shrink);
        if size.min_element() == 0 {
            return Err(Error::failure("the window is too small to show the map"));
        }
        // Nothing in the game is all black, but some systems hand that back for a window that is out of sight.
        if whole.pixels().all(|pixel| pixel.0[..3] == [0; 3]) {
            return Err(Error::failure("the window was hidden or covered, so there is no picture; keep it in sight"));
        }
        let pixel = |index: u32| {
            let corner = area.min + UVec2::new(index % size.x, index / size.x) * shrink;
            let square =
                (0..shrink * shrink).map(|at| whole.get_pixel(corner.x + at % shrink, corner.y + at / shrink).0);
            let sum: UVec4 = square.map(|rgba| UVec4::from(rgba.map(u32::from))).sum();
            (sum.truncate() / (shrink * shrink)).to_array().map(|channel| channel as u8)
        };
        Ok(Self { size, pixels: (0..size.x * size.y).map(pixel).collect() })
    }

    pub fn to_png(&self) -> Result<Vec<u8>> {
        png::encode(self.size.x, self.size.y, self.pixels.as_flattened())
    }
}
