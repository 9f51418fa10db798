//! A sprite for each worker and commander in view, which glides between cells and turns as it goes.

use std::f32::consts::TAU;

use bevy::ecs::system::SystemParam;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use bevy_egui::egui::{self, Pos2};

use super::sprites::{Atlas, Sizes, WHITE, facing, square, tint};
use super::view::{Depth, SceneSystems};
use crate::basics::grid::{Cell, Direction};
use crate::basics::limits::MAX_COLONIES;
use crate::basics::palette::{self, COLONY_COLOURS, Rgb};
use crate::battle::{Ant, AntId, Caste, Colony, Match};
use crate::window::base::action::any;
use crate::window::base::art::Picture;
use crate::window::base::events::MatchJumped;
use crate::window::base::map_camera::{MapCamera, centre_of};
use crate::window::base::pace::FrameTicks;
use crate::window::base::screen::ShowsMatch;
use crate::window::screens::shown::ShownGame;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Crowded>();
    app.add_systems(Update, (keep_ants_in_view, animate_ants, pose_sprites).chain().in_set(SceneSystems::Ants));
}

/// With more ants than this in view, the workers become pixels of the ground.
const MOST_SPRITES: usize = 7000;
/// A crowd must shrink clearly before it gets its sprites back, or the picture would flicker between the two.
const MOST_SPRITES_AFTER_A_CROWD: usize = MOST_SPRITES * 9 / 10;
const MOST_COMMANDERS_IN_A_CROWD: usize = MOST_SPRITES / 8;
const MOST_ON_A_CELL: u8 = 9;
/// An ant keeps its sprite until it is this many cells out of view.
const VIEW_MARGIN: f32 = 3.0;
/// An ant whose call is no older than this isn't shown as stale, as the newer call may still be on its way.
const STALE_TICKS: u32 = 40;

/// Whether there are too many ants in view for a sprite each.
#[derive(Resource, Default, PartialEq)]
pub struct Crowded(pub bool);

/// What the match says about an ant that is drawn.
#[derive(Component, Clone, Copy)]
#[require(Name::new("Ant"), DespawnOnExit::<ShowsMatch>(ShowsMatch))]
pub struct AntSprite {
    pub ant: Ant,
    /// Whether the queen has long since changed the order or the flags that the ant holds.
    pub is_stale: bool,
    /// Whether the ant is one of the few workers that read flags.
    pub is_reader: bool,
    /// The ants on one cell stand in a ring, and this one is number `slot` of `together`.
    slot: u8,
    together: u8,
}

/// How an ant is drawn in this frame, which lags a little behind the match.
#[derive(Component, Clone, Copy)]
pub struct AntAnimation {
    pub place: Pos2,
    /// The heading's length is 1.
    heading: egui::Vec2,
    /// The stride counts the poses that the legs have gone through.
    stride: f32,
    /// The size is below 1 where ants share a cell.
    size: f32,
}

#[derive(SystemParam, Deref)]
pub struct DrawnAnts<'w, 's>(Query<'w, 's, (&'static AntSprite, &'static AntAnimation)>);

impl DrawnAnts<'_, '_> {
    /// Where `ant` is drawn, or the middle of its cell if it has no sprite.
    pub fn place_of(&self, ant: &Ant) -> Pos2 {
        match self.iter().find(|(sprite, _)| sprite.ant.id() == ant.id()) {
            Some((_, animation)) => animation.place,
            None => centre_of(ant.cell),
        }
    }
}

fn keep_ants_in_view(
    in_view: AntsInView,
    ticks: Res<FrameTicks>,
    mut jumped: MessageReader<MatchJumped>,
    mut crowded: ResMut<Crowded>,
    mut sprites: Query<(Entity, &mut AntSprite, &mut AntAnimation)>,
    atlas: Res<Atlas>,
    mut commands: Commands,
) {
    if !in_view.is_changed() && !sprites.is_empty() {
        return;
    }
    let workers_and_commanders = in_view.all(if crowded.0 { MOST_SPRITES_AFTER_A_CROWD } else { MOST_SPRITES });
    crowded.set_if_neq(Crowded(workers_and_commanders.is_cut_short));
    let picked = if crowded.0 { in_view.commanders(MOST_COMMANDERS_IN_A_CROWD) } else { workers_and_commanders };
    let mut missing = picked.into_sprites(&in_view.game);

    let has_jumped = any(&mut jumped);
    for (entity, mut sprite, mut animation) in &mut sprites {
        let Some(latest) = missing.remove(&sprite.ant.id()) else {
            commands.entity(entity).despawn();
            continue;
        };
        *sprite = latest;
        // After a jump the ant is at its new place at once, and doesn't glide across the map.
        if has_jumped {
            *animation = latest.target(1.0);
        }
    }
    for sprite in missing.into_values() {
        let picture = atlas.sprite(Picture::of_caste(sprite.ant.caste), Color::WHITE);
        commands.spawn((sprite, sprite.target(ticks.glide()), picture));
    }
}

