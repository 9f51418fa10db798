//! Holds one bot to the protocol and to its time, and names the cause when it must be stopped.

use std::io;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender};
use std::time::Duration;

use super::launch_failure;
use super::program::Program;
use super::protocol::{self, Question, Reply, Version};
use super::stopwatch::{SLICE, Stopwatch};
use super::streams::Streams;
use crate::basics::escape::{printable, quoted};
use crate::bots::options::BotOptions;
use crate::bots::text_limits::MAX_LINE_BYTES;
use crate::bots::time_limits::USUAL_EXIT_TIME;
use crate::platform::interrupt;
use crate::platform::process::{Pipes, Process};

/// On each tick, a bot earns so many bytes of standard error, and so many more for each ant.
const TICK_ERROR_BYTES: i64 = 4096;
const ANT_ERROR_BYTES: i64 = 256;
const LINES_BEFORE_READY: usize = 1000;
const BLANK_LINES_A_TICK: usize = 1000;
/// A bot that answers with so many questions unread is not reading them.
const MOST_UNSENT: usize = 3;
/// The search for an extra `done` gives up after so much output.
const MOST_BYTES_SEARCHED: usize = 64 << 20;
/// The user is told of a wait for a bot's exit only once it has lasted this long.
const QUIET_EXIT_TIME: Duration = USUAL_EXIT_TIME.saturating_mul(4);
/// These marks show in the transcript which way a line went.
const TO_BOT: char = '>';
const FROM_BOT: char = '<';
/// How the error of a bot that never played begins.
pub const BEFORE_READY: &str = "Before it was ready";
const EXTRA_DONE: &str = "sent `done` more often than it was asked, so its answers came on the wrong ticks; a tick \
    takes exactly one `done`";

pub enum Request {
    /// The tick's question comes in each version that the bot may speak.
    Tick(Vec<Question>),
    End,
}

/// A reply, or why there will be no more.
pub type Answer = Result<Reply, String>;

/// Why a bot is stopped, in words that follow "the bot".
type Offence = String;

