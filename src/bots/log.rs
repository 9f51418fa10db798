//! Where bots' standard error and brains' faults go: the terminal, a log file, and the panel.
//!
//! The transcript, which has every line that passes between the game and a program, is written here too.

use std::fs::File;
use std::io::{self, Write};
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, Mutex};

use super::text_limits::MAX_LINE_BYTES;
use crate::basics::error::Result;
use crate::basics::escape::printable;
use crate::basics::limits::MAX_COLONIES;
use crate::basics::palette::COLONY_NAMES;
use crate::basics::sync::lock;
use crate::battle::AntId;
use crate::platform::NamedFile;

const FIRST_LINES: usize = 8;
const FIRST_FAULTS: usize = 4;
const RECENT_LINES: usize = 40;
/// Beyond so many lines, the older ones are thinned out, so that a look at the past still finds some of its own.
const KEPT_LINES: usize = 4000;
/// So many of the latest lines are never thinned out, as they hold those of the ant that is followed.
const LATEST_LINES: usize = 500;
const KEPT_CHARS: usize = 400;

#[derive(Clone, Default)]
pub struct BotLog {
    outputs: Arc<Mutex<Outputs>>,
    /// The file is dropped once a write to it has failed.
    transcript: Option<Arc<Mutex<Option<File>>>>,
    /// The heading tells matches apart where several are played at once.
    heading: String,
    /// Who plays each colony, where that changes from match to match.
    players: Vec<String>,
    kept: Arc<Mutex<[Kept; MAX_COLONIES]>>,
    /// The tick that is being played.
    tick: Arc<AtomicU32>,
    /// The serial of the ant that is followed in every colony, unless the window follows another.
    followed_by_option: Option<u32>,
}

/// The lines of one colony that are kept in memory.
#[derive(Default)]
struct Kept {
    /// The first lines, and the first faults however late those came.
    first: Vec<String>,
    faults: usize,
    lines: Vec<LogLine>,
    /// The serial of the ant that is selected in the window.
    followed: Option<u32>,
}

/// Something that a bot has written.
#[derive(Clone)]
#[cfg_attr(not(feature = "window"), allow(dead_code, reason = "only the window shows it"))]
pub struct LogLine {
    pub tick: u32,
    /// The serial of the ant that wrote it. A program writes for its whole colony.
    pub ant: Option<u32>,
    pub text: String,
}

#[derive(Default)]
struct Outputs {
    file: Option<File>,
    is_off_the_terminal: bool,
}

impl BotLog {
    /// Lines are added to what the files already hold.
    pub fn new(log: Option<&NamedFile>, transcript: Option<&NamedFile>) -> Result<Self> {
        let file = log.map(NamedFile::append).transpose()?;
        let transcript = transcript.map(NamedFile::append).transpose()?;
        Ok(Self {
            outputs: Arc::new(Mutex::new(Outputs { file, is_off_the_terminal: false })),
            transcript: transcript.map(|file| Arc::new(Mutex::new(Some(file)))),
            ..Self::default()
        })
    }

    /// A followed ant's lines are all shown, however much its sisters log.
    pub fn following(self, serial: Option<u32>) -> Self {
        Self { followed_by_option: serial, ..self }
    }

    pub fn follow(&self, ant: Option<AntId>) {
        for (colony, kept) in lock(&self.kept).iter_mut().enumerate() {
            kept.followed = match ant {
                Some(ant) if ant.colony() == colony => Some(ant.serial()),
                _ => None,
            };
        }
    }

    pub fn followed(&self, colony: usize) -> Option<u32> {
        lock(&self.kept)[colony].followed.or(self.followed_by_option)
    }

    pub fn headed(&self, heading: String) -> Self {
        Self { heading, ..self.clone() }
    }

    pub fn naming(self, players: impl Iterator<Item = String>) -> Self {
        Self { players: players.map(|label| format!("{} as ", printable(&label, 60))).collect(), ..self }
    }

    /// A log with the same files and terminal, but with no lines kept.
    pub fn for_new_match(&self) -> Self {
        Self { kept: Arc::default(), tick: Arc::default(), ..self.clone() }
    }

    pub fn set_tick(&self, tick: u32) {
        self.tick.store(tick, Ordering::Relaxed);
    }

    /// Call this when something else, such as a view or a progress bar, owns the terminal.
    pub fn keep_off_the_terminal(&self) {
        lock(&self.outputs).is_off_the_terminal = true;
    }

    pub fn has_file(&self) -> bool {
        lock(&self.outputs).file.is_some()
    }

    fn tick(&self) -> u32 {
        self.tick.load(Ordering::Relaxed)
    }

