//! What "Rematch" plays.

use std::sync::Arc;

use bevy::prelude::{Deref, Resource};

use crate::battle::{Flags, Intervention, QueenCommand};
use crate::brains::BrainSpec;
use crate::challenge::{self, Challenge};
use crate::error::Result;
use crate::escape::{program_name, shell_word};
use crate::map::GivenMap;
use crate::setup::Setup;
use crate::watch::{Change, Run};

/// The last live match's set-up, with the live changes since.
#[derive(Resource, Clone, Deref)]
pub struct LastSetup {
    #[deref]
    pub(super) setup: Setup,
    /// What repeats that match as it began; `None` on a map that has no file.
    pub command: Option<String>,
    /// The colony whose queen the player is.
    pub crown: Option<usize>,
    pub challenge: Option<Arc<Challenge>>,
}

impl LastSetup {
    pub(in crate::window::screens) fn new(setup: Setup, crown: Option<usize>) -> Self {
        let has_file = setup.given_map.as_ref().is_none_or(|given| given.name != GivenMap::EDITED);
        let crown = crown.map(|colony| colony % setup.colonies());
        Self { command: has_file.then(|| setup.command_line()), setup, crown, challenge: None }
    }

    pub(super) fn of_challenge(challenge: Arc<Challenge>) -> Self {
        let command = Some(format!("{} challenge {}", program_name(), shell_word(&challenge.name)));
        Self { setup: challenge.setup.clone(), command, crown: Some(challenge::SEAT), challenge: Some(challenge) }
    }

    pub(super) fn again(&self) -> Self {
        self.challenge.clone().map_or_else(|| Self::new(self.setup.clone(), self.crown), Self::of_challenge)
    }

    /// Modules are read afresh, so that a rematch tries an edit.
    pub(super) fn start(&mut self) -> Result<Run> {
        self.setup.brains = self.setup.brains.iter().map(BrainSpec::reread).collect::<Result<_>>()?;
        let crowning = |colony| {
            QueenCommand::crowning(Flags::default())
                .map(|command| (0, Change::Intervention(Intervention::Colony { colony, command })))
        };
        Run::start(&self.setup, self.crown.into_iter().flat_map(crowning))
    }
}
