//! Smooth random landscapes, and picking their highest cells.

use noise::{NoiseFn, Perlin};

use crate::basics::chance::Chance;
use crate::basics::grid::{Cell, Grid, Size};

/// Perlin octaves, roughly from -1 to 1. Noise is dear, so it is sampled on a lattice and
/// interpolated between. Only exactly rounded arithmetic is used, which every machine agrees on.
pub struct Noise {
    spacing: usize,
    columns: usize,
    samples: Vec<f32>,
}

impl Noise {
    pub fn new(size: Size, wavelength: f64, octaves: u32, chance: &mut Chance) -> Self {
        let wavelength = wavelength * scale_of_features(size);
        let spacing = lattice_spacing(wavelength, octaves);
        let (columns, rows) = (size.width as usize / spacing + 2, size.height as usize / spacing + 2);
        let mut samples = vec![0.0; columns * rows];
        for octave in 0..octaves {
            let perlin = Perlin::new(chance.bits() as u32);
            let shift = [(); 2].map(|()| f64::from(chance.below(25_600)) / 100.0);
            let detail = f64::from(1 << octave);
            let scale = spacing as f64 * detail / wavelength;
            for (index, sample) in samples.iter_mut().enumerate() {
                let (x, y) = ((index % columns) as f64 * scale, (index / columns) as f64 * scale);
                // Turned, or features would line up with the map's edges.
                let point = [0.8 * x + 0.6 * y + shift[0], 0.8 * y - 0.6 * x + shift[1]];
                *sample += (perlin.get(point) / detail * 0.7) as f32;
            }
        }
        Self { spacing, columns, samples }
    }

    /// From `level` at each `(x, y)` of the lattice.
    pub fn sampled(size: Size, spacing: usize, level: impl Fn(f64, f64) -> f32) -> Self {
        let (columns, rows) = (size.width as usize / spacing + 2, size.height as usize / spacing + 2);
        let sample = |index: usize| level((index % columns * spacing) as f64, (index / columns * spacing) as f64);
        Self { spacing, columns, samples: (0..columns * rows).map(sample).collect() }
    }

    pub fn grid(&self, size: Size) -> Grid<f32> {
        let mut grid = Grid::filled(size, 0.0);
        (0..size.height as i32).for_each(|y| grid.row_mut(y).copy_from_slice(&self.row(y)[..size.width as usize]));
        grid
    }

    /// The values along row `y`, from x = 0 to at least the map's width.
    pub fn row(&self, y: i32) -> Vec<f32> {
        let shares: Vec<f32> = (0..self.spacing).map(|step| step as f32 / self.spacing as f32).collect();
        let blend = |a: f32, b: f32, share: f32| a + (b - a) * share;
        let (above, down) =
            (&self.samples[y as usize / self.spacing * self.columns..], shares[y as usize % self.spacing]);
        let line: Vec<f32> =
            above.iter().zip(&above[self.columns..][..self.columns]).map(|(&a, &b)| blend(a, b, down)).collect();
        let mut values = vec![0.0; (self.columns - 1) * self.spacing];
        for (stretch, pair) in values.chunks_exact_mut(self.spacing).zip(line.windows(2)) {
            for (value, &share) in stretch.iter_mut().zip(&shares) {
                *value = blend(pair[0], pair[1], share);
            }
        }
        values
    }
}

/// Small maps get smaller features, so that they still have several.
pub fn scale_of_features(size: Size) -> f64 {
    (f64::from(size.shorter_side()) / 240.0).clamp(0.25, 1.0)
}

pub fn lattice_spacing(wavelength: f64, octaves: u32) -> usize {
    ((wavelength / f64::from(2 << octaves)) as usize).max(1)
}

/// How much each cell wants something, such as to be rock. Cells at [`NEVER`] refuse.
pub type Heights = Grid<u16>;
pub const NEVER: u16 = 0;
pub const ALWAYS: u16 = u16::MAX;

/// Maps -1..1 to the heights between [`NEVER`] and [`ALWAYS`].
pub fn height(level: f32) -> u16 {
    ((level * 0.5 + 0.5) * 65_535.0).clamp(1.0, 65_534.0) as u16
}

/// The `count` highest cells, or all that are willing if those are fewer, in reading order.
pub fn highest(heights: &Heights, count: usize) -> Vec<Cell> {
    let mut histogram = vec![0_u32; 1 << 16];
    for y in 0..heights.size().height as i32 {
        heights.row(y).iter().for_each(|&height| histogram[usize::from(height)] += 1);
    }
    let (mut cut, mut at_cut) = (ALWAYS, count as u32);
    while cut > NEVER + 1 && histogram[usize::from(cut)] < at_cut {
        at_cut -= histogram[usize::from(cut)];
        cut -= 1;
    }
    let mut cells = Vec::with_capacity(count);
    heights.matching(|height| height >= cut).for_each(|(cell, height)| {
        if height > cut || at_cut > 0 {
            at_cut -= u32::from(height == cut);
            cells.push(cell);
        }
    });
    cells
}

pub fn share_of(size: Size, share: f64) -> usize {
    (size.area() as f64 * share).round() as usize
}
