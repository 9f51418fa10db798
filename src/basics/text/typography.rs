//! Undoes what word processors and PDFs do to plain characters, but never inside a string of TOML.

use crate::basics::error::Result;

/// The text with plain dashes, spaces and line breaks, and without invisible characters.
/// Quotes stay, as a name may have one.
pub fn plain_text(text: &str) -> String {
    text.chars().filter_map(plain).collect()
}

/// The same as [`plain_text`], but with plain quotes too.
pub fn all_plain(text: &str) -> String {
    text.chars().filter_map(plain).map(plain_quote).collect()
}

/// Hands TOML to `read` with everything outside its strings made plain.
///
/// Released versions made the strings plain too, so that is tried next, and what they opened still opens. If that fails
/// as well, the first error is the one returned.
pub fn read_toml<T>(text: &str, read: impl Fn(&str) -> Result<T>) -> Result<T> {
    let careful = plain_outside_strings(text);
    let thorough = all_plain(text);
    match read(&careful) {
        Err(error) if thorough != careful => read(&thorough).map_err(|_| error),
        outcome => outcome,
    }
}

/// The plain form of a character, or `None` for an invisible one.
fn plain(character: char) -> Option<char> {
    match character {
        '\n' | '\u{85}' | '\u{2028}' | '\u{2029}' => Some('\n'),
        '\u{1a}' | '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' => None,
        '\u{2010}'..='\u{2015}' | '\u{2212}' => Some('-'),
        blank if blank.is_whitespace() => Some(' '),
        other => Some(other),
    }
}

fn plain_quote(character: char) -> char {
    match character {
        '‘' | '’' => '\'',
        '“' | '”' | '„' => '"',
        other => other,
    }
}

/// TOML in which everything is made plain but the contents of its strings.
pub fn plain_outside_strings(text: &str) -> String {
    let mut done = String::with_capacity(text.len());
    let mut rest = text;
    let mut is_comment = false;
    while let Some(first) = rest.chars().next() {
        let quote = plain_quote(first);
        if !is_comment && matches!(quote, '"' | '\'') {
            rest = copy_string(rest, quote, &mut done);
            continue;
        }
        if let Some(character) = plain(first) {
            match character {
                '#' => is_comment = true,
                '\n' => is_comment = false,
                _ => {}
            }
            done.push(character);
        }
        rest = after_first(rest);
    }
    done
}

/// Copies the string that `text` starts with, between plain `quote`s, and returns what follows it.
fn copy_string<'a>(text: &'a str, quote: char, done: &mut String) -> &'a str {
    let tripled = quote.to_string().repeat(3);
    let is_multiline = text.starts_with(&tripled);
    let delimiter = if is_multiline { &tripled[..] } else { &tripled[..1] };
    // A string that opens with a plain quote may hold curly ones.
    // One that opens with a curly quote ends at the next.
    let is_curly = !text.starts_with(quote);
    let mut rest = text.strip_prefix(delimiter).unwrap_or_else(|| after_first(text));
    done.push_str(delimiter);
    while let Some(character) = rest.chars().next() {
        let after = after_first(rest);
        let is_apostrophe = quote == '\'' && after.starts_with(char::is_alphabetic);
        if is_curly && plain_quote(character) == quote && !is_apostrophe {
            done.push(quote);
            return after;
        }
        // Of four or five quotes in a row, only the last three close a multiline string.
        let closes_later = is_multiline && after.starts_with(delimiter);
        if rest.starts_with(delimiter) && !closes_later {
            done.push_str(delimiter);
            return &rest[delimiter.len()..];
        }
        done.push(character);
        rest = after;
        // A string that is never closed ends with its line.
        if character == '\n' && !is_multiline {
            break;
        }
        // What follows a backslash is copied unread, so that an escaped quote doesn't close the string.
        if character == '\\' && quote == '"' {
            done.extend(rest.chars().next());
            rest = after_first(rest);
        }
    }
    rest
}

fn after_first(text: &str) -> &str {
    let mut characters = text.chars();
    characters.next();
    characters.as_str()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::basics::error::Error;
    use crate::battle::tests::audit::cases;

    fn value_of(text: &str) -> toml::Value {
        read_toml(text, |text| text.parse::<toml::Table>().map_err(Error::bad_input)).unwrap()["key"].clone()
    }

    #[test]
    fn what_a_word_processor_made_of_a_file_reads_as_it_was_meant() {
        for (text, meant) in [
            ("key\u{a0}= “Zoé’s map – large” # it’s “new", "Zoé’s map – large"),
            ("key = ‘Zoé’s map’", "Zoé’s map"),
            ("# don't\nkey = \"order “home” \\\" — now\"", "order “home” \" — now"),
            ("key = \"half curly”", "half curly"),
        ] {
            assert_eq!(value_of(text).as_str(), Some(meant), "{text}");
        }
        assert_eq!(value_of("key = −3").as_integer(), Some(-3));
    }

    proptest! {
        #![proptest_config(cases(500))]

        #[test]
        fn any_string_that_is_written_is_read_back(strings in prop::collection::vec("[a#“”‘’–\u{a0}\u{200b}\u{2028}\"'\\\\\n]{0,9}", 1..4)) {
            let table = toml::Table::from_iter([("key".to_owned(), strings.into())]);
            prop_assert_eq!(&value_of(&table.to_string()), &table["key"]);
        }
    }
}
