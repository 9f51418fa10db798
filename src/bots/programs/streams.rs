//! A thread for each of a bot's three streams, so that no pipe can block its supervisor.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{ChildStderr, ChildStdin, ChildStdout};
use std::sync::atomic::{AtomicBool, AtomicI64, AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, Sender, SyncSender};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};

use super::last_words::LastWords;
use super::stopwatch::OwnDelay;
use crate::basics::sync::lock;
use crate::bots::log::BotLog;
use crate::bots::text_limits::MAX_LINE_BYTES;
use crate::platform::process::Pipes;

const CHUNK_BYTES: usize = 64 << 10;
/// The most that is shown of what a bot writes to standard error in one go.
const ERROR_RESERVE_BYTES: i64 = 1 << 20;
/// Showing a line of standard error costs about as much as so many bytes, however short it is.
const BYTES_FOR_A_LINE: i64 = 32;
const LINES_LEFT_OUT: &str = "the bot writes more to standard error than can be shown, so some lines are left out";

pub struct Streams {
    input: Option<Sender<Vec<u8>>>,
    /// This channel is bounded, so a bot that floods it merely blocks. It closes when the bot's output does.
    pub output: Receiver<Vec<u8>>,
    error_reader: JoinHandle<()>,
    shared: Arc<Shared>,
}

struct Shared {
    unsent_messages: AtomicUsize,
    input_closed: AtomicBool,
    error_bytes_left: AtomicI64,
    last_words: Mutex<LastWords>,
    delay: OwnDelay,
}

impl Streams {
    pub fn new(Pipes { input, output, errors }: Pipes, colony: usize, log: BotLog) -> io::Result<Self> {
        let shared = Arc::new(Shared {
            unsent_messages: 0.into(),
            input_closed: false.into(),
            error_bytes_left: ERROR_RESERVE_BYTES.into(),
            last_words: Mutex::default(),
            delay: OwnDelay::default(),
        });

        let (to_input, messages) = mpsc::channel();
        let for_input = shared.clone();
        thread::Builder::new().spawn(move || write_input(input, &messages, &for_input))?;

        let (chunks, from_output) = mpsc::sync_channel(2);
        thread::Builder::new().spawn(move || read_output(output, &chunks))?;

        let for_errors = shared.clone();
        let error_reader = thread::Builder::new().spawn(move || read_errors(errors, colony, &log, &for_errors))?;

        Ok(Self { input: Some(to_input), output: from_output, error_reader, shared })
    }

    pub fn send(&self, message: Vec<u8>) {
        self.shared.unsent_messages.fetch_add(1, Relaxed);
        if let Some(input) = &self.input {
            // If the writer is gone, `input_closed` says so.
            let _ = input.send(message);
        }
    }

    pub fn close_input(&mut self) {
        self.input = None;
    }

    /// Only a few chunks go at a time, so that a flood can't keep the caller here.
    pub fn discard_some_output(&self) {
        for chunk in self.output.try_iter().take(16) {
            drop(chunk);
        }
    }

    /// Counts the messages that the bot's input has had no room for.
    pub fn unsent_messages(&self) -> usize {
        self.shared.unsent_messages.load(Relaxed)
    }

    pub fn input_closed(&self) -> bool {
        self.shared.input_closed.load(Relaxed)
    }

    /// Lets so many more bytes of standard error be shown. What is left from before is kept, up to the reserve.
    pub fn allow_errors(&self, bytes: i64) {
        let refilled = |left: i64| Some(left.min(ERROR_RESERVE_BYTES) + bytes);
        let _ = self.shared.error_bytes_left.fetch_update(Relaxed, Relaxed, refilled);
    }

    pub fn delay(&self) -> &OwnDelay {
        &self.shared.delay
    }

    pub fn errors_drained(&self) -> bool {
        self.error_reader.is_finished()
    }

    pub fn last_words(&self) -> String {
        lock(&self.shared.last_words).cause().to_owned()
    }
}

impl Shared {
    /// Pays for showing a line of standard error if there are enough bytes left, and says whether there were.
    fn pay_for_line(&self, length: usize) -> bool {
        let cost = length as i64 + BYTES_FOR_A_LINE;
        self.error_bytes_left.fetch_update(Relaxed, Relaxed, |left| (left >= cost).then(|| left - cost)).is_ok()
    }
}

fn write_input(mut input: ChildStdin, messages: &Receiver<Vec<u8>>, shared: &Shared) {
    for message in messages {
        if input.write_all(&message).is_err() {
            shared.input_closed.store(true, Relaxed);
            return;
        }
        shared.unsent_messages.fetch_sub(1, Relaxed);
    }
}

fn read_output(mut output: ChildStdout, chunks: &SyncSender<Vec<u8>>) {
    let mut buffer = vec![0; CHUNK_BYTES];
    loop {
        let length = match output.read(&mut buffer) {
            Err(cause) if cause.kind() == io::ErrorKind::Interrupted => continue,
            Ok(0) | Err(_) => return,
            Ok(length) => length,
        };
        if chunks.send(buffer[..length].to_vec()).is_err() {
            return;
        }
    }
}

fn read_errors(errors: ChildStderr, colony: usize, log: &BotLog, shared: &Shared) {
    let mut errors = BufReader::new(errors);
    let mut line = Vec::new();
    let mut has_left_out_lines = false;
    while let Ok(length @ 1..) = errors.by_ref().take(MAX_LINE_BYTES as u64).read_until(b'\n', &mut line) {
        let text = String::from_utf8_lossy(&line).trim_end().replace('\t', "    ");
        lock(&shared.last_words).read(&text);
        if shared.pay_for_line(length) {
            shared.delay.during(|| log.write(colony, &text, true));
        } else if !has_left_out_lines {
            has_left_out_lines = true;
            shared.delay.during(|| log.write(colony, LINES_LEFT_OUT, true));
        }
        line.clear();
    }
}
