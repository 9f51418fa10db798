//! Paints pheromone as threads of light.
//!
//! A fixed share of the marked cells each start a short thread, which runs the way that the marks
//! were laid and is drawn to the stronger ones. The threads are painted at about the screen's own
//! resolution, and so are as fine at any zoom. As meshes, a software renderer could not afford them.

use bevy::math::{Vec2, Vec3};
use bevy_egui::egui::{self, Rect};

use super::region::Region;
use super::soil::Soil;
use crate::basics::chance::mix;
use crate::basics::grid::Cell;
use crate::basics::palette::COLONY_COLOURS;
use crate::battle::Match;
use crate::watch::stain;
use crate::watch::tracking::Heatmaps;
use crate::window::base::map_camera::MapCamera;

const MOST_TEXELS: f32 = 800_000.0;
const MOST_THREADS_A_COLONY: f32 = 1200.0;
/// A thread runs so many steps to either side of the cell that starts it. A step is a cell long.
const STEPS: i32 = 8;
/// A mote is a bright speck that drifts along a thread. It makes so many cells a tick, far fewer than an ant.
const MOTE_SPEED: f32 = 0.16;
/// Beyond this zoom, the threads have motes.
const MOTES_ZOOM: f32 = 4.0;
const WITH_THE_FLOW: f32 = 1.0;
const AGAINST_THE_FLOW: f32 = -1.0;

/// One colony's pheromone in a region.
pub struct Marks {
    pub colony: usize,
    region: Region,
    /// Each texel has a strength from 0 to 255.
    strengths: Vec<u8>,
    marked: Vec<Mark>,
}

struct Mark {
    texel: usize,
    cell: Cell,
}

/// The pheromone at a place between cells.
struct Sample {
    /// The strength goes from 0 to 1.
    strength: f32,
    /// This is the way that the marks were laid. Its length is 1, or 0 if they lead nowhere.
    flow: Vec2,
    /// This points to stronger marks.
    slope: Vec2,
}

impl Marks {
    pub fn of(game: &Match, colony: usize, region: Region) -> Self {
        let pheromone = game.pheromone(colony);
        let now = game.tick();
        let decay_ticks = game.settings().decay_ticks();
        let mut strengths = vec![0; region.texel_count()];
        let mut marked = Vec::new();
        let mut add = |texel: usize, cell: Cell, ticks_left: u32| {
            if let Some(strength) = stain::of_pheromone(ticks_left, decay_ticks) {
                strengths[texel] = (strength * 255.0) as u8;
                marked.push(Mark { texel, cell });
            }
        };
        // Skimming the whole map is quicker than looking at each cell, unless little of the map is in view.
        let is_much_in_view = game.board().size().area() < 4 * region.texel_count();
        if is_much_in_view && region.stride == 1 {
            // The skim is a nested iterator, which `for_each` walks more quickly than a `for` loop does.
            pheromone.marked(now).for_each(|(cell, ticks_left)| {
                if let Some(texel) = region.texel(cell) {
                    add(texel, cell, ticks_left);
                }
            });
        } else {
            region.for_each_texel(|texel, cell| add(texel, cell, pheromone.ticks_left(cell, now)));
        }
        Self { colony, region, strengths, marked }
    }

    /// Each marked texel, with its strength from 0 to 1.
    pub fn texels(&self) -> impl Iterator<Item = (usize, f32)> {
        self.marked.iter().map(|mark| (mark.texel, self.strength(mark.texel)))
    }

    #[inline]
    fn strength(&self, texel: usize) -> f32 {
        f32::from(self.strengths[texel]) / 255.0
    }

