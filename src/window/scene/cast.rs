//! Which sprites show a match: heaps, mounds, ants and effects, from the ground up.

use bevy_egui::egui::{Pos2, Vec2, vec2};

use super::{Detail, Quads, corners_of};
use crate::battle::{Caste, Match};
use crate::chance::mix;
use crate::map::Resource;
use crate::palette::{self, COLONY_COLOURS, Rgb};
use crate::window::Viewer;
use crate::window::art::Sprite;
use crate::window::effects::{Effect, Kind};
use crate::window::gaits::Figure;
use crate::window::lens::{LEAST_MOUND_SIDE, Lens, centre_of};

const WHITE: Rgb = [255; 3];
/// Below this size, in points, a load or a wound would be a mere speck. One triangle then holds all
/// that can be seen of an ant, at half the cost of a quad.
const SMALLEST_DETAILED: f32 = 12.0;

pub fn draw(viewer: &Viewer, quads: &mut Quads) {
    let (game, show) = (viewer.game(), &viewer.show);
    let mut stage = Stage { lens: &viewer.lens, worker_scale: worker_scale(game, &viewer.lens), quads };
    if Detail::at(&viewer.lens) == Detail::Heaps {
        stage.heaps(game);
    }
    // From afar a mound is drawn larger than life, and over the throng that would bury it.
    let is_landmark = stage.mound_side(game) <= LEAST_MOUND_SIDE;
    if !is_landmark {
        stage.mounds(game);
    }
    let is_corpse = |effect: &&Effect| matches!(effect.kind, Kind::Corpse(_));
    show.effects.iter().filter(is_corpse).for_each(|effect| stage.effect(effect, game));
    for caste in [Caste::Worker, Caste::Commander] {
        show.gaits.figures().iter().filter(|figure| figure.ant.caste == caste).for_each(|figure| stage.ant(figure));
    }
    if is_landmark {
        stage.mounds(game);
    }
    stage.queens(game);
    show.effects.iter().filter(|effect| !is_corpse(effect)).for_each(|effect| stage.effect(effect, game));
}

/// Thousands of workers seen from afar are drawn smaller, or their streams would merge into blots.
fn worker_scale(game: &Match, lens: &Lens) -> f32 {
    let workers: u32 = game.colonies().map(|colony| colony.workers).sum();
    let throng = ((workers as f32 - 400.0) / 2000.0).clamp(0.0, 1.0);
    1.0 - 0.28 * throng * (2.0 - lens.zoom() / 4.0).clamp(0.0, 1.0)
}

/// Linear and premultiplied.
fn tint(colour: Rgb, opacity: f32) -> [f32; 4] {
    let [red, green, blue] = colour.map(|channel| (f32::from(channel) / 255.0).powi(2) * opacity);
    [red, green, blue, opacity]
}

/// Brightens what is under it, and hides nothing.
fn light(colour: Rgb, strength: f32) -> [f32; 4] {
    let [red, green, blue, _] = tint(colour, strength);
    [red, green, blue, 0.0]
}

struct Stage<'a> {
    lens: &'a Lens,
    worker_scale: f32,
    quads: &'a mut Quads,
}

