//! Many matches between the same brains, and what they show.

mod adoption;
mod appeal;
mod doubts;
mod entries;
mod field;
mod fingerprint;
mod fixture;
mod handed_in;
mod head_to_head;
mod names;
mod plan;
mod ratings;
mod record;
mod replays;
mod report;
mod results;
mod results_file;
mod schedule;
mod seatings;
mod site;
mod sketch;
mod standings;
mod study;
#[cfg(test)]
mod tests;
mod wording;

pub use doubts::doubts;
pub use entries::Entries;
pub use field::Field;
pub use fixture::{Fixture, Shard};
pub use handed_in::HandedIn;
pub use plan::Plan;
pub use record::Record;
pub use replays::{FOLDER_IN_SITE, Replays};
pub use results::read_all;
pub use results_file::ResultsFile;
pub use schedule::keep_scheduled;
pub use site::{Viewer, check_site_folder, is_name_of_site_file};
pub use standings::Standings;
