//! Moving through time, which a live match and a replay each do in their own way.

use bevy::prelude::*;

use crate::window::base::action::Action;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<TimelineAction>();
}

#[derive(Message, Clone, Copy)]
pub enum TimelineAction {
    Seek(u32),
    StepBack,
    /// Goes back to the present of a live match that was rewound.
    CatchUp,
    /// Plays a live match on from the moment on screen as a new run. Any change in its past does the same.
    Branch,
}

impl Action for TimelineAction {}
