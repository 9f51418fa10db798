//! What has happened, for the plugins that show it or sound it.

use bevy::prelude::*;

use super::choices::FileAction;
use crate::simon::Colour;
use crate::watch::Summary;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<MatchOpened>()
        .add_message::<MatchJumped>()
        .add_message::<TickPlayed>()
        .add_message::<DuelFought>()
        .add_message::<PointsDelivered>()
        .add_message::<AntHatched>()
        .add_message::<OrderGiven>()
        .add_message::<MatchEnded>()
        .add_message::<RunLeft>()
        .add_message::<PastChanged>()
        .add_message::<ReignChanged>()
        .add_message::<SideGameMove>()
        .add_message::<FileSaved>();
}

/// Another match, replay or edited map has taken the window.
#[derive(Message)]
pub struct MatchOpened;

/// The match that is shown has changed other than by a tick or a brush: by a seek, or in the editor.
#[derive(Message)]
pub struct MatchJumped;

/// The screen's game has moved on. Without it, a fixed step counts as one that has to wait.
#[derive(Message)]
pub struct TickPlayed;

/// On this tick, once or more; and so for the next three.
#[derive(Message)]
pub struct DuelFought;

#[derive(Message)]
pub struct PointsDelivered;

#[derive(Message)]
pub struct AntHatched;

#[derive(Message)]
pub struct OrderGiven;

#[derive(Message)]
pub struct MatchEnded;

/// A live match has given way to another, or to another course of itself.
#[derive(Message)]
pub struct RunLeft {
    pub summary: Summary,
    /// Whether it is how a match first went, which is played to its end and compared with.
    pub is_first_of_match: bool,
}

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

#[derive(Message, Clone, Copy)]
pub enum SideGameMove {
    TreasureFound,
    PadLit(Colour),
    Won,
    Lost,
}

#[derive(Message)]
pub struct FileSaved(pub FileAction);
