//! What a file is opened or saved for.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FilePurpose {
    /// A map, a replay, a challenge or settings. A side game that takes files gets it instead.
    Open,
    LoadSettings,
    SaveSettings,
    SaveMap,
    SaveReplay,
    /// The result of a side game.
    SaveResult,
    SavePicture,
    SaveClip,
    SaveCurves,
    SaveTable,
    SaveChart,
}

impl FilePurpose {
    pub fn title(self) -> &'static str {
        match self {
            Self::LoadSettings => "Load settings",
            Self::SaveSettings => "Save settings",
            Self::Open => "Open",
            Self::SaveMap => "Save map",
            Self::SaveReplay => "Save replay",
            Self::SaveResult => "Save result",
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
            Self::SaveResult => Some("result.txt"),
            Self::SavePicture => Some("map.png"),
            Self::SaveClip => Some("clip.gif"),
            Self::SaveCurves => Some("curves.csv"),
            Self::SaveTable => Some("comparison.csv"),
            Self::SaveChart => Some("comparison.png"),
            Self::SaveSettings => Some("myrmex.toml"),
        }
    }

    pub fn saves(self) -> bool {
        self.suggested_name().is_some()
    }
}
