//! What "New match" will play.

use bevy::prelude::*;

use super::live::{LastSetup, MatchChange, StartMatch};
use crate::basics::chance;
use crate::basics::error::Result;
use crate::bots::BotModule;
use crate::brains::{BrainSpec, Roster};
use crate::challenge::Rivals;
use crate::map::GivenMap;
use crate::play::presets::{PRESETS, Preset};
use crate::play::setup::Setup;
use crate::settings::{CATALOG, Setting, Value};
use crate::window::base::action::Action;
use crate::window::base::events::PastChanged;
use crate::window::base::notices::Notice;
use crate::window::base::schedules::{ActionSystems, HandleActions};

pub(super) fn plugin(app: &mut App) {
    app.add_message::<NextMatchAction>();
    app.add_systems(
        HandleActions,
        (
            change_next_match.in_set(ActionSystems::NextMatch),
            take_over_live_rules.in_set(ActionSystems::Choices).run_if(on_message::<PastChanged>),
        ),
    );
}

#[derive(Message, Clone)]
pub enum NextMatchAction {
    /// A live setting also changes in the match that is on.
    ChangeSetting(&'static Setting, Value),
    /// New dials also reach the match that is on, if the brain is the same.
    ChangeBrain(usize, BrainSpec),
    /// A colony's `.wasm` file or command, as far as it has been typed.
    TypeBot(usize, String),
    TypeSeed(String),
    PlayPreset(&'static Preset),
    /// `None` for the map that the seed makes.
    PlayMap(Option<GivenMap>),
    /// A rematch with these rivals in every colony but the player's.
    PlayRivals {
        own_colony: usize,
        rivals: &'static Rivals,
    },
    NewMatch,
    NewMap,
}

impl Action for NextMatchAction {
    fn discards_work(&self) -> bool {
        matches!(self, Self::PlayRivals { .. } | Self::NewMatch | Self::NewMap)
    }
}

#[derive(Resource)]
pub struct NextMatch {
    setup: Setup,
    /// The seed as it was typed, which may be no number yet.
    seed_text: String,
    bot_mistake: Option<BotMistake>,
    roster: Roster,
}

/// Why the text that was last typed for a colony is no bot.
struct BotMistake {
    colony: usize,
    message: String,
}

impl NextMatch {
    pub fn new(setup: Setup, roster: Roster) -> Self {
        Self { seed_text: setup.seed.to_string(), setup, bot_mistake: None, roster }
    }

    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// The set-up with the seed that has been typed.
    pub fn seeded(&self) -> Result<Setup> {
        Ok(Setup { seed: chance::parse_seed(&self.seed_text)?, ..self.setup.clone() })
    }

    pub fn seed_text(&self) -> &str {
        &self.seed_text
    }

    pub fn bot_mistake(&self, colony: usize) -> Option<&str> {
        let mistake = self.bot_mistake.as_ref()?;
        if mistake.colony == colony { Some(&mistake.message) } else { None }
    }

    pub fn roster(&self) -> &Roster {
        &self.roster
    }

    fn carry_out(&mut self, action: &NextMatchAction, last: &Setup, commands: &mut Commands) -> Result<()> {
        match *action {
            NextMatchAction::ChangeSetting(setting, value) => {
                setting.set(&mut self.setup.settings, value)?;
                commands.write_message(MatchChange::Setting(setting, value));
            }
            NextMatchAction::ChangeBrain(colony, ref spec) => self.change_brain(colony, spec.clone(), commands),
            NextMatchAction::TypeBot(colony, ref text) => match typed_bot(text.trim()) {
                Ok(spec) => self.change_brain(colony, spec, commands),
                Err(error) => self.bot_mistake = Some(BotMistake { colony, message: error.to_string() }),
            },
            NextMatchAction::TypeSeed(ref text) => self.seed_text.clone_from(text),
            NextMatchAction::PlayPreset(preset) => {
                self.take_preset(preset);
                self.start(commands)?;
            }
            NextMatchAction::PlayMap(ref given) => {
                self.setup.given_map.clone_from(given);
                self.start(commands)?;
            }
            NextMatchAction::PlayRivals { own_colony, rivals } => {
                self.setup = rivals.seated_in(&self.setup, own_colony, &self.roster)?;
                let rematch = rivals.seated_in(last, own_colony, &self.roster)?;
                commands.write_message(StartMatch::Play(Box::new(rematch)));
            }
            NextMatchAction::NewMatch => self.start(commands)?,
            NextMatchAction::NewMap => {
                self.seed_text = chance::draw_seed().to_string();
                self.setup.given_map = None;
                self.start(commands)?;
            }
        }
        Ok(())
    }

    fn start(&self, commands: &mut Commands) -> Result<()> {
        commands.write_message(StartMatch::Play(Box::new(self.seeded()?)));
        Ok(())
    }

    fn change_brain(&mut self, colony: usize, spec: BrainSpec, commands: &mut Commands) {
        self.bot_mistake = None;
        self.setup.set_brain(colony, spec.clone());
        commands.write_message(MatchChange::Dials(colony, spec));
    }

    /// Brains that the player has picked stay.
    fn take_preset(&mut self, preset: &'static Preset) {
        let names = Vec::from_iter(self.setup.brains.iter().map(BrainSpec::to_string));
        let are_of_a_preset = PRESETS.iter().any(|other| names == other.line_up);
        if are_of_a_preset {
            self.setup.brains = preset.brains(&self.roster);
        }
        self.setup.preset = preset;
        self.setup.settings = preset.settings();
        self.setup.given_map = None;
    }
}

fn typed_bot(text: &str) -> Result<BrainSpec> {
    if let Some(file) = text.strip_prefix("wasm:") {
        Ok(BrainSpec::of_module(BotModule::open(file)?))
    } else if text.ends_with(".wasm") {
        Ok(BrainSpec::of_module(BotModule::open(text)?))
    } else {
        BrainSpec::of_bot(text)
    }
}

fn change_next_match(
    mut actions: MessageReader<NextMatchAction>,
    mut next: ResMut<NextMatch>,
    last: Res<LastSetup>,
    mut commands: Commands,
) {
    for action in actions.read() {
        if let Err(error) = next.carry_out(action, &last, &mut commands) {
            commands.write_message(Notice::of_error(error));
        }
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
