//! What has happened, for the plugins that show it.

use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<MatchOpened>()
        .add_message::<MatchJumped>()
        .add_message::<TickPlayed>()
        .add_message::<MatchEnded>()
        .add_message::<PastChanged>()
        .add_message::<ReignChanged>();
}

/// Another match, replay or edited map has taken the window.
#[derive(Message)]
pub struct MatchOpened;

/// The match that is shown has changed other than by a tick or a brush: by a seek, or in the editor.
#[derive(Message)]
pub struct MatchJumped;

/// The screen's game has moved on. A fixed step without this message counts as one that has to wait.
#[derive(Message)]
pub struct TickPlayed;

#[derive(Message)]
pub struct MatchEnded;

/// The live match goes on from an earlier moment, under the rules of that moment.
#[derive(Message)]
pub struct PastChanged;

/// The player has become a queen, or has started another match as one, or is one no longer.
#[derive(Message, Clone, Copy)]
pub struct ReignChanged {
    pub colony: Option<usize>,
    /// Whether the map should be seen as that colony sees it.
    pub has_fog: bool,
}
