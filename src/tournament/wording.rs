//! How labels and figures are written, in the report and on the site alike.

use unicode_truncate::UnicodeTruncateStr;
use unicode_width::UnicodeWidthStr;

use crate::basics::escape::printable;
use crate::basics::format::grouped;
use crate::basics::statistics::Interval;

pub const LABEL_COLUMNS: usize = 48;
const LABEL_HEAD_COLUMNS: usize = 12;

/// A long label is shortened in the middle, as two bots' commands tend to differ only near the end.
pub fn label(brain: &str) -> String {
    let brain = printable(brain, usize::MAX);
    if brain.width() <= LABEL_COLUMNS {
        return brain;
    }
    let (head, _) = brain.unicode_truncate(LABEL_HEAD_COLUMNS);
    let (tail, _) = brain.unicode_truncate_start(LABEL_COLUMNS - LABEL_HEAD_COLUMNS - 1);
    format!("{head}…{tail}")
}

pub fn rating(rating: f64) -> String {
    format!("{rating:.0}")
}

pub fn points(score: f64) -> String {
    grouped(score.round() as u64)
}

pub fn percent(share: f64) -> String {
    format!("{:.0}%", share * 100.0)
}

pub fn bracketed(interval: Option<Interval>, written: impl Fn(f64) -> String) -> String {
    match interval {
        Some([low, high]) => format!("({} to {})", written(low), written(high)),
        None => String::new(),
    }
}
