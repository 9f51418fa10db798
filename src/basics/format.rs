//! Numbers, times and tables as people read them.

use unicode_truncate::{Alignment, UnicodeTruncateStr};
use unicode_width::UnicodeWidthStr;

use crate::basics::limits::TICKS_PER_SECOND;

/// A number with its thousands set apart, as in `12,345`.
pub fn grouped(number: impl Into<u64>) -> String {
    indicatif::HumanCount(number.into()).to_string()
}

/// A number that always has a sign, as in `+1,200` or `-35`.
pub fn signed(number: i64) -> String {
    let sign = if number < 0 { '-' } else { '+' };
    format!("{sign}{}", grouped(number.unsigned_abs()))
}

/// A time such as `1:05`, rounded up so that a clock shows 0:00 only at the end.
pub fn clock(ticks: u32) -> String {
    let seconds = ticks.div_ceil(TICKS_PER_SECOND);
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

/// A number with its noun, as in `1 ant` or `2 ants`.
pub fn counted(number: impl Into<u64>, noun: &str) -> String {
    let number = number.into();
    let ending = if number == 1 { "" } else { "s" };
    format!("{} {noun}{ending}", grouped(number))
}

/// The text at exactly `columns` wide on a terminal: padded, or cut short with an ellipsis.
#[cfg_attr(target_family = "wasm", allow(dead_code, reason = "only the terminal view calls it"))]
pub fn fitted(text: &str, columns: usize) -> String {
    let shown = if text.width() > columns {
        let (start, _) = text.unicode_truncate(columns - 1);
        format!("{start}…")
    } else {
        text.to_owned()
    };
    shown.unicode_pad(columns, Alignment::Left, true).into_owned()
}

/// Columns aligned by their width on a terminal: the first `text_columns` to the left, the rest to the right.
pub fn table(text_columns: usize, rows: &[Vec<String>]) -> String {
    let widths = column_widths(rows);
    let mut table = String::new();
    for row in rows {
        let mut cells = Vec::new();
        for (column, cell) in row.iter().enumerate() {
            let alignment = if column < text_columns { Alignment::Left } else { Alignment::Right };
            cells.push(cell.unicode_pad(widths[column], alignment, false));
        }
        table += cells.join("  ").trim_end();
        table.push('\n');
    }
    table
}

fn column_widths(rows: &[Vec<String>]) -> Vec<usize> {
    let columns = rows.iter().map(Vec::len).max().unwrap_or(0);
    let mut widths = vec![0; columns];
    for row in rows {
        for (width, cell) in widths.iter_mut().zip(row) {
            *width = cell.width().max(*width);
        }
    }
    widths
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
