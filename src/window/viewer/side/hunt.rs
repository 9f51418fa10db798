//! A treasure hunt as it is watched.

use std::f32::consts::{FRAC_PI_2, PI, TAU};
use std::time::Duration;

use bevy_egui::egui::Pos2;

use crate::hunt::{Adventurer, Deed, Hunt};
use crate::watch::Pace;
use crate::window::lens::{Lens, centre_of};
use crate::window::sound::{Cue, Sound};

const TICKS_PER_TURN: u32 = 12;
/// How quickly a figure catches up with its adventurer, per second.
const AGILITY: f32 = 9.0;

/// How an adventurer is drawn.
pub struct Figure {
    pub place: Pos2,
    /// Clockwise from north, in radians.
    pub heading: f32,
    /// What it did in the last turn.
    pub deed: Option<Deed>,
}

pub struct HuntShow {
    pub name: String,
    pub hunt: Hunt,
    pub turns: usize,
    pub figures: Vec<Figure>,
    pub lens: Lens,
    start: Hunt,
    ticks: u32,
}

impl HuntShow {
    pub fn new(name: String, start: Hunt) -> Self {
        let turns = start.adventurers().iter().map(|adventurer| adventurer.moves.len()).max().unwrap_or(0);
        Self {
            name,
            hunt: start.clone(),
            turns,
            figures: figures(&start),
            lens: Lens::new(start.size()),
            start,
            ticks: 0,
        }
    }

    pub fn restart(&mut self) {
        (self.hunt, self.figures, self.ticks) = (self.start.clone(), figures(&self.start), 0);
    }

    pub fn advance(&mut self, elapsed: Duration, pace: &mut Pace, sound: &mut Sound) {
        pace.play(elapsed, || {
            self.ticks = (self.ticks + 1) % TICKS_PER_TURN;
            if self.ticks == 0 {
                self.play_turn(sound);
            }
            !self.hunt.is_over()
        });
        self.lens.follow_aim(elapsed.as_secs_f32());
        // Faster at higher speeds, or figures would cut corners through mountains.
        let share =
            1.0 - (-AGILITY * pace.speed().saturating_sub(1).max(1).pow(2) as f32 * elapsed.as_secs_f32()).exp();
        for (figure, adventurer) in self.figures.iter_mut().zip(self.hunt.adventurers()) {
            figure.place = figure.place.lerp(centre_of(adventurer.cell), share);
            figure.heading += ((heading(adventurer) - figure.heading + PI).rem_euclid(TAU) - PI) * share;
        }
    }

    pub fn play_turn(&mut self, sound: &mut Sound) {
        self.figures.iter_mut().for_each(|figure| figure.deed = None);
        self.hunt.play_turn(|index, deed| {
            self.figures[index].deed = Some(deed);
            if deed == Deed::FoundTreasure {
                sound.play(Cue::Delivery);
            }
        });
        if self.hunt.is_over() {
            self.figures.iter_mut().for_each(|figure| figure.deed = None);
        }
    }
}

fn heading(adventurer: &Adventurer) -> f32 {
    f32::from(adventurer.facing as u8) * FRAC_PI_2
}

fn figures(hunt: &Hunt) -> Vec<Figure> {
    let figure = |walker: &Adventurer| Figure { place: centre_of(walker.cell), heading: heading(walker), deed: None };
    hunt.adventurers().iter().map(figure).collect()
}
