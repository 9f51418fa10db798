//! Where each ant in view is drawn, gliding between cells and turning as it goes.

use std::collections::HashMap;
use std::f32::consts::TAU;

use bevy_egui::egui::{Pos2, Rect, Vec2, vec2};

use super::lens::centre_of;
use crate::battle::{Ant, AntId, Caste, Match};
use crate::grid::Cell;

/// With more than this in view, ants are drawn as pixels.
const MAX_FIGURES: usize = 7000;
const MAX_ON_A_CELL: u8 = 9;

#[derive(Clone, Copy)]
pub struct Figure {
    pub ant: Ant,
    pub place: Pos2,
    /// Of length 1.
    pub heading: Vec2,
    /// Counts the poses of its legs.
    pub stride: f32,
    /// Below 1 where ants share a cell.
    pub size: f32,
}

#[derive(Default)]
pub struct Gaits {
    figures: Vec<Figure>,
    previous: HashMap<AntId, Figure>,
    /// For each cell, how many are drawn there and how many of them have been placed.
    company: HashMap<Cell, (u8, u8)>,
    is_crowd: bool,
}

impl Gaits {
    /// The workers and commanders in view; only commanders if [`is_crowd`](Self::is_crowd).
    pub fn figures(&self) -> &[Figure] {
        &self.figures
    }

    pub fn is_crowd(&self) -> bool {
        self.is_crowd
    }

    pub fn place_of(&self, ant: &Ant) -> Pos2 {
        self.figures
            .iter()
            .find(|figure| figure.ant.id() == ant.id())
            .map_or(centre_of(ant.cell), |figure| figure.place)
    }

    /// `ticks` is the game time since the last frame, and `glide` how much of the last step to show.
    pub fn update(&mut self, game: &Match, visible: Rect, ticks: f32, glide: f32) {
        self.previous.clear();
        self.previous.extend(self.figures.drain(..).map(|figure| (figure.ant.id(), figure)));
        let visible = visible.expand(3.0);
        let in_view = || game.ants().filter(|ant| ant.caste != Caste::Queen && visible.contains(centre_of(ant.cell)));
        // The way back needs a clear margin, or the picture would flicker between the two.
        let limit = if self.is_crowd { MAX_FIGURES * 9 / 10 } else { MAX_FIGURES };
        self.is_crowd = !self.cast(in_view(), limit);
        if self.is_crowd {
            self.cast(in_view().filter(|ant| ant.caste == Caste::Commander), MAX_FIGURES / 8);
        }
        for figure in &mut self.figures {
            let (together, placed) = self.company.entry(figure.ant.cell).or_default();
            *figure = Figure::posed(figure.ant, *placed, *together, glide);
            *placed += 1;
            if let Some(before) = self.previous.get(&figure.ant.id()) {
                figure.ease_from(before, ticks);
            }
        }
    }

    /// Picks the ants to draw, and says whether they were few enough.
    fn cast<'a>(&mut self, ants: impl Iterator<Item = &'a Ant>, limit: usize) -> bool {
        self.figures.clear();
        self.company.clear();
        for (looked_at, ant) in ants.enumerate() {
            if self.figures.len() == limit || looked_at > 8 * limit {
                return false;
            }
            let (together, _) = self.company.entry(ant.cell).or_default();
            if *together < MAX_ON_A_CELL {
                *together += 1;
                self.figures.push(Figure { ant: *ant, place: Pos2::ZERO, heading: Vec2::UP, stride: 0.0, size: 1.0 });
            }
        }
        true
    }
}

impl Figure {
    /// Ants on one cell stand in a ring, the `slot`th of `together`.
    fn posed(ant: Ant, slot: u8, together: u8, glide: f32) -> Self {
        let own_angle = Vec2::angled(ant.serial as f32 % 1000.0 * 2.4);
        let step = ant.last_move.map(|direction| vec2(direction.offset().0 as f32, direction.offset().1 as f32));
        let aside = match together {
            ..=1 => own_angle * 0.08,
            _ => Vec2::angled(TAU * f32::from(slot) / f32::from(together) + 0.8) * (0.24 + 0.02 * f32::from(together)),
        };
        let place = centre_of(ant.cell) + aside - step.unwrap_or_default() * (1.0 - glide);
        Self {
            ant,
            place,
            heading: step.unwrap_or(own_angle),
            stride: 0.0,
            size: f32::from(together.max(1)).powf(-0.36),
        }
    }

    /// Lagging a little rounds off the staircases that ants walk.
    fn ease_from(&mut self, before: &Self, ticks: f32) {
        let share = |per_tick: f32| 1.0 - (-per_tick * ticks).exp();
        self.place = before.place.lerp(self.place, share(1.2));
        self.size = before.size + (self.size - before.size) * share(0.35);
        let moved = self.place - before.place;
        let walking = self.ant.last_move.is_some() && moved.length() > 0.05 * ticks;
        self.stride = if walking { (before.stride + (moved.length() * 3.0).min(2.7)) % 64.0 } else { 0.0 };
        let wanted = if walking { moved } else { before.heading };
        let turn = (wanted.angle() - before.heading.angle() + 1.5 * TAU) % TAU - 0.5 * TAU;
        self.heading = Vec2::angled(before.heading.angle() + turn * share(0.6));
    }
}
