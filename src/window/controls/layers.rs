//! Which layers are drawn on the map.

use bevy::prelude::*;

use crate::grid::Cell;
use crate::window::base::actions::{ActionSystems, PlayerAction};
use crate::window::base::choices::Layers;
use crate::window::base::events::ReignChanged;
use crate::window::screens::shown::ShownMatch;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<ShownLayers>()
        .add_systems(PreUpdate, (follow_reign, obey).chain().in_set(ActionSystems::Apply));
}

#[derive(Resource, Default, Deref)]
pub struct ShownLayers(Layers);

impl ShownLayers {
    /// The colony that the map is seen as, if this match has it.
    pub fn viewer(&self, shown: &ShownMatch) -> Option<usize> {
        self.seen_as.filter(|&colony| colony < shown.game().colonies().len() && shown.heatmaps().is_some())
    }

    /// Whether a colony's calls and flags are shown.
    pub fn shows_calls_of(&self, shown: &ShownMatch, colony: usize) -> bool {
        self.viewer(shown).is_none_or(|viewer| viewer == colony)
    }

    pub fn is_dark(&self, shown: &ShownMatch, cell: Cell) -> bool {
        self.viewer(shown).zip(shown.heatmaps()).is_some_and(|(viewer, heatmaps)| !heatmaps.has_sensed(viewer, cell))
    }
}

fn follow_reign(mut changes: MessageReader<ReignChanged>, mut shown: ResMut<ShownLayers>) {
    if let Some(reign) = changes.read().last() {
        shown.0.seen_as = reign.colony.filter(|_| reign.has_fog);
    }
}

fn obey(mut actions: MessageReader<PlayerAction>, mut shown: ResMut<ShownLayers>) {
    for action in actions.read() {
        if let PlayerAction::SetLayers(layers) = *action {
            shown.0 = layers;
        }
    }
}
