//! The match on the map, whichever screen it belongs to. It can only be read.
//!
//! Ask for the least that will do: [`ShownGame`] for the ants and the board, [`ShownStory`] for what has
//! happened, and [`ShownSource`] only where a live match, a replay and the editor differ.

use std::ops::Deref;
use std::sync::Arc;

use bevy::ecs::system::SystemParam;
use bevy::prelude::{DetectChanges, Res};

use super::editor::EditedMap;
use super::live::LiveMatch;
use super::replay::WatchedReplay;
use crate::battle::Match;
use crate::map::Map;
use crate::watch::tracking::{Heatmaps, History, Playback, Recent};

/// The [`Match`] at the tick that is on screen. Behind a side game, it is the match that waits.
#[derive(SystemParam)]
pub struct ShownGame<'w> {
    source: ShownSource<'w>,
}

impl Deref for ShownGame<'_> {
    type Target = Match;

    fn deref(&self) -> &Match {
        match self.source.get() {
            Source::Live(live) => live.game(),
            Source::Replay(replay) => replay.game(),
            Source::Editor(edited) => edited.preview(),
        }
    }
}

impl ShownGame<'_> {
    /// Whether the match may look different from when this system last ran.
    pub fn is_changed(&self) -> bool {
        match self.source.get() {
            Source::Live(live) => live.is_changed(),
            Source::Replay(replay) => replay.is_changed(),
            Source::Editor(edited) => edited.is_changed(),
        }
    }

    /// The map as it was at the start.
    pub fn map(&self) -> &Arc<Map> {
        match self.source.get() {
            Source::Live(live) => live.session().map(),
            Source::Replay(replay) => &replay.replay().map,
            Source::Editor(edited) => edited.map(),
        }
    }
}

/// What has happened in the match that is on screen. The editor has no story, so there all of it is `None`.
#[derive(SystemParam)]
pub struct ShownStory<'w> {
    source: ShownSource<'w>,
}

impl ShownStory<'_> {
    /// In a replay or the past of a live match, the history runs ahead of the tick that is shown.
    pub fn history(&self) -> Option<&History> {
        match self.source.get() {
            Source::Live(live) => Some(live.history()),
            Source::Replay(replay) => Some(replay.history()),
            Source::Editor(_) => None,
        }
    }

    pub fn heatmaps(&self) -> Option<&Heatmaps> {
        match self.source.get() {
            Source::Live(live) => Some(live.shown_past().map_or(live.heatmaps(), Playback::heatmaps)),
            Source::Replay(replay) => Some(replay.heatmaps()),
            Source::Editor(_) => None,
        }
    }

    pub fn recent(&self) -> Option<&Recent> {
        match self.source.get() {
            Source::Live(live) => Some(live.shown_past().map_or(live.recent(), Playback::recent)),
            Source::Replay(replay) => Some(replay.recent()),
            Source::Editor(_) => None,
        }
    }
}

/// Whether the match on screen is live, a replay or a map that is being edited.
#[derive(SystemParam)]
pub struct ShownSource<'w> {
    live: Option<Res<'w, LiveMatch>>,
    replay: Option<Res<'w, WatchedReplay>>,
    edited: Option<Res<'w, EditedMap>>,
}

enum Source<'a> {
    Live(&'a Res<'a, LiveMatch>),
    Replay(&'a Res<'a, WatchedReplay>),
    Editor(&'a Res<'a, EditedMap>),
}

impl ShownSource<'_> {
    /// A live match and a replay end when another takes the window, but an unsaved map waits behind them.
    fn get(&self) -> Source<'_> {
        if let Some(live) = &self.live {
            Source::Live(live)
        } else if let Some(replay) = &self.replay {
            Source::Replay(replay)
        } else {
            Source::Editor(self.edited.as_ref().expect("the window opens on a match, and always has one"))
        }
    }

    pub fn live(&self) -> Option<&LiveMatch> {
        self.live.as_deref()
    }

    pub fn replay(&self) -> Option<&WatchedReplay> {
        self.replay.as_deref()
    }

    pub fn is_edited(&self) -> bool {
        matches!(self.get(), Source::Editor(_))
    }

    /// Whether the editor has changes that aren't saved, on screen or waiting behind this match.
    pub fn has_unsaved_map(&self) -> bool {
        self.edited.as_ref().is_some_and(|edited| edited.is_unsaved())
    }

    /// The playback of a replay, or of a live match that is rewound.
    pub fn playback(&self) -> Option<&Playback> {
        match self.get() {
            Source::Live(live) => live.playback(),
            Source::Replay(replay) => Some(replay),
            Source::Editor(_) => None,
        }
    }

    /// The last tick that can be sought.
    pub fn last_tick(&self) -> u32 {
        match self.get() {
            Source::Live(live) => live.session().game().tick(),
            Source::Replay(replay) => replay.length(),
            Source::Editor(_) => 0,
        }
    }

    /// The colony whose queen the player is, while there is time left.
    pub fn reigning(&self) -> Option<usize> {
        self.live()?.reigning()
    }
}
