//! Duels, bodies, hatchings and deliveries.
//!
//! Effects follow the match's own record of its last seconds, so they freeze in a pause and come back after a seek.

use std::f32::consts::PI;

use bevy::platform::collections::HashMap;
use bevy::prelude::*;

use super::sprites::{Atlas, Sizes, WHITE, square, tint};
use super::view::{Depth, SceneSystems};
use crate::basics::chance::mix;
use crate::basics::palette::{self, COLONY_COLOURS, Rgb};
use crate::battle::Caste;
use crate::watch::tracking::{Incident, IncidentKind, Recent};
use crate::window::base::art::Picture;
use crate::window::base::map_camera::{MapCamera, centre_of};
use crate::window::base::pace::FrameTicks;
use crate::window::base::screen::ShowsMatch;
use crate::window::screens::shown::{ShownGame, ShownStory};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (keep_effects_in_view, animate_effects).chain().in_set(SceneSystems::Effects));
}

pub const MAX_EFFECTS: usize = 450;
/// The rules settle a duel in one tick, which no eye could catch. So the two ants are shown grappling for this long.
const GRAPPLE_TICKS: u32 = 14;
/// Only so many of the newest effects can be grapples.
const MOST_GRAPPLES: usize = 40;
/// An effect is kept until it is this many cells out of view.
const VIEW_MARGIN: f32 = 8.0;
const MOST_SPARK_POINTS: f32 = 34.0;
const SPARK_COLOUR: Rgb = [255, 246, 226];
const EGG_COLOUR: Rgb = [255, 248, 225];
/// A body fades from its colony's colour towards this one.
const DUST_COLOUR: Rgb = [52, 44, 44];

/// An incident that is shown. Its children are its sprites.
#[derive(Component, Clone, Copy, PartialEq)]
#[require(Name::new("Effect"), Visibility, DespawnOnExit::<ShowsMatch>(ShowsMatch))]
pub struct Effect {
    pub incident: Incident,
    /// Whether this is a death that still shows the duel, and not yet the body.
    pub is_grapple: bool,
}

/// One of an effect's sprites.
#[derive(Component, Clone, Copy)]
#[require(Name::new("Effect part"))]
enum Part {
    Fighter(Fighter),
    Spark,
    Body(Caste),
    Egg,
}

#[derive(Clone, Copy)]
struct Fighter {
    caste: Caste,
    colony: usize,
    is_killer: bool,
}

impl Effect {
    /// The progress goes from 0 to 1. `now` is in ticks.
    pub fn progress(&self, now: f32) -> f32 {
        let ticks = if self.is_grapple { GRAPPLE_TICKS } else { self.incident.kind.ticks() };
        ((now - self.incident.tick as f32) / ticks as f32).clamp(0.0, 1.0)
    }

    /// An effect fades out in the last two fifths of its time.
    pub fn opacity(&self, now: f32) -> f32 {
        (2.5 * (1.0 - self.progress(now))).min(1.0)
    }

    fn parts(&self) -> Vec<Part> {
        match self.incident.kind {
            IncidentKind::Death { caste, killer, killer_caste } if self.is_grapple => vec![
                Part::Fighter(Fighter { caste, colony: self.incident.colony, is_killer: false }),
                Part::Fighter(Fighter { caste: killer_caste, colony: killer, is_killer: true }),
                Part::Spark,
            ],
            IncidentKind::Death { caste, .. } => vec![Part::Body(caste)],
            IncidentKind::Hatching => vec![Part::Egg],
            // A delivery is shown only by a label, which is the panels' work.
            IncidentKind::Delivery(_) => Vec::new(),
        }
    }

    /// Each effect is turned and shifted by its serial, so that those on one cell don't hide each other.
    fn transform(&self) -> Transform {
        let is_body = is_death(&self.incident) && !self.is_grapple;
        let depth = if is_body { Depth::Corpses } else { Depth::Effects };
        let [turn, across, up, ..] = mix(self.incident.serial.into()).to_le_bytes().map(f32::from);
        let aside = Vec3::new(across - 127.0, up - 127.0, turn) / 400.0;
        let translation = depth.at(centre_of(self.incident.cell)) + aside;
        Transform::from_translation(translation).with_rotation(Quat::from_rotation_z(turn))
    }
}

fn is_death(incident: &Incident) -> bool {
    matches!(incident.kind, IncidentKind::Death { .. })
}

fn keep_effects_in_view(
    effects: Query<(Entity, &Effect)>,
    game: ShownGame,
    story: ShownStory,
    camera: Res<MapCamera>,
    atlas: Res<Atlas>,
    mut commands: Commands,
) {
    let mut missing = match story.recent() {
        Some(recent) => wanted_effects(recent, game.tick(), &camera),
        None => HashMap::new(),
    };
    for (entity, effect) in &effects {
        let serial = effect.incident.serial;
        if missing.get(&serial) == Some(effect) {
            missing.remove(&serial);
        } else {
            commands.entity(entity).despawn();
        }
    }
    for effect in missing.into_values() {
        let parent = commands.spawn((effect, effect.transform())).id();
        for part in effect.parts() {
            // The part gets its real picture and colour from `animate_effects`, before it is first drawn.
            commands.spawn((part, atlas.sprite(Picture::SPARK, Color::NONE), ChildOf(parent)));
        }
    }
}

