//! Many matches between the same brains, and what they show.

mod doubts;
mod fingerprint;
mod plan;
mod report;
mod results;
mod standings;
mod statistics;
#[cfg(test)]
mod tests;

use std::sync::Mutex;
use std::sync::mpsc;

pub use doubts::doubts;
pub use plan::{Fixture, Plan, Shard};
pub use results::{Record, ResultsFile, read_all};
pub use standings::Standings;

use crate::error::{Error, Result};
use crate::interrupt;
use crate::session::Session;
use crate::sync::lock;

/// Plays `fixtures` on `jobs` threads, and hands each record over as its match ends.
pub fn play(plan: &Plan, fixtures: &[Fixture], jobs: usize, mut ended: impl FnMut(Record) -> Result<()>) -> Result<()> {
    let waiting = Mutex::new(fixtures.iter());
    let next = || lock(&waiting).next();
    std::thread::scope(|scope| {
        let (sender, records) = mpsc::channel();
        for _ in 0..jobs.min(fixtures.len()) {
            let sender = sender.clone();
            // An error drops the receiver, which stops every job after its present match.
            let job = move || while next().is_some_and(|fixture| sender.send(play_one(plan, fixture)).is_ok()) {};
            std::thread::Builder::new()
                .spawn_scoped(scope, job)
                .map_err(|cause| Error::failure(format!("cannot start a job: {cause}")))?;
        }
        drop(sender);
        records.into_iter().try_for_each(|record| {
            interrupt::halt_if_interrupted();
            ended(record?)
        })
    })
}

fn play_one(plan: &Plan, fixture: &Fixture) -> Result<Record> {
    let setup = plan.setup(fixture);
    let mut session = Session::start(&setup, false)?;
    while !session.game().is_over() {
        session.step();
    }
    Ok(Record::new(plan, fixture, setup.command_line(), session.game().result()))
}
