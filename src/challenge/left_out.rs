//! What a challenge's file says to no effect. Released versions opened such files, so these are remarks and no errors.

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::basics::format::clock;
use crate::basics::text;
use crate::battle::QueenCommand;
use crate::settings::Settings;

pub fn remark(text: &str, offset: usize, what: &str) -> String {
    format!("line {}: {what}", text::line_number(text, offset))
}

/// Says why a step of the solution does nothing. Gives `None` if it does something.
pub fn why_idle(tick: u32, command: QueenCommand, settings: &Settings) -> Option<String> {
    if tick >= settings.total_ticks() {
        Some(format!("never comes, as the match ends at {}", clock(settings.total_ticks())))
    } else if matches!(command, QueenCommand::Flag(..)) && !settings.flags {
        Some("does nothing, as `orders.flags` is off".to_owned())
    } else {
        None
    }
}

/// Gives a remark for each list that has too many numbers, as the TOML reader drops the surplus without a word.
pub fn surplus_numbers(text: &str) -> Vec<String> {
    let mut lists = Vec::new();
    if let Ok(table) = DeTable::parse(text) {
        find_lists_in(table.get_ref(), &mut lists);
    }
    lists.sort_by_key(|list| list.offset);
    lists.iter().map(|list| remark(text, list.offset, &list.complaint())).collect()
}

/// A list that has more numbers than it takes.
struct LongList {
    key: String,
    /// Where the list begins in the text.
    offset: usize,
    takes: usize,
    has: usize,
}

impl LongList {
    fn complaint(&self) -> String {
        let Self { key, takes, has, .. } = self;
        let advice = if *takes == 2 { "; each place is a pair of its own, such as [20, 30]" } else { "" };
        format!("`{key}` has {has} numbers where it takes {takes}, and the rest are left out{advice}")
    }
}

fn find_lists_in(table: &DeTable, lists: &mut Vec<LongList>) {
    for (key, value) in table {
        find_lists(key.get_ref(), value, lists);
    }
}

/// Every list of numbers in a challenge is a pair, but for its three `stars`.
fn find_lists(key: &str, value: &Spanned<DeValue>, lists: &mut Vec<LongList>) {
    match value.get_ref() {
        DeValue::Table(table) => find_lists_in(table, lists),
        DeValue::Array(items) if items.first().is_some_and(|first| first.get_ref().is_integer()) => {
            let takes = if key == "stars" { 3 } else { 2 };
            if items.len() > takes {
                lists.push(LongList { key: key.to_owned(), offset: value.span().start, takes, has: items.len() });
            }
        }
        DeValue::Array(items) => {
            for item in items.iter() {
                find_lists(key, item, lists);
            }
        }
        _ => {}
    }
}
