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

    /// With its module as that is on the disk now.
    pub fn reread(&self) -> Result<Self> {
        let module = self.module().map(|module| BotModule::open(&module.path)).transpose()?;
        Ok(Self { player: module.map_or_else(|| self.player.clone(), Player::Sandboxed), ..self.clone() })
    }

    pub fn entry(&self) -> Option<&ListedBrain> {
        if let Player::Listed(entry) = &self.player { Some(entry) } else { None }
    }

    pub fn program(&self) -> Option<&Program> {
        if let Player::Bot(program) = &self.player { Some(program) } else { None }
    }

    pub fn parse(text: &str, roster: &Roster) -> Result<Self> {
        let (label, name, dials) = parts(text);
        let label = label.map(checked_label).transpose()?;
        if name.eq_ignore_ascii_case("exec") {
            return Ok(Self { label, ..Self::of_bot(dials)? });
        }
        if let Some(path) = Self::module_named_in(text) {
            return Ok(Self { label, ..Self::of_module(BotModule::open(path)?) });
        }
        let names = || roster.entries().iter().map(|entry| entry.name.as_str());
        let entry = roster.entries().iter().find(|entry| entry.name.eq_ignore_ascii_case(name)).ok_or_else(|| {
            Error::bad_input(format!(
                "unknown brain {}; did you mean `{}`? The brains are {}, wasm:FILE for a sandboxed bot, and \
                 exec:COMMAND for a program",
                quoted(name),
                nearest(name, names()).unwrap_or_default(),
                names().collect::<Vec<_>>().join(", ")
            ))
        })?;
        let mut spec = Self { label, ..Self::of(entry) };
        for assignment in dials.split(',').filter(|dial| !dial.trim().is_empty()) {
            let (name, text) = assignment.split_once('=').unwrap_or((assignment, ""));
            let dial = spec.dial(name)?;
            *(dial.value)(&mut spec.dials) = dial.read(text)?;
        }
        Ok(spec)
    }

    /// What may be files of the bot in `text`: its module, or each word of its command.
    pub fn files_named_in(text: &str) -> Vec<String> {
        match parts(text) {
            (_, name, path) if name.eq_ignore_ascii_case("wasm") => vec![path.trim().to_owned()],
            (_, name, command) if name.eq_ignore_ascii_case("exec") => {
                Program::parse(command).map(|program| program.words().to_vec()).unwrap_or_default()
            }
            _ => Vec::new(),
        }
    }

    fn module_named_in(text: &str) -> Option<&str> {
        let (_, name, path) = parts(text);
        name.eq_ignore_ascii_case("wasm").then(|| path.trim())
    }

    /// For a file that may have come from anyone.
    pub fn built_in(text: &str, roster: &Roster) -> Result<Self> {
        let spec = Self::parse(text, roster)?;
        spec.entry().ok_or_else(|| Error::bad_input(format!("{} is not a built-in brain", quoted(text))))?;
        Ok(spec)
    }

    pub fn dial(&self, name: &str) -> Result<&'static Dial> {
        let known = self.entry().map_or(&[][..], |entry| entry.dials);
        known.iter().copied().find(|dial| dial.name.eq_ignore_ascii_case(name.trim())).ok_or_else(|| {
            let names = Vec::from_iter(known.iter().map(|dial| dial.name)).join(", ");
            Error::bad_input(match known {
                [] => format!(
                    "the brain {} has no dials",
                    quoted(self.entry().map_or(&self.label(), |entry| &entry.name))
                ),
                _ => format!("unknown dial {}; the dials are {names}", quoted(name)),
            })
        })
    }

    /// The name that results show.
    pub fn label(&self) -> String {
        self.label.clone().unwrap_or_else(|| printable(&self.to_string(), 1000))
    }

    /// Whether the two differ only in their labels and dials.
    pub fn is_same_player(&self, other: &Self) -> bool {
        self.entry().map(|entry| &entry.name) == other.entry().map(|entry| &entry.name)
            && self.program() == other.program()
            && self.module().map(|module| &module.path) == other.module().map(|module| &module.path)
    }

    /// A bot's program is started.
    pub fn seat(&self, colony: usize, seed: u64, options: &BotOptions) -> Result<Seat> {
        let controller = match &self.player {
            Player::Listed(entry) => (entry.controller)(self.dials),
            Player::Sandboxed(module) => Arc::new(Sandboxed::new(module, options.sandbox, &options.log)?),
            Player::Bot(program) => Arc::new(Bot::start(program, colony, seed, options)?),
        };
        Ok(Seat { label: self.label(), controller })
    }
}

/// As `--brain` reads it.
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
        let (mut dials, mut usual) = (self.dials, entry.usual);
        let mut separator = ':';
        for dial in entry.dials {
            let value = *(dial.value)(&mut dials);
            if value != *(dial.value)(&mut usual) {
                write!(out, "{separator}{}={value}", dial.name)?;
                separator = ',';
            }
        }
        Ok(())
    }
}

/// The label, the name, and what follows its `:`. An `=` after that belongs to a dial or a command.
fn parts(text: &str) -> (Option<&str>, &str, &str) {
    let (head, rest) = text.trim().split_once(':').unwrap_or((text, ""));
    let (label, name) = head.split_once('=').map_or((None, head), |(label, name)| (Some(label), name));
    (label, name.trim(), rest)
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
