//! Programs that play a colony over their standard input and output.
//!
//! Each has a [`supervisor`] thread, so bots think at the same time and nobody else ever blocks on one.

mod journal;
mod last_words;
mod launch_failure;
mod limits;
mod process;
mod program;
mod protocol;
mod starters;
mod stopwatch;
mod streams;
mod supervisor;

use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::JoinHandle;
use std::time::Instant;

pub use journal::Journal;
pub use limits::TimeLimits;
pub use program::Program;
pub use starters::Language;
pub use supervisor::{BEFORE_READY, BotOptions};

use crate::battle::{AntId, Match, Rules};
use crate::error::{Error, Result};
use crate::{chance, interrupt};
use process::Process;
use protocol::{Question, Reply};
use supervisor::{Request, Supervisor};

/// Starts the bot, waits until it is ready, and stops it. It is never told of an end, at which it
/// might save what it has learnt from no match at all.
pub fn try_out(program: &Program, seed: u64, options: &BotOptions) -> Result<()> {
    let (process, pipes) = Process::start(program)?;
    let supervisor = Supervisor::new(program, process.clone(), pipes, 0, options);
    let greeted = supervisor.map(|mut supervisor| supervisor.greet(chance::colony_seed(seed, 0)));
    process.stop();
    interrupt::halt_if_interrupted();
    greeted.map_err(no_thread)?.map_err(|offence| Error::bad_input(format!("before it was ready, the bot {offence}")))
}

fn no_thread(cause: std::io::Error) -> Error {
    Error::failure(format!("cannot start a thread for a bot: {cause}"))
}

pub struct Bot {
    colony: usize,
    requests: Sender<Request>,
    answers: Receiver<std::result::Result<Reply, String>>,
    process: Process,
    supervisor: Option<JoinHandle<()>>,
    rules_told: Option<Rules>,
    state: State,
}

enum State {
    Idle,
    Thinking,
    Answered(Reply),
    Failing(String),
    Stopped,
}

/// What a bot's turn changed besides its ants' choices.
#[derive(Default)]
pub struct News {
    pub notes: Vec<(AntId, String)>,
    pub failure: Option<String>,
}

impl Bot {
    pub fn start(program: &Program, colony: usize, seed: u64, options: &BotOptions) -> Result<Self> {
        let (process, pipes) = Process::start(program)?;
        let ((requests, inbox), (outbox, answers)) = (mpsc::channel(), mpsc::channel());
        let supervisor = Supervisor::new(program, process.clone(), pipes, colony, options).and_then(|supervisor| {
            let colony_seed = chance::colony_seed(seed, colony);
            std::thread::Builder::new().spawn(move || supervisor.serve(colony_seed, &inbox, &outbox))
        });
        let supervisor = supervisor.map_err(|cause| {
            process.stop();
            no_thread(cause)
        })?;
        Ok(Self {
            colony,
            requests,
            answers,
            process,
            supervisor: Some(supervisor),
            rules_told: None,
            state: State::Idle,
        })
    }

    /// Sends what the ants sense, and returns at once.
    pub fn ask(&mut self, game: &mut Match) {
        if !matches!(self.state, State::Idle) {
            return;
        }
        let rules = Rules::of(game.settings());
        let changed = self.rules_told.as_ref() != Some(&rules);
        let mut question = Question::new(changed.then_some(&rules), game.colony(self.colony).population() + 1);
        self.rules_told = Some(rules);
        game.sense(self.colony, |serial, senses| question.add(serial, senses));
        // If the supervisor has given up, its reason is waiting among the answers.
        let _ = self.requests.send(Request::Tick(question));
        self.state = State::Thinking;
    }

    /// Waits for the answer, at most until `deadline`.
    pub fn is_ready(&mut self, deadline: Instant) -> bool {
        if matches!(self.state, State::Thinking) {
            self.state = match self.answers.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
                Ok(Ok(reply)) => State::Answered(reply),
                Ok(Err(failure)) => State::Failing(failure),
                Err(RecvTimeoutError::Disconnected) => State::Failing("The bot's supervisor stopped.".into()),
                Err(RecvTimeoutError::Timeout) => return false,
            };
        }
        true
    }

    /// Gives the ants their choices. Those of a stopped bot wait.
    pub fn answer(&mut self, game: &mut Match) -> News {
        let mut news = News::default();
        let mut reply = Reply::default();
        self.state = match std::mem::replace(&mut self.state, State::Stopped) {
            State::Answered(answer) => {
                reply = answer;
                State::Idle
            }
            State::Failing(failure) => {
                news.failure = Some(failure);
                State::Stopped
            }
            unchanged => unchanged,
        };
        game.dictate(|ant, _| (ant.colony() == self.colony).then(|| reply.decision(ant.serial)));
        let notes = reply.notes.into_iter().map(|(serial, note)| (AntId::new(self.colony, serial), note));
        news.notes = notes.filter(|(ant, note)| game.note(*ant) != note).collect();
        news
    }

    /// The match is over: the bot gets a moment to exit by itself.
    pub fn dismiss(&mut self) {
        let _ = self.requests.send(Request::End);
        self.state = State::Stopped;
    }
}

impl Drop for Bot {
    fn drop(&mut self) {
        if !matches!(self.state, State::Stopped) {
            self.process.stop();
            self.dismiss();
        }
        if let Some(supervisor) = self.supervisor.take() {
            let _ = supervisor.join();
        }
    }
}
