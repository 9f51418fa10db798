//! A sprite for each worker and commander in view, which glides between cells and turns as it goes.

use std::f32::consts::TAU;

use bevy::ecs::system::SystemParam;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use bevy_egui::egui::{self, Pos2};

use super::sprites::{Atlas, Sizes, WHITE, square, tint};
use super::view::{Depth, SceneSystems, facing};
use crate::basics::grid::Cell;
use crate::basics::palette::{self, COLONY_COLOURS};
use crate::battle::{Ant, AntId, Caste, Match};
use crate::map::Resource::{Food, Points};
use crate::window::base::art::Picture;
use crate::window::base::events::MatchJumped;
use crate::window::base::map_camera::{MapCamera, centre_of};
use crate::window::base::pace::FrameTicks;
use crate::window::base::screen::ShowsMatch;
use crate::window::screens::shown::ShownMatch;

pub(super) fn plugin(app: &mut App) {
    let systems = (keep_to_those_in_view, animate, pose, show_loads_and_wounds);
    app.init_resource::<Crowded>().add_systems(Update, systems.chain().in_set(SceneSystems::Ants));
}

/// With more than this in view, workers become pixels of the ground.
const MOST_SPRITES: usize = 7000;
const MOST_ON_A_CELL: u8 = 9;
/// Below this size, in points, a load or a wound would be a mere speck.
const SMALLEST_DETAILED: f32 = 12.0;
/// A call that is no older than this may only be on its way.
const STALE_TICKS: u32 = 40;

/// Whether there are too many ants in view for a sprite each.
#[derive(Resource, Default, PartialEq)]
pub struct Crowded(pub bool);

#[derive(Component, Clone, Copy)]
#[require(Badges)]
pub struct AntSprite {
    pub ant: Ant,
    /// Whether the queen has long since changed the order or the flags that it holds.
    pub is_stale: bool,
    /// Whether it is one of the few workers that read flags.
    pub is_reader: bool,
    /// Ants on one cell stand in a ring, and this is the `slot`th of `together`.
    slot: u8,
    together: u8,
}

#[derive(Component, Clone, Copy)]
pub struct AntAnimation {
    pub place: Pos2,
    /// Of length 1.
    heading: egui::Vec2,
    /// Counts the poses of its legs.
    stride: f32,
    /// Below 1 where ants share a cell.
    size: f32,
}

/// What its child sprites show.
#[derive(Component, Clone, Copy, Default, PartialEq)]
struct Badges {
    load: [u8; 2],
    wounded: bool,
}

#[derive(SystemParam, Deref)]
pub struct DrawnAnts<'w, 's>(Query<'w, 's, (&'static AntSprite, &'static AntAnimation)>);

impl DrawnAnts<'_, '_> {
    pub fn place_of(&self, ant: &Ant) -> Pos2 {
        let drawn = self.iter().find(|(sprite, _)| sprite.ant.id() == ant.id());
        drawn.map_or(centre_of(ant.cell), |(_, animation)| animation.place)
    }
}

fn keep_to_those_in_view(
    (shown, camera, ticks): (ShownMatch, Res<MapCamera>, Res<FrameTicks>),
    mut jumped: MessageReader<MatchJumped>,
    mut crowded: ResMut<Crowded>,
    mut sprites: Query<(Entity, &mut AntSprite, &mut AntAnimation)>,
    atlas: Res<Atlas>,
    mut commands: Commands,
) {
    if !shown.is_changed() && !camera.is_changed() && !sprites.is_empty() {
        return;
    }
    let (game, visible) = (shown.game(), camera.visible().expand(3.0));
    let is_in_view = |ant: &&Ant| ant.caste != Caste::Queen && visible.contains(centre_of(ant.cell));
    // The way back needs a clear margin, or the picture would flicker between the two.
    let (mut wanted, are_all) =
        pick(game, game.ants().filter(is_in_view), if crowded.0 { MOST_SPRITES * 9 / 10 } else { MOST_SPRITES });
    if !are_all {
        wanted = pick(game, game.officers().filter(is_in_view), MOST_SPRITES / 8).0;
    }
    crowded.set_if_neq(Crowded(!are_all));
    let has_jumped = jumped.read().count() > 0;
    for (entity, mut sprite, mut animation) in &mut sprites {
        match wanted.remove(&sprite.ant.id()) {
            Some(now) if has_jumped => (*sprite, *animation) = (now, now.target(1.0)),
            Some(now) => *sprite = now,
            None => commands.entity(entity).despawn(),
        }
    }
    for sprite in wanted.into_values() {
        let picture = atlas.sprite(Picture::of_caste(sprite.ant.caste), Color::WHITE);
        commands.spawn((sprite, sprite.target(ticks.glide()), picture, DespawnOnExit(ShowsMatch)));
    }
}

