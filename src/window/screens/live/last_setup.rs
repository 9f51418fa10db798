//! What "Rematch" plays.

use bevy::prelude::{Deref, Resource};

use crate::map::GivenMap;
use crate::setup::Setup;

/// The last live match's set-up, with the live changes since.
#[derive(Resource, Deref)]
pub struct LastSetup {
    #[deref]
    pub(super) setup: Setup,
    /// What repeats that match as it began; `None` on a map that has no file.
    pub command: Option<String>,
}

impl LastSetup {
    pub(in crate::window::screens) fn new(setup: Setup) -> Self {
        let has_file = setup.given_map.as_ref().is_none_or(|given| given.name != GivenMap::EDITED);
        Self { command: has_file.then(|| setup.command_line()), setup }
    }
}
