//! Which tab and which cards are open.

use bevy::prelude::*;

use crate::battle::Match;
use crate::window::base::actions::{ActionSystems, PlayerAction};
use crate::window::base::choices::Tab;
use crate::window::base::events::{MatchEnded, MatchJumped, MatchOpened, ReignChanged};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<PanelState>()
        .add_systems(PreUpdate, obey.in_set(ActionSystems::Apply))
        .add_systems(Update, follow_match);
}

#[derive(Resource, Default)]
pub struct PanelState {
    tab: Tab,
    help_open: bool,
    rates_open: bool,
    result_dismissed: bool,
}

impl PanelState {
    pub fn tab(&self) -> Tab {
        self.tab
    }

    pub fn shows_help(&self) -> bool {
        self.help_open
    }

    pub fn shows_rates(&self) -> bool {
        self.rates_open
    }

    pub fn shows_result(&self, game: &Match) -> bool {
        game.is_over() && !self.result_dismissed
    }
}

fn obey(mut actions: MessageReader<PlayerAction>, mut panels: ResMut<PanelState>) {
    for action in actions.read() {
        match *action {
            PlayerAction::ShowTab(tab) => panels.tab = tab,
            PlayerAction::NextTool | PlayerAction::ToggleQueen => panels.tab = Tab::Play,
            PlayerAction::Select(Some(_)) | PlayerAction::ToggleFollow => panels.tab = Tab::Inspect,
            PlayerAction::ToggleHelp => panels.help_open ^= true,
            PlayerAction::ToggleRates => panels.rates_open ^= true,
            PlayerAction::DismissResult => panels.result_dismissed = true,
            _ => {}
        }
    }
}

/// Seeking to the end of a replay doesn't bring the result up, but playing to it does.
fn follow_match(
    mut opened: MessageReader<MatchOpened>,
    mut jumped: MessageReader<MatchJumped>,
    mut ended: MessageReader<MatchEnded>,
    mut reigns: MessageReader<ReignChanged>,
    mut panels: ResMut<PanelState>,
) {
    if reigns.read().last().is_some_and(|reign| reign.colony.is_some()) {
        panels.tab = Tab::Play;
    }
    panels.result_dismissed |= jumped.read().count() > 0;
    panels.result_dismissed &= opened.read().count() + ended.read().count() == 0;
}
