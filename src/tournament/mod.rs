//! Many matches between the same brains, and what they show.

mod doubts;
mod entries;
mod field;
mod fingerprint;
mod plan;
mod ratings;
mod record;
mod report;
mod results;
mod schedule;
mod site;
mod standings;
#[cfg(test)]
mod tests;

pub use doubts::doubts;
pub use entries::Entries;
pub use field::Field;
pub use plan::Plan;
pub use record::Record;
pub use results::{ResultsFile, read_all};
pub use schedule::{Fixture, Shard, keep_scheduled};
pub use site::{check_site_folder, is_name_of_site_file};
pub use standings::Standings;
