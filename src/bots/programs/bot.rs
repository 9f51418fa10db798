//! A program as a colony's controller.

use std::sync::Mutex;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::JoinHandle;

use strum::VariantArray;

use super::launch_failure;
use super::program::Program;
use super::protocol::{Question, Version};
use super::supervisor::{Answer, Request, Supervisor};
use crate::basics::chance;
use crate::basics::error::{Error, Result};
use crate::basics::escape::printable;
use crate::basics::sync::lock;
use crate::battle::{Controller, Rules, TimeUsed, Turn};
use crate::bots::options::BotOptions;
use crate::platform::process::{Pipes, Process};
use crate::platform::{Instant, interrupt};

/// Starts the bot, waits until it is ready, and stops it. It is never told of an end, at which it
/// might save what it has learnt from no match at all.
pub fn try_out(program: &Program, seed: u64, options: &BotOptions) -> Result<()> {
    let (process, pipes) = launch(program)?;
    let greeted = Supervisor::new(program, process.clone(), pipes, 0, options)
        .map_err(no_thread)
        .and_then(|supervisor| wait_until_ready(supervisor, seed));
    process.stop();
    interrupt::halt_if_interrupted();
    greeted
}

fn wait_until_ready(mut supervisor: Supervisor, seed: u64) -> Result<()> {
    match supervisor.greet(chance::colony_seed(seed, 0)) {
        Ok(_) => Ok(()),
        Err(offence) => Err(Error::bad_input(format!("before it was ready, the bot {offence}"))),
    }
}

pub struct Bot {
    requests: Sender<Request>,
    process: Process,
    supervisor: Option<JoinHandle<()>>,
    conversation: Mutex<Conversation>,
}

struct Conversation {
    answers: Receiver<Answer>,
    rules_told: Option<Rules>,
    /// The bot's version is known from its first answer on.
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
        let (requests, supervisors_requests) = mpsc::channel();
        let (supervisors_answers, answers) = mpsc::channel();
        let colony_seed = chance::colony_seed(seed, colony);
        let spawned = Supervisor::new(program, process.clone(), pipes, colony, options).and_then(|supervisor| {
            let serve = move || supervisor.serve(colony_seed, &supervisors_requests, &supervisors_answers);
            std::thread::Builder::new().spawn(serve)
        });
        let supervisor = match spawned {
            Ok(thread) => thread,
            Err(cause) => {
                process.stop();
                return Err(no_thread(cause));
            }
        };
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
        let mut conversation = lock(&self.conversation);
        let rules = turn.rules();
        let are_rules_new = conversation.rules_told.as_ref() != Some(&rules);
        let new_rules = are_rules_new.then_some(&rules);
        let questions = match conversation.version {
            Some(version) => vec![question(turn, version, new_rules)],
            // The bot may not have said yet which version it speaks.
            None => Version::VARIANTS.iter().map(|&version| question(turn, version, new_rules)).collect(),
        };
        // If the supervisor has given up, its reason is waiting among the answers.
        let _ = self.requests.send(Request::Tick(questions));
        conversation.rules_told = Some(rules);
        conversation.state = State::Thinking;
    }

    fn is_ready(&self, deadline: Instant) -> bool {
        let mut conversation = lock(&self.conversation);
        if !matches!(conversation.state, State::Thinking) {
            return true;
        }
        let answer = match conversation.answers.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
            Ok(answer) => answer,
            Err(RecvTimeoutError::Disconnected) => Err("The bot's supervisor stopped.".into()),
            Err(RecvTimeoutError::Timeout) => return false,
        };
        conversation.state = State::Answered(answer);
        true
    }

    fn answer(&self, turn: &mut Turn) -> std::result::Result<(), String> {
        let mut conversation = lock(&self.conversation);
        let State::Answered(answer) = std::mem::replace(&mut conversation.state, State::Idle) else {
            unreachable!("a bot is asked and awaited before it answers")
        };
        let reply = answer?;
        conversation.version = Some(reply.version);
        conversation.time.total += reply.took;
        conversation.time.slowest_tick = conversation.time.slowest_tick.max(reply.took);
        turn.set_choices(|ant, _| reply.decision(ant.serial));
        for (serial, note) in reply.notes {
            turn.annotate(serial, note);
        }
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
        let is_dismissed = matches!(lock(&self.conversation).state, State::Dismissed);
        if !is_dismissed {
            self.process.stop();
            self.dismiss();
        }
        if let Some(supervisor) = self.supervisor.take() {
            let _ = supervisor.join();
        }
    }
}

fn question(turn: &mut Turn, version: Version, new_rules: Option<&Rules>) -> Question {
    let mut question = Question::new(version);
    turn.sense(|serial, senses, _| question.add(serial, senses));
    question.headed(new_rules)
}

fn no_thread(cause: std::io::Error) -> Error {
    Error::failure(format!("cannot start a thread for a bot: {cause}"))
}

fn launch(program: &Program) -> Result<(Process, Pipes)> {
    Process::start(program.words(), |cause| {
        let line = printable(program.line(), 200);
        let why = launch_failure::explain(program, &cause);
        Error::bad_input(format!("cannot start the bot `{line}`: {why}"))
    })
}
