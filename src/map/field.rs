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
        let mut noise = Self::flat(size, spacing);
        for octave in 0..octaves {
            let perlin = Perlin::new(chance.bits() as u32);
            let shift_x = random_shift(chance);
            let shift_y = random_shift(chance);
            let detail = f64::from(1 << octave);
            let scale = spacing as f64 * detail / wavelength;
            for (index, sample) in noise.samples.iter_mut().enumerate() {
                let x = (index % noise.columns) as f64 * scale;
                let y = (index / noise.columns) as f64 * scale;
                // The lattice is turned, or features would line up with the map's edges.
                let point = [0.8 * x + 0.6 * y + shift_x, 0.8 * y - 0.6 * x + shift_y];
                *sample += (perlin.get(point) / detail * 0.7) as f32;
            }
        }
        noise
    }

    /// Takes its values from `level` at each `(x, y)` of the lattice.
    pub fn sampled(size: Size, spacing: usize, level: impl Fn(f64, f64) -> f32) -> Self {
        let mut noise = Self::flat(size, spacing);
        for (index, sample) in noise.samples.iter_mut().enumerate() {
            let x = index % noise.columns * spacing;
            let y = index / noise.columns * spacing;
            *sample = level(x as f64, y as f64);
        }
        noise
    }

    /// A lattice of zeros that reaches past the map's far edges, so that every cell lies between samples.
    fn flat(size: Size, spacing: usize) -> Self {
        let columns = size.width as usize / spacing + 2;
        let rows = size.height as usize / spacing + 2;
        Self { spacing, columns, samples: vec![0.0; columns * rows] }
    }

    pub fn grid(&self, size: Size) -> Grid<f32> {
        let mut grid = Grid::filled(size, 0.0);
        for y in 0..size.height as i32 {
            grid.row_mut(y).copy_from_slice(&self.row(y)[..size.width as usize]);
        }
        grid
    }

    /// The values along row `y`, from x = 0 to at least the map's width.
    pub fn row(&self, y: i32) -> Vec<f32> {
        // How far each cell of a stretch lies from one sample towards the next.
        let shares: Vec<f32> = (0..self.spacing).map(|step| step as f32 / self.spacing as f32).collect();
        let above = self.lattice_row(y as usize / self.spacing);
        let below = self.lattice_row(y as usize / self.spacing + 1);
        let share_down = shares[y as usize % self.spacing];
        let line: Vec<f32> = above.iter().zip(below).map(|(&above, &below)| blend(above, below, share_down)).collect();
        let mut values = vec![0.0; (self.columns - 1) * self.spacing];
        for (stretch, ends) in values.chunks_exact_mut(self.spacing).zip(line.windows(2)) {
            for (value, &share) in stretch.iter_mut().zip(&shares) {
                *value = blend(ends[0], ends[1], share);
            }
        }
        values
    }

    fn lattice_row(&self, row: usize) -> &[f32] {
        &self.samples[row * self.columns..][..self.columns]
    }
}

#[inline]
fn blend(from: f32, to: f32, share: f32) -> f32 {
    from + (to - from) * share
}

/// A place on one axis of Perlin noise, which repeats after 256.
pub fn random_shift(chance: &mut Chance) -> f64 {
    f64::from(chance.below(25_600)) / 100.0
}

/// Small maps get smaller features, so that they still have several.
pub fn scale_of_features(size: Size) -> f64 {
    (f64::from(size.shorter_side()) / 240.0).clamp(0.25, 1.0)
}

/// The cells between samples, such that the finest octave has four to a wave.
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
    let (cut, mut wanted_at_cut) = find_cut(heights, count);
    let mut cells = Vec::with_capacity(count);
    // `for_each` runs these nested iterators as plain loops, which is quicker over a whole map than `for` is.
    heights.matching(|height| height >= cut).for_each(|(cell, height)| {
        if height > cut {
            cells.push(cell);
        } else if wanted_at_cut > 0 {
            wanted_at_cut -= 1;
            cells.push(cell);
        }
    });
    cells
}

/// The least height among the `count` highest cells, and how many cells of just that height are among them.
fn find_cut(heights: &Heights, count: usize) -> (u16, u32) {
    let mut histogram = vec![0_u32; 1 << 16];
    for y in 0..heights.size().height as i32 {
        for &height in heights.row(y) {
            histogram[usize::from(height)] += 1;
        }
    }
    let mut cut = ALWAYS;
    let mut missing = count as u32;
    while cut > NEVER + 1 && histogram[usize::from(cut)] < missing {
        missing -= histogram[usize::from(cut)];
        cut -= 1;
    }
    (cut, missing)
}

/// The number of cells that make up `share` of a map.
pub fn share_of(size: Size, share: f64) -> usize {
    (size.area() as f64 * share).round() as usize
}
