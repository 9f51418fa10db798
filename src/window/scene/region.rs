//! The part of the map that a texture of the ground or the fog covers.
//!
//! The work follows the size of the view, not of the map: far out, one texel stands for several cells.

use bevy_egui::egui::{Rangef, Rect, pos2, vec2};

use crate::basics::grid::Cell;

const MOST_TEXELS: f32 = 640.0 * 640.0;
/// A region starts and ends on multiples of this, so that panning seldom needs a new one.
const SNAP_TEXELS: i32 = 16;

/// A grid of texels, whose north-west corner is at the cell (`x`, `y`). Texels are numbered in reading order.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Region {
    pub x: i32,
    pub y: i32,
    pub columns: usize,
    pub rows: usize,
    /// A texel is this many cells wide.
    pub stride: i32,
}

impl Region {
    pub fn covering(visible: Rect, map: Rect) -> Self {
        let stride = (visible.area() / MOST_TEXELS).sqrt().ceil().max(1.0) as i32;
        let (x, columns) = first_cell_and_texels(visible.x_range(), map.max.x, stride);
        let (y, rows) = first_cell_and_texels(visible.y_range(), map.max.y, stride);
        Self { x, y, columns, rows, stride }
    }

    /// All of the map, unless that takes too many texels. What is dear to paint then outlasts any move of the camera.
    pub fn widened(self, map: Rect) -> Self {
        if map.area() <= MOST_TEXELS { Self::covering(map, map) } else { self }
    }

    /// The same part of the map, with texels of at least so many `cells`.
    pub fn coarsened(self, cells: i32) -> Self {
        let factor = (cells as usize).div_ceil(self.stride as usize);
        let columns = self.columns.div_ceil(factor);
        let rows = self.rows.div_ceil(factor);
        Self { columns, rows, stride: self.stride * factor as i32, ..self }
    }

    pub fn area(self) -> Rect {
        let size = vec2(self.columns as f32, self.rows as f32) * self.stride as f32;
        Rect::from_min_size(pos2(self.x as f32, self.y as f32), size)
    }

    pub fn texel_count(self) -> usize {
        self.columns * self.rows
    }

    /// Calls `visit` with each texel and the cell that stands for it. It is no iterator, as plain loops are quicker.
    #[inline]
    pub fn for_each_texel(self, mut visit: impl FnMut(usize, Cell)) {
        for row in 0..self.rows {
            let y = self.y + row as i32 * self.stride;
            for column in 0..self.columns {
                let x = self.x + column as i32 * self.stride;
                visit(row * self.columns + column, Cell::new(x, y));
            }
        }
    }

    /// The texel that covers `cell`, if the region does.
    #[inline]
    pub fn texel(self, cell: Cell) -> Option<usize> {
        // A cell west or north of the region wraps round to a huge number, and so fails the same test as the others.
        let east = (i32::from(cell.x) - self.x) as u32;
        let south = (i32::from(cell.y) - self.y) as u32;
        // The usual stride is spared two divisions.
        if self.stride == 1 {
            return self.texel_at(east as usize, south as usize);
        }
        let stride = self.stride as u32;
        self.texel_at((east / stride) as usize, (south / stride) as usize)
    }

    #[inline]
    fn texel_at(self, column: usize, row: usize) -> Option<usize> {
        if column < self.columns && row < self.rows { Some(row * self.columns + column) } else { None }
    }
}

/// Covers what is `visible` along one axis, with a margin, as rock just out of view still shades what is in it.
fn first_cell_and_texels(visible: Rangef, map_side: f32, stride: i32) -> (i32, usize) {
    let snap = SNAP_TEXELS * stride;
    let start = (visible.min as i32 / snap - 1).max(0) * snap;
    let end = ((visible.max as i32 / snap + 2) * snap).min(map_side as i32);
    let texels = (end - start + stride - 1) / stride;
    (start, texels.max(1) as usize)
}
