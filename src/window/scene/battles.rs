//! A broken ring round each of the fiercest battles.

use std::f32::consts::TAU;

use bevy::prelude::*;
use bevy_egui::egui::Pos2;

use super::pen::{Pen, stroke};
use super::view::SceneSystems;
use crate::watch::Battle;
use crate::window::base::events::MatchJumped;
use crate::window::base::map_camera::{MapCamera, centre_of};
use crate::window::base::pace::FrameTicks;
use crate::window::base::screen::ShowsMatch;
use crate::window::controls::layers::Viewpoint;
use crate::window::screens::shown::ShownMatch;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (follow, draw).chain().in_set(SceneSystems::Battles));
}

const MOST_RINGS: usize = 3;
const DASHES: u32 = 20;

#[derive(Component, Clone, Copy)]
#[require(DespawnOnExit::<ShowsMatch>(ShowsMatch))]
pub struct BattleRing {
    pub battle: Battle,
    /// It lags behind the battle's own, which jumps with each death.
    pub centre: Pos2,
}

impl BattleRing {
    pub fn radius(&self, camera: &MapCamera) -> f32 {
        (Battle::RADIUS as f32).max(24.0 / camera.zoom())
    }
}

fn follow(
    mut rings: Query<(Entity, &mut BattleRing)>,
    (shown, ticks, mut jumped): (ShownMatch, Res<FrameTicks>, MessageReader<MatchJumped>),
    viewpoint: Viewpoint,
    mut commands: Commands,
) {
    let mut raging = shown.recent().map(|recent| recent.raging_battles()).unwrap_or_default();
    raging.retain(|battle| viewpoint.viewer().is_none_or(|viewer| battle.sides().contains(&viewer)));
    let share = if jumped.read().count() > 0 { 1.0 } else { 1.0 - 0.92_f32.powi(ticks.played() as i32) };
    let mut room = MOST_RINGS;
    for (entity, mut ring) in &mut rings {
        match raging.iter().position(|battle| battle.id == ring.battle.id).map(|index| *raging.remove(index)) {
            Some(battle) => {
                *ring = BattleRing { battle, centre: ring.centre.lerp(centre_of(battle.centre()), share) };
                room -= 1;
            }
            None => commands.entity(entity).despawn(),
        }
    }
    for &battle in raging.into_iter().take(room) {
        commands.spawn(BattleRing { battle, centre: centre_of(battle.centre()) });
    }
}

fn draw(
    mut pen: ResMut<Pen>,
    rings: Query<&BattleRing>,
    shown: ShownMatch,
    ticks: Res<FrameTicks>,
    camera: Res<MapCamera>,
) {
    let (turned, dash) = (ticks.time_at(shown.game()) * 0.012, TAU / DASHES as f32);
    for ring in &rings {
        let stroke = stroke(1.3, [255, 196, 180], (0.4 + ring.battle.heat / 50.0).min(0.85));
        for start in (0..DASHES).map(|index| turned + index as f32 * dash) {
            pen.arc(&camera, stroke, ring.centre, ring.radius(&camera), start..start + dash * 0.55);
        }
    }
}
