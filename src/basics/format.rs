//! Numbers, times and tables as people read them.

use unicode_truncate::{Alignment, UnicodeTruncateStr};
use unicode_width::UnicodeWidthStr;

use crate::basics::limits::TICKS_PER_SECOND;

/// `12,345`
pub fn grouped(number: impl Into<u64>) -> String {
    indicatif::HumanCount(number.into()).to_string()
}

/// `+1,200`, `-35`
pub fn signed(number: i64) -> String {
    format!("{}{}", if number < 0 { '-' } else { '+' }, grouped(number.unsigned_abs()))
}

/// At most four characters: `987`, `1.2k`, `35k`, `2.5M`.
pub fn compact(number: u64) -> String {
    let (scale, suffix) = match number {
        ..1000 => return number.to_string(),
        1000..1_000_000 => (1000, 'k'),
        1_000_000..1_000_000_000 => (1_000_000, 'M'),
        _ => (1_000_000_000, 'G'),
    };
    match (number / scale, number % scale * 10 / scale) {
        (whole @ ..10, tenths @ 1..) => format!("{whole}.{tenths}{suffix}"),
        (whole, _) => format!("{whole}{suffix}"),
    }
}

/// `1:05`, rounded up so that a clock shows 0:00 only at the end.
pub fn clock(ticks: u32) -> String {
    let seconds = ticks.div_ceil(TICKS_PER_SECOND);
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

/// `1 ant`, `2 ants`
pub fn counted(number: impl Into<u64>, noun: &str) -> String {
    let number = number.into();
    format!("{} {noun}{}", grouped(number), if number == 1 { "" } else { "s" })
}

/// Exactly `columns` wide on a terminal: padded, or cut short with an ellipsis.
pub fn fitted(text: &str, columns: usize) -> String {
    let shown =
        if text.width() > columns { format!("{}…", text.unicode_truncate(columns - 1).0) } else { text.into() };
    shown.unicode_pad(columns, Alignment::Left, true).into_owned()
}

/// Columns aligned by their width on a terminal: the first `text_columns` to the left, the rest to the right.
pub fn table(text_columns: usize, rows: &[Vec<String>]) -> String {
    let width = |column: usize| rows.iter().filter_map(|row| row.get(column)).map(|cell| cell.width()).max();
    let widths: Vec<usize> = (0..).map_while(width).collect();
    let line = |row: &Vec<String>| {
        let cells = row.iter().zip(&widths).enumerate().map(|(column, (cell, &width))| {
            cell.unicode_pad(width, if column < text_columns { Alignment::Left } else { Alignment::Right }, false)
        });
        format!("{}\n", cells.collect::<Vec<_>>().join("  ").trim_end())
    };
    rows.iter().map(line).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_go_by_display_width() {
        let rows = [["蟻の女王", "1"], ["Zoe\u{301}", "22"], ["🐜", "3"]].map(|row| row.map(String::from).to_vec());
        assert_eq!(table(1, &rows), "蟻の女王   1\nZoe\u{301}       22\n🐜         3\n");
        assert_eq!(["蟻の女王", "蟻", "a蟻の女"].map(|text| fitted(text, 6)), ["蟻の… ", "蟻    ", "a蟻の…"]);
    }
}
