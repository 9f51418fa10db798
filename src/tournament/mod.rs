//! Many matches between the same brains, and what they show.

mod doubts;
mod fingerprint;
mod plan;
mod ratings;
mod report;
mod results;
mod standings;
#[cfg(test)]
mod tests;

pub use doubts::doubts;
pub use plan::{Fixture, Plan, Shard};
pub use results::{Record, ResultsFile, read_all};
pub use standings::Standings;

use crate::error::Result;
use crate::session::Session;

pub fn play(plan: &Plan, fixture: &Fixture) -> Result<Record> {
    let setup = plan.setup(fixture);
    let mut session = Session::start(&setup, false)?;
    while !session.game().is_over() {
        session.step();
    }
    Ok(Record::new(plan, fixture, setup.command_line(), session.game().result()))
}
