//! Which screen the window is on.

use bevy::prelude::*;

use super::actions::{ActionSystems, PlayerAction};

pub(super) fn plugin(app: &mut App) {
    app.init_state::<Screen>()
        .add_computed_state::<ShowsMatch>()
        .init_resource::<HiddenScreen>()
        .add_systems(PreUpdate, return_to_battle.in_set(ActionSystems::Resolve));
}

/// Setting the screen that is on enters it afresh, as a new match does.
#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Screen {
    #[default]
    Live,
    Replay,
    Editor,
    Hunt,
    Simon,
    Comparison,
    Challenges,
}

impl Screen {
    pub fn is_side_game(self) -> bool {
        matches!(self, Self::Hunt | Self::Simon)
    }

    pub fn has_pace(self) -> bool {
        self.is_side_game() || !self.hides_match()
    }

    /// Whether the match waits behind it.
    pub fn hides_match(self) -> bool {
        !matches!(self, Self::Live | Self::Replay | Self::Editor)
    }
}

/// On every screen with ants on its map. The scene's entities are scoped to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ShowsMatch;

impl ComputedStates for ShowsMatch {
    type SourceStates = Screen;

    fn compute(screen: Screen) -> Option<Self> {
        (!screen.hides_match()).then_some(Self)
    }
}

/// The screen that waits while another hides its match.
#[derive(Resource, Default)]
struct HiddenScreen(Screen);

fn return_to_battle(
    mut actions: MessageReader<PlayerAction>,
    screen: Res<State<Screen>>,
    mut behind: ResMut<HiddenScreen>,
    mut next: ResMut<NextState<Screen>>,
) {
    let is_asked = actions.read().filter(|action| matches!(action, PlayerAction::ReturnToBattle)).count() > 0;
    if !screen.hides_match() {
        behind.0 = **screen;
    } else if is_asked {
        next.set(behind.0);
    }
}