impl Stage<'_> {
    /// `side` is in points, and `heading` is where the sprite's top should point.
    fn put(&mut self, sprite: Sprite, at: Pos2, side: f32, heading: Vec2, colour: [f32; 4]) {
        if self.lens.viewport().expand(side).contains(at) {
            let (up, right) = (heading * side / 2.0, vec2(-heading.y, heading.x) * side / 2.0);
            self.quads.push(
                [at + up - right, at + up + right, at - up + right, at - up - right],
                corners_of(sprite.uv(side * self.quads.pixels_per_point)),
                colour,
            );
        }
    }

    /// From afar ants are drawn larger than life, or they would vanish.
    fn side_of(&self, caste: Caste) -> f32 {
        let worker = (self.lens.zoom() * 1.25).max(6.0 + self.lens.zoom() * 1.5).min(self.lens.zoom() * 1.15 + 10.0);
        worker * [2.6, 1.75, self.worker_scale][caste as usize]
    }

    fn mound_side(&self, game: &Match) -> f32 {
        ((2 * game.settings().mound_radius + 2) as f32 * self.lens.zoom())
            .max(self.side_of(Caste::Queen) * 1.2)
            .max(LEAST_MOUND_SIDE)
    }

    fn heaps(&mut self, game: &Match) {
        for cell in self.lens.visible_cells(1.0) {
            for resource in Resource::ALL.into_iter().filter(|&resource| game.board().units(cell, resource) > 0) {
                let units = game.board().units(cell, resource);
                let fullness = palette::fullness(units, game.settings().cell_max);
                let pieces = (1 + (fullness * fullness * 2.5) as u32).min(units);
                let twist = f32::from(mix(cell.key() * 2 + resource as u64) as u8) / 40.0;
                for piece in 0..pieces {
                    let outward = Vec2::angled(twist + piece as f32 * std::f32::consts::TAU / pieces as f32);
                    let at =
                        self.lens.point_from_place(centre_of(cell) + outward * if pieces > 1 { 0.2 } else { 0.12 });
                    let heading = if resource == Resource::Food { outward } else { Vec2::UP };
                    let side = self.lens.zoom() * (0.36 + 0.34 * fullness);
                    self.put(Sprite::of_resource(resource), at, side, heading, tint([215; 3], 1.0));
                }
            }
        }
    }

    fn mounds(&mut self, game: &Match) {
        let side = self.mound_side(game);
        for (colony, colour) in game.colonies().zip(COLONY_COLOURS) {
            let at = self.lens.point_from_cell(colony.nest);
            self.put(Sprite::MOUND, at, side, Vec2::UP, tint(palette::blend(WHITE, colour, 0.15), 1.0));
        }
    }

    fn queens(&mut self, game: &Match) {
        let side = self.side_of(Caste::Queen).max(LEAST_MOUND_SIDE * 0.68);
        for (colony, colour) in game.colonies().zip(COLONY_COLOURS) {
            let at = self.lens.point_from_cell(colony.nest);
            // A shadow lifts her out of the throng of her own colour.
            self.put(Sprite::GLOW, at, side * 1.5, Vec2::UP, tint([0; 3], 1.0));
            self.put(Sprite::GLOW, at, side * 1.3, Vec2::UP, tint([0; 3], 1.0));
            self.put(Sprite::QUEEN, at, side, Vec2::UP, tint(colour, 1.0));
            self.put(Sprite::CROWN, at + Vec2::UP * side * 0.42, side * 0.24, Vec2::UP, tint(WHITE, 1.0));
        }
    }

    fn ant(&mut self, figure: &Figure) {
        let Figure { ant, heading, .. } = *figure;
        let at = self.lens.point_from_place(figure.place);
        // Making room for others only helps once a cell is large enough to stand apart in.
        let closeness = (self.lens.zoom() / 16.0 - 0.3).clamp(0.0, 1.0);
        let side = self.side_of(ant.caste) * (1.0 + (figure.size - 1.0) * closeness);
        // Small, an ant's outline blurs into its body and would dull it.
        let [red, green, blue, _] = tint(palette::blend(COLONY_COLOURS[ant.colony()], WHITE, 0.1), 1.0 + 9.0 / side);
        let (sprite, colour) = (Sprite::walking(ant.caste, figure.stride as u32), [red, green, blue, 1.0]);
        if side < SMALLEST_DETAILED {
            let (uv, up, right) =
                (sprite.uv(side * self.quads.pixels_per_point), heading * side / 2.0, heading.rot90() * -side / 2.0);
            return self.quads.push(
                [at + up, at - up + right, at - up - right],
                [uv.center_top(), uv.right_bottom(), uv.left_bottom()],
                colour,
            );
        }
        self.put(sprite, at, side, heading, colour);
        let carried = Resource::ALL.into_iter().filter(|&resource| ant.load[resource as usize] > 0);
        for (place, resource) in carried.enumerate() {
            let bulk = 0.3 + 0.04 * f32::from(ant.load[resource as usize].min(5));
            let held_at = at + heading * side * (0.46 - 0.4 * place as f32);
            self.put(Sprite::of_resource(resource), held_at, side * bulk, heading, tint(WHITE, 1.0));
        }
        if ant.wounded {
            self.put(Sprite::WOUND, at - heading * side * 0.24, side * 0.3, Vec2::UP, tint(WHITE, 1.0));
        }
    }

    fn effect(&mut self, effect: &Effect, game: &Match) {
        let (at, colour) = (self.lens.point_from_cell(effect.cell), COLONY_COLOURS[effect.colony]);
        let (askew, left, worker) = (Vec2::angled(effect.variety), 1.0 - effect.progress, self.side_of(Caste::Worker));
        let burst = 1.0 - left * left;
        match effect.kind {
            Kind::Clash => {
                self.put(Sprite::GLOW, at, worker * (2.0 + 1.5 * burst), askew, light([255, 70, 40], left * 0.8));
                self.put(Sprite::SPARK, at, worker * (0.8 + 1.6 * burst), askew, light([255, 240, 210], left * left));
            }
            Kind::Corpse(caste) => {
                let fading = (left * 2.0).min(1.0);
                self.put(Sprite::GLOW, at, self.side_of(caste) * 1.4, askew, tint([110, 8, 8], fading * 0.8));
                self.put(
                    Sprite::of_caste(caste),
                    at,
                    self.side_of(caste) * 0.9,
                    askew,
                    tint(palette::blend(colour, [60; 3], 0.65), fading),
                );
            }
            Kind::Hatching => {
                let rolled_to = at + askew * self.mound_side(game) * (0.2 + 0.22 * burst);
                self.put(Sprite::EGG, rolled_to, worker * 0.7, askew, tint([255, 248, 225], (left * 3.0).min(1.0)));
            }
            Kind::Delivery(_) => {
                self.put(
                    Sprite::RING,
                    at,
                    self.mound_side(game) * (1.0 - 0.6 * burst),
                    askew,
                    light(palette::POINTS, left * (2.0 / self.lens.zoom()).min(0.5)),
                );
            }
            // Rings this large are cheaper as lines, which the overlays draw.
            Kind::Proclamation(_) | Kind::Relay(_) => {}
        }
    }
}
