//! Finds what a shell would act on in a bot's command, which the game passes on as plain text.

/// A shell acts on these wherever they stand outside quotes. Each comes before any that it begins with.
const OPERATORS: [&str; 13] = ["||", "|", "&&", "&", ";", ">", "<", "(", "*", "?", "\n", "$", "`"];

/// Gives the signs in the order in which they stand in `line`.
pub fn find(line: &str, first_word: &str) -> Vec<&'static str> {
    let mut found = Vec::new();
    if sets_a_variable(first_word) {
        found.push("=");
    }
    let mut characters = line.char_indices();
    let mut open_quote = None;
    let mut starts_word = true;
    while let Some((place, character)) = characters.next() {
        match (open_quote, character) {
            (Some(quote), _) if character == quote => open_quote = None,
            // Between single quotes, everything is plain text.
            (Some('\''), _) => {}
            // A backslash makes the next character plain text.
            (_, '\\') => {
                characters.next();
            }
            // Between double quotes, a shell only fills in variables and the output of commands.
            (Some(_), '$') => found.push("$"),
            (Some(_), '`') => found.push("`"),
            (Some(_), _) => {}
            (None, '\'' | '"') => open_quote = Some(character),
            // The rest of the line is a comment.
            (None, '#') if starts_word => break,
            (None, '~') if starts_word => found.push("~"),
            (None, _) => {
                if let Some(operator) = OPERATORS.into_iter().find(|operator| line[place..].starts_with(operator)) {
                    found.push(operator);
                    // The second sign of `||` must not be found again as a pipe.
                    for _ in 1..operator.len() {
                        characters.next();
                    }
                }
            }
        }
        starts_word = character.is_whitespace();
    }
    found
}

fn sets_a_variable(first_word: &str) -> bool {
    first_word.split_once('=').is_some_and(|(name, _)| !name.contains('/'))
}
