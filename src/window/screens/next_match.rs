//! What "New match" will play.

use bevy::prelude::*;

use super::live::LastSetup;
use crate::brains::{BrainSpec, Roster};
use crate::chance;
use crate::error::Result;
use crate::presets::PRESETS;
use crate::settings::CATALOG;
use crate::setup::Setup;
use crate::window::base::actions::{ActionSystems, PlayerAction};
use crate::window::base::events::PastChanged;
use crate::window::base::notices::Notice;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PreUpdate, obey.in_set(ActionSystems::Resolve))
        .add_systems(Update, take_over_live_rules.run_if(on_message::<PastChanged>));
}

#[derive(Resource)]
pub struct NextMatch {
    setup: Setup,
    /// As typed, so perhaps no seed yet.
    seed_text: String,
    roster: Roster,
}

impl NextMatch {
    pub(super) fn new(setup: Setup, roster: Roster) -> Self {
        Self { seed_text: setup.seed.to_string(), setup, roster }
    }

    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// With the seed that has been typed.
    pub fn seeded(&self) -> Result<Setup> {
        Ok(Setup { seed: chance::parse_seed(&self.seed_text)?, ..self.setup.clone() })
    }

    pub fn seed_text(&self) -> &str {
        &self.seed_text
    }

    pub fn roster(&self) -> &Roster {
        &self.roster
    }

    fn with_rivals(&self, setup: &Setup, own: usize, names: &[&str]) -> Result<Setup> {
        let mut setup = setup.clone();
        for colony in (0..setup.colonies()).filter(|&colony| colony != own) {
            setup.set_brain(colony, BrainSpec::parse(names[colony % names.len()], &self.roster)?);
        }
        Ok(setup)
    }

    /// Gives the match that should start, if one should.
    fn change(&mut self, action: &PlayerAction, last: &Setup) -> Result<Option<Setup>> {
        match action {
            PlayerAction::ChangeSetting(setting, value) => setting.set(&mut self.setup.settings, *value)?,
            PlayerAction::ChangeBrain(colony, spec) => self.setup.set_brain(*colony, spec.clone()),
            PlayerAction::TypeSeed(text) => self.seed_text.clone_from(text),
            PlayerAction::PlayPreset(preset) => {
                self.setup.preset = preset;
                self.setup.settings = preset.settings();
                self.setup.given_map = None;
                // Brains that the player has picked stay.
                if PRESETS.iter().any(|other| self.setup.brains.iter().map(ToString::to_string).eq(other.line_up)) {
                    self.setup.brains = preset.brains(&self.roster);
                }
            }
            PlayerAction::PlayRivals(own, names) => self.setup = self.with_rivals(&self.setup, *own, names)?,
            PlayerAction::PlayMap(given) => self.setup.given_map.clone_from(given),
            PlayerAction::NewMap => (self.seed_text, self.setup.given_map) = (chance::draw_seed().to_string(), None),
            _ => {}
        }
        use PlayerAction::{NewMap, NewMatch, PlayMap, PlayPreset, PlayRivals};
        match action {
            PlayRivals(own, names) => self.with_rivals(last, *own, names).map(Some),
            PlayPreset(_) | PlayMap(_) | NewMap | NewMatch => self.seeded().map(Some),
            _ => Ok(None),
        }
    }
}

fn obey(
    mut actions: MessageReader<PlayerAction>,
    mut next: ResMut<NextMatch>,
    last: Res<LastSetup>,
    mut notices: MessageWriter<Notice>,
    mut commands: Commands,
) {
    for action in actions.read() {
        let outcome = next.change(action, &last).map(|started| {
            started.into_iter().for_each(|setup| _ = commands.write_message(PlayerAction::Start(Box::new(setup))));
        });
        notices.write_batch(Notice::of_failure(outcome));
    }
}

/// Changes that a "What if" has undone are no longer in force, and so must leave the Rules tab too.
fn take_over_live_rules(last: Res<LastSetup>, mut next: ResMut<NextMatch>) -> bevy::prelude::Result {
    for setting in CATALOG.iter().filter(|setting| setting.live) {
        setting.set(&mut next.setup.settings, setting.get(&last.settings))?;
    }
    for colony in 0..last.colonies() {
        if next.setup.seats(colony, last.brain(colony)) {
            next.setup.set_brain(colony, last.brain(colony).clone());
        }
    }
    Ok(())
}
