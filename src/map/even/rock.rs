//! The same ridges and boulders for every colony, with a pass wherever a road crosses them.

use noise::{NoiseFn, Perlin};

use super::heaps::Heap;
use super::landmarks::{Landmarks, turned};
use crate::chance::Chance;
use crate::grid::Cell;
use crate::map::field::{self, Heights, NEVER, Noise};
use crate::map::{Map, rock};
use crate::settings::Settings;

/// From the edge of a great heap to the rim round it, on a map with room.
const RIM_CELLS: f64 = 19.0;
const PASS_RADIUS: f64 = 3.0;

pub fn raise(map: &mut Map, settings: &Settings, landmarks: &Landmarks, heaps: &[Heap], chance: &mut Chance) {
    let size = map.size();
    let scale = field::scale_of_features(size);
    let [ridges, gaps, boulders] = [(120.0, 2), (34.0, 1), (17.0, 1)]
        .map(|(wavelength, octaves)| turning_noise(map, landmarks, wavelength * scale, octaves, chance));
    let mut heights = rock::landscape(size, [&ridges, &gaps, &boulders]);
    let (gaps, boulders) = (gaps.grid(size), boulders.grid(size));
    // The roads take rock from the middle, where it matters most, and this gives it back.
    for cell in size.disc(landmarks.centre(), size.shorter_side() / 2) {
        let nearness = 1.0 - 2.0 * distance(landmarks.centre(), cell) / f64::from(size.shorter_side());
        heights[cell] = heights[cell].saturating_add((nearness.min(0.4) * 12_000.0) as u16);
    }
    for heap in heaps.iter().filter(|heap| heap.is_great) {
        let rim = heap.radius() + RIM_CELLS * scale;
        for cell in size.disc(heap.heart, (rim + 16.0) as u32) {
            let beyond = (distance(heap.heart, cell) - rim) as f32 + boulders[cell] * 4.0 + gaps[cell] * 7.0;
            let ridge = 0.95 - beyond.abs() / (7.0 * scale as f32) + (gaps[cell] * 1.5).min(0.15);
            heights[cell] = if beyond < -7.0 { heights[cell] / 2 + 1 } else { heights[cell].max(field::height(ridge)) };
        }
    }
    for heap in heaps {
        lower(&mut heights, heap.heart, heap.radius() * 1.15 + 2.0);
    }
    rock::clear_round_anthills(&mut heights, &landmarks.nests(), settings);
    for cell in landmarks.roads().flat_map(|(nest, heart)| line(nest, heart)) {
        lower(&mut heights, cell, 1.5 * PASS_RADIUS * scale);
        size.disc(cell, ((PASS_RADIUS * scale) as u32).max(1)).for_each(|cell| heights[cell] = NEVER);
    }
    rock::lay(map, &heights, field::share_of(size, settings.rock_share));
}

/// Noise that looks the same from every anthill: the sum of its copies, turned to each.
fn turning_noise(map: &Map, landmarks: &Landmarks, wavelength: f64, octaves: u32, chance: &mut Chance) -> Noise {
    let layers: Vec<_> = (0..octaves)
        .map(|octave| {
            (Perlin::new(chance.bits() as u32), f64::from(1 << octave), f64::from(chance.below(25_600)) / 100.0)
        })
        .collect();
    let colonies = landmarks.anthills.len();
    let strength = 0.7 / (colonies as f64).sqrt();
    Noise::sampled(map.size(), field::lattice_spacing(wavelength, octaves), |x, y| {
        let copies =
            std::iter::successors(Some(landmarks.planned_at(x, y)), |&point| Some(turned(point, landmarks.turn)));
        let level = |point: [f64; 2]| -> f64 {
            let at = |detail: f64, shift: f64| point.map(|cells| cells * detail / wavelength + shift);
            layers.iter().map(|&(perlin, detail, shift)| perlin.get(at(detail, shift)) / detail).sum()
        };
        (copies.take(colonies).map(level).sum::<f64>() * strength) as f32
    })
}

/// Caps the heights with a bowl, so that rock ends in a curve rather than a cut.
fn lower(heights: &mut Heights, centre: Cell, radius: f64) {
    for cell in heights.size().disc(centre, (radius * 1.5) as u32) {
        heights[cell] = heights[cell].min(field::height((distance(centre, cell) / radius * 1.5 - 1.3) as f32));
    }
}

fn distance(from: Cell, to: Cell) -> f64 {
    f64::from(from.distance_squared(to)).sqrt()
}

fn line(from: Cell, to: Cell) -> impl Iterator<Item = Cell> {
    let ((east, south), steps) = (from.offset_to(to), from.steps_to(to).max(1) as i32);
    (0..=steps).map(move |step| from.shifted((east * step / steps, south * step / steps)))
}
