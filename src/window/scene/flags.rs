//! Each queen's flags, where she has them now.

use bevy::prelude::*;
use bevy::sprite::Anchor;

use super::roads::is_being_reported;
use super::sprites::{Atlas, square, tint};
use super::view::{Depth, SceneSystems};
use crate::basics::palette::COLONY_COLOURS;
use crate::battle::{Flag, Match};
use crate::watch::tracking::{Recent, Road};
use crate::window::base::art::Picture;
use crate::window::base::map_camera::{MapCamera, centre_of};
use crate::window::base::pace::FrameTicks;
use crate::window::base::screen::ShowsMatch;
use crate::window::controls::layers::Viewpoint;
use crate::window::screens::shown::{ShownGame, ShownStory};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(ShowsMatch), spawn_flags);
    app.add_systems(Update, move_flags.in_set(SceneSystems::Flags));
}

const SIDE_CELLS: f32 = 3.0;
/// From afar a flag is drawn larger than life, so that it keeps this size on the screen.
const LEAST_SIDE_POINTS: f32 = 24.0;
const FOOT_OF_THE_POLE: Anchor = Anchor(Vec2::new(-0.31, -0.44));

#[derive(Component, Clone, Copy)]
#[require(Name::new("Flag"), DespawnOnExit::<ShowsMatch>(ShowsMatch))]
pub struct FlagSprite {
    colony: usize,
    flag: Flag,
}

/// Where a queen has put a flag.
struct Goal {
    place: Vec3,
    is_set_by_player: bool,
}

fn spawn_flags(game: ShownGame, atlas: Res<Atlas>, mut commands: Commands) {
    if !game.settings().flags {
        return;
    }
    for (colony, colour) in game.colonies().zip(COLONY_COLOURS) {
        for flag in Flag::ALL {
            let sprite = atlas.sprite(Picture::of_flag(flag), tint(colour, 1.0));
            commands.spawn((FlagSprite { colony: colony.index, flag }, sprite, FOOT_OF_THE_POLE));
        }
    }
}

/// A flag that a brain moves flies to its new place, so that the eye can follow it. The player's is there at once.
fn move_flags(
    mut flags: Query<(&FlagSprite, &mut Transform, &mut Visibility)>,
    game: ShownGame,
    story: ShownStory,
    viewpoint: Viewpoint,
    ticks: Res<FrameTicks>,
    camera: Res<MapCamera>,
) {
    let side = (LEAST_SIDE_POINTS / camera.zoom()).max(SIDE_CELLS);
    let now = ticks.time_at(&game);
    let roads = story.recent().map(Recent::roads).unwrap_or_default();
    for (sprite, mut transform, mut visibility) in &mut flags {
        let goal = if viewpoint.shows_calls_of(sprite.colony) { sprite.goal(&game) } else { None };
        let Some(goal) = goal else {
            visibility.set_if_neq(Visibility::Hidden);
            continue;
        };
        let place = if *visibility == Visibility::Hidden || goal.is_set_by_player {
            goal.place
        } else {
            let from = transform.translation;
            let cells_a_tick = if sprite.awaits_report(roads, now) { 0.0 } else { flying_speed(from, goal.place) };
            from.move_towards(goal.place, cells_a_tick * ticks.shown())
        };
        transform.set_if_neq(Transform::from_translation(place).with_scale(square(side)));
        visibility.set_if_neq(Visibility::Inherited);
    }
}

/// A flag slows down as it nears its goal.
fn flying_speed(from: Vec3, goal: Vec3) -> f32 {
    0.5 + 0.25 * from.distance(goal)
}

impl FlagSprite {
    /// Returns `None` while the flag doesn't stand.
    fn goal(self, game: &Match) -> Option<Goal> {
        let colony = game.colonies().nth(self.colony)?;
        let players_flags = colony.player_queen.as_ref().and_then(|queen| queen.flags);
        let from_nest = players_flags.unwrap_or(colony.flags.latest()).get(self.flag)?;
        let cell = colony.nest.shifted(from_nest.xy());
        Some(Goal { place: Depth::Flags.at(centre_of(cell)), is_set_by_player: players_flags.is_some() })
    }

    /// The forage flag stays where it was until the report that moved it has been shown reaching the queen.
    fn awaits_report(self, roads: &[Road], now: f32) -> bool {
        self.flag == Flag::Forage && roads.iter().any(|road| road.colony == self.colony && is_being_reported(road, now))
    }
}
