//! The browser build of the game, which plays a site's replays.

use std::path::{Path, PathBuf};

use super::ownership;
use crate::basics::error::{Error, Result};
use crate::platform::disk;

/// A download has the browser build in a folder of this name, beside the program.
const FOLDER_BESIDE_PROGRAM: &str = "web";
const GAME: &str = "myrmex_bg.wasm";
/// The game comes first, so that a copy that was cut short is known as one. The page comes last.
const FILES: [&str; 9] =
    [GAME, "myrmex.js", "host.js", "start.js", "from-disk.js", "page.css", "cover.jpg", "size.txt", "index.html"];
const FILE_LIMIT_MIB: u64 = 256;

#[derive(Clone)]
pub struct Viewer {
    folder: PathBuf,
}

impl Viewer {
    pub const FOLDER_IN_SITE: &str = "viewer";

    pub fn at(folder: &Path) -> Result<Self> {
        match FILES.iter().find(|name| !folder.join(name).is_file()) {
            None => Ok(Self { folder: folder.to_owned() }),
            Some(missing) => Err(Error::bad_input(format!(
                "{} is no browser build of Myrmex, as it lacks {missing}; `.ci/web DIR` makes one",
                folder.display()
            ))),
        }
    }

    pub fn beside_the_program() -> Option<Self> {
        let program = std::env::current_exe().ok()?;
        Self::at(&program.with_file_name(FOLDER_BESIDE_PROGRAM)).ok()
    }

    /// The viewer that an earlier run has copied into a site.
    pub(super) fn in_site(site: &Path) -> Option<Self> {
        Self::at(&site.join(Self::FOLDER_IN_SITE)).ok()
    }

    /// Refuses a site in which the viewer's place is taken by the user's own files.
    pub fn check_room_in(site: &Path) -> Result<()> {
        let folder = site.join(Self::FOLDER_IN_SITE);
        let is_taken = FILES.iter().any(|name| folder.join(name).exists());
        if is_taken && !folder.join(GAME).exists() {
            return Err(ownership::not_ours(&folder));
        }
        Ok(())
    }

    pub(super) fn copy_into(&self, site: &Path) -> Result<()> {
        Self::check_room_in(site)?;
        let folder = site.join(Self::FOLDER_IN_SITE);
        disk::make_folder(&folder)?;
        for name in FILES {
            disk::save(&folder.join(name), &disk::read_bytes(&self.folder.join(name), FILE_LIMIT_MIB)?)?;
        }
        Ok(())
    }
}
