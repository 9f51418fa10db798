//! What "Rematch" plays.

use std::sync::Arc;

use bevy::prelude::{Deref, Resource};

use crate::basics::error::Result;
use crate::basics::escape::shell_word;
use crate::battle::{Flags, Intervention, QueenCommand};
use crate::brains::BrainSpec;
use crate::challenge::{self, Challenge};
use crate::map::{GivenMap, SHIPPED_MAPS};
use crate::platform::program_name;
use crate::play::setup::Setup;
use crate::window::story::{Change, Run, TimedChange};

/// The last live match's set-up, with the live changes since.
#[derive(Resource, Clone, Deref)]
pub struct LastSetup {
    #[deref]
    pub(super) setup: Setup,
    /// What repeats that match as it began; `None` on a map that has no file.
    pub command: Option<String>,
    /// The options of a link that does the same; `None` if the match needs a file that a link can't carry.
    pub link: Option<Vec<(&'static str, String)>>,
    /// The colony whose queen the player is.
    pub crown: Option<usize>,
    pub challenge: Option<Arc<Challenge>>,
}

impl LastSetup {
    pub fn new(setup: Setup, crown: Option<usize>) -> Self {
        let has_file = setup.given_map.as_ref().is_none_or(|given| given.name != GivenMap::EDITED);
        let crown = crown.map(|colony| colony % setup.colonies());
        let has_own_map =
            setup.name_of_given_map().is_some_and(|name| SHIPPED_MAPS.iter().all(|&(shipped, _)| shipped != name));
        let has_own_bot = setup.brains.iter().any(|brain| brain.entry().is_none());
        let link = if has_own_map || has_own_bot { None } else { Some(setup.options()) };
        Self { command: has_file.then(|| setup.command_line()), link, setup, crown, challenge: None }
    }

    pub(super) fn of_challenge(challenge: Arc<Challenge>) -> Self {
        let command = Some(format!("{} challenge {}", program_name(), shell_word(&challenge.name)));
        let link = challenge.is_shipped().then(|| vec![("challenge", challenge.name.clone())]);
        Self { setup: challenge.setup.clone(), command, link, crown: Some(challenge::SEAT), challenge: Some(challenge) }
    }

    pub(super) fn again(&self) -> Self {
        match &self.challenge {
            Some(challenge) => Self::of_challenge(challenge.clone()),
            None => Self::new(self.setup.clone(), self.crown),
        }
    }

    /// Sandboxed bots are read from their files again, so that a rematch tries their author's latest build.
    pub(super) fn start(&mut self) -> Result<Run> {
        self.setup.brains = self.setup.brains.iter().map(BrainSpec::reread).collect::<Result<_>>()?;
        let mut at_the_start = Vec::new();
        if let Some(colony) = self.crown {
            for command in QueenCommand::crowning(Flags::default()) {
                let change = Change::Intervention(Intervention::Colony { colony, command });
                at_the_start.push(TimedChange { tick: 0, change });
            }
        }
        Run::start(&self.setup, at_the_start)
    }
}
