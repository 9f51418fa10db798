//! The lines that begin and end a conversation with a bot.

use super::version::Version;
use crate::basics::escape::quoted;

pub const FAREWELL: &str = "end\n";

/// The greeting is the same for every version, as the bot has not chosen one yet.
pub fn greeting(seed: u32) -> Vec<u8> {
    format!("myrmex 1 {seed}\n").into()
}

/// The version that a line such as `ready 2` asks for, or `None` for any other line.
pub fn readiness(line: &str) -> Result<Option<Version>, String> {
    let Some((front, digits)) = line.trim().rsplit_once(char::is_whitespace) else { return Ok(None) };
    let Some(before_ready) = front.trim_end().strip_suffix("ready") else { return Ok(None) };
    let Ok(number) = digits.parse() else { return Ok(None) };
    let begins_the_line = matches!(before_ready, "" | "\u{feff}");
    match Version::from_repr(number) {
        Some(version) if may_come_before_ready(before_ready) => Ok(Some(version)),
        None if begins_the_line => {
            Err(format!("asked for protocol version {}, but this game speaks 1 and 2", quoted(digits)))
        }
        _ => Ok(None),
    }
}

/// A launcher may leave a prompt or a colour code in front of `ready`, with no line break. Plain words, as in
/// `not ready 1`, make the line a remark.
fn may_come_before_ready(text: &str) -> bool {
    !text.ends_with(' ') || text.contains(['.', '…', ':', '>'])
}
