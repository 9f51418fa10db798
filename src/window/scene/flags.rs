//! Each queen's flags, where she has them now.

use bevy::prelude::*;
use bevy::sprite::Anchor;

use super::roads::is_being_reported;
use super::sprites::{Atlas, square, tint};
use super::view::{Depth, SceneSystems};
use crate::basics::palette::COLONY_COLOURS;
use crate::battle::Flag;
use crate::watch::Recent;
use crate::window::base::art::Picture;
use crate::window::base::map_camera::{MapCamera, centre_of};
use crate::window::base::pace::FrameTicks;
use crate::window::base::screen::ShowsMatch;
use crate::window::controls::layers::Viewpoint;
use crate::window::screens::shown::ShownMatch;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(ShowsMatch), spawn).add_systems(Update, place.in_set(SceneSystems::Flags));
}

/// From afar, in points.
const LEAST_SIDE: f32 = 24.0;
const FOOT_OF_THE_POLE: Anchor = Anchor(Vec2::new(-0.31, -0.44));

#[derive(Component, Clone, Copy)]
pub struct FlagSprite {
    colony: usize,
    flag: Flag,
}

fn spawn(shown: ShownMatch, atlas: Res<Atlas>, mut commands: Commands) {
    for colony in (0..shown.game().colonies().len()).filter(|_| shown.game().settings().flags) {
        for flag in Flag::ALL {
            let sprite = atlas.sprite(Picture::of_flag(flag), tint(COLONY_COLOURS[colony], 1.0));
            commands.spawn((FlagSprite { colony, flag }, sprite, FOOT_OF_THE_POLE, DespawnOnExit(ShowsMatch)));
        }
    }
}

/// A flag that a brain moves flies to its new place, so that the eye can follow it. The player's is there at once.
fn place(
    mut flags: Query<(&FlagSprite, &mut Transform, &mut Visibility)>,
    (shown, ticks, camera): (ShownMatch, Res<FrameTicks>, Res<MapCamera>),
    viewpoint: Viewpoint,
) {
    let side = (LEAST_SIDE / camera.zoom()).max(3.0);
    let now = ticks.time_at(shown.game());
    let roads = shown.recent().map(Recent::roads).unwrap_or_default();
    for (sprite, mut transform, mut visibility) in &mut flags {
        // The forage flag waits for the report that it answers to be seen arriving.
        let is_waiting = sprite.flag == Flag::Forage
            && roads.iter().any(|road| road.colony == sprite.colony && is_being_reported(road, now));
        let colony = shown.game().colonies().nth(sprite.colony).filter(|_| viewpoint.shows_calls_of(sprite.colony));
        let planted = colony.and_then(|colony| colony.player_queen.as_ref()?.flags);
        let cell = colony.and_then(|colony| {
            Some(colony.nest.shifted(planted.unwrap_or(colony.flags.latest()).get(sprite.flag)?.xy()))
        });
        if let Some(goal) = cell.map(|cell| Depth::Flags.at(centre_of(cell))) {
            let from =
                if *visibility == Visibility::Hidden || planted.is_some() { goal } else { transform.translation };
            let speed = if is_waiting { 0.0 } else { 0.5 + 0.25 * from.distance(goal) };
            let place = from.move_towards(goal, speed * ticks.shown());
            transform.set_if_neq(Transform::from_translation(place).with_scale(square(side)));
        }
        visibility.set_if_neq(if cell.is_some() { Visibility::Inherited } else { Visibility::Hidden });
    }
}
