//! Which tab and which cards are open.

use bevy::prelude::*;
use strum::{IntoStaticStr, VariantArray};

use crate::battle::Match;
use crate::window::base::action::{Action, any};
use crate::window::base::events::{MatchEnded, MatchJumped, MatchOpened, ReignChanged};
use crate::window::base::schedules::{ActionSystems, HandleActions, UpdateSystems};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<PanelState>().add_message::<PanelAction>();
    app.add_systems(HandleActions, open_and_close.in_set(ActionSystems::View));
    app.add_systems(Update, (show_queens_tab, hide_or_show_result).chain().in_set(UpdateSystems::Controls));
}

/// The tabs of the side panel, from left to right.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, IntoStaticStr, VariantArray)]
pub enum Tab {
    #[default]
    Story,
    Inspect,
    Play,
    Rules,
    Compare,
    Layers,
}

#[derive(Message, Clone, Copy)]
pub enum PanelAction {
    ShowTab(Tab),
    ToggleHelp,
    ToggleRates,
    DismissResult,
}

impl Action for PanelAction {}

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

fn open_and_close(mut actions: MessageReader<PanelAction>, mut panels: ResMut<PanelState>) {
    for action in actions.read() {
        match *action {
            PanelAction::ShowTab(tab) => panels.tab = tab,
            PanelAction::ToggleHelp => panels.help_open = !panels.help_open,
            PanelAction::ToggleRates => panels.rates_open = !panels.rates_open,
            PanelAction::DismissResult => panels.result_dismissed = true,
        }
    }
}

fn show_queens_tab(mut reigns: MessageReader<ReignChanged>, mut panels: ResMut<PanelState>) {
    if reigns.read().last().is_some_and(|reign| reign.colony.is_some()) {
        panels.tab = Tab::Play;
    }
}

/// Seeking to the end of a replay doesn't bring the result up, but playing to it does.
fn hide_or_show_result(
    mut opened: MessageReader<MatchOpened>,
    mut jumped: MessageReader<MatchJumped>,
    mut ended: MessageReader<MatchEnded>,
    mut panels: ResMut<PanelState>,
) {
    if any(&mut jumped) {
        panels.result_dismissed = true;
    }
    let has_opened = any(&mut opened);
    let has_ended = any(&mut ended);
    if has_opened || has_ended {
        panels.result_dismissed = false;
    }
}
