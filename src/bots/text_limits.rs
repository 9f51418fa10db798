//! How much text a bot of either kind may send at once.

pub const MAX_LINE_BYTES: usize = 4096;
pub const MAX_NOTE_CHARS: usize = 120;
