//! The small sprites on an ant that show its load and its wound.

use bevy::prelude::*;

use super::ants::AntSprite;
use super::sprites::{Atlas, square};
use super::view::SceneSystems;
use crate::map::Resource;
use crate::window::base::art::Picture;
use crate::window::base::map_camera::MapCamera;

pub(super) fn plugin(app: &mut App) {
    app.register_required_components::<AntSprite, Badges>();
    app.add_systems(Update, show_loads_and_wounds.in_set(SceneSystems::Badges));
}

/// On an ant that is smaller than this many points, a load or a wound would be a mere speck.
const LEAST_ANT_POINTS: f32 = 12.0;
/// A load's sprite grows up to this many units.
const LARGEST_LOAD: u8 = 5;
/// A badge lies just above its own ant, and so below the ants that cover that one.
const LIFT: f32 = 1e-5;

/// What the children of an ant's sprite show.
#[derive(Component, Clone, Copy, Default, PartialEq)]
struct Badges {
    /// The load has the units of each of [`Resource::ALL`].
    load: [u8; 2],
    is_wounded: bool,
}

fn show_loads_and_wounds(
    mut ants: Query<(Entity, &AntSprite, &Transform, &mut Badges)>,
    camera: Res<MapCamera>,
    atlas: Res<Atlas>,
    mut commands: Commands,
) {
    for (entity, AntSprite { ant, .. }, transform, mut badges) in &mut ants {
        let is_large_enough = transform.scale.y * camera.zoom() >= LEAST_ANT_POINTS;
        let wanted = if is_large_enough {
            Badges { load: ant.load.map(|units| units.min(LARGEST_LOAD)), is_wounded: ant.wounded }
        } else {
            Badges::default()
        };
        if *badges != wanted {
            *badges = wanted;
            wanted.replace_children(&mut commands.entity(entity), &atlas);
        }
    }
}

impl Badges {
    /// Places and sides are in lengths of the ant.
    fn replace_children(self, ant: &mut EntityCommands, atlas: &Atlas) {
        let badge = |name: &'static str, picture: Picture, ahead: f32, side: f32| {
            let transform = Transform::from_xyz(0.0, ahead, LIFT).with_scale(square(side));
            (Name::new(name), atlas.sprite(picture, Color::WHITE), transform)
        };
        ant.despawn_children();
        let loads = Resource::ALL.into_iter().zip(self.load).filter(|&(_, units)| units > 0);
        for (index, (resource, units)) in loads.enumerate() {
            // The first load is in the ant's jaws, and a second is on its back.
            let ahead = 0.46 - 0.4 * index as f32;
            let side = 0.3 + 0.04 * f32::from(units);
            ant.with_child(badge("Load", Picture::of_resource(resource), ahead, side));
        }
        if self.is_wounded {
            ant.with_child(badge("Wound", Picture::WOUND, -0.24, 0.3));
        }
    }
}
