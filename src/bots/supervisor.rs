//! Holds one bot to the protocol and to its time, and names the cause when it must be stopped.

use std::io;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender};
use std::time::Duration;

use super::launch_failure;
use super::limits::{TimeLimits, USUAL_EXIT_TIME};
use super::log::BotLog;
use super::program::Program;
use super::protocol::{self, MAX_LINE_BYTES, Question, Reply, Version};
use super::sandbox::SandboxLimits;
use super::stopwatch::{SLICE, Stopwatch};
use super::streams::Streams;
use crate::basics::escape::{printable, quoted};
use crate::platform::interrupt;
use crate::platform::process::{Pipes, Process};

const TICK_ERROR_BYTES: i64 = 4096;
const ANT_ERROR_BYTES: i64 = 256;
const LINES_BEFORE_READY: usize = 1000;
const BLANK_LINES_A_TICK: usize = 1000;
/// A bot that answers with so many questions unread is not reading them.
const MOST_UNSENT: usize = 3;
/// How the error of a bot that never played begins.
pub const BEFORE_READY: &str = "Before it was ready";
const EXTRA_DONE: &str = "sent `done` more often than it was asked, so its answers came on the wrong ticks; a tick \
    takes exactly one `done`";

#[derive(Clone, Default)]
pub struct BotOptions {
    pub limits: TimeLimits,
    pub sandbox: SandboxLimits,
    pub log: BotLog,
}

pub enum Request {
    /// In each version that the bot may speak.
    Tick(Vec<Question>),
    End,
}

/// Why a bot is stopped, as what it did.
type Offence = String;

pub struct Supervisor {
    program: Program,
    process: Process,
    streams: Streams,
    colony: usize,
    options: BotOptions,
    /// Output from `read_to` on has not been looked at.
    received: Vec<u8>,
    read_to: usize,
    reserve: Duration,
    has_answered_early: bool,
}

impl Supervisor {
    pub fn new(
        program: &Program,
        process: Process,
        pipes: Pipes,
        colony: usize,
        options: &BotOptions,
    ) -> io::Result<Self> {
        Ok(Self {
            program: program.clone(),
            process,
            streams: Streams::new(pipes, colony, options.log.clone())?,
            colony,
            options: options.clone(),
            received: Vec::new(),
            read_to: 0,
            reserve: options.limits.for_slow_ticks(),
            has_answered_early: false,
        })
    }

    pub fn serve(mut self, seed: u32, requests: &Receiver<Request>, answers: &Sender<Result<Reply, String>>) {
        let mut tick = 0;
        let served = self.greet(seed).and_then(|version| {
            while let Ok(Request::Tick(questions)) = requests.recv() {
                tick += 1;
                let question = questions.into_iter().find(|question| question.version == version);
                let _ = answers.send(Ok(self.exchange(question.expect("a bot is asked in its version"))?));
            }
            Ok(())
        });
        if served.is_ok() {
            self.see_off();
        }
        self.process.stop();
        self.transcribe('<', &self.received[self.read_to..]);
        self.wait_until(USUAL_EXIT_TIME, Self::has_said_all);
        if let Err(offence) = served {
            // A bot that Ctrl-C has killed is not to blame.
            interrupt::halt_if_interrupted();
            let when = if tick == 0 { BEFORE_READY.to_owned() } else { format!("On tick {tick}") };
            let _ = answers.send(Err(format!("{when}, the bot {offence}.")));
        }
    }

    /// What comes before `ready` is shown and skipped, as launchers and runtimes print there too.
    pub fn greet(&mut self, seed: u32) -> Result<Version, Offence> {
        self.send(protocol::greeting(seed));
        let limit = self.options.limits.until_ready();
        let late = || {
            format!(
                "ran out of time: it has {} s (--bot-start-time) to answer `ready 1`, and must flush its output",
                limit.as_secs_f64()
            )
        };
        let (mut stopwatch, mut skipped) = (self.stopwatch(), String::new());
        let mut offence = format!("printed {LINES_BEFORE_READY} lines, and `ready 1` was not among them");
        for _ in 0..LINES_BEFORE_READY {
            match self.line(&mut stopwatch, limit, &late) {
                Ok(line) if let Some(version) = protocol::readiness(&line)? => return Ok(version),
                Ok(line) if line.trim().is_empty() => {}
                Ok(line) => {
                    self.tell(line.trim_end());
                    skipped = format!("; its last line of output was {}, not `ready 1`", quoted(line.trim()));
                }
                Err(cause) => {
                    offence = cause;
                    break;
                }
            }
        }
        let flaw = launch_failure::script_flaw(&self.program).map_or_else(String::new, |flaw| format!("; {flaw}"));
        Err(offence + &skipped + &flaw)
    }

    fn exchange(&mut self, Question { version, text, serials }: Question) -> Result<Reply, Offence> {
        if self.streams.unsent_messages() >= MOST_UNSENT {
            return Err(self.with_extra_done(self.deafness(), 0));
        }
        if self.unread_dones().next().is_some() && !std::mem::replace(&mut self.has_answered_early, true) {
            self.tell(&format!("warning: the bot {EXTRA_DONE}"));
        }
        let (ants, limits) = (serials.len(), self.options.limits);
        let (allowance, mut stopwatch) = (limits.for_tick(ants), self.stopwatch());
        self.streams.allow_errors(TICK_ERROR_BYTES + ANT_ERROR_BYTES * ants as i64);
        self.send(text);
        let late = || {
            let (allowed, reserve) = (allowance.as_millis(), limits.for_slow_ticks().as_secs_f64());
            format!(
                "ran out of time: no flushed `done` came in the {allowed} ms for {ants} ants (--bot-tick-time, \
                 --bot-ant-time), and its reserve of {reserve} s (--bot-reserve-time) is spent"
            )
        };
        let mut reply = Reply::new(version, serials);
        for _ in 0..ants + BLANK_LINES_A_TICK {
            let line = self.line(&mut stopwatch, allowance + self.reserve, &late)?;
            if reply.read(&line).map_err(|offence| self.with_extra_done(offence, 1))? {
                reply.took = stopwatch.used();
                self.reserve = self.reserve.saturating_sub(reply.took.saturating_sub(allowance));
                return Ok(reply);
            }
        }
        Err("flooded its standard output with blank lines".into())
    }

