//! The match on the map, whichever screen it belongs to. It can only be read.

use std::sync::Arc;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::editor::EditedMap;
use super::live::LiveMatch;
use super::replay::WatchedReplay;
use crate::battle::Match;
use crate::map::Map;
use crate::watch::{Heatmaps, History};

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
            Source::Live(live) => live.session().game(),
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

    /// A replay's runs ahead of the tick that is shown.
    pub fn history(&self) -> Option<&History> {
        self.live().map(LiveMatch::history).or(self.replay().map(|replay| replay.history()))
    }

    pub fn heatmaps(&self) -> Option<&Heatmaps> {
        self.live().map(LiveMatch::heatmaps).or(self.replay().map(|replay| replay.heatmaps()))
    }

    pub fn live(&self) -> Option<&LiveMatch> {
        self.live.as_deref()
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
