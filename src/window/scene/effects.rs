//! Duels, bodies, hatchings and deliveries. They follow the match's own record of the last seconds,
//! so a pause freezes them and a seek brings them back.

use bevy::platform::collections::HashMap;
use bevy::prelude::*;

use super::sprites::{Atlas, Sizes, WHITE, square, tint};
use super::view::{Depth, SceneSystems};
use crate::basics::chance::mix;
use crate::basics::palette::{self, COLONY_COLOURS};
use crate::battle::Caste;
use crate::watch::{Incident, IncidentKind};
use crate::window::base::art::Picture;
use crate::window::base::map_camera::{MapCamera, centre_of};
use crate::window::base::pace::FrameTicks;
use crate::window::base::screen::ShowsMatch;
use crate::window::screens::shown::ShownMatch;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (keep_to_those_in_view, animate).chain().in_set(SceneSystems::Effects));
}

pub const MAX_EFFECTS: usize = 450;
/// The rules settle a duel in one tick, which no eye could catch.
const GRAPPLE_TICKS: u32 = 14;
const MOST_GRAPPLES: usize = 40;

#[derive(Component, Clone, Copy, PartialEq)]
#[require(Visibility, DespawnOnExit::<ShowsMatch>(ShowsMatch))]
pub struct Effect {
    pub incident: Incident,
    /// Of a death: whether it shows the duel, and not yet the body.
    pub is_grapple: bool,
}

impl Effect {
    /// From 0 to 1.
    pub fn progress(&self, now: f32) -> f32 {
        let ticks = if self.is_grapple { GRAPPLE_TICKS } else { self.incident.kind.ticks() };
        ((now - self.incident.tick as f32) / ticks as f32).clamp(0.0, 1.0)
    }

    /// Full until near its end.
    pub fn opacity(&self, now: f32) -> f32 {
        (2.5 * (1.0 - self.progress(now))).min(1.0)
    }

    fn parts(&self) -> Vec<Part> {
        match self.incident.kind {
            IncidentKind::Death { caste, killer, killer_caste } if self.is_grapple => vec![
                Part::Fighter { caste, colony: self.incident.colony, side: 1.0 },
                Part::Fighter { caste: killer_caste, colony: killer, side: -1.0 },
                Part::Spark,
            ],
            IncidentKind::Death { caste, .. } => vec![Part::Body(caste)],
            IncidentKind::Hatching => vec![Part::Egg],
            IncidentKind::Delivery(_) => Vec::new(),
        }
    }
}

/// One of an effect's sprites.
#[derive(Component, Clone, Copy)]
enum Part {
    /// The two stand head to head, on `side` 1 and -1.
    Fighter {
        caste: Caste,
        colony: usize,
        side: f32,
    },
    Spark,
    Body(Caste),
    Egg,
}

fn keep_to_those_in_view(
    effects: Query<(Entity, &Effect)>,
    (shown, camera): (ShownMatch, Res<MapCamera>),
    atlas: Res<Atlas>,
    mut commands: Commands,
) {
    let (now, visible) = (shown.game().tick(), camera.visible().expand(8.0));
    let showing = shown.recent().into_iter().flat_map(|recent| recent.incidents());
    let showing = showing
        .filter(|incident| now < incident.tick + incident.kind.ticks() && visible.contains(centre_of(incident.cell)));
    let effect = |(index, &incident): (usize, &Incident)| {
        let is_death = matches!(incident.kind, IncidentKind::Death { .. });
        let is_grapple = is_death && now < incident.tick + GRAPPLE_TICKS && index < MOST_GRAPPLES;
        (incident.serial, Effect { incident, is_grapple })
    };
    let mut wanted: HashMap<_, _> = showing.take(MAX_EFFECTS).enumerate().map(effect).collect();
    for (entity, effect) in &effects {
        if wanted.get(&effect.incident.serial) == Some(effect) {
            wanted.remove(&effect.incident.serial);
        } else {
            commands.entity(entity).despawn();
        }
    }
    for effect in wanted.into_values() {
        let is_death = matches!(effect.incident.kind, IncidentKind::Death { .. });
        let depth = if is_death && !effect.is_grapple { Depth::Corpses } else { Depth::Effects };
        let [turn, east, south, ..] = mix(effect.incident.serial.into()).to_le_bytes().map(f32::from);
        let aside = Vec3::new(east - 127.0, south - 127.0, turn) / 400.0;
        let transform = Transform::from_translation(depth.at(centre_of(effect.incident.cell)) + aside);
        let parent = commands.spawn((effect, transform.with_rotation(Quat::from_rotation_z(turn)))).id();
        for part in effect.parts() {
            commands.spawn((part, atlas.sprite(Picture::SPARK, Color::NONE), ChildOf(parent)));
        }
    }
}

fn animate(
    effects: Query<&Effect>,
    mut parts: Query<(&Part, &ChildOf, &mut Transform, &mut Sprite, &mut Picture)>,
    (shown, ticks, camera): (ShownMatch, Res<FrameTicks>, Res<MapCamera>),
) {
    let (sizes, now) = (Sizes::of(shown.game(), &camera), ticks.time_at(shown.game()));
    for (&part, parent, mut transform, mut sprite, mut picture) in &mut parts {
        let Ok(effect) = effects.get(parent.parent()) else { continue };
        let (progress, worker) = (effect.progress(now), sizes.ant(Caste::Worker));
        let placed = |ahead: f32, above: f32, side: f32| {
            Transform::from_xyz(0.0, ahead, above / 1024.0).with_scale(square(side))
        };
        let (shape, place, colour) = match part {
            Part::Fighter { caste, colony, side } => {
                let size = sizes.ant(caste) * 1.15;
                let lunge = (progress * 17.0).sin() * 0.09 - 0.42 * side;
                let mut place = placed(lunge * size, 0.0, size)
                    .with_rotation(Quat::from_rotation_z(side.min(0.0) * std::f32::consts::PI));
                place.rotate_around(Vec3::ZERO, Quat::from_rotation_z(progress * 1.6 + (progress * 11.0).sin() * 0.3));
                let colour = tint(palette::blend(COLONY_COLOURS[colony], WHITE, 0.3), 1.0);
                (Picture::walking(caste, (progress * 24.0) as u32), place, colour)
            }
            Part::Spark => {
                let side = (worker * 1.3).min(34.0 / camera.zoom()) * (1.0 - progress).powi(2);
                (Picture::SPARK, placed(0.0, 1.0, side), tint([255, 246, 226], 1.0))
            }
            Part::Body(caste) => {
                let colour =
                    palette::blend(COLONY_COLOURS[effect.incident.colony], [52, 44, 44], 0.58 + 0.3 * progress);
                (Picture::BODY, placed(0.0, 0.0, sizes.ant(caste) * 0.85), tint(colour, effect.opacity(now)))
            }
            Part::Egg => {
                let ahead = sizes.mound * (0.42 - 0.22 * (1.0 - progress).powi(2));
                (Picture::EGG, placed(ahead, 0.0, worker * 0.6), tint([255, 248, 225], effect.opacity(now)))
            }
        };
        transform.set_if_neq(place);
        (*picture, sprite.bypass_change_detection().color) = (shape, colour);
    }
}
