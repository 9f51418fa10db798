//! Asks for a file with the system's dialog, without holding up the match.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use bevy::tasks::futures::check_ready;
use bevy::tasks::{IoTaskPool, Task, TaskPool};

/// Nobody cancels this fast: there is no dialog on this desktop.
const NO_DIALOG: Duration = Duration::from_millis(700);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Errand {
    LoadSettings,
    SaveSettings,
    /// A map, a replay or settings; while a hunt shows, another hunt.
    Open,
    SaveMap,
    SaveReplay,
    SaveHunt,
}

impl Errand {
    pub fn title(self) -> &'static str {
        match self {
            Self::LoadSettings => "Load settings",
            Self::SaveSettings => "Save settings",
            Self::Open => "Open",
            Self::SaveMap => "Save map",
            Self::SaveReplay => "Save replay",
            Self::SaveHunt => "Save result",
        }
    }

    /// `None` for a file to be opened.
    fn suggested_name(self) -> Option<&'static str> {
        match self {
            Self::LoadSettings | Self::Open => None,
            Self::SaveMap => Some("map.txt"),
            Self::SaveReplay => Some("match.myrmex"),
            Self::SaveHunt => Some("result.txt"),
            Self::SaveSettings => Some("myrmex.toml"),
        }
    }

    pub fn saves(self) -> bool {
        self.suggested_name().is_some()
    }
}

#[derive(Default)]
pub enum Dialog {
    #[default]
    Closed,
    System(Errand, Instant, Task<Option<PathBuf>>),
    /// The path is typed into the window instead.
    Typed(Errand, String),
}

impl Dialog {
    pub fn ask(&mut self, errand: Errand) {
        if matches!(self, Self::System(..)) {
            return;
        }
        let dialog = rfd::AsyncFileDialog::new().set_title(errand.title());
        let pool = IoTaskPool::get_or_init(TaskPool::new);
        let task = match errand.suggested_name() {
            Some(name) => pool.spawn(path_of(dialog.set_file_name(name).save_file())),
            None => pool.spawn(path_of(dialog.pick_file())),
        };
        *self = Self::System(errand, Instant::now(), task);
    }

    /// The file, once one has been picked.
    pub fn poll(&mut self) -> Option<(Errand, PathBuf)> {
        let Self::System(errand, opened, task) = self else { return None };
        let (errand, picked) = (*errand, check_ready(task)?);
        *self = match picked {
            None if opened.elapsed() < NO_DIALOG => {
                Self::Typed(errand, errand.suggested_name().unwrap_or_default().into())
            }
            _ => Self::Closed,
        };
        picked.map(|path| (errand, path))
    }
}

async fn path_of(picked: impl Future<Output = Option<rfd::FileHandle>>) -> Option<PathBuf> {
    picked.await.map(|file| file.path().to_owned())
}
