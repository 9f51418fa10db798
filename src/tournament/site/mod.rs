//! The results as pages that need no network and no script. Maud escapes all that is put into them.

mod curves;
mod entrant;
mod index;
mod markup;
mod ownership;
mod table;
mod writing;

pub use ownership::{check_site_folder, is_name_of_site_file};
