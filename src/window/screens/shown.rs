//! The match on the map, whichever screen it belongs to. It can only be read.

use std::sync::Arc;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::editor::EditedMap;
use super::live::LiveMatch;
use super::replay::WatchedReplay;
use crate::battle::Match;
use crate::map::Map;
use crate::watch::{Heatmaps, History, Playback, Recent};

/// A live match and a replay end when another screen with a match is entered, but an unsaved map
/// waits behind them. Behind a side game, this is the match that waits.
#[derive(SystemParam)]
pub struct ShownMatch<'w> {
    live: Option<Res<'w, LiveMatch>>,
    replay: Option<Res<'w, WatchedReplay>>,
    edited: Option<Res<'w, EditedMap>>,
}

enum Source<'a> {
    Live(&'a Res<'a, LiveMatch>),
    Replay(&'a Res<'a, WatchedReplay>),
    Editor(&'a Res<'a, EditedMap>),
}

impl ShownMatch<'_> {
    fn source(&self) -> Source<'_> {
        let watched = self.live.as_ref().map(Source::Live).or(self.replay.as_ref().map(Source::Replay));
        watched.or(self.edited.as_ref().map(Source::Editor)).expect("the window opens on a match, and always has one")
    }

    pub fn game(&self) -> &Match {
        match self.source() {
            Source::Live(live) => live.game(),
            Source::Replay(replay) => replay.game(),
            Source::Editor(edited) => edited.preview(),
        }
    }

    /// Whether it may look different from when this system last ran.
    pub fn is_changed(&self) -> bool {
        match self.source() {
            Source::Live(live) => live.is_changed(),
            Source::Replay(replay) => replay.is_changed(),
            Source::Editor(edited) => edited.is_changed(),
        }
    }

    /// As it was at the start.
    pub fn map(&self) -> &Arc<Map> {
        match self.source() {
            Source::Live(live) => live.session().map(),
            Source::Replay(replay) => &replay.replay().map,
            Source::Editor(edited) => edited.map(),
        }
    }

    /// In a replay or the past of a live match, it runs ahead of the tick that is shown.
    pub fn history(&self) -> Option<&History> {
        self.live().map(|live| live.history()).or(self.replay().map(|replay| replay.history()))
    }

    pub fn heatmaps(&self) -> Option<&Heatmaps> {
        self.shown_playback().map(Playback::heatmaps).or(self.live().map(|live| live.heatmaps()))
    }

    pub fn recent(&self) -> Option<&Recent> {
        self.shown_playback().map(Playback::recent).or(self.live().map(|live| live.recent()))
    }

    fn shown_playback(&self) -> Option<&Playback> {
        self.live().map_or(self.playback(), LiveMatch::shown_past)
    }

    /// That of a replay, or of a live match that is rewound.
    pub fn playback(&self) -> Option<&Playback> {
        self.live().map_or(self.replay().map(|replay| &**replay), LiveMatch::playback)
    }

    /// The last tick that can be sought.
    pub fn last_tick(&self) -> u32 {
        self.live().map(|live| live.session().game().tick()).or(self.playback().map(Playback::length)).unwrap_or(0)
    }

    pub fn live(&self) -> Option<&LiveMatch> {
        self.live.as_deref()
    }

    /// The colony whose queen the player is, while there is time left.
    pub fn reigning(&self) -> Option<usize> {
        self.live().filter(|live| !live.game().is_over())?.player_colony()
    }

    pub fn replay(&self) -> Option<&WatchedReplay> {
        self.replay.as_deref()
    }

    pub fn is_edited(&self) -> bool {
        matches!(self.source(), Source::Editor(_))
    }

    /// In the editor, or waiting behind this match.
    pub fn has_unsaved_map(&self) -> bool {
        self.edited.as_ref().is_some_and(|edited| edited.is_unsaved())
    }
}
