//! The things that a player chooses among.

use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};

use crate::battle::AntId;
use crate::grid::Cell;
use crate::settings::MAX_COLONIES;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Selected {
    Cell(Cell),
    Ant(AntId),
    Colony(usize),
}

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

/// What the left button does on the map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
pub enum Tool {
    Pointer,
    Food,
    Points,
    Rock,
    Erase,
    Anthill,
}

impl Tool {
    pub fn offered(is_editing: bool) -> Vec<Self> {
        let left_out = if is_editing { Self::Pointer } else { Self::Anthill };
        Self::VARIANTS.iter().copied().filter(|&tool| tool != left_out).collect()
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Layers {
    pub pheromone: [bool; MAX_COLONIES],
    pub reach: bool,
    pub relays: bool,
    pub territory: bool,
    /// The colony outside whose senses all is dark.
    #[serde(skip)]
    pub seen_as: Option<usize>,
    pub traffic: bool,
    pub deaths: bool,
    pub minimap: bool,
    pub legend: bool,
    /// Too dear for a software renderer.
    #[serde(skip)]
    pub bloom: bool,
}

impl Default for Layers {
    fn default() -> Self {
        let pheromone = [true; MAX_COLONIES];
        Self {
            pheromone,
            reach: false,
            relays: false,
            territory: false,
            seen_as: None,
            traffic: false,
            deaths: false,
            minimap: true,
            legend: true,
            bloom: false,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileAction {
    LoadSettings,
    SaveSettings,
    /// A map, a replay, a challenge or settings; while a hunt shows, another hunt.
    Open,
    SaveMap,
    SaveReplay,
    SaveHunt,
    SavePicture,
    SaveClip,
    SaveCurves,
    SaveTable,
    SaveChart,
}

impl FileAction {
    pub fn title(self) -> &'static str {
        match self {
            Self::LoadSettings => "Load settings",
            Self::SaveSettings => "Save settings",
            Self::Open => "Open",
            Self::SaveMap => "Save map",
            Self::SaveReplay => "Save replay",
            Self::SaveHunt => "Save result",
            Self::SavePicture => "Save picture",
            Self::SaveClip => "Save GIF",
            Self::SaveCurves => "Save curves",
            Self::SaveTable => "Save table",
            Self::SaveChart => "Save chart",
        }
    }

    /// `None` for a file to be opened.
    pub fn suggested_name(self) -> Option<&'static str> {
        match self {
            Self::LoadSettings | Self::Open => None,
            Self::SaveMap => Some("map.txt"),
            Self::SaveReplay => Some("match.myrmex"),
            Self::SaveHunt => Some("result.txt"),
            Self::SavePicture => Some("map.png"),
            Self::SaveClip => Some("clip.gif"),
            Self::SaveCurves => Some("curves.csv"),
            Self::SaveTable => Some("comparison.csv"),
            Self::SaveChart => Some("comparison.png"),
            Self::SaveSettings => Some("myrmex.toml"),
        }
    }

    /// Of a file to be saved.
    pub fn ending(self) -> Option<&'static str> {
        self.suggested_name()?.rsplit_once('.').map(|(_, ending)| ending)
    }

    pub fn saves(self) -> bool {
        self.suggested_name().is_some()
    }
}
