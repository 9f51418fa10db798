//! The results as pages that need no network and no script. Maud escapes all that is put into them.

mod curves;
mod entrant;
mod figures;
mod index;
mod lesson;
mod markup;
mod matches;
mod ownership;
mod picture;
mod reasons;
mod replay_copies;
mod table;
mod viewer;
mod writing;

pub use ownership::{check_site_folder, is_name_of_site_file};
pub use viewer::Viewer;