/// The ants to draw, and whether those are all that there is room for on their cells.
fn pick<'a>(game: &Match, ants: impl Iterator<Item = &'a Ant>, limit: usize) -> (HashMap<AntId, AntSprite>, bool) {
    let (mut picked, mut on_cell, mut are_all) = (Vec::new(), HashMap::<Cell, u8>::new(), true);
    for (looked_at, &ant) in ants.enumerate() {
        if picked.len() == limit || looked_at > 8 * limit {
            are_all = false;
            break;
        }
        let slot = on_cell.entry(ant.cell).or_default();
        if *slot < MOST_ON_A_CELL {
            picked.push((ant, *slot));
            *slot += 1;
        }
    }
    let colonies = Vec::from_iter(game.colonies());
    let sprite = |(ant, slot): (Ant, u8)| {
        let (colony, stamp) = (colonies[ant.colony()], ant.call.stamp());
        let reads_flags = ant.reads_flags(game.settings().flag_readers);
        let has_old_flags = reads_flags && colony.flags.at(stamp) != colony.flags.latest();
        let is_stale = game.tick() > stamp + STALE_TICKS && (ant.call.order() != colony.order || has_old_flags);
        let is_reader = reads_flags && ant.caste == Caste::Worker && game.settings().has_few_flag_readers();
        (ant.id(), AntSprite { ant, is_stale, is_reader, slot, together: on_cell[&ant.cell] })
    };
    (picked.into_iter().map(sprite).collect(), are_all)
}

impl AntSprite {
    /// Where it belongs once it has made `glide` of its last step.
    fn target(&self, glide: f32) -> AntAnimation {
        let Self { ant, slot, together, .. } = *self;
        let own_angle = egui::Vec2::angled(ant.serial as f32 % 1000.0 * 2.4);
        let step = ant.last_move.map(|way| egui::vec2(way.offset().0 as f32, way.offset().1 as f32));
        let (aside, size) = match f32::from(together) {
            ..=1.0 => (own_angle * 0.2, 1.0),
            count => {
                (egui::Vec2::angled(TAU * f32::from(slot) / count + 0.8) * (0.24 + 0.02 * count), count.powf(-0.36))
            }
        };
        let place = centre_of(ant.cell) + aside - step.unwrap_or_default() * (1.0 - glide);
        AntAnimation { place, heading: step.unwrap_or(own_angle), stride: 0.0, size }
    }
}

/// Lagging a little rounds off the staircases that ants walk.
fn animate(mut ants: Query<(&AntSprite, &mut AntAnimation)>, ticks: Res<FrameTicks>) {
    let [to_place, to_size, to_heading] = [0.55, 0.35, 0.5].map(|per_tick| 1.0 - (-per_tick * ticks.shown()).exp());
    for (sprite, mut animation) in &mut ants {
        let (before, target) = (*animation, sprite.target(ticks.glide()));
        let moved = (target.place - before.place) * to_place;
        let is_walking = sprite.ant.last_move.is_some() && moved.length() > 0.05 * ticks.shown();
        *animation = AntAnimation {
            place: before.place + moved,
            size: before.size.lerp(target.size, to_size),
            stride: if is_walking { (before.stride + (moved.length() * 3.0).min(2.7)) % 64.0 } else { 0.0 },
            heading: if is_walking { turned(before.heading, moved, to_heading) } else { before.heading },
        };
    }
}

