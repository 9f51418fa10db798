//! The order of the scene's systems and layers.

use bevy::prelude::*;
use bevy_egui::egui::{self, Pos2};

use crate::window::base::schedules::UpdateSystems;
use crate::window::base::screen::ShowsMatch;

pub(super) fn plugin(app: &mut App) {
    app.configure_sets(
        Update,
        (
            SceneSystems::Director,
            SceneSystems::Follow,
            SceneSystems::Camera,
            SceneSystems::Ants,
            SceneSystems::Ground,
            SceneSystems::Heaps,
            SceneSystems::Anthills,
            SceneSystems::Flags,
            SceneSystems::Effects,
            SceneSystems::Battles,
            SceneSystems::Relay,
            SceneSystems::Roads,
            SceneSystems::Radius,
            SceneSystems::Territory,
            SceneSystems::Fog,
            SceneSystems::Selected,
            SceneSystems::Lines,
        )
            .chain()
            .in_set(UpdateSystems::Scene)
            .run_if(in_state(ShowsMatch)),
    );
}

/// A step for each of the scene's plugins, in order. Many draw with the same pen, so their order must be fixed.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum SceneSystems {
    Director,
    Follow,
    Camera,
    Ants,
    Ground,
    Heaps,
    Anthills,
    Flags,
    Effects,
    Battles,
    Relay,
    Roads,
    Radius,
    Territory,
    Fog,
    Selected,
    /// What the others have drawn with the [`Pen`](super::pen::Pen) becomes a mesh.
    Lines,
}

/// From the ground up.
#[derive(Clone, Copy)]
pub enum Depth {
    Ground,
    Territory,
    Heaps,
    Mounds,
    Corpses,
    Workers,
    Commanders,
    /// From afar a mound is drawn over the throng that would bury it.
    FarMounds,
    Queens,
    Effects,
    Fog,
    Lines,
    Flags,
}

impl Depth {
    /// The map's y runs south, and the world's north.
    pub fn at(self, place: Pos2) -> Vec3 {
        Vec3::new(place.x, -place.y, f32::from(self as u8))
    }
}

/// Turns a sprite's top towards `heading`, which is a direction on the map.
pub fn facing(heading: egui::Vec2) -> Quat {
    Quat::from_rotation_z((-heading.x).atan2(-heading.y))
}
