//! How orders travel: a new call running out along the chain, its reach, and who hears whom.

use bevy::prelude::*;
use bevy_egui::egui::Pos2;

use super::outline::{Circle, outline};
use super::pen::{Pen, Stroke};
use super::sprites::WHITE;
use super::view::SceneSystems;
use crate::basics::palette::{self, COLONY_COLOURS, Rgb};
use crate::battle::{Ant, Caste, Colony, Match, Speaker};
use crate::watch::tracking::commanders_in_touch;
use crate::window::base::map_camera::centre_of;
use crate::window::base::pace::FrameTicks;
use crate::window::controls::layers::{ShownLayers, Viewpoint};
use crate::window::screens::shown::{ShownGame, ShownSource, ShownStory};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (draw_broadcasts, draw_reach, draw_chain.run_if(are_relays_shown)).chain().in_set(SceneSystems::Relay),
    );
}

/// The chain is drawn for at most this many commanders.
const MOST_COMMANDERS: usize = 400;
/// By the rules a call makes a hop in one tick, which no eye could follow. So the queen's own call is drawn out to
/// this many ticks, and each further hop to [`HOP_TICKS`].
const QUEEN_TICKS: f32 = 12.0;
const HOP_TICKS: f32 = 6.0;
const OUT_OF_TOUCH_COLOUR: Rgb = [170; 3];

fn draw_broadcasts(mut pen: Pen, game: ShownGame, story: ShownStory, viewpoint: Viewpoint, ticks: Res<FrameTicks>) {
    let Some(recent) = story.recent() else { return };
    for colony in game.colonies().filter(|colony| viewpoint.shows_calls_of(colony.index)) {
        let Some(broadcast) = recent.latest_broadcast(colony.index) else { continue };
        let wave = Wave {
            age: ticks.time_at(&game) - broadcast.tick as f32,
            queen_radius: game.settings().queen_radius as f32,
            colour: palette::blend(COLONY_COLOURS[colony.index], WHITE, 0.5),
        };
        wave.draw_queens_call(&mut pen, centre_of(colony.nest));
        for link in &broadcast.links {
            wave.draw_link(&mut pen, centre_of(link.from), centre_of(link.to), link.hops);
        }
    }
}

/// A new call on its way from the queen to the last commander.
struct Wave {
    /// The queen made the call so many ticks ago.
    age: f32,
    queen_radius: f32,
    colour: Rgb,
}

impl Wave {
    /// The queen's own call is a ring that grows to her radius.
    fn draw_queens_call(&self, pen: &mut Pen, nest: Pos2) {
        if self.age < QUEEN_TICKS {
            let progress = self.age / QUEEN_TICKS;
            pen.ring(Stroke::new(1.2, self.colour, 0.6 - 0.4 * progress), nest, self.queen_radius * progress);
        }
    }

    /// Draws the call reaching the commander at `to`, who has `hops` commanders between itself and the queen.
    fn draw_link(&self, pen: &mut Pen, from: Pos2, to: Pos2, hops: u32) {
        let hears_queen = hops == 0;
        // This time is in hops, and is below 0 until the call arrives.
        let since_arrival = if hears_queen {
            let arrival = QUEEN_TICKS * (from.distance(to) / self.queen_radius).min(1.0);
            (self.age - arrival) / HOP_TICKS
        } else {
            (self.age - QUEEN_TICKS) / HOP_TICKS - hops as f32
        };
        // A streak runs from the last commander to this one, and then a ring spreads round this one.
        if !hears_queen && (-1.0..1.0).contains(&since_arrival) {
            let tail = from.lerp(to, since_arrival.clamp(0.0, 1.0));
            let head = from.lerp(to, (since_arrival + 1.0).clamp(0.0, 1.0));
            pen.line(Stroke::new(1.2, self.colour, 0.8), tail, head);
        }
        if (0.0..1.0).contains(&since_arrival) {
            let radius = 1.0 + pen.cells(3.0 + 4.0 * since_arrival);
            pen.ring(Stroke::new(1.0, self.colour, 0.75 - 0.5 * since_arrival), to, radius);
        }
    }
}

/// Outlines the area in which a colony's calls are heard. A player who is queen sees her own even without the layer.
fn draw_reach(mut pen: Pen, game: ShownGame, source: ShownSource, layers: Res<ShownLayers>, viewpoint: Viewpoint) {
    for (colony, colour) in game.colonies().zip(COLONY_COLOURS) {
        let is_players_own = source.reigning() == Some(colony.index);
        let is_in_layer = layers.reach && viewpoint.shows_calls_of(colony.index);
        if !is_players_own && !is_in_layer {
            continue;
        }
        let stroke = if layers.reach { Stroke::new(1.8, colour, 0.9) } else { Stroke::new(1.2, colour, 0.5) };
        for arc in outline(&earshots(&game, colony)) {
            pen.arc(stroke, arc.circle.centre, arc.circle.radius, arc.angles);
        }
    }
}

/// The circles in which the queen is heard, and each commander who is in touch with her.
fn earshots(game: &Match, colony: &Colony) -> Vec<Circle> {
    let settings = game.settings();
    let queen = Circle { centre: centre_of(colony.nest), radius: settings.queen_radius as f32 };
    let commanders = commanders_in_touch(game, colony.index)
        .map(|ant| Circle { centre: centre_of(ant.cell), radius: settings.commander_radius as f32 });
    std::iter::once(queen).chain(commanders).collect()
}

fn are_relays_shown(layers: Res<ShownLayers>) -> bool {
    layers.relays
}

/// Joins each commander to the ant that it listens to, and rings those that hear nobody.
fn draw_chain(mut pen: Pen, game: ShownGame, viewpoint: Viewpoint) {
    let commanders: Vec<Ant> = game
        .officers()
        .filter(|ant| ant.caste == Caste::Commander && viewpoint.shows_calls_of(ant.colony()))
        .take(MOST_COMMANDERS)
        .copied()
        .collect();
    for (commander, speaker) in commanders.iter().zip(game.speakers(&commanders)) {
        let place = centre_of(commander.cell);
        let colour = COLONY_COLOURS[commander.colony()];
        match speaker {
            Some(Speaker::Queen(cell)) => pen.line(Stroke::new(1.0, colour, 0.4), centre_of(cell), place),
            Some(Speaker::Commander(cell)) => pen.line(Stroke::new(2.0, colour, 1.0), centre_of(cell), place),
            // Before the first tick nobody has called, so no commander is out of touch.
            None if game.tick() == 0 => {}
            None => pen.ring(Stroke::new(1.2, OUT_OF_TOUCH_COLOUR, 0.9), place, 1.0 + pen.cells(8.0)),
        }
    }
}