    /// Blends the four cells whose middles lie round `place`, each by how near it is.
    #[inline]
    fn sample(&self, place: Vec2, heatmaps: &Heatmaps) -> Sample {
        let north_west = (place + 0.5).as_ivec2() - 1;
        let beyond_north_west = place - 0.5 - north_west.as_vec2();
        let mut strength = 0.0;
        let mut flow = Vec2::ZERO;
        let mut slope = Vec2::ZERO;
        for (east, south) in [(0, 0), (1, 0), (0, 1), (1, 1)] {
            let cell = Cell::new(north_west.x + east, north_west.y + south);
            let Some(texel) = self.region.texel(cell) else { continue };
            let here = self.strength(texel);
            // Along each axis, `side` is -1 or 1, and `nearness` goes from 0 to 1.
            let side = Vec2::new(east as f32, south as f32) * 2.0 - 1.0;
            let nearness = 0.5 + (beyond_north_west - 0.5) * side;
            strength += here * nearness.x * nearness.y;
            flow += Vec2::from(heatmaps[cell].flow.map(f32::from)) * (here * (nearness.x * nearness.y + 0.1));
            slope += side * Vec2::new(nearness.y, nearness.x) * here;
        }
        Sample { strength, flow: flow.normalize_or_zero(), slope }
    }
}

/// A picture of the soil in view, with the threads on it.
pub struct Threads {
    pub area: Rect,
    pub columns: usize,
    pub rows: usize,
    texels_per_cell: f32,
    /// This share of the marked cells start a thread.
    density: f32,
    has_motes: bool,
    texels: Vec<[u8; 4]>,
}

/// The part of a thread on one side of its start.
struct HalfThread {
    start: Vec2,
    /// This is [`WITH_THE_FLOW`] or [`AGAINST_THE_FLOW`].
    way: f32,
    /// The mote is so many steps from the start. Below 0, it is on the other half.
    mote: f32,
    colour: Vec3,
}

/// One step of a thread: a curve that leaves and arrives as its neighbours do.
struct Step {
    index: i32,
    start: Vec2,
    heading: Vec2,
    next_heading: Vec2,
    strength: f32,
    next_strength: f32,
}

impl Step {
    /// `along` goes from 0 to 1.
    #[inline]
    fn place(&self, along: f32) -> Vec2 {
        let bend = (self.next_heading - self.heading) * (along * along * 0.5);
        self.start + self.heading * along + bend
    }

    /// The light follows the strength of the marks, and tapers off towards the thread's end.
    #[inline]
    fn light(&self, along: f32) -> f32 {
        let taper = (1.6 - 1.6 * (self.index as f32 + along) / STEPS as f32).min(1.0);
        (self.strength + (self.next_strength - self.strength) * along) * taper
    }
}

impl Threads {
    /// A picture of `soil` that has no threads yet.
    pub fn over(soil: &Soil, camera: &MapCamera) -> Self {
        let zoom = camera.zoom();
        // Close up the texels are coarser, which makes the threads broader and softer.
        let wanted_points_per_texel = (zoom / 8.0).clamp(1.0, 2.2);
        let least_points_per_texel = (camera.viewport().area() / MOST_TEXELS).sqrt();
        let texels_per_cell = zoom / wanted_points_per_texel.max(least_points_per_texel);

        // The picture starts on a whole point of the screen, or the threads would be blurred.
        let corner = camera.place_from_point(camera.point_from_place(camera.visible().min).floor());
        let size = (camera.visible().size() * texels_per_cell).ceil() + egui::Vec2::splat(2.0);
        let area = Rect::from_min_size(corner, size / texels_per_cell);
        let columns = size.x as usize;
        let rows = size.y as usize;
        Self {
            area,
            columns,
            rows,
            texels_per_cell,
            density: (0.07 + 0.02 * zoom).min(0.35),
            has_motes: zoom > MOTES_ZOOM,
            texels: soil.enlarged(area, columns, rows),
        }
    }

