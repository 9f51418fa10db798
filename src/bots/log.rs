//! Where bots' standard error and brains' faults go: the terminal, a log file, and the panel.

use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, Write};
use std::path::Path;
use std::sync::{Arc, Mutex};

use super::protocol::MAX_LINE_BYTES;
use crate::error::{Error, Result};
use crate::escape::printable;
use crate::palette::COLONY_NAMES;
use crate::settings::MAX_COLONIES;
use crate::sync::lock;

const RECENT_LINES: usize = 40;

#[derive(Clone, Default)]
pub struct BotLog {
    outputs: Arc<Mutex<Outputs>>,
    /// Tells matches apart where several are played at once.
    heading: String,
    recent: Arc<Mutex<[VecDeque<String>; MAX_COLONIES]>>,
}

#[derive(Default)]
struct Outputs {
    file: Option<File>,
    silent: bool,
}

impl BotLog {
    /// Lines are added to what the file already holds.
    pub fn logging_to(path: &Path) -> Result<Self> {
        let file =
            File::options().create(true).append(true).open(path).map_err(|cause| Error::cannot_write(path, &cause))?;
        let log = Self::default();
        lock(&log.outputs).file = Some(file);
        Ok(log)
    }

    pub fn headed(&self, heading: String) -> Self {
        Self { heading, ..self.clone() }
    }

    /// The same file and terminal, with no recent lines.
    pub fn for_new_match(&self) -> Self {
        Self { recent: Arc::default(), ..self.clone() }
    }

    /// For a view that owns the terminal.
    pub fn keep_off_the_terminal(&self) {
        lock(&self.outputs).silent = true;
    }

    pub fn has_file(&self) -> bool {
        lock(&self.outputs).file.is_some()
    }

    /// What isn't `for_terminal` goes only to the file and the panel.
    pub fn write(&self, colony: usize, text: &str, for_terminal: bool) {
        let text = printable(text, MAX_LINE_BYTES);
        let mut line = format!("[{}{}] {text}\n", self.heading, COLONY_NAMES[colony]);
        let mut outputs = lock(&self.outputs);
        let mut shown = for_terminal;
        if let Some(Err(cause)) = outputs.file.as_mut().map(|file| file.write_all(line.as_bytes())) {
            outputs.file = None;
            (line, shown) = (format!("{line}warning: the bot log ends here: {cause}\n"), true);
        }
        self.remember(colony, text);
        if shown && !outputs.silent {
            drop(outputs);
            let _ = io::stderr().write_all(line.as_bytes());
        }
    }

    pub fn recent(&self, colony: usize) -> Vec<String> {
        lock(&self.recent)[colony].iter().cloned().collect()
    }

    fn remember(&self, colony: usize, text: String) {
        let recent = &mut lock(&self.recent)[colony];
        if recent.len() == RECENT_LINES {
            recent.pop_front();
        }
        recent.push_back(text);
    }
}