    /// What isn't `for_terminal` goes only to the file and the panel.
    pub fn write(&self, colony: usize, text: &str, for_terminal: bool) {
        lock(&self.kept)[colony].add(LogLine { tick: self.tick(), ant: None, text: printable(text, KEPT_CHARS) });
        self.print(colony, text, for_terminal);
    }

    pub fn write_for_ant(&self, colony: usize, serial: u32, text: &str) {
        let tick = self.tick();
        lock(&self.kept)[colony].add(LogLine { tick, ant: Some(serial), text: printable(text, KEPT_CHARS) });
        self.print(colony, &format!("tick {tick}, ant {serial}: {text}"), true);
    }

    /// The panel doesn't get a fault from here, but from the match's history, which a replay has too.
    pub fn write_fault(&self, colony: usize, text: &str, for_terminal: bool) {
        lock(&self.kept)[colony].count_fault(text);
        self.print(colony, text, for_terminal);
    }

    fn print(&self, colony: usize, text: &str, for_terminal: bool) {
        let text = printable(text, MAX_LINE_BYTES);
        let mut line = format!("{} {text}\n", self.speaker(colony));
        let mut outputs = lock(&self.outputs);
        let written = write_or_close(&mut outputs.file, &line);
        if let Err(cause) = &written {
            line += &format!("warning: the bot log ends here: {cause}\n");
        }
        lock(&self.kept)[colony].add_to_first(text);
        let is_shown = (for_terminal || written.is_err()) && !outputs.is_off_the_terminal;
        // The terminal may block, and must not hold up those who write only to the file.
        drop(outputs);
        if is_shown {
            let _ = io::stderr().write_all(line.as_bytes());
        }
    }

    pub fn has_transcript(&self) -> bool {
        self.transcript.is_some()
    }

    /// `mark` shows which way the lines went.
    pub fn transcribe(&self, colony: usize, mark: char, lines: &[u8]) {
        let Some(transcript) = &self.transcript else { return };
        let speaker = self.speaker(colony);
        let mut text = String::new();
        for line in String::from_utf8_lossy(lines).lines() {
            text += &format!("{speaker} {mark} {}\n", printable(line, usize::MAX));
        }
        let mut file = lock(transcript);
        if let Err(cause) = write_or_close(&mut file, &text) {
            self.write(colony, &format!("warning: the transcript ends here: {cause}"), true);
        }
    }

    pub fn first(&self, colony: usize) -> Vec<String> {
        lock(&self.kept)[colony].first.clone()
    }

    /// The last lines up to `tick`, the newest first, of the whole colony or of one of its ants.
    pub fn until(&self, colony: usize, ant: Option<u32>, tick: u32) -> Vec<LogLine> {
        let lines = &lock(&self.kept)[colony].lines;
        let end = lines.partition_point(|line| line.tick <= tick);
        let wanted = lines[..end].iter().rev().filter(|line| ant.is_none() || line.ant == ant);
        wanted.take(RECENT_LINES).cloned().collect()
    }

    fn speaker(&self, colony: usize) -> String {
        let player = self.players.get(colony).map_or("", String::as_str);
        format!("[{}{player}{}]", self.heading, COLONY_NAMES[colony])
    }
}

/// A file that can't be written to is closed, so that its error comes only once.
fn write_or_close(file: &mut Option<File>, text: &str) -> io::Result<()> {
    let Some(open_file) = file else { return Ok(()) };
    let written = open_file.write_all(text.as_bytes());
    if written.is_err() {
        *file = None;
    }
    written
}

impl Kept {
    fn add(&mut self, line: LogLine) {
        let now = line.tick;
        self.lines.push(line);
        if self.lines.len() > KEPT_LINES {
            self.thin_out(now);
        }
    }

    fn add_to_first(&mut self, text: String) {
        if self.first.len() < FIRST_LINES {
            self.first.push(text);
        }
    }

    /// One of the first faults joins the first lines even when there is no more room for others.
    fn count_fault(&mut self, text: &str) {
        self.faults += 1;
        if self.faults <= FIRST_FAULTS && self.first.len() >= FIRST_LINES {
            self.first.push(printable(text, MAX_LINE_BYTES));
        }
    }

    /// Keeps the latest lines, and of the others the first in each stretch of time. The stretches are so long that
    /// about half of the lines go, or more.
    fn thin_out(&mut self, now: u32) {
        let latest = self.lines.split_off(self.lines.len() - LATEST_LINES);
        let ticks_a_stretch = now / (KEPT_LINES / 2) as u32 + 1;
        self.lines.dedup_by_key(|line| line.tick / ticks_a_stretch);
        self.lines.extend(latest);
    }
}
