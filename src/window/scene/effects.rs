//! Short-lived signs of what has just happened. There are never more than a fixed number.

use std::mem::discriminant;

use bevy::prelude::*;

use super::sprites::{Atlas, Sizes, square, tint};
use super::view::{Depth, SceneSystems};
use crate::battle::Caste;
use crate::grid::Cell;
use crate::palette::{self, COLONY_COLOURS};
use crate::settings::MAX_COLONIES;
use crate::window::base::art::Picture;
use crate::window::base::events::{AntHatched, DuelFought, MatchJumped, OrderHeard, PointsDelivered};
use crate::window::base::map_camera::{MapCamera, centre_of};
use crate::window::base::screen::ShowsMatch;
use crate::window::screens::shown::ShownMatch;

pub(super) fn plugin(app: &mut App) {
    let start = (start_duels, start_at_anthills, start_ripples);
    let clear = clear.run_if(on_message::<MatchJumped>);
    app.init_resource::<Anthills>()
        .add_systems(OnEnter(ShowsMatch), |mut anthills: ResMut<Anthills>| *anthills = default())
        .add_systems(Update, (clear, start, age, add_sprites, animate).chain().in_set(SceneSystems::Rest));
}

pub const MAX_EFFECTS: usize = 360;
const MAX_DUELS_A_FRAME: usize = 24;
/// For each colony at a time, or a fickle queen would hide the map behind rings, which are slow to draw.
const MAX_QUEEN_RIPPLES: usize = 2;
const MAX_RELAY_RIPPLES: usize = 12;
/// An anthill shows at most one hatching and one delivery in this time.
const NEST_SECONDS: f32 = 0.45;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Clash,
    Corpse(Caste),
    Hatching,
    /// So many points.
    Delivery(u64),
    /// A new order, out to this radius.
    QueenRipple(u32),
    RelayRipple(u32),
}

impl Kind {
    fn seconds(self) -> f32 {
        match self {
            Self::Clash => 0.45,
            Self::Corpse(_) => 3.0,
            Self::Hatching => 0.8,
            Self::Delivery(_) => 1.1,
            Self::QueenRipple(_) => 1.3,
            Self::RelayRipple(_) => 1.0,
        }
    }

    /// From the bottom up. Ripples are too large for sprites, and are drawn as lines.
    fn pictures(self) -> Vec<Picture> {
        match self {
            Self::Clash => vec![Picture::GLOW, Picture::SPARK],
            Self::Corpse(caste) => vec![Picture::GLOW, Picture::of_caste(caste)],
            Self::Hatching => vec![Picture::EGG],
            Self::Delivery(_) => vec![Picture::RING],
            Self::QueenRipple(_) | Self::RelayRipple(_) => Vec::new(),
        }
    }
}

#[derive(Component, Clone, Copy)]
#[require(Visibility, DespawnOnExit::<ShowsMatch>(ShowsMatch))]
pub struct Effect {
    pub kind: Kind,
    pub cell: Cell,
    pub colony: usize,
    /// From 0 to 1; below 0 while it waits to start.
    pub progress: f32,
}

impl Effect {
    fn new(kind: Kind, cell: Cell, colony: usize) -> Self {
        Self { kind, cell, colony, progress: 0.0 }
    }

    /// Full until near its end.
    pub fn opacity(&self) -> f32 {
        (2.5 * (1.0 - self.progress)).min(1.0)
    }
}

#[derive(Resource, Default)]
struct Anthills([AnthillEffects; MAX_COLONIES]);

#[derive(Default)]
struct AnthillEffects {
    points_not_shown: u64,
    since_delivery: f32,
    since_hatching: f32,
}

fn clear(effects: Query<Entity, With<Effect>>, mut anthills: ResMut<Anthills>, mut commands: Commands) {
    effects.iter().for_each(|entity| commands.entity(entity).despawn());
    *anthills = default();
}

fn start_duels(mut duels: MessageReader<DuelFought>, mut commands: Commands) {
    let every = duels.len().div_ceil(MAX_DUELS_A_FRAME).max(1);
    for (_, DuelFought(duel)) in duels.read().enumerate().filter(|(index, _)| index % every == 0) {
        commands.spawn(Effect::new(Kind::Corpse(duel.loser_caste), duel.cell, duel.loser.colony()));
        commands.spawn(Effect::new(Kind::Clash, duel.cell, duel.winner.colony()));
    }
}

fn start_at_anthills(
    (mut hatchings, mut deliveries): (MessageReader<AntHatched>, MessageReader<PointsDelivered>),
    mut anthills: ResMut<Anthills>,
    shown: ShownMatch,
    time: Res<Time<Real>>,
    mut commands: Commands,
) {
    let hatched: Vec<usize> = hatchings.read().map(|hatching| hatching.colony).collect();
    deliveries.read().for_each(|delivery| anthills.0[delivery.colony].points_not_shown += delivery.points);
    for (colony, anthill) in shown.game().colonies().zip(&mut anthills.0) {
        anthill.since_hatching += time.delta_secs();
        anthill.since_delivery += time.delta_secs();
        if anthill.since_hatching > NEST_SECONDS && hatched.contains(&colony.index) {
            anthill.since_hatching = 0.0;
            commands.spawn(Effect::new(Kind::Hatching, colony.nest, colony.index));
        }
        if anthill.since_delivery > NEST_SECONDS && anthill.points_not_shown > 0 {
            anthill.since_delivery = 0.0;
            let points = std::mem::take(&mut anthill.points_not_shown);
            commands.spawn(Effect::new(Kind::Delivery(points), colony.nest, colony.index));
        }
    }
}

