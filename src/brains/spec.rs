//! What `--brain` says: `NAME[:DIAL=N,...]`, `wasm:FILE` or `exec:COMMAND`, with `LABEL=` in front if wanted.

use std::fmt;
use std::sync::Arc;

use super::dials::{Dial, Dials};
use super::roster::{ListedBrain, Roster};
use crate::basics::error::{Error, Result};
use crate::basics::escape::{nearest, printable, quoted};
use crate::battle::Seat;
use crate::bots::{Bot, BotModule, BotOptions, Program, Sandboxed};

const MAX_LABEL_CHARS: usize = 200;
/// A spec with no label is shown as it was written, up to this length.
const MAX_SHOWN_CHARS: usize = 1000;

#[derive(Clone)]
pub struct BrainSpec {
    pub label: Option<String>,
    pub player: Player,
    pub dials: Dials,
}

#[derive(Clone)]
pub enum Player {
    Listed(ListedBrain),
    Sandboxed(Arc<BotModule>),
    Bot(Program),
}

impl BrainSpec {
    pub fn of(entry: &ListedBrain) -> Self {
        Self { label: None, player: Player::Listed(entry.clone()), dials: entry.usual }
    }

    pub fn of_bot(command: &str) -> Result<Self> {
        Ok(Self { label: None, player: Player::Bot(Program::parse(command)?), dials: Dials::NONE })
    }

    pub fn of_module(module: Arc<BotModule>) -> Self {
        Self { label: None, player: Player::Sandboxed(module), dials: Dials::NONE }
    }

    pub fn module(&self) -> Option<&Arc<BotModule>> {
        if let Player::Sandboxed(module) = &self.player { Some(module) } else { None }
    }

    pub fn entry(&self) -> Option<&ListedBrain> {
        if let Player::Listed(entry) = &self.player { Some(entry) } else { None }
    }

    pub fn program(&self) -> Option<&Program> {
        if let Player::Bot(program) = &self.player { Some(program) } else { None }
    }

    pub fn parse(text: &str, roster: &Roster) -> Result<Self> {
        let parts = Parts::of(text);
        let label = parts.label.map(checked_label).transpose()?;
        let spec = if parts.is_named("exec") {
            Self::of_bot(parts.rest)?
        } else if parts.is_named("wasm") {
            Self::of_module(BotModule::open(parts.rest.trim())?)
        } else {
            Self::of(find_brain(parts.name, roster)?).with_dials(parts.rest)?
        };
        Ok(Self { label, ..spec })
    }

    /// Turns the dials as `DIAL=N,...` says.
    fn with_dials(mut self, assignments: &str) -> Result<Self> {
        for assignment in assignments.split(',').filter(|assignment| !assignment.trim().is_empty()) {
            let (name, text) = assignment.split_once('=').unwrap_or((assignment, ""));
            let dial = self.dial(name)?;
            *(dial.value)(&mut self.dials) = dial.read(text)?;
        }
        Ok(self)
    }

    /// What may be files of the bot in `text`: its module, or each word of its command.
    pub fn files_named_in(text: &str) -> Vec<String> {
        let parts = Parts::of(text);
        if parts.is_named("wasm") {
            vec![parts.rest.trim().to_owned()]
        } else if parts.is_named("exec")
            && let Ok(program) = Program::parse(parts.rest)
        {
            program.words().to_vec()
        } else {
            Vec::new()
        }
    }

    /// Like [`parse`](Self::parse), but refuses bots, as `text` comes from a file that anyone may have written.
    pub fn built_in(text: &str, roster: &Roster) -> Result<Self> {
        let spec = Self::parse(text, roster)?;
        if spec.entry().is_none() {
            return Err(Error::bad_input(format!("{} is not a built-in brain", quoted(text))));
        }
        Ok(spec)
    }

