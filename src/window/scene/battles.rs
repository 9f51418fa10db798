//! A ring round each of the fiercest battles, which its sides share by their kills.

use std::f32::consts::TAU;

use bevy::prelude::*;
use bevy_egui::egui::Pos2;

use super::pen::{Pen, Stroke};
use super::view::SceneSystems;
use crate::basics::palette::COLONY_COLOURS;
use crate::watch::tracking::{Battle, Recent};
use crate::window::base::action::any;
use crate::window::base::events::MatchJumped;
use crate::window::base::map_camera::{MapCamera, centre_of};
use crate::window::base::pace::FrameTicks;
use crate::window::base::screen::ShowsMatch;
use crate::window::controls::layers::Viewpoint;
use crate::window::screens::shown::{ShownGame, ShownStory};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (keep_rings_on_battles, draw_rings).chain().in_set(SceneSystems::Battles));
}

const MOST_RINGS: usize = 3;
const LEAST_RADIUS_POINTS: f32 = 24.0;
/// The gap between the arcs of two sides, in radians.
const GAP: f32 = 0.14;
/// After each tick, this share of the way from a ring to its battle is left.
const LAG: f32 = 0.92;

#[derive(Component, Clone, Copy)]
#[require(Name::new("Battle ring"), DespawnOnExit::<ShowsMatch>(ShowsMatch))]
pub struct BattleRing {
    pub battle: Battle,
    /// The ring's centre lags behind the battle's, which jumps with each death.
    pub centre: Pos2,
}

impl BattleRing {
    /// The radius is in cells.
    pub fn radius(&self, camera: &MapCamera) -> f32 {
        (Battle::RADIUS as f32).max(LEAST_RADIUS_POINTS / camera.zoom())
    }
}

/// A battle keeps its ring for as long as it rages, even if a fiercer one breaks out.
fn keep_rings_on_battles(
    mut rings: Query<(Entity, &mut BattleRing)>,
    story: ShownStory,
    viewpoint: Viewpoint,
    ticks: Res<FrameTicks>,
    mut jumped: MessageReader<MatchJumped>,
    mut commands: Commands,
) {
    let mut without_ring = story.recent().map(Recent::raging_battles).unwrap_or_default();
    if let Some(viewer) = viewpoint.viewer() {
        without_ring.retain(|battle| battle.has_drawn_in(viewer));
    }
    let share_of_way = if any(&mut jumped) { 1.0 } else { 1.0 - LAG.powi(ticks.played() as i32) };

    let mut spare_rings = MOST_RINGS;
    for (entity, mut ring) in &mut rings {
        if let Some(index) = without_ring.iter().position(|battle| battle.id == ring.battle.id) {
            let battle = *without_ring.remove(index);
            *ring = BattleRing { battle, centre: ring.centre.lerp(centre_of(battle.centre()), share_of_way) };
            spare_rings -= 1;
        } else {
            commands.entity(entity).despawn();
        }
    }
    for &battle in without_ring.into_iter().take(spare_rings) {
        commands.spawn(BattleRing { battle, centre: centre_of(battle.centre()) });
    }
}

fn draw_rings(mut pen: Pen, rings: Query<&BattleRing>, game: ShownGame, camera: Res<MapCamera>) {
    for ring in &rings {
        let battle = &ring.battle;
        let sides = battle.sides();
        // Each side counts one more, so that one without a kill still shows.
        let weight_of = |side: usize| (battle.kills[side] + 1) as f32;
        let total: f32 = sides.iter().map(|&side| weight_of(side)).sum();
        let to_share = TAU - GAP * sides.len() as f32;
        // The winner's arc faces its own anthill.
        let homewards = (centre_of(game.colony(sides[0]).nest) - ring.centre).angle();
        let mut start = homewards - to_share * weight_of(sides[0]) / total / 2.0;
        for &side in &sides {
            let end = start + to_share * weight_of(side) / total;
            let width = if battle.winner() == Some(side) { 3.2 } else { 1.6 };
            pen.arc(Stroke::new(width, COLONY_COLOURS[side], 0.9), ring.centre, ring.radius(&camera), start..end);
            start = end + GAP;
        }
    }
}