/// A commander's ripple waits until the queen's could have reached it.
fn start_ripples(
    mut orders: MessageReader<OrderHeard>,
    effects: Query<&Effect>,
    shown: ShownMatch,
    mut commands: Commands,
) {
    let (game, mut started) = (shown.game(), Vec::new());
    for OrderHeard(ant) in orders.read() {
        let (kind, most) = match ant.caste {
            Caste::Queen => (Kind::QueenRipple(game.settings().queen_radius), MAX_QUEEN_RIPPLES),
            _ => (Kind::RelayRipple(game.settings().commander_radius), MAX_RELAY_RIPPLES),
        };
        let is_alike =
            |effect: &&Effect| effect.colony == ant.colony() && discriminant(&effect.kind) == discriminant(&kind);
        if effects.iter().chain(&started).filter(is_alike).count() < most {
            let distance = (ant.cell.distance_squared(game.colony(ant.colony()).nest) as f32).sqrt();
            let delay = (distance / game.settings().queen_radius.max(1) as f32).min(2.0);
            started.push(Effect { progress: -delay, ..Effect::new(kind, ant.cell, ant.colony()) });
        }
    }
    commands.spawn_batch(started);
}

/// Where there are too many, those nearest to their end go early.
fn age(mut effects: Query<(Entity, &mut Effect)>, time: Res<Time<Real>>, mut commands: Commands) {
    for (_, mut effect) in effects.iter_mut().filter(|(_, effect)| !effect.is_added()) {
        effect.progress += time.delta_secs() / effect.kind.seconds();
    }
    let by_progress = effects.iter().sort_by::<&Effect>(|a, b| a.progress.total_cmp(&b.progress));
    for (_, (entity, _)) in
        by_progress.enumerate().filter(|&(place, (_, effect))| effect.progress >= 1.0 || place >= MAX_EFFECTS)
    {
        commands.entity(entity).despawn();
    }
}

fn add_sprites(effects: Query<(Entity, &Effect), Added<Effect>>, atlas: Res<Atlas>, mut commands: Commands) {
    for (entity, effect) in &effects {
        let depth = if matches!(effect.kind, Kind::Corpse(_)) { Depth::Corpses } else { Depth::Effects };
        let variety = crate::chance::mix(entity.to_bits()) as u8;
        let transform =
            Transform::from_translation(depth.at(centre_of(effect.cell)) + Vec3::Z * f32::from(variety) / 512.0);
        commands.entity(entity).insert(transform.with_rotation(Quat::from_rotation_z(variety.into())));
        for (level, picture) in effect.kind.pictures().into_iter().enumerate() {
            commands.spawn((
                atlas.sprite(picture, Color::NONE),
                Transform::from_xyz(0.0, 0.0, level as f32 / 1024.0),
                ChildOf(entity),
            ));
        }
    }
}

fn animate(
    effects: Query<(&Effect, &Children)>,
    mut parts: Query<(&mut Transform, &mut Sprite)>,
    shown: ShownMatch,
    camera: Res<MapCamera>,
) {
    let sizes = Sizes::of(shown.game(), &camera);
    for (effect, children) in &effects {
        let (left, worker) = (1.0 - effect.progress, sizes.ant(Caste::Worker));
        let burst = 1.0 - left * left;
        for (level, part) in children.iter().enumerate() {
            let Ok((mut transform, mut sprite)) = parts.get_mut(part) else { continue };
            let (side, colour, opacity) = match (effect.kind, level) {
                (Kind::Clash, 0) => (worker * (2.0 + 1.5 * burst), [255, 70, 40], left * 0.7),
                (Kind::Clash, _) => (worker * (0.8 + 1.6 * burst), [255, 240, 210], left * left),
                (Kind::Corpse(caste), 0) => (sizes.ant(caste) * 1.4, [110, 8, 8], effect.opacity() * 0.8),
                (Kind::Corpse(caste), _) => (
                    sizes.ant(caste) * 0.9,
                    palette::blend(COLONY_COLOURS[effect.colony], [60; 3], 0.65),
                    effect.opacity(),
                ),
                (Kind::Hatching, _) => {
                    transform.translation.y = sizes.mound * (0.2 + 0.22 * burst);
                    (worker * 0.7, [255, 248, 225], effect.opacity())
                }
                _ => (sizes.mound * (1.0 - 0.6 * burst), palette::POINTS, left * (2.0 / camera.zoom()).min(0.5)),
            };
            (transform.scale, sprite.color) = (square(side), tint(colour, opacity));
        }
    }
}
