//! The command after `exec:`, which is split as a shell would split it but run without one.

use super::shell_syntax;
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
        if crate::platform::IS_BROWSER {
            return Err(Error::bad_input("a browser can't run programs; drop a .wasm bot on the page instead"));
        }
        let line = line.trim();
        let Some(words) = shlex::split(&escaped(line)) else {
            return Err(Error::bad_input(format!("the command {} has a quote that is never closed", quoted(line))));
        };
        if words.is_empty() {
            return Err(Error::bad_input(format!("`exec:` needs a command, such as `exec:{PYTHON} bot.py`")));
        }
        let program = Self { line: line.to_owned(), words };
        // A pipe is refused, as its first program would get the rest as arguments: `tee` would write over the bot.
        if program.shell_syntax().contains(&"|") {
            return Err(Error::bad_input(program.needs_a_shell("|")));
        }
        Ok(program)
    }

    pub fn line(&self) -> &str {
        &self.line
    }

    /// The first word, which names the file to run.
    pub(super) fn name(&self) -> &str {
        &self.words[0]
    }

    /// There is always at least one word.
    pub fn words(&self) -> &[String] {
        &self.words
    }

    /// A warning for a command that a shell would have run differently.
    pub fn warning(&self) -> Option<String> {
        self.shell_syntax().first().map(|syntax| self.needs_a_shell(syntax))
    }

    fn needs_a_shell(&self, syntax: &str) -> String {
        // Windows has no `sh`, and its `cmd` can't read the quotes that a program is handed.
        let remedy = if cfg!(windows) {
            r"put the command in a file bot.cmd, with an @ before it, and give --brain exec:.\bot.cmd".to_owned()
        } else {
            format!("ask for a shell: --brain {}", shell_word(&format!("exec:sh -c {}", shell_word(&self.line))))
        };
        format!(
            "no shell runs the command {}, so its `{syntax}` is plain text. Quote it if that is meant, or {remedy}",
            quoted(&self.line)
        )
    }

    fn shell_syntax(&self) -> Vec<&'static str> {
        shell_syntax::find(&escaped(&self.line), self.name())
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
    #[cfg(unix)]
    fn a_pipe_is_refused_with_a_command_that_keeps_it() {
        for line in ["tee in.log | python3 bot.py", "tee in.log|python3 'my bot.py'", "a |& b", "a || b | c"] {
            let message = Program::parse(line).err().unwrap().to_string();
            let (_, option) = message.split_once("--brain ").unwrap();
            let option = shlex::split(option).unwrap();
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