    pub fn dial(&self, name: &str) -> Result<&'static Dial> {
        let no_dials = |brain: &str| Error::bad_input(format!("the brain {} has no dials", quoted(brain)));
        let Some(entry) = self.entry() else { return Err(no_dials(&self.label())) };
        if entry.dials.is_empty() {
            return Err(no_dials(&entry.name));
        }
        if let Some(dial) = entry.dials.iter().find(|dial| dial.name.eq_ignore_ascii_case(name.trim())) {
            return Ok(dial);
        }
        let names: Vec<&str> = entry.dials.iter().map(|dial| dial.name).collect();
        Err(Error::bad_input(format!("unknown dial {}; the dials are {}", quoted(name), names.join(", "))))
    }

    /// The name that results show.
    pub fn label(&self) -> String {
        self.label.clone().unwrap_or_else(|| printable(&self.to_string(), MAX_SHOWN_CHARS))
    }

    /// Makes the player ready for a match. If it is a program, this starts it.
    pub fn seat(&self, colony: usize, seed: u64, options: &BotOptions) -> Result<Seat> {
        let controller = match &self.player {
            Player::Listed(entry) => (entry.controller)(self.dials),
            Player::Sandboxed(module) => Arc::new(Sandboxed::new(module, options.sandbox, &options.log)?),
            Player::Bot(program) => Arc::new(Bot::start(program, colony, seed, options)?),
        };
        Ok(Seat { label: self.label(), controller })
    }
}

#[cfg(feature = "window")]
impl BrainSpec {
    /// The same spec, with its module as that is on the disk now.
    pub fn reread(&self) -> Result<Self> {
        let mut spec = self.clone();
        if let Player::Sandboxed(module) = &mut spec.player {
            *module = BotModule::open(&module.path)?;
        }
        Ok(spec)
    }

    /// Whether the two differ only in their labels and dials.
    pub fn is_same_player(&self, other: &Self) -> bool {
        match (&self.player, &other.player) {
            (Player::Listed(one), Player::Listed(other)) => one.name == other.name,
            (Player::Sandboxed(one), Player::Sandboxed(other)) => one.path == other.path,
            (Player::Bot(one), Player::Bot(other)) => one == other,
            _ => false,
        }
    }
}

/// Writes the spec as `--brain` reads it, with only the dials that have been turned.
impl fmt::Display for BrainSpec {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        if let Some(label) = &self.label {
            write!(out, "{label}=")?;
        }
        let entry = match &self.player {
            Player::Bot(program) => return write!(out, "exec:{}", program.line()),
            Player::Sandboxed(module) => return write!(out, "wasm:{}", module.path),
            Player::Listed(entry) => entry,
        };
        write!(out, "{}", entry.name)?;
        let mut separator = ':';
        for dial in entry.dials {
            let value = dial.value_in(self.dials);
            if value != dial.value_in(entry.usual) {
                write!(out, "{separator}{}={value}", dial.name)?;
                separator = ',';
            }
        }
        Ok(())
    }
}

/// A spec, split as `LABEL=NAME:REST`. An `=` in the rest belongs to a dial or a command.
struct Parts<'a> {
    label: Option<&'a str>,
    name: &'a str,
    rest: &'a str,
}

impl<'a> Parts<'a> {
    fn of(text: &'a str) -> Self {
        let (head, rest) = text.trim().split_once(':').unwrap_or((text, ""));
        match head.split_once('=') {
            Some((label, name)) => Self { label: Some(label), name: name.trim(), rest },
            None => Self { label: None, name: head.trim(), rest },
        }
    }

    fn is_named(&self, name: &str) -> bool {
        self.name.eq_ignore_ascii_case(name)
    }
}

fn find_brain<'a>(name: &str, roster: &'a Roster) -> Result<&'a ListedBrain> {
    if let Some(entry) = roster.entries().iter().find(|entry| entry.name.eq_ignore_ascii_case(name)) {
        return Ok(entry);
    }
    let names: Vec<&str> = roster.entries().iter().map(|entry| entry.name.as_str()).collect();
    Err(Error::bad_input(format!(
        "unknown brain {}; did you mean `{}`? The brains are {}, wasm:FILE for a sandboxed bot, and \
         exec:COMMAND for a program",
        quoted(name),
        nearest(name, names.iter().copied()).unwrap_or_default(),
        names.join(", ")
    )))
}

fn checked_label(label: &str) -> Result<String> {
    let label = label.trim();
    if label.is_empty() || label.chars().count() > MAX_LABEL_CHARS || label.contains(char::is_control) {
        return Err(Error::bad_input(format!(
            "{} can't be a label; it takes 1 to {MAX_LABEL_CHARS} printable characters",
            quoted(label)
        )));
    }
    Ok(label.to_owned())
}
