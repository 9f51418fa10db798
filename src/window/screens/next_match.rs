//! What "New match" will play.

use bevy::prelude::*;

use crate::brains::{BrainSpec, Roster};
use crate::chance;
use crate::presets::PRESETS;
use crate::setup::Setup;
use crate::window::base::actions::{ActionSystems, PlayerAction};
use crate::window::base::notices::Notice;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PreUpdate, obey.in_set(ActionSystems::Resolve));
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
    pub fn seeded(&self) -> crate::error::Result<Setup> {
        Ok(Setup { seed: chance::parse_seed(&self.seed_text)?, ..self.setup.clone() })
    }

    pub fn seed_text(&self) -> &str {
        &self.seed_text
    }

    pub fn roster(&self) -> &Roster {
        &self.roster
    }

    /// Says whether the match should start.
    fn change(&mut self, action: &PlayerAction) -> crate::error::Result<bool> {
        match action {
            PlayerAction::ChangeSetting(setting, value) => setting.set(&mut self.setup.settings, *value)?,
            PlayerAction::ChangeBrain(colony, spec) => self.setup.set_brain(*colony, spec.clone()),
            PlayerAction::TypeSeed(text) => self.seed_text.clone_from(text),
            PlayerAction::PlayPreset(preset) => {
                (self.setup.settings, self.setup.given_map) = (preset.settings(), None);
                // Brains that the player has picked stay.
                if PRESETS.iter().any(|other| self.setup.brains.iter().map(ToString::to_string).eq(other.line_up)) {
                    self.setup.brains = preset.brains(&self.roster);
                }
            }
            PlayerAction::PlayRivals(own, names) => {
                for colony in (0..self.setup.colonies()).filter(|colony| colony != own) {
                    self.setup.set_brain(colony, BrainSpec::parse(names[colony % names.len()], &self.roster)?);
                }
            }
            PlayerAction::PlayMap(given) => self.setup.given_map.clone_from(given),
            PlayerAction::NewMap => (self.seed_text, self.setup.given_map) = (chance::draw_seed().to_string(), None),
            _ => {}
        }
        use PlayerAction::{NewMap, NewMatch, PlayMap, PlayPreset, PlayRivals};
        Ok(matches!(action, PlayPreset(_) | PlayMap(_) | PlayRivals(..) | NewMap | NewMatch))
    }
}

fn obey(
    mut actions: MessageReader<PlayerAction>,
    mut next: ResMut<NextMatch>,
    mut notices: MessageWriter<Notice>,
    mut commands: Commands,
) {
    for action in actions.read() {
        let outcome = next.change(action).and_then(|starts| {
            if starts {
                commands.write_message(PlayerAction::Start(Box::new(next.seeded()?)));
            }
            Ok(())
        });
        notices.write_batch(Notice::of_failure(outcome));
    }
}
