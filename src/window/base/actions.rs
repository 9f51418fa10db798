//! All that a player can ask for. Keys, buttons and tests send these, and each plugin obeys its own.

use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;

use bevy::prelude::*;
use bevy_egui::EguiPreUpdateSet;

use super::choices::{FileAction, Layers, Selected, Tab, Tool};
use super::map_camera::CameraMove;
use crate::battle::{Brush, Caste, Flag, Hatchery, Order};
use crate::brains::BrainSpec;
use crate::challenge::Challenge;
use crate::grid::Cell;
use crate::hunt::Hunt;
use crate::map::{GivenMap, Map, Mirror};
use crate::presets::Preset;
use crate::replay::Replay;
use crate::settings::{Setting, Value};
use crate::setup::Setup;
use crate::simon::{Colour, Options};
use crate::watch::Speed;

pub(super) fn plugin(app: &mut App) {
    let sets = (ActionSystems::Read, ActionSystems::Resolve, ActionSystems::Apply);
    app.add_message::<PlayerAction>().configure_sets(PreUpdate, sets.chain().after(EguiPreUpdateSet::ProcessInput));
}

/// All before the frame's change of screen and its ticks. The panels' actions are those of the frame before.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ActionSystems {
    /// Keys, dropped files and dialogs become actions.
    Read,
    /// An action whose meaning depends on what is on screen becomes plainer ones.
    Resolve,
    Apply,
}

#[derive(Message, Clone)]
pub enum PlayerAction {
    // The pace, in `base/pace.rs`.
    TogglePause,
    Faster,
    Slower,
    SetSpeed(Speed),
    /// One tick on, or in a side game to the next thing that happens.
    Step,

    // The match that is on, in `screens/live` and `screens/replay.rs`.
    /// The same again, on any screen.
    Restart,
    /// A player who is queen stays so.
    Start(Box<Setup>),
    /// The brains play every queen.
    Spectate(Box<Setup>),
    PlayChallenge(Arc<Challenge>),
    TakeQueen(Option<usize>),
    GiveOrder(Order),
    Hatch(Caste),
    SetHatchery(Hatchery),
    /// On a cell of the map; `None` lifts it.
    PlantFlag(Flag, Option<Cell>),
    Paint {
        brush: Brush,
        centre: Cell,
        radius: u32,
    },
    Rewatch,
    Watch(Arc<Replay>),
    Seek(u32),
    StepBack,
    /// Back to the present of a live match that was rewound.
    CatchUp,
    /// On from the moment that a live match is rewound to. Any change there does the same.
    Branch,
    /// Lays an earlier run over the plots, or takes it off. In `screens/runs.rs`.
    ToggleOverlay(u32),

    // The next match, in `screens/next_match.rs`. Live settings and dials also reach the one that is on.
    ChangeSetting(&'static Setting, Value),
    ChangeBrain(usize, BrainSpec),
    TypeSeed(String),
    PlayPreset(&'static Preset),
    /// `None` for the map that the seed makes.
    PlayMap(Option<GivenMap>),
    /// A brain for each colony in turn, but for the one with this number.
    PlayRivals(usize, [&'static str; 3]),
    NewMatch,
    NewMap,

    // Many matches, in `screens/comparison.rs`.
    Compare {
        /// `KEY=A,B,...`
        vary: String,
        maps: u32,
    },
    StopComparing,
    ShowComparison,

    /// In `screens/challenges.rs`.
    ShowChallenges,

    // The map editor, in `screens/editor`.
    Edit(Arc<Map>),
    ReturnToEditor,
    EndStroke,
    /// Moves an anthill, or adds one.
    PutAnthill(Option<usize>, Cell),
    RemoveAnthill(usize),
    SetMirror(Mirror),
    Undo,
    Redo,
    /// Has to be asked twice while a map is unsaved.
    Close,

    // The side games, in `screens/hunt.rs` and `screens/simon.rs`.
    OpenHunt(String, Arc<Hunt>),
    OpenSimon {
        options: Options,
        joined: bool,
    },
    StartSimon,
    PressPad(Colour),
    ReturnToBattle,

    // What the player has chosen, in `controls`.
    Select(Option<Selected>),
    ToggleFollow,
    ChooseTool(Tool),
    NextTool,
    SetBrush {
        radius: u32,
        units: u32,
    },
    SetLayers(Layers),
    SetTextSize(f32),
    ShowTab(Tab),
    ToggleHelp,
    ToggleRates,
    DismissResult,
    DismissCaptions,

    // What stands for other actions, in `controls/shortcuts.rs`.
    ToggleQueen,
    BackOut,
    /// Goes to a time and a place.
    Visit(u32, Cell),

    /// In `scene/camera.rs`, or the hunt's own.
    Camera(CameraMove),
    ToggleDirector,
    /// For one frame, in `scene/radius.rs`.
    ShowRadius(&'static Setting, Value),

    // In `desktop`.
    AskForFile(FileAction),
    CancelDialog,
    UseFile(FileAction, PathBuf),
    Screenshot,
    /// The ticks that a GIF would show. `None` also cancels one that is being made.
    ChooseClip(Option<Range<u32>>),
    SetRecentFiles(Vec<String>),
    ToggleMute,
    SetVolume(f32),
}

impl PlayerAction {
    pub fn changes_the_match(&self) -> bool {
        matches!(self, Self::Paint { .. } | Self::TakeQueen(_)) || self.is_of_queen()
    }

    /// Whether the match or the game that is on would be gone.
    pub fn discards_work(&self) -> bool {
        use PlayerAction::{
            Edit, NewMap, NewMatch, PlayChallenge, PlayRivals, Restart, Rewatch, Spectate, Start, Watch,
        };
        matches!(
            self,
            Restart
                | Start(_)
                | Spectate(_)
                | PlayChallenge(_)
                | PlayRivals(..)
                | NewMatch
                | NewMap
                | Rewatch
                | Watch(_)
                | Edit(_)
        )
    }

    /// What a challenge refuses.
    pub fn goes_beyond_ruling(&self) -> bool {
        matches!(self, Self::ChangeSetting(..) | Self::ChangeBrain(..))
            || self.changes_the_match() && !self.is_of_queen()
    }

    pub fn is_of_queen(&self) -> bool {
        matches!(self, Self::GiveOrder(_) | Self::Hatch(_) | Self::SetHatchery(_) | Self::PlantFlag(..))
    }
}
