//! The sounds that any plugin can ask for.

use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Cue>();
}

/// Asks for a sound. One that has only just been heard is left out.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub enum Cue {
    Fight,
    Hatching,
    Delivery,
    Order,
    Fanfare,
    Note { hertz: f32 },
}
