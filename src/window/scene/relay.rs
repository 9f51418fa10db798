//! How orders travel: a new call running out along the chain, its reach, and who hears whom.

use std::f32::consts::TAU;
use std::ops::Range;

use bevy::prelude::*;
use bevy_egui::egui::Pos2;

use super::pen::{Pen, stroke};
use super::sprites::WHITE;
use super::view::SceneSystems;
use crate::basics::palette::{self, COLONY_COLOURS};
use crate::battle::{Caste, Speaker};
use crate::watch::commanders_in_touch;
use crate::window::base::map_camera::{MapCamera, centre_of};
use crate::window::base::pace::FrameTicks;
use crate::window::controls::layers::ShownLayers;
use crate::window::controls::layers::Viewpoint;
use crate::window::screens::shown::ShownMatch;

pub(super) fn plugin(app: &mut App) {
    let chain = draw_chain.run_if(|layers: Res<ShownLayers>| layers.relays);
    app.add_systems(Update, (draw_broadcasts, draw_reach, chain).chain().in_set(SceneSystems::Relay));
}

const MOST_COMMANDERS: usize = 400;
/// A call makes a hop in one tick, which no eye could follow.
const QUEEN_TICKS: f32 = 12.0;
const HOP_TICKS: f32 = 6.0;

fn draw_broadcasts(
    mut pen: ResMut<Pen>,
    shown: ShownMatch,
    ticks: Res<FrameTicks>,
    (camera, viewpoint): (Res<MapCamera>, Viewpoint),
) {
    let (game, zoom) = (shown.game(), camera.zoom());
    let radius = game.settings().queen_radius as f32;
    for (colony, colour) in
        game.colonies().zip(COLONY_COLOURS).filter(|(colony, _)| viewpoint.shows_calls_of(colony.index))
    {
        let Some(broadcast) = shown.recent().and_then(|recent| recent.latest_broadcast(colony.index)) else { continue };
        let (age, light) = (ticks.time_at(game) - broadcast.tick as f32, palette::blend(colour, WHITE, 0.5));
        if age < QUEEN_TICKS {
            let progress = age / QUEEN_TICKS;
            pen.ring(&camera, stroke(1.2, light, 0.6 - 0.4 * progress), centre_of(colony.nest), radius * progress);
        }
        for link in &broadcast.links {
            let (from, to) = (centre_of(link.from), centre_of(link.to));
            // In hops since the call reached this commander.
            let since = (age - QUEEN_TICKS * (from.distance(to) / radius).min(1.0)) / HOP_TICKS;
            let since = if link.hops == 0 { since } else { (age - QUEEN_TICKS) / HOP_TICKS - link.hops as f32 };
            if link.hops > 0 && (-1.0..1.0).contains(&since) {
                let [tail, head] = [since, since + 1.0].map(|along| from.lerp(to, along.clamp(0.0, 1.0)));
                pen.line(&camera, stroke(1.2, light, 0.8), [tail, head]);
            }
            if (0.0..1.0).contains(&since) {
                pen.ring(&camera, stroke(1.0, light, 0.75 - 0.5 * since), to, 1.0 + (3.0 + 4.0 * since) / zoom);
            }
        }
    }
}

/// A player who is queen always sees her own.
fn draw_reach(
    mut pen: ResMut<Pen>,
    shown: ShownMatch,
    camera: Res<MapCamera>,
    layers: Res<ShownLayers>,
    viewpoint: Viewpoint,
) {
    let (game, settings) = (shown.game(), shown.game().settings());
    let is_shown = |colony| shown.reigning() == Some(colony) || layers.reach && viewpoint.shows_calls_of(colony);
    let (width, opacity) = if layers.reach { (1.8, 0.9) } else { (1.2, 0.5) };
    for (colony, colour) in game.colonies().zip(COLONY_COLOURS).filter(|(colony, _)| is_shown(colony.index)) {
        let commanders =
            commanders_in_touch(game, colony.index).map(|ant| (centre_of(ant.cell), settings.commander_radius as f32));
        let queen = (centre_of(colony.nest), settings.queen_radius as f32);
        for (centre, radius, angles) in outline(&Vec::from_iter([queen].into_iter().chain(commanders))) {
            pen.arc(&camera, stroke(width, colour, opacity), centre, radius, angles);
        }
    }
}

/// The arcs of these circles that no other covers.
fn outline(circles: &[(Pos2, f32)]) -> Vec<(Pos2, f32, Range<f32>)> {
    let mut arcs = Vec::new();
    'circles: for (index, &(centre, radius)) in circles.iter().enumerate() {
        let mut covered = vec![(TAU, TAU)];
        for (other_index, &(other, other_radius)) in circles.iter().enumerate() {
            let apart = centre.distance(other);
            // Of two that are the same, the first counts.
            if apart + radius <= other_radius && (radius < other_radius || other_index < index) {
                continue 'circles;
            }
            if apart < radius + other_radius && apart + other_radius > radius {
                let cosine = (apart * apart + radius * radius - other_radius * other_radius) / (2.0 * apart * radius);
                let half = cosine.clamp(-1.0, 1.0).acos();
                let start = ((other - centre).angle() - half).rem_euclid(TAU);
                covered.extend([start, start - TAU].map(|start| (start, start + 2.0 * half)));
            }
        }
        covered.sort_by(|one, other| one.0.total_cmp(&other.0));
        let mut reached = 0.0_f32;
        for (start, end) in covered {
            arcs.extend((start > reached).then_some((centre, radius, reached..start)));
            reached = reached.max(end);
        }
    }
    arcs
}

fn draw_chain(mut pen: ResMut<Pen>, shown: ShownMatch, camera: Res<MapCamera>, viewpoint: Viewpoint) {
    let game = shown.game();
    let commanders = Vec::from_iter(
        game.officers()
            .filter(|ant| ant.caste == Caste::Commander && viewpoint.shows_calls_of(ant.colony()))
            .take(MOST_COMMANDERS)
            .copied(),
    );
    for (ant, speaker) in commanders.iter().zip(game.speakers(&commanders)) {
        let (at, colour) = (centre_of(ant.cell), COLONY_COLOURS[ant.colony()]);
        match speaker {
            Some(Speaker::Queen(from)) => pen.line(&camera, stroke(1.0, colour, 0.4), [centre_of(from), at]),
            Some(Speaker::Commander(from)) => pen.line(&camera, stroke(2.0, colour, 1.0), [centre_of(from), at]),
            None if game.tick() > 0 => pen.ring(&camera, stroke(1.2, [170; 3], 0.9), at, 1.0 + 8.0 / camera.zoom()),
            None => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use bevy_egui::egui::pos2;

    use super::*;

    #[test]
    fn an_outline_leaves_out_all_that_lies_within() {
        let length = |circles: &[(f32, f32)]| -> f32 {
            let circles = Vec::from_iter(circles.iter().map(|&(east, radius)| (pos2(east, 0.0), radius)));
            outline(&circles).iter().map(|(_, radius, angles)| radius * (angles.end - angles.start) / TAU).sum()
        };
        assert!((length(&[(0.0, 9.0), (0.0, 9.0), (2.0, 3.0), (50.0, 1.0)]) - 10.0).abs() < 0.01);
        assert!((length(&[(0.0, 3.0), (3.0, 3.0)]) - 4.0).abs() < 0.01, "each keeps two thirds");
    }
}
