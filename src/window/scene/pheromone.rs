//! Pheromone as threads of light.
//!
//! A fixed share of the marked cells each start a short thread, which runs the way that the marks
//! were laid and is drawn to the stronger ones. They are painted at about the screen's own
//! resolution, and so are as fine at any zoom. As meshes, a software renderer could not afford them.

use bevy::math::{Vec2, Vec3};
use bevy_egui::egui::Rect;

use super::region::Region;
use super::soil::Soil;
use crate::basics::chance::mix;
use crate::basics::grid::Cell;
use crate::basics::palette::Rgb;
use crate::battle::Match;
use crate::watch::{Heatmaps, stain};
use crate::window::base::map_camera::MapCamera;

const MOST_TEXELS: f32 = 800_000.0;
/// For each colony.
const MOST_THREADS: f32 = 1200.0;
/// Each a cell long, on either side of the cell that starts it.
const STEPS: i32 = 8;
/// In cells a tick: far slower than an ant.
const MOTE_SPEED: f32 = 0.16;

/// One colony's pheromone in a region.
pub struct Marks {
    region: Region,
    strengths: Vec<u8>,
    marked: Vec<(usize, Cell)>,
}

impl Marks {
    pub fn of(game: &Match, colony: usize, region: Region) -> Self {
        let (pheromone, now, decay) = (game.pheromone(colony), game.tick(), game.settings().decay_ticks());
        let (mut strengths, mut marked) = (vec![0; region.columns * region.rows], Vec::new());
        let mut add = |texel: usize, cell: Cell, ticks_left: u32| {
            if let Some(strength) = stain::of_pheromone(ticks_left, decay) {
                strengths[texel] = (strength * 255.0) as u8;
                marked.push((texel, cell));
            }
        };
        // Skimming the whole map is quicker than looking at each cell, unless little of it is in view.
        if game.board().size().area() < 4 * region.columns * region.rows && region.stride == 1 {
            pheromone
                .marked(now)
                .for_each(|(cell, left)| region.texel(cell).into_iter().for_each(|texel| add(texel, cell, left)));
        } else {
            region.for_each(|texel, cell| add(texel, cell, pheromone.ticks_left(cell, now)));
        }
        Self { region, strengths, marked }
    }

    /// Each marked texel, with its strength from 0 to 1.
    pub fn texels(&self) -> impl Iterator<Item = (usize, f32)> {
        self.marked.iter().map(|&(texel, _)| (texel, f32::from(self.strengths[texel]) / 255.0))
    }

    /// The strength at `place`, the way that the marks there lead, and the way to stronger ones.
    #[inline]
    fn sample(&self, place: Vec2, heatmaps: &Heatmaps) -> (f32, Vec2, Vec2) {
        let corner = (place + 0.5).as_ivec2() - 1;
        let share = place - 0.5 - corner.as_vec2();
        let (mut strength, mut flow, mut slope) = (0.0, Vec2::ZERO, Vec2::ZERO);
        for (east, south) in [(0, 0), (1, 0), (0, 1), (1, 1)] {
            let cell = Cell::new(corner.x + east, corner.y + south);
            let Some(texel) = self.region.texel(cell) else { continue };
            let side = Vec2::new(east as f32, south as f32) * 2.0 - 1.0;
            let (weights, here) = (0.5 + (share - 0.5) * side, f32::from(self.strengths[texel]) / 255.0);
            strength += here * weights.x * weights.y;
            flow += Vec2::from(heatmaps[cell].flow.map(f32::from)) * (here * (weights.x * weights.y + 0.1));
            slope += side * Vec2::new(weights.y, weights.x) * here;
        }
        (strength, flow.normalize_or_zero(), slope)
    }
}

/// The soil in view, with the threads on it.
pub struct Threads {
    pub area: Rect,
    pub columns: usize,
    pub rows: usize,
    texels_per_cell: f32,
    /// Of the marked cells, so many start a thread.
    share: f32,
    has_motes: bool,
    texels: Vec<[u8; 4]>,
}

impl Threads {
    pub fn over(soil: &Soil, camera: &MapCamera) -> Self {
        let zoom = camera.zoom();
        // Close up they are coarser, and so broader and softer.
        let points_per_texel = (zoom / 8.0).clamp(1.0, 2.2).max((camera.viewport().area() / MOST_TEXELS).sqrt());
        let texels_per_cell = zoom / points_per_texel;
        // On a whole point of the screen, or they would be blurred.
        let corner = camera.place_from_point(camera.point_from_place(camera.visible().min).floor());
        let size = (camera.visible().size() * texels_per_cell).ceil() + bevy_egui::egui::Vec2::splat(2.0);
        let (area, columns, rows) =
            (Rect::from_min_size(corner, size / texels_per_cell), size.x as usize, size.y as usize);
        let share = (0.07 + 0.02 * zoom).min(0.35);
        Self {
            area,
            columns,
            rows,
            texels_per_cell,
            share,
            has_motes: zoom > 4.0,
            texels: soil.enlarged(area, columns, rows),
        }
    }