    pub fn add(&mut self, marks: &Marks, heatmaps: &Heatmaps, tick: u32) {
        let colour = Vec3::from(COLONY_COLOURS[marks.colony].map(f32::from));
        let within_reach = self.area.expand(STEPS as f32);
        let density = self.density.min(MOST_THREADS_A_COLONY / marks.marked.len() as f32);
        let winning_lots = (density * 65_536.0) as u16;
        for &Mark { cell, .. } in &marks.marked {
            // A cell always draws the same numbers, so its thread keeps still from frame to frame.
            let [lot, east, south, phase] = bytemuck::cast::<u64, [u16; 4]>(mix(cell.key() + 1));
            if lot >= winning_lots {
                continue;
            }
            // The thread starts somewhere in the middle eight tenths of its cell.
            let scatter = Vec2::new(east.into(), south.into()) / 82_000.0;
            let start = Vec2::new(cell.x.into(), cell.y.into()) + 0.1 + scatter;
            if !within_reach.contains(egui::pos2(start.x, start.y)) {
                continue;
            }
            let drifted = f32::from(phase) / 64.0 + tick as f32 * MOTE_SPEED;
            let mote = drifted % (2 * STEPS) as f32 - STEPS as f32;
            for way in [WITH_THE_FLOW, AGAINST_THE_FLOW] {
                self.spin(HalfThread { start, way, mote: mote * way, colour }, marks, heatmaps);
            }
        }
    }

    /// Follows the marks step by step, until the thread is complete or the marks end.
    fn spin(&mut self, thread: HalfThread, marks: &Marks, heatmaps: &Heatmaps) {
        let first = marks.sample(thread.start, heatmaps);
        let mut place = thread.start;
        let mut strength = first.strength;
        let mut heading = first.flow * thread.way;
        let dabs = self.texels_per_cell.ceil();
        // From afar a trail has few threads, and must still outshine the rock.
        let glow = (3.6 - 0.4 * self.texels_per_cell).max(2.1);

        for index in 0..STEPS {
            let ahead = marks.sample(place + heading, heatmaps);
            let sideways_pull = heading.perp() * ahead.slope.dot(heading.perp());
            let next_heading = (heading + ahead.flow * (thread.way * 0.7) + sideways_pull * 0.9).normalize_or_zero();
            let step = Step { index, start: place, heading, next_heading, strength, next_strength: ahead.strength };

            for dab in 0..dabs as u32 {
                let along = dab as f32 / dabs;
                self.dab(step.place(along), thread.colour, step.light(along) * glow * self.texels_per_cell / dabs);
            }
            if self.has_motes && thread.mote.floor() == index as f32 {
                let along = thread.mote.fract();
                self.paint_mote(step.place(along), thread.colour, step.light(along));
            }
            if ahead.strength == 0.0 {
                break;
            }
            place = step.place(1.0);
            strength = ahead.strength;
            heading = next_heading;
        }
    }

    /// A mote is a small cross of dabs, paler and brighter than its thread.
    #[inline]
    fn paint_mote(&mut self, place: Vec2, colour: Vec3, light: f32) {
        let pale = colour.lerp(Vec3::splat(255.0), 0.45);
        let radius = 0.45 / self.texels_per_cell;
        for aside in [Vec2::X, Vec2::Y, -Vec2::X, -Vec2::Y] {
            self.dab(place + aside * radius, pale, light * 2.2);
        }
    }

    /// Shares `light` among the four texels round `place`. Each tends to `colour` and never passes it, so a busy
    /// trail keeps its hue.
    #[inline]
    fn dab(&mut self, place: Vec2, colour: Vec3, light: f32) {
        let in_texels = (place - Vec2::new(self.area.min.x, self.area.min.y)) * self.texels_per_cell - 0.5;
        let column = in_texels.x as usize;
        let row = in_texels.y as usize;
        if in_texels.min_element() < 0.0 || column + 1 >= self.columns || row + 1 >= self.rows {
            return;
        }
        let north_west = row * self.columns + column;
        let east = in_texels.x - column as f32;
        let south = in_texels.y - row as f32;
        for (texel, weight) in [
            (north_west, (1.0 - east) * (1.0 - south)),
            (north_west + 1, east * (1.0 - south)),
            (north_west + self.columns, (1.0 - east) * south),
            (north_west + self.columns + 1, east * south),
        ] {
            // The share is in 256ths, so that the channels can be mixed as whole numbers.
            let share = ((light * weight * 256.0) as i32).min(256);
            for (channel, goal) in self.texels[texel].iter_mut().zip(colour.as_ivec3().to_array()) {
                let old = i32::from(*channel);
                *channel = (old + (((goal - old) * share) >> 8)) as u8;
            }
        }
    }

    pub fn into_rgba(self) -> Vec<u8> {
        self.texels.into_flattened()
    }
}
