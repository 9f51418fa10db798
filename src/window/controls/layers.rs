//! Which layers are drawn on the map.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::basics::grid::Cell;
use crate::basics::limits::MAX_COLONIES;
use crate::window::base::action::Action;
use crate::window::base::events::ReignChanged;
use crate::window::base::schedules::{ActionSystems, HandleActions};
use crate::window::screens::shown::{ShownGame, ShownStory};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<ShownLayers>().add_message::<SetLayers>();
    app.add_systems(HandleActions, (see_as_own_queen, set_layers).chain().in_set(ActionSystems::Choices));
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Layers {
    pub pheromone: [bool; MAX_COLONIES],
    pub reach: bool,
    pub relays: bool,
    pub territory: bool,
    /// The colony whose fog lies on the map.
    #[serde(skip)]
    pub seen_as: Option<usize>,
    pub traffic: bool,
    pub deaths: bool,
    pub minimap: bool,
    pub legend: bool,
    /// Bloom is too slow on a software renderer, so the preferences keep it apart.
    #[serde(skip)]
    pub bloom: bool,
}

impl Default for Layers {
    fn default() -> Self {
        Self {
            pheromone: [true; MAX_COLONIES],
            reach: false,
            relays: false,
            territory: false,
            seen_as: None,
            traffic: false,
            deaths: false,
            minimap: true,
            legend: true,
            bloom: false,
        }
    }
}

#[derive(Message, Clone, Copy)]
pub struct SetLayers(pub Layers);

impl Action for SetLayers {}

#[derive(Resource, Default, Deref)]
pub struct ShownLayers(Layers);

/// What is hidden while the map is seen as one colony sees it.
#[derive(SystemParam)]
pub struct Viewpoint<'w> {
    layers: Res<'w, ShownLayers>,
    game: ShownGame<'w>,
    story: ShownStory<'w>,
}

impl Viewpoint<'_> {
    /// The colony that the map is seen as, if this match has it.
    pub fn viewer(&self) -> Option<usize> {
        let colony = self.layers.seen_as?;
        let is_playing = colony < self.game.colonies().len() && self.story.heatmaps().is_some();
        is_playing.then_some(colony)
    }

    /// Whether a colony's calls and flags are shown.
    pub fn shows_calls_of(&self, colony: usize) -> bool {
        self.viewer().is_none_or(|viewer| viewer == colony)
    }

    pub fn is_dark(&self, cell: Cell) -> bool {
        let Some(viewer) = self.viewer() else { return false };
        self.story.heatmaps().is_some_and(|heatmaps| !heatmaps.explored().by(viewer, cell))
    }
}

fn see_as_own_queen(mut changes: MessageReader<ReignChanged>, mut shown: ResMut<ShownLayers>) {
    if let Some(reign) = changes.read().last() {
        shown.0.seen_as = if reign.has_fog { reign.colony } else { None };
    }
}

fn set_layers(mut actions: MessageReader<SetLayers>, mut shown: ResMut<ShownLayers>) {
    for &SetLayers(layers) in actions.read() {
        *shown = ShownLayers(layers);
    }
}
