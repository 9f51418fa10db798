//! What users have typed, as it is handed back to them in a message or a command.

const LONGEST_QUOTE: usize = 60;
/// Only this much of a mistyped name is compared, so that a flood of text takes no time.
const LONGEST_COMPARED: usize = 80;
const LONGEST_FILE_WORD: usize = 20;

/// Users' text as it may appear in a message: quoted, short, and unable to steer a terminal.
pub fn quoted(text: &str) -> String {
    format!("`{}`", printable(text, LONGEST_QUOTE))
}

/// At most `limit` characters of `text`, with control characters spelt out.
pub fn printable(text: &str, limit: usize) -> String {
    let mut shown = String::new();
    for (count, character) in text.chars().enumerate() {
        if count == limit {
            shown.push('…');
            break;
        }
        if character.is_control() {
            shown.extend(character.escape_default());
        } else {
            shown.push(character);
        }
    }
    shown
}

/// The known name that `typed` most likely meant.
pub fn nearest<'a>(typed: &str, known: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let typed: String = typed.chars().take(LONGEST_COMPARED).collect();
    known.min_by_key(|name| {
        let whole_distance = strsim::damerau_levenshtein(&typed, name);
        // A section that is wrong or missing counts as one slip, so that `workers` finds `colony.workers`.
        let distance_without_section = strsim::damerau_levenshtein(after_last_dot(&typed), after_last_dot(name)) + 1;
        whole_distance.min(distance_without_section)
    })
}

fn after_last_dot(name: &str) -> &str {
    name.rsplit('.').next().unwrap_or(name)
}

/// The word quoted where this system's shells would need it, and with no control character in it.
pub fn shell_word(word: &str) -> String {
    if cfg!(windows) { windows_word(word) } else { posix_word(word) }
}

/// Quotes a word for both cmd and PowerShell where there is such a form, and else for PowerShell.
fn windows_word(word: &str) -> String {
    let word = printable(word, usize::MAX);
    if needs_no_quotes(&word, r"=:._-/\") {
        return word;
    }
    let is_safe_in_double_quotes = !word.contains(['"', '“', '”', '„', '$', '`', '%', '!']) && !word.ends_with('\\');
    if is_safe_in_double_quotes {
        return format!("\"{word}\"");
    }
    let mut inside = String::new();
    for character in word.chars() {
        inside.push(character);
        // PowerShell takes each of these for a single quote, unless it is doubled.
        if "'‘’‚‛".contains(character) {
            inside.push(character);
        }
    }
    format!("'{inside}'")
}

fn posix_word(word: &str) -> String {
    if word.contains(char::is_control) {
        return printf_word(word);
    }
    if needs_no_quotes(word, "=:,._-/") {
        return word.to_owned();
    }
    match shlex::try_quote(word) {
        Ok(quoted) => quoted.into_owned(),
        Err(_) => word.to_owned(),
    }
}

/// A call of `printf` that gives the word, which is how any POSIX shell can spell a control character.
fn printf_word(word: &str) -> String {
    let mut spelt = String::new();
    for byte in word.bytes() {
        if byte.is_ascii_alphanumeric() {
            spelt.push(char::from(byte));
        } else {
            spelt += &format!("\\{byte:03o}");
        }
    }
    format!("\"$(printf '{spelt}')\"")
}

fn needs_no_quotes(word: &str, safe_punctuation: &str) -> bool {
    let is_safe = |character: char| character.is_ascii_alphanumeric() || safe_punctuation.contains(character);
    !word.is_empty() && word.chars().all(is_safe)
}

/// An option and its value, with a space in front.
pub fn shell_option(option: &str, value: &str) -> String {
    // A value that stood alone and started with a dash would be taken for another option.
    let separator = if value.starts_with('-') { '=' } else { ' ' };
    format!(" {option}{separator}{}", shell_word(value))
}

/// A short part of a file's name that every system and every URL takes.
pub fn file_word(text: &str) -> String {
    text.chars()
        .take(LONGEST_FILE_WORD)
        .map(|letter| if letter.is_ascii_alphanumeric() { letter.to_ascii_lowercase() } else { '_' })
        .collect()
}

/// The text with an apostrophe in front unless it starts with a letter, as a spreadsheet would take `=1+1`
/// for a formula and `1-2` for a date.
pub fn spreadsheet_text(text: &str) -> String {
    if text.starts_with(char::is_alphabetic) { text.to_owned() } else { format!("'{text}") }
}

#[cfg(test)]
mod tests {
    #[test]
    fn windows_gets_double_quotes_unless_a_shell_would_look_inside_them() {
        for (word, quoted) in [
            (r"mine=wasm:C:\bots\bot.wasm", r"mine=wasm:C:\bots\bot.wasm"),
            ("exec:python 'my bot/bot.py'", r#""exec:python 'my bot/bot.py'""#),
            ("warlord:army=9,wave=1", r#""warlord:army=9,wave=1""#),
            ("", r#""""#),
            ("Zoé's $5", "'Zoé''s $5'"),
        ] {
            assert_eq!(super::windows_word(word), quoted);
        }
    }
}
