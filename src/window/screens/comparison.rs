//! A comparison, which goes on in the background whatever is on screen.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::thread::JoinHandle;

use bevy::prelude::{
    App, Commands, IntoScheduleConfigs, MessageReader, MessageWriter, NextState, PreUpdate, Res, ResMut, Resource,
    State, Update, resource_exists,
};

use super::next_match::NextMatch;
use crate::battle::ThreadPool;
use crate::compare::{Played, Question, Report};
use crate::error::Result;
use crate::jobs;
use crate::setup::Setup;
use crate::sync::lock;
use crate::window::base::actions::{ActionSystems, PlayerAction};
use crate::window::base::notices::Notice;
use crate::window::base::screen::Screen;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PreUpdate, obey.in_set(ActionSystems::Apply))
        .add_systems(Update, take_results.run_if(resource_exists::<Comparison>));
}

#[derive(Resource)]
pub struct Comparison {
    pub question: Arc<Question>,
    pub report: Report,
    /// The matches that the report has taken in.
    pub counted: usize,
    played: Arc<Mutex<Vec<Played>>>,
    stop: Arc<AtomicBool>,
    thread: Option<JoinHandle<Result<()>>>,
}

impl Comparison {
    fn start(base: Setup, vary: &str, maps: u32) -> Result<Self> {
        let question = Arc::new(Question::new(&Setup { threads: ThreadPool::default(), ..base }, vary, maps)?);
        let (played, stop) = (Arc::new(Mutex::new(Vec::new())), Arc::new(AtomicBool::new(false)));
        let thread = std::thread::spawn({
            let (question, played, stop) = (question.clone(), played.clone(), stop.clone());
            move || {
                jobs::catching_panics(|| {
                    let first = question.setup(0, 0);
                    // A program plays against the clock, and would lose by waiting for the window.
                    if !first.has_program() {
                        jobs::give_way();
                    }
                    first.try_out_bots()?;
                    question.play(jobs::free_cores(), &stop, |one| lock(&played).push(one))
                })
            }
        });
        Ok(Self { report: Report::of(&question, &[]), question, counted: 0, played, stop, thread: Some(thread) })
    }

    pub fn is_running(&self) -> bool {
        self.thread.is_some()
    }

    fn stop(&self) {
        self.stop.store(true, Ordering::Relaxed);
    }
}

impl Drop for Comparison {
    fn drop(&mut self) {
        self.stop();
    }
}

fn obey(
    mut actions: MessageReader<PlayerAction>,
    (comparison, next_match): (Option<Res<Comparison>>, Res<NextMatch>),
    mut next: ResMut<NextState<Screen>>,
    mut commands: Commands,
) {
    for action in actions.read() {
        match (action, &comparison) {
            (PlayerAction::Compare { vary, maps }, _) => {
                match next_match.seeded().and_then(|base| Comparison::start(base, vary, *maps)) {
                    Ok(comparison) => {
                        commands.insert_resource(comparison);
                        next.set(Screen::Comparison);
                    }
                    Err(error) => _ = commands.write_message(Notice::warning(error.to_string())),
                }
            }
            (PlayerAction::StopComparing, Some(comparison)) => comparison.stop(),
            (PlayerAction::ShowComparison, Some(_)) => next.set(Screen::Comparison),
            _ => {}
        }
    }
}

fn take_results(comparison: ResMut<Comparison>, screen: Res<State<Screen>>, mut notices: MessageWriter<Notice>) {
    let Comparison { question, report, counted, played, thread, .. } = comparison.into_inner();
    let ended =
        thread.take_if(|thread| thread.is_finished()).map(|thread| thread.join().expect("its panics are caught"));
    let played = lock(played);
    if std::mem::replace(counted, played.len()) != played.len() {
        *report = Report::of(question, &played);
    }
    notices.write_batch(match ended {
        Some(Ok(())) if **screen != Screen::Comparison => Some(Notice::info(format!("{}.", report.verdict))),
        other => other.and_then(Notice::of_failure),
    });
}
