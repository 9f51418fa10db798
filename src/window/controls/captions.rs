//! A few lines that teach the game to someone who is watching it for the first time.

use bevy::prelude::*;

use crate::settings::Settings;
use crate::window::base::action::Action;
use crate::window::base::schedules::{ActionSystems, HandleActions, UpdateSystems};
use crate::window::base::screen::Screen;
use crate::window::screens::shown::ShownSource;

pub(super) fn plugin(app: &mut App) {
    let is_watching = in_state(Screen::Live).or_else(in_state(Screen::Replay));
    app.init_resource::<Captions>().add_message::<DismissCaptions>();
    app.add_systems(HandleActions, dismiss.in_set(ActionSystems::Choices).run_if(on_message::<DismissCaptions>));
    app.add_systems(Update, pass_time.in_set(UpdateSystems::Controls).run_if(is_watching));
}

/// For a match in which news of a heap travels by relays, a flag and a trail, as in `frontier`.
pub const FRONTIER_CAPTIONS: [&str; 4] = [
    SCORING,
    "A big commander finds a heap, and word runs up the chain to the queen.",
    "She plants her flag. Only the pale workers can read it, and they go there.",
    "Coming home, they lay a pheromone trail. The rest follow it, and rivals fight.",
];
pub const CAPTIONS: [&str; 3] = [
    SCORING,
    "A loaded worker lays a glowing trail, and her sisters follow it.",
    "Big commanders relay their queen's orders. Rivals that meet fight.",
];
const SCORING: &str = "Leaves hatch ants. The colony that carries most crystals home wins.";
/// The time that all the captions take together.
const SECONDS: f32 = 29.0;

#[derive(Message, Clone, Copy)]
pub struct DismissCaptions;

impl Action for DismissCaptions {}

#[derive(Resource, Default)]
pub struct Captions {
    /// How long they have been on screen.
    seconds: f32,
}

impl Captions {
    pub fn have_been_seen(&self) -> bool {
        self.seconds >= SECONDS
    }

    /// `None` once all have been shown.
    pub fn current(&self, settings: &Settings) -> Option<&'static str> {
        let is_frontier = settings.reports_sightings() && settings.has_few_flag_readers();
        let captions: &[&str] = if is_frontier { &FRONTIER_CAPTIONS } else { &CAPTIONS };
        captions.get((self.seconds / SECONDS * captions.len() as f32) as usize).copied()
    }
}

/// A player who is queen gets advice in place of the captions.
pub fn are_shown_over(shown: &ShownSource) -> bool {
    !shown.is_edited() && shown.live().is_none_or(|live| live.player_colony().is_none())
}

fn dismiss(mut captions: ResMut<Captions>) {
    captions.seconds = f32::INFINITY;
}

/// Captions are read at the same pace whatever the match's speed.
fn pass_time(mut captions: ResMut<Captions>, time: Res<Time<Virtual>>, real: Res<Time<Real>>, shown: ShownSource) {
    if !time.is_paused() && are_shown_over(&shown) {
        captions.seconds += real.delta_secs().min(0.25);
    }
}