    /// `time` is in ticks.
    pub fn add(&mut self, marks: &Marks, heatmaps: &Heatmaps, colour: Rgb, time: f32) {
        let (colour, near) = (Vec3::from(colour.map(f32::from)), self.area.expand(STEPS as f32));
        let threshold = (self.share.min(MOST_THREADS / marks.marked.len() as f32) * 65_536.0) as u16;
        for &(_, cell) in &marks.marked {
            let [lot, east, south, phase] = bytemuck::cast::<u64, [u16; 4]>(mix(cell.key() + 1));
            let start = Vec2::new(cell.x.into(), cell.y.into()) + 0.1 + Vec2::new(east.into(), south.into()) / 82_000.0;
            if lot < threshold && near.contains(start.to_array().into()) {
                let mote = (f32::from(phase) / 64.0 + time * MOTE_SPEED) % (2 * STEPS) as f32 - STEPS as f32;
                [1.0, -1.0].into_iter().for_each(|way| self.spin(marks, heatmaps, colour, start, way, mote * way));
            }
        }
    }

    /// Half of a thread, with a mote so many steps along it. `way` is 1 with the flow and -1 against it.
    fn spin(&mut self, marks: &Marks, heatmaps: &Heatmaps, colour: Vec3, start: Vec2, way: f32, mote: f32) {
        let (mut place, (mut strength, flow, _)) = (start, marks.sample(start, heatmaps));
        let (mut heading, dabs) = (flow * way, self.texels_per_cell.ceil());
        // From afar a trail has few threads, and must still outshine the rock.
        let glow = (3.6 - 0.4 * self.texels_per_cell).max(2.1);
        for step in 0..STEPS {
            let (next_strength, flow, slope) = marks.sample(place + heading, heatmaps);
            let sideways = heading.perp() * slope.dot(heading.perp());
            let next_heading = (heading + flow * (way * 0.7) + sideways * 0.9).normalize_or_zero();
            // A curve that leaves and arrives as its neighbours do, and its brightness along it.
            let at = |along: f32| {
                let taper = (1.6 - 1.6 * (step as f32 + along) / STEPS as f32).min(1.0);
                let bend = (next_heading - heading) * (along * along * 0.5);
                (place + heading * along + bend, (strength + (next_strength - strength) * along) * taper)
            };
            for dab in 0..dabs as u32 {
                let (place, light) = at(dab as f32 / dabs);
                self.dab(place, colour, light * glow * self.texels_per_cell / dabs);
            }
            if self.has_motes && mote.floor() == step as f32 {
                let (place, light) = at(mote.fract());
                for aside in [Vec2::X, Vec2::Y, -Vec2::X, -Vec2::Y] {
                    self.dab(
                        place + aside * (0.45 / self.texels_per_cell),
                        colour.lerp(Vec3::splat(255.0), 0.45),
                        light * 2.2,
                    );
                }
            }
            (place, strength, heading) = (at(1.0).0, next_strength, next_heading);
            if strength == 0.0 {
                break;
            }
        }
    }

    /// Light tends to `colour` and never passes it, so a busy trail keeps its hue.
    #[inline]
    fn dab(&mut self, place: Vec2, colour: Vec3, light: f32) {
        let at = (place - Vec2::new(self.area.min.x, self.area.min.y)) * self.texels_per_cell - 0.5;
        let (column, row) = (at.x as usize, at.y as usize);
        if at.min_element() < 0.0 || column + 1 >= self.columns || row + 1 >= self.rows {
            return;
        }
        let (first, east, south) = (row * self.columns + column, at.x - column as f32, at.y - row as f32);
        for (texel, weight) in [
            (first, (1.0 - east) * (1.0 - south)),
            (first + 1, east * (1.0 - south)),
            (first + self.columns, (1.0 - east) * south),
            (first + self.columns + 1, east * south),
        ] {
            let share = ((light * weight * 256.0) as i32).min(256);
            for (under, over) in self.texels[texel].iter_mut().zip(colour.as_ivec3().to_array()) {
                *under = (i32::from(*under) + (((over - i32::from(*under)) * share) >> 8)) as u8;
            }
        }
    }

    pub fn into_rgba(self) -> Vec<u8> {
        self.texels.into_flattened()
    }
}
