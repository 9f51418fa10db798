//! Where bots' standard error and brains' faults go: the terminal, a log file, and the panel. Also the transcript.

use std::fs::File;
use std::io::{self, Write};
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, Mutex};

use super::protocol::MAX_LINE_BYTES;
use crate::basics::error::Result;
use crate::basics::escape::printable;
use crate::basics::limits::MAX_COLONIES;
use crate::basics::palette::COLONY_NAMES;
use crate::basics::sync::lock;
use crate::platform::NamedFile;

const FIRST_LINES: usize = 8;
const FIRST_FAULTS: usize = 4;
const RECENT_LINES: usize = 40;
/// Beyond so many, the older lines are thinned out, so that a look at the past still finds some of its own.
const KEPT_LINES: usize = 4000;
const KEPT_CHARS: usize = 400;

#[derive(Clone, Default)]
pub struct BotLog {
    outputs: Arc<Mutex<Outputs>>,
    transcript: Option<Arc<Mutex<Option<File>>>>,
    /// Tells matches apart where several are played at once.
    heading: String,
    /// Who plays each colony, where that changes from match to match.
    players: Vec<String>,
    kept: Arc<Mutex<[Kept; MAX_COLONIES]>>,
    /// The tick that is being played.
    tick: Arc<AtomicU32>,
}

#[derive(Default)]
struct Kept {
    /// With the first faults, however late those came.
    first: Vec<String>,
    faults: usize,
    /// Each with its tick.
    lines: Vec<(u32, String)>,
}

#[derive(Default)]
struct Outputs {
    file: Option<File>,
    silent: bool,
}

impl BotLog {
    /// Lines are added to what the files already hold.
    pub fn new(log: Option<&NamedFile>, transcript: Option<&NamedFile>) -> Result<Self> {
        let open = NamedFile::append;
        let outputs = Arc::new(Mutex::new(Outputs { file: log.map(open).transpose()?, silent: false }));
        let transcript = transcript.map(open).transpose()?.map(|file| Arc::new(Mutex::new(Some(file))));
        Ok(Self { outputs, transcript, ..Self::default() })
    }

    pub fn headed(&self, heading: String) -> Self {
        Self { heading, ..self.clone() }
    }

    pub fn naming(self, players: impl Iterator<Item = String>) -> Self {
        Self { players: players.map(|label| format!("{} as ", printable(&label, 60))).collect(), ..self }
    }

    /// The same files and terminal, with no lines kept.
    pub fn for_new_match(&self) -> Self {
        Self { kept: Arc::default(), tick: Arc::default(), ..self.clone() }
    }

    pub fn set_tick(&self, tick: u32) {
        self.tick.store(tick, Ordering::Relaxed);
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
        let mut line = format!("{} {text}\n", self.speaker(colony));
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

    pub fn write_fault(&self, colony: usize, text: &str, for_terminal: bool) {
        let mut kept = lock(&self.kept);
        let Kept { first, faults, .. } = &mut kept[colony];
        *faults += 1;
        if *faults <= FIRST_FAULTS && first.len() >= FIRST_LINES {
            first.push(printable(text, MAX_LINE_BYTES));
        }
        drop(kept);
        self.write(colony, text, for_terminal);
    }

    pub fn has_transcript(&self) -> bool {
        self.transcript.is_some()
    }

    pub fn transcribe(&self, colony: usize, mark: char, lines: &[u8]) {
        let Some(transcript) = &self.transcript else { return };
        let (speaker, lines) = (self.speaker(colony), String::from_utf8_lossy(lines));
        let text =
            String::from_iter(lines.lines().map(|line| format!("{speaker} {mark} {}\n", printable(line, usize::MAX))));
        let mut file = lock(transcript);
        if let Some(Err(cause)) = file.as_mut().map(|file| file.write_all(text.as_bytes())) {
            *file = None;
            self.write(colony, &format!("warning: the transcript ends here: {cause}"), true);
        }
    }

    pub fn first(&self, colony: usize) -> Vec<String> {
        lock(&self.kept)[colony].first.clone()
    }

    /// The last lines up to `tick`, the oldest first.
    pub fn until(&self, colony: usize, tick: u32) -> Vec<String> {
        let lines = &lock(&self.kept)[colony].lines;
        let end = lines.partition_point(|&(written, _)| written <= tick);
        lines[end.saturating_sub(RECENT_LINES)..end].iter().map(|(_, line)| line.clone()).collect()
    }

    fn speaker(&self, colony: usize) -> String {
        format!("[{}{}{}]", self.heading, self.players.get(colony).map_or("", String::as_str), COLONY_NAMES[colony])
    }

    fn remember(&self, colony: usize, text: String) {
        let Kept { first, lines, .. } = &mut lock(&self.kept)[colony];
        let now = self.tick.load(Ordering::Relaxed);
        lines.push((now, printable(&text, KEPT_CHARS)));
        if first.len() < FIRST_LINES {
            first.push(text);
        }
        if lines.len() > KEPT_LINES {
            thin_out(lines, now);
        }
    }
}

/// Keeps the latest lines, and of the others the first in each stretch of time, with stretches so long that half go.
fn thin_out(lines: &mut Vec<(u32, String)>, now: u32) {
    let latest = lines.split_off(lines.len() - RECENT_LINES);
    let ticks_a_stretch = now / (KEPT_LINES / 2) as u32 + 1;
    lines.dedup_by_key(|(tick, _)| *tick / ticks_a_stretch);
    lines.extend(latest);
}
