//! The names under which brains are shown: short enough for a table, and no two that look the same.

use std::collections::BTreeSet;

use unicode_security::skeleton;
use unicode_truncate::UnicodeTruncateStr;

use super::wording::{LABEL_COLUMNS, label};
use crate::basics::escape::printable;

/// At most so many letters are shown in front of the place where two long labels part.
const LEAD_IN: usize = 10;
/// These take up no room: a soft hyphen, spaces and joiners of no width, and marks of direction.
const INVISIBLE: [char; 8] =
    ['\u{ad}', '\u{200b}', '\u{200c}', '\u{200d}', '\u{200e}', '\u{200f}', '\u{2060}', '\u{feff}'];

/// Gives a name for each label, in the same order.
pub fn shown_names(labels: &[&str]) -> Vec<String> {
    let mut looks_taken = BTreeSet::new();
    let mut names = Vec::new();
    for own in labels {
        let is_cut_alike = |other: &&&str| *other != own && label(other) == label(own);
        let stem = match labels.iter().filter(is_cut_alike).map(|other| letters_in_common(own, other)).min() {
            Some(common) => cut_to_show_letter(own, common),
            None => label(own),
        };
        let mut name = stem.clone();
        let mut copy = 1;
        while !looks_taken.insert(look_of(&name)) {
            copy += 1;
            name = format!("{stem} ({copy})");
        }
        names.push(name);
    }
    names
}

fn letters_in_common(one: &str, other: &str) -> usize {
    one.chars().zip(other.chars()).take_while(|(a, b)| a == b).count()
}

/// Shows a long label from the word that holds the letter at `place`.
fn cut_to_show_letter(long: &str, place: usize) -> String {
    let letters = Vec::from_iter(long.chars());
    let lead_in = letters[..place].iter().rev().take(LEAD_IN).take_while(|letter| letter.is_alphanumeric()).count();
    let rest = printable(&String::from_iter(&letters[place - lead_in..]), usize::MAX);
    let (shown, _) = rest.unicode_truncate(LABEL_COLUMNS - 2);
    let ending = if shown.len() < rest.len() { "…" } else { "" };
    format!("…{shown}{ending}")
}

/// Two names have the same look if they differ only in spaces, in what is invisible, or in letters of the same shape.
fn look_of(name: &str) -> String {
    let visible = name.replace(INVISIBLE, "");
    skeleton(&Vec::from_iter(visible.split_whitespace()).join(" ")).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn long_labels_that_differ_in_the_middle_show_where_they_differ() {
        let of = |student: &str| {
            format!("Introduction to programming, {student}, final submission for the ant contest, week 12")
        };
        let names = shown_names(&[&of("Ann Lee"), &of("Bo Chan"), "cy"]);
        assert!(names[0].starts_with("…Ann Lee") && names[1].starts_with("…Bo Chan") && names[2] == "cy", "{names:?}");
    }

    #[test]
    fn labels_that_look_the_same_get_a_number() {
        let labels = ["zoe a", "zoe  a", "z\u{43e}e a", "zoe\u{200b} a", "zo\u{eb}", "zoe\u{308}"];
        let numbers =
            Vec::from_iter(shown_names(&labels).iter().zip(labels).map(|(name, label)| name.replace(label, "")));
        assert_eq!(numbers, ["", " (2)", " (3)", " (4)", "", " (2)"]);
    }
}
