//! Many matches between the same brains, and what they show.

mod adoption;
mod doubts;
mod entries;
mod field;
mod fingerprint;
mod fixture;
mod head_to_head;
mod plan;
mod ratings;
mod record;
mod report;
mod results;
mod results_file;
mod schedule;
mod seatings;
mod site;
mod standings;
#[cfg(test)]
mod tests;
mod wording;

pub use doubts::doubts;
pub use entries::Entries;
pub use field::Field;
pub use fixture::{Fixture, Shard};
pub use plan::Plan;
pub use record::Record;
pub use results::read_all;
pub use results_file::ResultsFile;
pub use schedule::keep_scheduled;
pub use site::{check_site_folder, is_name_of_site_file};
pub use standings::Standings;