pub struct Supervisor {
    program: Program,
    process: Process,
    streams: Streams,
    colony: usize,
    options: BotOptions,
    /// The last tick that the bot was asked about, or 0 before the first.
    tick: u32,
    /// The bot's output. What comes from `read_to` on has not been looked at.
    received: Vec<u8>,
    read_to: usize,
    /// What is left of the time for slow ticks.
    reserve: Duration,
    has_warned_of_extra_done: bool,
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
            tick: 0,
            received: Vec::new(),
            read_to: 0,
            reserve: options.limits.for_slow_ticks(),
            has_warned_of_extra_done: false,
        })
    }

    /// Talks to the bot until the match ends or the bot offends, and then stops its process.
    pub fn serve(mut self, seed: u32, requests: &Receiver<Request>, answers: &Sender<Answer>) {
        let outcome = self.play_match(seed, requests, answers);
        self.process.stop();
        self.transcribe(FROM_BOT, self.unread());
        self.wait_until(USUAL_EXIT_TIME, Self::has_said_all);
        if let Err(offence) = outcome {
            // A bot that Ctrl-C has killed is not to blame.
            interrupt::halt_if_interrupted();
            let when = if self.tick == 0 { BEFORE_READY.to_owned() } else { format!("On tick {}", self.tick) };
            let _ = answers.send(Err(format!("{when}, the bot {offence}.")));
        }
    }

    fn play_match(&mut self, seed: u32, requests: &Receiver<Request>, answers: &Sender<Answer>) -> Result<(), Offence> {
        let version = self.greet(seed)?;
        while let Ok(Request::Tick(questions)) = requests.recv() {
            self.tick += 1;
            let question = questions.into_iter().find(|question| question.version == version);
            let reply = self.exchange(question.expect("a bot is asked in its version"))?;
            let _ = answers.send(Ok(reply));
        }
        self.see_off();
        Ok(())
    }

    /// What comes before `ready` is shown and skipped, as launchers and runtimes print there too.
    pub fn greet(&mut self, seed: u32) -> Result<Version, Offence> {
        self.send(protocol::greeting(seed));
        let limit = self.options.limits.until_ready();
        let lateness = || {
            format!(
                "ran out of time: it has {} s (--bot-start-time) to answer `ready 1`, and must flush its output",
                limit.as_secs_f64()
            )
        };
        let mut stopwatch = self.stopwatch();
        let mut last_skipped = None;
        for _ in 0..LINES_BEFORE_READY {
            let line = match self.read_line(&mut stopwatch, limit, lateness) {
                Ok(line) => line,
                Err(offence) => return Err(self.with_hints_about_start(offence, last_skipped)),
            };
            if let Some(version) = protocol::readiness(&line)? {
                return Ok(version);
            }
            if !line.trim().is_empty() {
                self.tell(line.trim_end());
                last_skipped = Some(line);
            }
        }
        let offence = format!("printed {LINES_BEFORE_READY} lines, and `ready 1` was not among them");
        Err(self.with_hints_about_start(offence, last_skipped))
    }

    fn with_hints_about_start(&self, mut offence: Offence, last_line: Option<String>) -> Offence {
        if let Some(line) = last_line {
            offence += &format!("; its last line of output was {}, not `ready 1`", quoted(line.trim()));
        }
        if let Some(flaw) = launch_failure::script_flaw(&self.program) {
            offence += &format!("; {flaw}");
        }
        offence
    }

    /// Sends one tick's question, and reads the reply.
    fn exchange(&mut self, question: Question) -> Result<Reply, Offence> {
        self.check_that_it_keeps_in_step()?;
        let ants = question.serials.len();
        let limits = self.options.limits;
        let allowance = limits.for_tick(ants);
        let lateness = || {
            format!(
                "ran out of time: no flushed `done` came in the {} ms for {ants} ants (--bot-tick-time, \
                 --bot-ant-time), and its reserve of {} s (--bot-reserve-time) is spent",
                allowance.as_millis(),
                limits.for_slow_ticks().as_secs_f64()
            )
        };

        let mut stopwatch = self.stopwatch();
        self.streams.allow_errors(TICK_ERROR_BYTES + ANT_ERROR_BYTES * ants as i64);
        self.send(question.text);
        let mut reply = Reply::new(question.version, question.serials);
        for _ in 0..ants + BLANK_LINES_A_TICK {
            let line = self.read_line(&mut stopwatch, allowance + self.reserve, lateness)?;
            let is_done = match reply.read(&line) {
                Ok(is_done) => is_done,
                Err(offence) => return Err(self.blame_on_extra_done(offence, 1)),
            };
            if is_done {
                reply.took = stopwatch.used();
                let overtime = reply.took.saturating_sub(allowance);
                self.reserve = self.reserve.saturating_sub(overtime);
                return Ok(reply);
            }
        }
        Err("flooded its standard output with blank lines".into())
    }

    /// Between two ticks, a bot has read its questions and has no `done` on the way.
    fn check_that_it_keeps_in_step(&mut self) -> Result<(), Offence> {
        if self.streams.unsent_messages() >= MOST_UNSENT {
            let offence = self.why_it_does_not_read();
            return Err(self.blame_on_extra_done(offence, 0));
        }
        if !self.has_warned_of_extra_done && self.has_more_dones_than(0) {
            self.has_warned_of_extra_done = true;
            self.tell(&format!("warning: the bot {EXTRA_DONE}"));
        }
        Ok(())
    }

    /// A bot with more `done`s on the way than it owes has been answering older ticks, which explains `offence`.
    fn blame_on_extra_done(&mut self, offence: Offence, dones_owed: usize) -> Offence {
        let mut stopwatch = self.stopwatch();
        while !self.has_more_dones_than(dones_owed) {
            if stopwatch.used() > USUAL_EXIT_TIME || self.received.len() > MOST_BYTES_SEARCHED {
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

    fn has_more_dones_than(&self, count: usize) -> bool {
        let lines = self.unread().split(|&byte| byte == b'\n');
        let mut dones = lines.filter(|line| str::from_utf8(line).is_ok_and(protocol::is_done));
        dones.nth(count).is_some()
    }

    fn unread(&self) -> &[u8] {
        &self.received[self.read_to..]
    }

    /// Waits for the bot's next line until `stopwatch` passes `limit`. `lateness` words the offence for that case.
    fn read_line(
        &mut self,
        stopwatch: &mut Stopwatch,
        limit: Duration,
        lateness: impl Fn() -> Offence,
    ) -> Result<String, Offence> {
        loop {
            if let Some(line) = self.take_whole_line() {
                return Ok(line);
            }
            if self.unread().len() > MAX_LINE_BYTES {
                return Err(format!("flooded its standard output with a line of more than {MAX_LINE_BYTES} bytes"));
            }
            let used = stopwatch.used();
            if used > limit {
                return Err(self.why_it_is_late(lateness()));
            }
            self.wait_for_output(used)?;
        }
    }

    fn take_whole_line(&mut self) -> Option<String> {
        let unread = self.unread();
        let length = unread.iter().take(MAX_LINE_BYTES + 1).position(|&byte| byte == b'\n')?;
        self.transcribe(FROM_BOT, &unread[..=length]);
        let line = String::from_utf8_lossy(&unread[..length]).into_owned();
        self.read_to += length + 1;
        Some(line)
    }

    /// Waits for one slice at most.
    fn wait_for_output(&mut self, time_used: Duration) -> Result<(), Offence> {
        self.received.drain(..self.read_to);
        self.read_to = 0;
        // This is checked before the wait, so that what the bot wrote before it went is still read. A bot that answers
        // within a slice is spared the system call.
        let is_gone = self.streams.input_closed() || (time_used >= SLICE && self.has_exited());
        match self.streams.output.recv_timeout(SLICE) {
            Ok(chunk) => self.received.extend(chunk),
            Err(RecvTimeoutError::Timeout) if is_gone => return Err(self.why_it_does_not_read()),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return Err(self.exit_or("closed its standard output")),
        }
        Ok(())
    }

    /// Tells the bot that the match is over, and gives it time to exit by itself.
    fn see_off(&mut self) {
        self.send(protocol::FAREWELL.into());
        self.streams.close_input();
        let limit = self.options.limits.until_exit();
        if self.wait_for_exit(limit.min(QUIET_EXIT_TIME)) {
            return;
        }
        let seconds = limit.as_secs_f64();
        if limit > QUIET_EXIT_TIME {
            self.tell(&format!("waiting up to {seconds} s (--bot-exit-time) for the bot to exit"));
        }
        if !self.wait_for_exit(limit.saturating_sub(QUIET_EXIT_TIME)) {
            self.tell(&format!("the bot was stopped, as it had not exited {seconds} s (--bot-exit-time) after `end`"));
        }
    }

    /// Says whether the bot exited in time. What it prints meanwhile is thrown away, so that printing can't block it.
    fn wait_for_exit(&self, limit: Duration) -> bool {
        self.wait_until(limit, |supervisor| {
            supervisor.streams.discard_some_output();
            supervisor.has_exited()
        })
    }

    fn why_it_is_late(&self, lateness: Offence) -> Offence {
        if self.streams.unsent_messages() > 0 {
            return self.why_it_does_not_read();
        }
        match String::from_utf8_lossy(self.unread()).trim() {
            "" => lateness,
            unended => format!("{lateness}; {} came with no line break after it", quoted(unended)),
        }
    }

    fn why_it_does_not_read(&self) -> Offence {
        self.exit_or("stopped reading its standard input")
    }

    /// A closed stream is usually the first sign of an exit, which is then the true cause.
    fn exit_or(&self, otherwise: &str) -> Offence {
        self.wait_until(USUAL_EXIT_TIME, Self::has_exited);
        let Some(status) = self.process.exit_status() else { return otherwise.into() };
        // The bot's children may still hold its standard error open.
        self.process.stop();
        self.wait_until(USUAL_EXIT_TIME, Self::has_said_all);
        let how = match status.code() {
            Some(code) => format!("exited with status {code}"),
            None => format!("was killed ({status})"),
        };
        let last_words = self.streams.last_words();
        if last_words.is_empty() { how } else { format!("{how} after writing “{}”", printable(&last_words, 200)) }
    }

    fn has_exited(&self) -> bool {
        self.process.exit_status().is_some()
    }

    fn has_said_all(&self) -> bool {
        self.streams.errors_drained()
    }

    /// Says whether the wait ended before `limit`.
    fn wait_until(&self, limit: Duration, has_happened: impl Fn(&Self) -> bool) -> bool {
        let mut stopwatch = self.stopwatch();
        while !has_happened(self) {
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
        self.transcribe(TO_BOT, &message);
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
