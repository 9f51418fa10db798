//! What all of a player's requests have in common.

use bevy::prelude::*;

/// A message that a key, a button or a test sends to ask for something.
///
/// The plugin that carries it out matches it with no wildcard arm. It is defined there, unless it has several readers.
pub trait Action: Message + Clone {
    /// Whether the match or the map that is on would be gone. Such a button ignores the second half of a double click.
    fn discards_work(&self) -> bool {
        false
    }
}

/// Reads all of this frame's messages, and says whether there were any.
pub fn any<M: Message>(messages: &mut MessageReader<M>) -> bool {
    let has_any = !messages.is_empty();
    messages.clear();
    has_any
}
