//! The command after `exec:`, which is split as a shell would split it but run without one.

use crate::basics::error::{Error, Result};
use crate::basics::escape::{quoted, shell_word};

/// On Windows, `python3` only opens a shop.
pub const PYTHON: &str = if cfg!(windows) { "python" } else { "python3" };

#[derive(Clone, PartialEq, Eq)]
pub struct Program {
    line: String,
    words: Vec<String>,
}

impl Program {
    pub fn parse(line: &str) -> Result<Self> {
        let line = line.trim();
        let program = match shlex::split(&escaped(line)) {
            Some(words) if !words.is_empty() => Self { line: line.to_owned(), words },
            Some(_) => {
                return Err(Error::bad_input(format!("`exec:` needs a command, such as `exec:{PYTHON} bot.py`")));
            }
            None => {
                return Err(Error::bad_input(format!("the command {} has a quote that is never closed", quoted(line))));
            }
        };
        // The first program would get the rest as arguments, and `tee` would write over the bot's source.
        if program.shell_syntax().contains(&"|") {
            return Err(Error::bad_input(program.needs_a_shell("|")));
        }
        Ok(program)
    }

    pub fn line(&self) -> &str {
        &self.line
    }

    /// Never empty.
    pub fn words(&self) -> &[String] {
        &self.words
    }

    /// For a command that a shell would have run differently.
    pub fn warning(&self) -> Option<String> {
        self.shell_syntax().first().map(|syntax| self.needs_a_shell(syntax))
    }

    fn needs_a_shell(&self, syntax: &str) -> String {
        let remedy = format!("exec:sh -c {}", shell_word(&self.line));
        format!(
            "no shell runs the command {}, so its `{syntax}` is plain text. Quote it if that is meant, or ask for a \
             shell: --brain {}",
            quoted(&self.line),
            shell_word(&remedy)
        )
    }

    /// What a shell would act on, outside quotes and comments.
    fn shell_syntax(&self) -> Vec<&'static str> {
        const ANYWHERE: [&str; 13] = ["||", "|", "&&", "&", ";", ">", "<", "(", "*", "?", "\n", "$", "`"];
        let is_assignment = self.words[0].split_once('=').is_some_and(|(name, _)| !name.contains('/'));
        let (mut found, line) = (Vec::from_iter(is_assignment.then_some("=")), escaped(&self.line));
        let (mut characters, mut quote, mut starts_word) = (line.char_indices(), None, true);
        while let Some((at, character)) = characters.next() {
            match (quote, character) {
                (Some(open), _) if open == character => quote = None,
                (Some('\''), _) => {}
                (_, '\\') => _ = characters.next(),
                (Some(_), '$') => found.push("$"),
                (Some(_), '`') => found.push("`"),
                (Some(_), _) => {}
                (None, '\'' | '"') => quote = Some(character),
                (None, '#') if starts_word => break,
                (None, '~') if starts_word => found.push("~"),
                (None, _) => {
                    if let Some(syntax) = ANYWHERE.into_iter().find(|syntax| line[at..].starts_with(syntax)) {
                        characters.by_ref().take(syntax.len() - 1).for_each(drop);
                        found.push(syntax);
                    }
                }
            }
            starts_word = character.is_whitespace();
        }
        found
    }
}

/// A backslash is part of a path on Windows, not an escape.
fn escaped(line: &str) -> String {
    if cfg!(windows) { line.replace('\\', "\\\\") } else { line.to_owned() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pipe_is_refused_with_a_command_that_keeps_it() {
        for line in ["tee in.log | python3 bot.py", "tee in.log|python3 'my bot.py'", "a |& b", "a || b | c"] {
            let message = Program::parse(line).err().unwrap().to_string();
            let option = shlex::split(message.split_once("--brain ").unwrap().1).unwrap();
            let remedy = Program::parse(option[0].strip_prefix("exec:").unwrap()).unwrap();
            assert_eq!((remedy.words(), remedy.warning()), (&["sh", "-c", line].map(String::from)[..], None));
        }
    }

    #[test]
    fn other_shell_syntax_gets_a_warning_unless_it_is_quoted() {
        for (line, syntax) in [
            ("bot 2> log", ">"),
            ("bot < moves", "<"),
            ("make && bot", "&&"),
            ("bot || true", "||"),
            ("bot; true", ";"),
            ("bot &", "&"),
            ("bot \"$HOME\"", "$"),
            ("bot ~/moves", "~"),
            ("bot *.txt", "*"),
            ("DEBUG=1 bot", "="),
        ] {
            assert!(Program::parse(line).unwrap().warning().unwrap().contains(&format!("its `{syntax}`")), "{line}");
        }
        for line in ["bot 'a|b' \"c > d\" '$e'", "bot --level=2 old~", "./a=b/bot", "bot # a | b"] {
            assert_eq!(Program::parse(line).unwrap().warning(), None, "{line}");
        }
    }
}
