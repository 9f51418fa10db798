//! Plans that the seed draws: a theme, and then the number, sizes and places of its heaps and the look of its rock.
//!
//! A colony's own heaps lie in any direction from it, so they don't give away where its rivals live.

mod ring;
mod themes;

use std::f64::consts::PI;
use std::ops::Range;

use strum::VariantArray;

use super::geometry::{Point, apart, between, heading, length, scaled, turned};
use super::heaps::{self, Heap, Wall};
use super::outline::{Grain, Outline, Road};
use crate::basics::chance::Chance;
use crate::map::resource::Resource;
use crate::settings::Settings;
use ring::Ring;
use themes::{Site, Theme, Wish};

/// The side of the map that the themes' distances are for.
const USUAL_SIDE: f64 = 500.0;
/// No heap's heart lies farther from the centre than this share of the map's shorter side.
const FARTHEST: f64 = 0.43;
/// The places that are tried for a heap. The first with room is taken, or else the roomiest.
const TRIES: u32 = 60;
/// The cells of open ground that a heap wants round it, and the further ones for its wall.
const ROOM: f64 = 9.0;
const ROOM_FOR_A_WALL: f64 = 22.0;

pub fn outline(settings: &Settings, chance: &mut Chance) -> Outline {
    let theme = chance.pick(Theme::VARIANTS).expect("there are themes");
    let spacing = settings.spacing_min + (settings.spacing_max - settings.spacing_min) * draw(&theme.spacing(), chance);
    let ring = Ring::new(settings.size(), settings.colonies.max(2) as usize, spacing, chance);
    let grain = Grain { ridges: between(90.0, 260.0, chance), boulders: between(14.0, 30.0, chance), rims: 1.0 };
    let outline = Outline {
        turn: ring.turn,
        nests: ring.anthills.iter().map(|anthill| anthill.cell).collect(),
        heaps: Vec::new(),
        roads: Vec::new(),
        anchors: [&ring.anthills[..], &[ring.centre()]].concat(),
        grain,
    };
    let mound = Claim { place: ring.first(), radius: f64::from(settings.mound_radius) };
    let mut planner = Planner { settings, ring, outline, claims: vec![mound] };
    let mut wishes = theme.wishes(chance);
    // The heaps with the least choice of place come first.
    wishes.sort_by_key(|wish| match wish.site {
        Site::Centre | Site::Halfway => 0,
        Site::Border(_) => 1,
        Site::Own(_) => 2,
    });
    for wish in &wishes {
        planner.grant(wish, cells_for(wish, &wishes, settings), chance);
    }
    planner.outline
}

fn draw(range: &Range<f64>, chance: &mut Chance) -> f64 {
    between(range.start, range.end, chance)
}

/// The cells that all the copies of `wish` cover together.
fn cells_for(wish: &Wish, all: &[Wish], settings: &Settings) -> f64 {
    let food = heaps::cells_of_all(settings) as f64 / (1.0 + settings.points_per_food);
    let cells = match wish.resource {
        Resource::Food => food,
        Resource::Points => food * settings.points_per_food,
    };
    let weights: f64 = all.iter().filter(|other| other.resource == wish.resource).map(|other| other.weight).sum();
    cells * wish.weight / weights
}

/// Ground that is spoken for, in the first colony's land and so in every other's.
struct Claim {
    place: Point,
    radius: f64,
}

struct Planner<'a> {
    settings: &'a Settings,
    ring: Ring,
    outline: Outline,
    claims: Vec<Claim>,
}

impl Planner<'_> {
    /// Adds a heap for each colony, or one in the centre for all.
    fn grant(&mut self, wish: &Wish, all_cells: f64, chance: &mut Chance) {
        let is_central = matches!(wish.site, Site::Centre);
        let cells = if is_central { all_cells } else { all_cells / self.ring.anthills.len() as f64 };
        let room = if wish.wall == Wall::None { ROOM } else { ROOM + ROOM_FOR_A_WALL };
        let radius = (cells / PI).sqrt() + room * self.scale();
        let place = self.find_room(&wish.site, radius, chance);
        self.claims.push(Claim { place, radius });
        let copies = if is_central { vec![self.ring.centre()] } else { self.ring.even_copies(place) };
        // A heap that is owed a fifth of a cell still gets a whole one.
        let cells = if cells >= 0.2 { (cells.round() as usize).max(1) } else { 0 };
        for copy in copies {
            let heart = copy.cell;
            self.outline.heaps.push(Heap { heart, resource: wish.resource, cells, wall: wish.wall });
            for sharer in self.ring.sharers(copy.planned) {
                self.outline.roads.push(Road { nest: self.ring.anthills[sharer].cell, heart });
            }
            if wish.wall != Wall::None && !is_central {
                self.outline.anchors.push(copy);
            }
        }
    }

    fn side(&self) -> f64 {
        f64::from(self.settings.size().shorter_side())
    }

    /// Small maps shrink every distance. On large ones a colony's own heaps stay within its reach.
    fn scale(&self) -> f64 {
        (self.side() / USUAL_SIDE).min(1.0)
    }

    fn find_room(&self, site: &Site, radius: f64, chance: &mut Chance) -> Point {
        let mut best = [0.0; 2];
        let mut most_room = f64::MIN;
        for _ in 0..TRIES {
            let place = self.draw_place(site, chance);
            let is_own = self.ring.sharers(place) == [0];
            // A colony's own heap that a rival could work too is worse than any lack of room.
            let trespass = if matches!(site, Site::Own(_)) && !is_own { self.side() } else { 0.0 };
            let room = self.room_at(place) - radius - trespass;
            if room > most_room {
                best = place;
                most_room = room;
            }
            if room >= 0.0 {
                break;
            }
        }
        best
    }

    /// The distance from `place` to the nearest ground that is spoken for.
    fn room_at(&self, place: Point) -> f64 {
        let gap = |claim: &Claim| {
            let distances = self.ring.copies_of(claim.place).map(|copy| apart(copy, place));
            distances.fold(f64::MAX, f64::min) - claim.radius
        };
        self.claims.iter().map(gap).fold(f64::MAX, f64::min)
    }

    fn draw_place(&self, site: &Site, chance: &mut Chance) -> Point {
        let anthill = self.ring.first();
        let ring_radius = length(anthill);
        // The border runs from the centre through the middle between two neighbours.
        let along_border = |cells: f64| scaled(turned(anthill, self.ring.half_turn), cells / ring_radius);
        let [to_middle, half_spacing] = scaled(self.ring.half_turn, ring_radius);
        let place = match site {
            Site::Centre => [0.0; 2],
            // Two colonies' middle is the centre, which may have a heap of its own.
            Site::Halfway => along_border(to_middle.max(half_spacing * 0.55)),
            Site::Border(cells) => {
                let cells = draw(cells, chance) * self.side() / USUAL_SIDE;
                let beyond_middle = (cells * cells - half_spacing * half_spacing).max(0.0).sqrt();
                along_border(to_middle + beyond_middle)
            }
            Site::Own(cells) => {
                let clear_of_mound = f64::from(self.settings.mound_radius) * 1.5 + 2.0;
                let way = heading(chance);
                let cells = (draw(cells, chance) * self.scale()).max(clear_of_mound);
                let [east, south] = scaled(way, cells);
                [anthill[0] + east, anthill[1] + south]
            }
        };
        // A place that lies too far out is pulled straight in.
        let pull = (self.side() * FARTHEST / length(place).max(1.0)).min(1.0);
        scaled(place, pull)
    }
}
