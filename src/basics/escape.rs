//! What users have typed, as it is handed back to them in a message or a command.

/// Users' text as it may appear in a message: quoted, short, and unable to steer a terminal.
pub fn quoted(text: &str) -> String {
    format!("`{}`", printable(text, 60))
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
    let typed: String = typed.chars().take(80).collect();
    known.min_by_key(|name| {
        let tail = name.rsplit('.').next().unwrap_or(name);
        let typed_tail = typed.rsplit('.').next().unwrap_or(&typed);
        let whole = strsim::damerau_levenshtein(&typed, name);
        whole.min(strsim::damerau_levenshtein(typed_tail, tail) + 1)
    })
}

/// Quoted where this system's shells would need it, and with no control character in it.
pub fn shell_word(word: &str) -> String {
    if cfg!(windows) { windows_word(word) } else { posix_word(word) }
}

/// For both cmd and PowerShell where there is such a form, and else for PowerShell.
fn windows_word(word: &str) -> String {
    let word = printable(word, usize::MAX);
    let is_plain = |character: char| character.is_ascii_alphanumeric() || r"=:._-/\".contains(character);
    match word {
        _ if !word.is_empty() && word.chars().all(is_plain) => word,
        _ if word.contains(['"', '“', '”', '„', '$', '`', '%', '!']) || word.ends_with('\\') => {
            let doubled = |letter: char| std::iter::repeat_n(letter, 1 + usize::from("'‘’‚‛".contains(letter)));
            format!("'{}'", String::from_iter(word.chars().flat_map(doubled)))
        }
        _ => format!("\"{word}\""),
    }
}

fn posix_word(word: &str) -> String {
    let is_plain = |character: char| character.is_ascii_alphanumeric() || "=:,._-/".contains(character);
    if word.contains(char::is_control) {
        let spell =
            |byte: u8| if byte.is_ascii_alphanumeric() { char::from(byte).into() } else { format!("\\{byte:03o}") };
        return format!("\"$(printf '{}')\"", word.bytes().map(spell).collect::<String>());
    }
    match shlex::try_quote(word) {
        Ok(quoted) if word.is_empty() || !word.chars().all(is_plain) => quoted.into_owned(),
        _ => word.to_owned(),
    }
}

/// With a space in front. A value that looks like an option is joined to its own.
pub fn shell_option(option: &str, value: &str) -> String {
    format!(" {option}{}{}", if value.starts_with('-') { '=' } else { ' ' }, shell_word(value))
}

/// A short part of a file's name that every system and every URL takes.
pub fn file_word(text: &str) -> String {
    text.chars()
        .take(20)
        .map(|letter| if letter.is_ascii_alphanumeric() { letter.to_ascii_lowercase() } else { '_' })
        .collect()
}

/// With an apostrophe in front unless it starts with a letter, as a spreadsheet would take `=1+1`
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