fn turned(heading: egui::Vec2, towards: egui::Vec2, share: f32) -> egui::Vec2 {
    let (from, to) = (Vec2::new(heading.x, heading.y), Vec2::new(towards.x, towards.y));
    let turned = Vec2::from_angle(from.angle_to(to) * share).rotate(from).normalize();
    egui::vec2(turned.x, turned.y)
}

fn pose(
    mut ants: Query<(&AntSprite, &AntAnimation, &mut Transform, &mut Sprite, &mut Picture)>,
    shown: ShownMatch,
    camera: Res<MapCamera>,
) {
    let sizes = Sizes::of(shown.game(), &camera);
    // Making room for others only helps once a cell is large enough to stand apart in.
    let closeness = (camera.zoom() / 16.0 - 0.3).clamp(0.0, 1.0);
    let mixed_with = |mixed_in: palette::Rgb, share: f32| {
        COLONY_COLOURS.map(|colour| tint(palette::blend(colour, mixed_in, share), 1.0).to_linear())
    };
    // Ants are lighter than their own trail, and flag readers stand out from the rest.
    let [usual, pale, dull] = [mixed_with(WHITE, 0.26), mixed_with(WHITE, 0.66), mixed_with([84; 3], 0.42)];
    for (&AntSprite { ant, is_stale, is_reader, .. }, animation, mut transform, mut sprite, mut picture) in &mut ants {
        let colours = match (is_stale, is_reader) {
            (true, _) => &dull,
            (false, true) => &pale,
            (false, false) => &usual,
        };
        let side = sizes.ant(ant.caste) * 1.0.lerp(animation.size, closeness);
        let depth = if ant.caste == Caste::Worker { Depth::Workers } else { Depth::Commanders };
        // A depth of its own, or two that overlap would flicker.
        let translation = depth.at(animation.place) + Vec3::Z * (ant.id().0 % 32_749) as f32 / 32_768.0;
        *transform = Transform { translation, rotation: facing(animation.heading), scale: square(side) };
        *picture = Picture::walking(ant.caste, animation.stride as u32);
        // Small, an ant's outline blurs into its body and would dull it.
        let brightened = colours[ant.colony()] * (1.0 + 6.0 / (side * camera.zoom()));
        sprite.bypass_change_detection().color = brightened.with_alpha(1.0).into();
    }
}

fn show_loads_and_wounds(
    mut ants: Query<(Entity, &AntSprite, &Transform, &mut Badges)>,
    camera: Res<MapCamera>,
    atlas: Res<Atlas>,
    mut commands: Commands,
) {
    for (entity, &AntSprite { ant, .. }, transform, mut badges) in &mut ants {
        let is_detailed = transform.scale.y * camera.zoom() >= SMALLEST_DETAILED;
        let wanted = Badges { load: ant.load.map(|units| units.min(5)), wounded: ant.wounded };
        if !badges.set_if_neq(if is_detailed { wanted } else { Badges::default() }) {
            continue;
        }
        let carried = [Food, Points].into_iter().zip(badges.load).filter(|&(_, units)| units > 0).enumerate();
        let loads = carried.map(|(place, (kind, units))| {
            (Picture::of_resource(kind), 0.46 - 0.4 * place as f32, 0.3 + 0.04 * f32::from(units))
        });
        commands.entity(entity).despawn_children();
        for (picture, ahead, side) in loads.chain(badges.wounded.then_some((Picture::WOUND, -0.24, 0.3))) {
            let transform = Transform::from_xyz(0.0, ahead, 1e-5).with_scale(square(side));
            commands.spawn((atlas.sprite(picture, Color::WHITE), transform, ChildOf(entity)));
        }
    }
}
