//! The part of the map that the ground's textures cover.
//!
//! The work follows the size of the view, not of the map: far out, one texel stands for several cells.

use bevy_egui::egui::{Rect, pos2, vec2};

use crate::basics::grid::Cell;

const MAX_TEXELS: f32 = 640.0 * 640.0;
/// A region's sides are multiples of this, so that panning seldom needs a new one.
const SNAP_TEXELS: i32 = 16;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Region {
    pub x: i32,
    pub y: i32,
    pub columns: usize,
    pub rows: usize,
    /// Cells to a texel.
    pub stride: i32,
}

impl Region {
    pub fn covering(visible: Rect, map: Rect) -> Self {
        let stride = (visible.area() / MAX_TEXELS).sqrt().ceil().max(1.0) as i32;
        let snap = SNAP_TEXELS * stride;
        // The margin keeps the shading of rock just out of view right.
        let span = |low: f32, high: f32, side: f32| {
            let start = (low as i32 / snap - 1).max(0) * snap;
            let end = ((high as i32 / snap + 2) * snap).min(side as i32);
            (start, ((end - start + stride - 1) / stride).max(1) as usize)
        };
        let ((x, columns), (y, rows)) =
            (span(visible.min.x, visible.max.x, map.max.x), span(visible.min.y, visible.max.y, map.max.y));
        Self { x, y, columns, rows, stride }
    }

    /// For what is dear to paint and seldom changes: all of the map, unless that takes too many texels.
    pub fn widened(self, map: Rect) -> Self {
        if map.area() <= MAX_TEXELS { Self::covering(map, map) } else { self }
    }

    pub fn area(self) -> Rect {
        let size = vec2(self.columns as f32, self.rows as f32) * self.stride as f32;
        Rect::from_min_size(pos2(self.x as f32, self.y as f32), size)
    }

    /// Calls `visit` with each texel's index and the cell that stands for it.
    #[inline]
    pub fn for_each(self, mut visit: impl FnMut(usize, Cell)) {
        for row in 0..self.rows {
            let y = self.y + row as i32 * self.stride;
            for column in 0..self.columns {
                visit(row * self.columns + column, Cell::new(self.x + column as i32 * self.stride, y));
            }
        }
    }

    #[inline]
    pub fn texel(self, cell: Cell) -> Option<usize> {
        let (x, y) = cell.xy();
        if self.stride == 1 {
            let [column, row] = [x - self.x, y - self.y].map(|cells| cells as usize);
            return (column < self.columns && row < self.rows).then(|| row * self.columns + column);
        }
        let [column, row] = [x - self.x, y - self.y].map(|cells| (cells as u32 / self.stride as u32) as usize);
        (column < self.columns && row < self.rows).then(|| row * self.columns + column)
    }
}