/// The effects of the newest incidents in view, by their serials.
fn wanted_effects(recent: &Recent, now: u32, camera: &MapCamera) -> HashMap<u32, Effect> {
    let view = camera.visible().expand(VIEW_MARGIN);
    let showing = recent
        .incidents()
        .filter(|incident| now < incident.tick + incident.kind.ticks())
        .filter(|incident| view.contains(centre_of(incident.cell)))
        .take(MAX_EFFECTS);
    let mut effects = HashMap::new();
    for (index, &incident) in showing.enumerate() {
        let is_grapple = is_death(&incident) && now < incident.tick + GRAPPLE_TICKS && index < MOST_GRAPPLES;
        effects.insert(incident.serial, Effect { incident, is_grapple });
    }
    effects
}

fn animate_effects(
    effects: Query<&Effect>,
    mut parts: Query<(&Part, &ChildOf, &mut Transform, &mut Sprite, &mut Picture)>,
    game: ShownGame,
    ticks: Res<FrameTicks>,
    camera: Res<MapCamera>,
) {
    let sizes = Sizes::of(&game, &camera);
    let now = ticks.time_at(&game);
    for (&part, child_of, mut transform, mut sprite, mut picture) in &mut parts {
        let Ok(effect) = effects.get(child_of.parent()) else { continue };
        let pose = match part {
            Part::Fighter(fighter) => Pose::of_fighter(fighter, effect.progress(now), &sizes),
            Part::Spark => Pose::of_spark(effect.progress(now), &sizes, camera.zoom()),
            Part::Body(caste) => Pose::of_body(caste, effect, now, &sizes),
            Part::Egg => Pose::of_egg(effect, now, &sizes),
        };
        transform.set_if_neq(pose.transform);
        *picture = pose.picture;
        // The sprite's size stays the same, so Bevy need not work out its bounds again.
        sprite.bypass_change_detection().color = pose.colour;
    }
}

/// How a part looks at one moment.
struct Pose {
    picture: Picture,
    transform: Transform,
    colour: Color,
}

impl Pose {
    /// The two fighters stand head to head, push each other to and fro, and wheel round their cell.
    fn of_fighter(fighter: Fighter, progress: f32, sizes: &Sizes) -> Self {
        let side = sizes.ant(fighter.caste) * 1.15;
        let stance = if fighter.is_killer { 0.42 } else { -0.42 };
        let turn = if fighter.is_killer { -PI } else { 0.0 };
        let push = (progress * 17.0).sin() * 0.09;
        let wheel = progress * 1.6 + (progress * 11.0).sin() * 0.3;
        let mut transform = placed_ahead((push + stance) * side, side).with_rotation(Quat::from_rotation_z(turn));
        transform.rotate_around(Vec3::ZERO, Quat::from_rotation_z(wheel));
        Self {
            picture: Picture::walking(fighter.caste, (progress * 24.0) as u32),
            transform,
            colour: tint(palette::blend(COLONY_COLOURS[fighter.colony], WHITE, 0.3), 1.0),
        }
    }

    /// The spark lies just above the fighters, and shrinks to nothing.
    fn of_spark(progress: f32, sizes: &Sizes, zoom: f32) -> Self {
        let full_side = (sizes.ant(Caste::Worker) * 1.3).min(MOST_SPARK_POINTS / zoom);
        let side = full_side * (1.0 - progress).powi(2);
        Self {
            picture: Picture::SPARK,
            transform: Transform::from_xyz(0.0, 0.0, 1.0 / 1024.0).with_scale(square(side)),
            colour: tint(SPARK_COLOUR, 1.0),
        }
    }

    fn of_body(caste: Caste, effect: &Effect, now: f32, sizes: &Sizes) -> Self {
        let decay = 0.58 + 0.3 * effect.progress(now);
        let colour = palette::blend(COLONY_COLOURS[effect.incident.colony], DUST_COLOUR, decay);
        Self {
            picture: Picture::BODY,
            transform: placed_ahead(0.0, sizes.ant(caste) * 0.85),
            colour: tint(colour, effect.opacity(now)),
        }
    }

    /// The egg rolls down the mound, and slows as it nears the foot.
    fn of_egg(effect: &Effect, now: f32, sizes: &Sizes) -> Self {
        let still_to_roll = (1.0 - effect.progress(now)).powi(2);
        let ahead = sizes.mound * (0.42 - 0.22 * still_to_roll);
        Self {
            picture: Picture::EGG,
            transform: placed_ahead(ahead, sizes.ant(Caste::Worker) * 0.6),
            colour: tint(EGG_COLOUR, effect.opacity(now)),
        }
    }
}

/// Places a part so many cells from the middle of its effect, in the direction that the effect is turned to.
fn placed_ahead(ahead: f32, side: f32) -> Transform {
    Transform::from_xyz(0.0, ahead, 0.0).with_scale(square(side))
}
