//! Which screen the window is on.

use bevy::prelude::*;

use super::action::Action;
use super::schedules::{ActionSystems, HandleActions};

pub(super) fn plugin(app: &mut App) {
    app.init_state::<Screen>().add_computed_state::<ShowsMatch>();
    app.init_resource::<BattleScreen>();
    app.add_message::<ScreenAction>().add_message::<Restart>();
    app.add_systems(HandleActions, switch_screen.in_set(ActionSystems::NextMatch));
    app.add_systems(Update, log_screen.run_if(state_changed::<Screen>));
}

/// Setting the screen that is on enters it afresh, as a new match does.
#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Screen {
    #[default]
    Live,
    Replay,
    Editor,
    Comparison,
    Challenges,
    SideGame(SideGame),
}

/// A game other than the battle. Its own plugin defines it, and no other plugin knows it by name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SideGame {
    pub name: &'static str,
    /// Whether a file that is opened while it shows is for this game, and its result can be saved.
    pub takes_files: bool,
}

impl Screen {
    pub fn is_side_game(self) -> bool {
        matches!(self, Self::SideGame(_))
    }

    pub fn has_files_of_its_own(self) -> bool {
        matches!(self, Self::SideGame(game) if game.takes_files)
    }

    /// Whether time passes on it, so that it can be paused and sped up.
    pub fn has_pace(self) -> bool {
        !matches!(self, Self::Comparison | Self::Challenges)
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
        if screen.hides_match() { None } else { Some(Self) }
    }
}

#[derive(Message, Clone, Copy)]
pub enum ScreenAction {
    ShowChallenges,
    ReturnToBattle,
}

impl Action for ScreenAction {}

/// Asks the screen that is on to begin its match or game again.
#[derive(Message, Clone, Copy)]
pub struct Restart;

impl Action for Restart {
    fn discards_work(&self) -> bool {
        true
    }
}

/// The last screen that showed a match.
#[derive(Resource, Default, Deref, DerefMut)]
struct BattleScreen(Screen);

fn switch_screen(
    mut actions: MessageReader<ScreenAction>,
    screen: Res<State<Screen>>,
    mut battle: ResMut<BattleScreen>,
    mut commands: Commands,
) {
    if !screen.hides_match() {
        **battle = **screen;
    }
    for action in actions.read() {
        match action {
            ScreenAction::ShowChallenges => commands.set_state(Screen::Challenges),
            ScreenAction::ReturnToBattle => {
                if screen.hides_match() {
                    commands.set_state(**battle);
                }
            }
        }
    }
}

fn log_screen(screen: Res<State<Screen>>) {
    info!(screen = ?**screen, "entered a screen");
}
