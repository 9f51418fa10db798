//! The order in which the scene's systems run, and in which its pictures lie on each other.

use bevy::prelude::*;
use bevy_egui::egui::Pos2;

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
            SceneSystems::Badges,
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
    Badges,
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

/// What is drawn over what. The list goes from the ground up.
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
    /// Turns a place on the map, whose y runs south, into one in the world, whose y runs north.
    pub fn at(self, place: Pos2) -> Vec3 {
        Vec3::new(place.x, -place.y, f32::from(self as u8))
    }
}
