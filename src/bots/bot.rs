//! A program as a colony's controller.

use crate::platform::Instant;
use std::sync::Mutex;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::JoinHandle;

use strum::VariantArray;

use super::launch_failure;
use super::program::Program;
use super::protocol::{Question, Reply, Version};
use super::supervisor::{BotOptions, Request, Supervisor};
use crate::basics::chance;
use crate::basics::error::{Error, Result};
use crate::basics::escape::printable;
use crate::basics::sync::lock;
use crate::battle::{Controller, Rules, TimeUsed, Turn};
use crate::platform::interrupt;
use crate::platform::process::{Pipes, Process};

/// Starts the bot, waits until it is ready, and stops it. It is never told of an end, at which it
/// might save what it has learnt from no match at all.
pub fn try_out(program: &Program, seed: u64, options: &BotOptions) -> Result<()> {
    let (process, pipes) = launch(program)?;
    let supervisor = Supervisor::new(program, process.clone(), pipes, 0, options);
    let greeted = supervisor.map(|mut supervisor| supervisor.greet(chance::colony_seed(seed, 0)));
    process.stop();
    interrupt::halt_if_interrupted();
    greeted
        .map_err(no_thread)?
        .map(drop)
        .map_err(|offence| Error::bad_input(format!("before it was ready, the bot {offence}")))
}

fn no_thread(cause: std::io::Error) -> Error {
    Error::failure(format!("cannot start a thread for a bot: {cause}"))
}

/// A reply, or why there will be no more.
type Answer = std::result::Result<Reply, String>;

pub struct Bot {
    requests: Sender<Request>,
    process: Process,
    supervisor: Option<JoinHandle<()>>,
    conversation: Mutex<Conversation>,
}

struct Conversation {
    answers: Receiver<Answer>,
    rules_told: Option<Rules>,
    /// Known from its first answer on.
    version: Option<Version>,
    state: State,
    time: TimeUsed,
}

enum State {
    Idle,
    Thinking,
    Answered(Answer),
    Dismissed,
}

impl Bot {
    pub fn start(program: &Program, colony: usize, seed: u64, options: &BotOptions) -> Result<Self> {
        let (process, pipes) = launch(program)?;
        let ((requests, inbox), (outbox, answers)) = (mpsc::channel(), mpsc::channel());
        let supervisor = Supervisor::new(program, process.clone(), pipes, colony, options).and_then(|supervisor| {
            let colony_seed = chance::colony_seed(seed, colony);
            std::thread::Builder::new().spawn(move || supervisor.serve(colony_seed, &inbox, &outbox))
        });
        let supervisor = supervisor.map_err(|cause| {
            process.stop();
            no_thread(cause)
        })?;
        let conversation = Mutex::new(Conversation {
            answers,
            rules_told: None,
            version: None,
            state: State::Idle,
            time: TimeUsed::default(),
        });
        Ok(Self { requests, process, supervisor: Some(supervisor), conversation })
    }
}

impl Controller for Bot {
    fn ask(&self, turn: &mut Turn) {
        let (mut conversation, rules) = (lock(&self.conversation), turn.rules());
        let changed = conversation.rules_told.replace(rules.clone()).is_none_or(|told| told != rules);
        let versions = conversation.version.as_ref().map_or(Version::VARIANTS, std::slice::from_ref);
        let questions = versions.iter().map(|&version| {
            let mut question = Question::new(version);
            turn.sense(|serial, senses, _| question.add(serial, senses));
            question.headed(changed.then_some(&rules))
        });
        // If the supervisor has given up, its reason is waiting among the answers.
        let _ = self.requests.send(Request::Tick(questions.collect()));
        conversation.state = State::Thinking;
    }

    fn is_ready(&self, deadline: Instant) -> bool {
        let Conversation { answers, state, .. } = &mut *lock(&self.conversation);
        if matches!(state, State::Thinking) {
            *state = State::Answered(match answers.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
                Ok(answer) => answer,
                Err(RecvTimeoutError::Disconnected) => Err("The bot's supervisor stopped.".into()),
                Err(RecvTimeoutError::Timeout) => return false,
            });
        }
        true
    }

    fn answer(&self, turn: &mut Turn) -> std::result::Result<(), String> {
        let State::Answered(answer) = std::mem::replace(&mut lock(&self.conversation).state, State::Idle) else {
            unreachable!("a bot is asked and awaited before it answers")
        };
        let reply = answer?;
        let Conversation { version, time, .. } = &mut *lock(&self.conversation);
        *version = Some(reply.version);
        *time = TimeUsed { total: time.total + reply.took, slowest_tick: time.slowest_tick.max(reply.took) };
        turn.set_choices(|ant, _| reply.decision(ant.serial));
        reply.notes.into_iter().for_each(|(serial, note)| turn.annotate(serial, note));
        Ok(())
    }

    fn time_used(&self) -> Option<TimeUsed> {
        Some(lock(&self.conversation).time)
    }

    /// The bot gets a moment to exit by itself.
    fn dismiss(&self) {
        let _ = self.requests.send(Request::End);
        lock(&self.conversation).state = State::Dismissed;
    }
}

impl Drop for Bot {
    fn drop(&mut self) {
        if !matches!(lock(&self.conversation).state, State::Dismissed) {
            self.process.stop();
            self.dismiss();
        }
        if let Some(supervisor) = self.supervisor.take() {
            let _ = supervisor.join();
        }
    }
}

fn launch(program: &Program) -> Result<(Process, Pipes)> {
    Process::start(program.words(), |cause| {
        let line = printable(program.line(), 200);
        let why = launch_failure::explain(program, &cause);
        Error::bad_input(format!("cannot start the bot `{line}`: {why}"))
    })
}