/// Picks the ants that get a sprite. Queens never do, as they are drawn with their anthills.
#[derive(SystemParam)]
struct AntsInView<'w> {
    game: ShownGame<'w>,
    camera: Res<'w, MapCamera>,
}

impl AntsInView<'_> {
    fn is_changed(&self) -> bool {
        self.game.is_changed() || self.camera.is_changed()
    }

    fn all(&self, limit: usize) -> PickedAnts {
        self.pick(self.game.ants(), limit)
    }

    fn commanders(&self, limit: usize) -> PickedAnts {
        self.pick(self.game.officers(), limit)
    }

    fn pick<'a>(&self, ants: impl Iterator<Item = &'a Ant>, limit: usize) -> PickedAnts {
        let view = self.camera.visible().expand(VIEW_MARGIN);
        let candidates = ants.filter(|ant| ant.caste != Caste::Queen && view.contains(centre_of(ant.cell)));
        // Ants on a full cell don't count towards the limit, so a throng on a few cells needs a limit of its own.
        let most_looked_at = 8 * limit;
        let mut picked = PickedAnts::default();
        for (looked_at, &ant) in candidates.enumerate() {
            if picked.ants_and_slots.len() == limit || looked_at > most_looked_at {
                picked.is_cut_short = true;
                break;
            }
            let on_cell = picked.counts.entry(ant.cell).or_default();
            if *on_cell < MOST_ON_A_CELL {
                picked.ants_and_slots.push((ant, *on_cell));
                *on_cell += 1;
            }
        }
        picked
    }
}

#[derive(Default)]
struct PickedAnts {
    ants_and_slots: Vec<(Ant, u8)>,
    /// This counts the ants that were picked on each cell.
    counts: HashMap<Cell, u8>,
    /// Whether the limit was reached before every ant in view had been looked at.
    is_cut_short: bool,
}

impl PickedAnts {
    fn into_sprites(self, game: &Match) -> HashMap<AntId, AntSprite> {
        // Looking a colony up in the match is too slow to do for each ant.
        let colonies: Vec<&Colony> = game.colonies().collect();
        let settings = game.settings();
        let now = game.tick();
        let sprites = self.ants_and_slots.into_iter().map(|(ant, slot)| {
            let reads_flags = ant.reads_flags(settings.flag_readers);
            let is_stale = is_stale(&ant, reads_flags, colonies[ant.colony()], now);
            let is_reader = reads_flags && ant.caste == Caste::Worker && settings.has_few_flag_readers();
            (ant.id(), AntSprite { ant, is_stale, is_reader, slot, together: self.counts[&ant.cell] })
        });
        sprites.collect()
    }
}

fn is_stale(ant: &Ant, reads_flags: bool, colony: &Colony, now: u32) -> bool {
    let stamp = ant.call.stamp();
    let has_old_order = ant.call.order() != colony.order;
    let has_old_flags = reads_flags && colony.flags.at(stamp) != colony.flags.latest();
    now > stamp + STALE_TICKS && (has_old_order || has_old_flags)
}

impl AntSprite {
    /// Where the ant belongs once it has made the share `glide` of its last step.
    fn target(&self, glide: f32) -> AntAnimation {
        // Each ant has a direction of its own, so that they don't all stand alike in the middles of their cells.
        let own_direction = egui::Vec2::angled(self.ant.serial as f32 % 1000.0 * 2.4);
        let (aside, size) = if self.together <= 1 {
            (own_direction * 0.2, 1.0)
        } else {
            let together = f32::from(self.together);
            let outward = egui::Vec2::angled(TAU * f32::from(self.slot) / together + 0.8);
            let ring_radius = 0.24 + 0.02 * together;
            (outward * ring_radius, together.powf(-0.36))
        };
        let step = self.ant.last_move.map(step_towards);
        let still_to_go = step.unwrap_or_default() * (1.0 - glide);
        let place = centre_of(self.ant.cell) + aside - still_to_go;
        AntAnimation { place, heading: step.unwrap_or(own_direction), stride: 0.0, size }
    }
}

