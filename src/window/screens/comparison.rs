//! A comparison, which goes on in the background whatever is on screen.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex};

use bevy::prelude::*;

use super::next_match::NextMatch;
use crate::basics::error::Result;
use crate::basics::sync::lock;
use crate::compare::{Measure, Played, Question, Report, Trial, TrialMatch};
use crate::platform::{Job, Progress, ThreadPool, threads};
use crate::play::setup::Setup;
use crate::window::base::action::Action;
use crate::window::base::notices::Notice;
use crate::window::base::schedules::{ActionSystems, HandleActions, UpdateSystems};
use crate::window::base::screen::Screen;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<CompareAction>();
    app.add_systems(HandleActions, start_or_stop.in_set(ActionSystems::OtherScreens));
    app.add_systems(Update, take_results.in_set(UpdateSystems::Screens).run_if(resource_exists::<Comparison>));
}

#[derive(Message, Clone)]
pub enum CompareAction {
    /// `vary` is `KEY=A,B,...`.
    Start {
        vary: String,
        maps: u32,
        asks_about: &'static [Measure],
    },
    Stop,
    Show,
}

impl Action for CompareAction {}

#[derive(Resource)]
pub struct Comparison {
    pub question: Arc<Question>,
    /// The measures that answer the question. With none, the score does.
    pub asks_about: &'static [Measure],
    pub report: Report,
    /// The matches that the report has taken in.
    pub counted: usize,
    played: Arc<Mutex<Vec<Played>>>,
    stage: Stage,
}

enum Stage {
    /// A bot that can't even start would leave a verdict that means nothing.
    TryingBots(Job<()>),
    /// Each job plays one match after another, until none is left.
    Playing(Vec<Job<()>>),
    Ended,
}

impl Comparison {
    fn start(base: Setup, vary: &str, maps: u32, asks_about: &'static [Measure]) -> Result<Self> {
        let question = Arc::new(Question::new(&Setup { threads: ThreadPool::default(), ..base }, vary, maps)?);
        let first = question.setup(0, 0);
        let try_out = Job::start(move || first.try_out_bots().map(Progress::Done));
        Ok(Self {
            report: Report::of(&question, &[]),
            question,
            asks_about,
            counted: 0,
            played: Arc::default(),
            stage: Stage::TryingBots(try_out),
        })
    }

    /// The answer to the question in one sentence.
    pub fn headline(&self) -> String {
        self.report.answer(&self.question, self.asks_about).unwrap_or_else(|| self.report.verdict.clone())
    }

    pub fn is_running(&self) -> bool {
        !matches!(self.stage, Stage::Ended)
    }

    /// Dropping the jobs stops them. The next frame finds none left, and ends the comparison as usual.
    fn stop(&mut self) {
        if self.is_running() {
            self.stage = Stage::Playing(Vec::new());
        }
    }

    /// To be called once a frame. Says whether the last match has just been played.
    fn poll_jobs(&mut self) -> Result<bool> {
        match &mut self.stage {
            Stage::TryingBots(job) => {
                if let Some(outcome) = job.poll() {
                    outcome?;
                    self.stage = Stage::Playing(self.start_playing());
                }
                Ok(false)
            }
            Stage::Playing(jobs) => {
                for mut job in std::mem::take(jobs) {
                    match job.poll() {
                        Some(outcome) => outcome?,
                        None => jobs.push(job),
                    }
                }
                Ok(jobs.is_empty())
            }
            Stage::Ended => Ok(false),
        }
    }

    fn start_playing(&self) -> Vec<Job<()>> {
        let waiting = Arc::new(Mutex::new(VecDeque::from(self.question.trials())));
        (0..threads::free_cores()).map(|_| self.play_from(waiting.clone())).collect()
    }

    fn play_from(&self, waiting: Arc<Mutex<VecDeque<Trial>>>) -> Job<()> {
        let question = self.question.clone();
        let played = self.played.clone();
        // A bot's program plays against the clock, and would lose by waiting for the window.
        let may_give_way = !question.setup(0, 0).has_program();
        let mut playing: Option<TrialMatch> = None;
        Job::start(move || {
            let Some(game) = &mut playing else {
                let Some(trial) = lock(&waiting).pop_front() else { return Ok(Progress::Done(())) };
                if may_give_way {
                    threads::give_way();
                }
                playing = Some(TrialMatch::start(&question, trial)?);
                return Ok(Progress::Working);
            };
            if let Some(ended) = game.advance() {
                lock(&played).push(ended);
                playing = None;
            }
            Ok(Progress::Working)
        })
    }

    fn update_report(&mut self) {
        let played = lock(&self.played);
        if played.len() != self.counted {
            self.counted = played.len();
            self.report = Report::of(&self.question, &played);
        }
    }
}

fn start_or_stop(
    mut actions: MessageReader<CompareAction>,
    mut comparison: Option<ResMut<Comparison>>,
    next_match: Res<NextMatch>,
    mut commands: Commands,
) {
    for action in actions.read() {
        match action {
            CompareAction::Start { vary, maps, asks_about } => {
                match next_match.seeded().and_then(|base| Comparison::start(base, vary, *maps, asks_about)) {
                    Ok(started) => {
                        info!(vary, maps, "started a comparison");
                        commands.insert_resource(started);
                        commands.set_state(Screen::Comparison);
                    }
                    Err(error) => {
                        commands.write_message(Notice::of_error(error));
                    }
                }
            }
            CompareAction::Stop => {
                if let Some(comparison) = &mut comparison {
                    comparison.stop();
                }
            }
            CompareAction::Show => {
                if comparison.is_some() {
                    commands.set_state(Screen::Comparison);
                }
            }
        }
    }
}

fn take_results(mut comparison: ResMut<Comparison>, screen: Res<State<Screen>>, mut commands: Commands) {
    if !comparison.is_running() {
        return;
    }
    let has_ended = comparison.poll_jobs();
    comparison.update_report();
    match has_ended {
        Ok(false) => {}
        Ok(true) => {
            comparison.stage = Stage::Ended;
            if **screen != Screen::Comparison {
                commands.write_message(Notice::info(format!("{}.", comparison.headline())));
            }
        }
        Err(error) => {
            comparison.stage = Stage::Ended;
            commands.write_message(Notice::of_error(error));
        }
    }
}