    /// A bot with more `done`s on the way than it `owes` has been answering older ticks, which explains `offence`.
    fn with_extra_done(&mut self, offence: Offence, owes: usize) -> Offence {
        const MOST_BYTES: usize = 64 << 20;
        let mut stopwatch = self.stopwatch();
        while self.unread_dones().nth(owes).is_none() {
            if stopwatch.used() > USUAL_EXIT_TIME || self.received.len() > MOST_BYTES {
                return offence;
            }
            match self.streams.output.recv_timeout(SLICE) {
                Ok(chunk) => self.received.extend(chunk),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return offence,
            }
        }
        format!("{EXTRA_DONE}. In the end it {offence}")
    }

    fn unread_dones(&self) -> impl Iterator<Item = &[u8]> {
        let lines = self.received[self.read_to..].split(|&byte| byte == b'\n');
        lines.filter(|line| str::from_utf8(line).is_ok_and(protocol::is_done))
    }

    fn line(
        &mut self,
        stopwatch: &mut Stopwatch,
        limit: Duration,
        late: &dyn Fn() -> Offence,
    ) -> Result<String, Offence> {
        loop {
            let unread = &self.received[self.read_to..];
            if let Some(length) = unread.iter().take(MAX_LINE_BYTES + 1).position(|&byte| byte == b'\n') {
                self.read_to += length + 1;
                self.transcribe('<', &unread[..=length]);
                return Ok(String::from_utf8_lossy(&unread[..length]).into_owned());
            }
            if unread.len() > MAX_LINE_BYTES {
                return Err(format!("flooded its standard output with a line of more than {MAX_LINE_BYTES} bytes"));
            }
            let used = stopwatch.used();
            if used > limit {
                return Err(match String::from_utf8_lossy(unread).trim() {
                    _ if self.streams.unsent_messages() > 0 => self.deafness(),
                    "" => late(),
                    unended => format!("{}; {} came with no line break after it", late(), quoted(unended)),
                });
            }
            self.received.drain(..std::mem::take(&mut self.read_to));
            // Looked at first, so that what it wrote before it went is still read.
            let gone = self.streams.input_closed() || used >= SLICE && self.has_exited();
            match self.streams.output.recv_timeout(SLICE) {
                Ok(chunk) => self.received.extend(chunk),
                Err(RecvTimeoutError::Timeout) if gone => return Err(self.deafness()),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return Err(self.exit_or("closed its standard output")),
            }
        }
    }

    fn see_off(&mut self) {
        self.send(protocol::FAREWELL.into());
        self.streams.close_input();
        let (limit, quiet) = (self.options.limits.until_exit(), 4 * USUAL_EXIT_TIME);
        // What it prints now means nothing, but must not block it.
        let has_exited = |bot: &Self| {
            bot.streams.output.try_iter().take(16).for_each(drop);
            bot.has_exited()
        };
        if self.wait_until(limit.min(quiet), has_exited) {
            return;
        }
        let seconds = limit.as_secs_f64();
        if limit > quiet {
            self.tell(&format!("waiting up to {seconds} s (--bot-exit-time) for the bot to exit"));
        }
        if !self.wait_until(limit.saturating_sub(quiet), has_exited) {
            self.tell(&format!("the bot was stopped, as it had not exited {seconds} s (--bot-exit-time) after `end`"));
        }
    }

    fn deafness(&self) -> Offence {
        self.exit_or("stopped reading its standard input")
    }

    /// A closed stream is usually the first sign of an exit, which is then the true cause.
    fn exit_or(&self, otherwise: &str) -> Offence {
        self.wait_until(USUAL_EXIT_TIME, Self::has_exited);
        let Some(status) = self.process.exit_status() else { return otherwise.into() };
        self.process.stop();
        self.wait_until(USUAL_EXIT_TIME, Self::has_said_all);
        let how =
            status.code().map_or_else(|| format!("was killed ({status})"), |code| format!("exited with status {code}"));
        match self.streams.last_words() {
            words if words.is_empty() => how,
            words => format!("{how} after writing “{}”", printable(&words, 200)),
        }
    }

    fn has_exited(&self) -> bool {
        self.process.exit_status().is_some()
    }

    fn has_said_all(&self) -> bool {
        self.streams.errors_drained()
    }

    /// Says whether it happened in time.
    fn wait_until(&self, limit: Duration, happened: impl Fn(&Self) -> bool) -> bool {
        let mut stopwatch = self.stopwatch();
        while !happened(self) {
            if stopwatch.used() >= limit {
                return false;
            }
            std::thread::sleep(Duration::from_millis(1));
        }
        true
    }

    fn stopwatch(&self) -> Stopwatch {
        Stopwatch::start(self.streams.delay())
    }

    fn send(&self, message: Vec<u8>) {
        self.transcribe('>', &message);
        self.streams.send(message);
    }

    fn transcribe(&self, mark: char, lines: &[u8]) {
        if self.options.log.has_transcript() {
            self.streams.delay().during(|| self.options.log.transcribe(self.colony, mark, lines));
        }
    }

    fn tell(&self, text: &str) {
        self.streams.delay().during(|| self.options.log.write(self.colony, text, true));
    }
}