fn step_towards(direction: Direction) -> egui::Vec2 {
    let (east, south) = direction.offset();
    egui::vec2(east as f32, south as f32)
}

/// Moves each ant only part of the way to its target. The lag rounds off the staircases that ants walk.
fn animate_ants(mut ants: Query<(&AntSprite, &mut AntAnimation)>, ticks: Res<FrameTicks>) {
    let share_in_this_frame = |rate_per_tick: f32| 1.0 - (-rate_per_tick * ticks.shown()).exp();
    let place_share = share_in_this_frame(0.55);
    let size_share = share_in_this_frame(0.35);
    let heading_share = share_in_this_frame(0.5);
    let least_walk = 0.05 * ticks.shown();

    for (sprite, animation) in &mut ants {
        let animation = animation.into_inner();
        let target = sprite.target(ticks.glide());
        let moved = (target.place - animation.place) * place_share;
        animation.place += moved;
        animation.size = animation.size.lerp(target.size, size_share);

        let is_walking = sprite.ant.last_move.is_some() && moved.length() > least_walk;
        if is_walking {
            // However fast the match runs, the legs skip only a few poses in a frame.
            let poses = (moved.length() * 3.0).min(2.7);
            animation.stride = (animation.stride + poses) % 64.0;
            animation.heading = turned(animation.heading, moved, heading_share);
        } else {
            animation.stride = 0.0;
        }
    }
}

/// Turns `heading` by a `share` of the angle between it and `towards`.
fn turned(heading: egui::Vec2, towards: egui::Vec2, share: f32) -> egui::Vec2 {
    let from = Vec2::new(heading.x, heading.y);
    let to = Vec2::new(towards.x, towards.y);
    let turned = Vec2::from_angle(from.angle_to(to) * share).rotate(from).normalize();
    egui::vec2(turned.x, turned.y)
}

fn pose_sprites(
    mut ants: Query<(&AntSprite, &AntAnimation, &mut Transform, &mut Sprite, &mut Picture)>,
    game: ShownGame,
    camera: Res<MapCamera>,
) {
    let sizes = Sizes::of(&game, &camera);
    let colours = AntColours::new();
    // Shrinking to make room for others only helps once a cell is large enough to stand apart in.
    let closeness = (camera.zoom() / 16.0 - 0.3).clamp(0.0, 1.0);

    for (drawn, animation, mut transform, mut sprite, mut picture) in &mut ants {
        let ant = &drawn.ant;
        let side = sizes.ant(ant.caste) * 1.0.lerp(animation.size, closeness);
        let depth = if ant.caste == Caste::Worker { Depth::Workers } else { Depth::Commanders };
        // Each ant has a depth of its own, or two that overlap would flicker.
        let lift = (ant.id().0 % 32_749) as f32 / 32_768.0;
        let translation = depth.at(animation.place) + Vec3::Z * lift;
        *transform = Transform { translation, rotation: facing(animation.heading), scale: square(side) };
        *picture = Picture::walking(ant.caste, animation.stride as u32);

        // A small ant is made brighter, as its dark outline blurs into its body.
        let brightness = 1.0 + 6.0 / (side * camera.zoom());
        let colour = colours.of(drawn) * brightness;
        // The sprite's size stays the same, so Bevy need not work out its bounds again.
        sprite.bypass_change_detection().color = colour.with_alpha(1.0).into();
    }
}

/// The colours of each colony's ants.
struct AntColours {
    /// Ants are lighter than their own trail, so that they show on it.
    usual: [LinearRgba; MAX_COLONIES],
    reader: [LinearRgba; MAX_COLONIES],
    stale: [LinearRgba; MAX_COLONIES],
}

impl AntColours {
    fn new() -> Self {
        const GREY: Rgb = [84; 3];
        let mixed_with = |other: Rgb, share: f32| {
            COLONY_COLOURS.map(|colour| tint(palette::blend(colour, other, share), 1.0).to_linear())
        };
        Self { usual: mixed_with(WHITE, 0.26), reader: mixed_with(WHITE, 0.66), stale: mixed_with(GREY, 0.42) }
    }

    fn of(&self, sprite: &AntSprite) -> LinearRgba {
        let colony = sprite.ant.colony();
        if sprite.is_stale {
            self.stale[colony]
        } else if sprite.is_reader {
            self.reader[colony]
        } else {
            self.usual[colony]
        }
    }
}
