//! Holds one bot to the protocol and to its time, and names the cause when it must be stopped.

use std::io;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

use super::BotOptions;
use super::process::{Pipes, Process};
use super::protocol::{self, MAX_LINE_BYTES, Question, Reply};
use super::streams::Streams;
use crate::interrupt;
use crate::typed::printable;

const START_TIME: Duration = Duration::from_secs(10);
const TICK_TIME: Duration = Duration::from_millis(25);
const ANT_TIME: Duration = Duration::from_micros(100);
/// Covers slow ticks, once for the whole match.
const RESERVE_TIME: Duration = Duration::from_secs(5);
const EXIT_TIME: Duration = Duration::from_millis(500);
/// Waiting is counted in slices, so that time in which we were suspended isn't held against the bot.
const SLICE: Duration = Duration::from_millis(20);

const TICK_ERROR_BYTES: i64 = 4096;
const ANT_ERROR_BYTES: i64 = 256;
const BLANK_LINES_A_TICK: usize = 1000;
/// A bot that answers with so many questions unread is not reading them.
const MOST_UNSENT: usize = 3;

pub enum Request {
    Tick(Question),
    End,
}

/// Why a bot is stopped, as what it did.
type Offence = String;

pub struct Supervisor {
    process: Process,
    streams: Streams,
    /// Output from `read_to` on has not been looked at.
    received: Vec<u8>,
    read_to: usize,
    has_time_limits: bool,
    reserve: Duration,
}

/// The time that one exchange has taken, and may take.
struct Stopwatch {
    used: Duration,
    limit: Duration,
    last_look: Instant,
}

impl Stopwatch {
    fn new(limit: Duration) -> Self {
        Self { used: Duration::ZERO, limit, last_look: Instant::now() }
    }

    fn has_run_out(&mut self) -> bool {
        self.used += std::mem::replace(&mut self.last_look, Instant::now()).elapsed().min(4 * SLICE);
        self.used > self.limit
    }
}

impl Supervisor {
    pub fn new(process: Process, pipes: Pipes, colony: usize, options: &BotOptions) -> io::Result<Self> {
        Ok(Self {
            process,
            streams: Streams::new(pipes, colony, options.journal.clone())?,
            received: Vec::new(),
            read_to: 0,
            has_time_limits: !options.no_time_limits,
            reserve: RESERVE_TIME,
        })
    }

    pub fn serve(mut self, seed: u32, requests: &Receiver<Request>, answers: &Sender<Result<Reply, String>>) {
        let mut tick = 0;
        let served = self.greet(seed).and_then(|()| {
            while let Ok(Request::Tick(question)) = requests.recv() {
                tick += 1;
                let _ = answers.send(Ok(self.exchange(question)?));
            }
            Ok(())
        });
        if served.is_ok() {
            self.streams.send(protocol::FAREWELL.into());
            self.streams.close_input();
            wait_until(|| self.process.exit_status().is_some());
        }
        self.process.stop();
        wait_until(|| self.streams.errors_drained());
        if let Err(offence) = served {
            // A bot that Ctrl-C has killed is not to blame.
            interrupt::halt_if_interrupted();
            let when = if tick == 0 { "Before it was ready".to_owned() } else { format!("On tick {tick}") };
            let _ = answers.send(Err(format!("{when}, the bot {offence}.")));
        }
    }

    fn greet(&mut self, seed: u32) -> Result<(), Offence> {
        self.streams.send(protocol::greeting(seed));
        let late = || {
            format!("ran out of time: it has {} s to answer `ready 1`, and must flush its output", START_TIME.as_secs())
        };
        protocol::check_ready(&self.line(&mut Stopwatch::new(START_TIME), &late)?)
    }

    fn exchange(&mut self, Question { text, serials }: Question) -> Result<Reply, Offence> {
        if self.streams.unsent_messages() >= MOST_UNSENT {
            return Err(self.deafness());
        }
        let ants = serials.len();
        let allowance = TICK_TIME + ANT_TIME * ants as u32;
        let mut stopwatch = Stopwatch::new(allowance + self.reserve);
        self.streams.allow_errors(TICK_ERROR_BYTES + ANT_ERROR_BYTES * ants as i64);
        self.streams.send(text);
        let late = || {
            let (allowed, reserve) = (allowance.as_millis(), RESERVE_TIME.as_secs());
            format!(
                "ran out of time: no `done` came in the {allowed} ms for {ants} ants, and its reserve of {reserve} s is spent"
            )
        };
        let mut reply = Reply::new(serials);
        for _ in 0..ants + BLANK_LINES_A_TICK {
            if reply.read(&self.line(&mut stopwatch, &late)?)? {
                stopwatch.has_run_out();
                self.reserve = self.reserve.saturating_sub(stopwatch.used.saturating_sub(allowance));
                return Ok(reply);
            }
        }
        Err("flooded its standard output with blank lines".into())
    }

    fn line(&mut self, stopwatch: &mut Stopwatch, late: &dyn Fn() -> Offence) -> Result<String, Offence> {
        loop {
            if self.streams.errors_flooded() {
                return Err("flooded its standard error".into());
            }
            let unread = &self.received[self.read_to..];
            if let Some(length) = unread.iter().take(MAX_LINE_BYTES + 1).position(|&byte| byte == b'\n') {
                self.read_to += length + 1;
                return Ok(String::from_utf8_lossy(&unread[..length]).into_owned());
            }
            if unread.len() > MAX_LINE_BYTES {
                return Err(format!("flooded its standard output with a line of more than {MAX_LINE_BYTES} bytes"));
            }
            if stopwatch.has_run_out() && self.has_time_limits {
                return Err(if self.streams.unsent_messages() > 0 { self.deafness() } else { late() });
            }
            self.received.drain(..std::mem::take(&mut self.read_to));
            // Looked at first, so that what it wrote before it went is still read.
            let gone = self.streams.input_closed() || stopwatch.used >= SLICE && self.process.exit_status().is_some();
            match self.streams.output.recv_timeout(SLICE) {
                Ok(chunk) => self.received.extend(chunk),
                Err(RecvTimeoutError::Timeout) if gone => return Err(self.deafness()),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return Err(self.exit_or("closed its standard output")),
            }
        }
    }

    fn deafness(&self) -> Offence {
        self.exit_or("stopped reading its standard input")
    }

    /// A closed stream is usually the first sign of an exit, which is then the true cause.
    fn exit_or(&self, otherwise: &str) -> Offence {
        wait_until(|| self.process.exit_status().is_some());
        let Some(status) = self.process.exit_status() else { return otherwise.into() };
        self.process.stop();
        wait_until(|| self.streams.errors_drained());
        if self.streams.errors_flooded() {
            return "flooded its standard error".into();
        }
        let how =
            status.code().map_or_else(|| format!("was killed ({status})"), |code| format!("exited with status {code}"));
        match self.streams.last_words() {
            words if words.is_empty() => how,
            words => format!("{how} after writing “{}”", printable(&words, 200)),
        }
    }
}

/// For at most [`EXIT_TIME`].
fn wait_until(happened: impl Fn() -> bool) {
    let started = Instant::now();
    while !happened() && started.elapsed() < EXIT_TIME {
        std::thread::sleep(Duration::from_millis(1));
    }
}
