//! The viewer's dealings with files: settings, maps and replays, opened and saved.

use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use super::{Editor, SideGame, Source, Tab, Tool, Viewer};
use crate::error::{Error, Result};
use crate::files;
use crate::hunt::Hunt;
use crate::map::{GivenMap, Map};
use crate::replay::{self, Replay};
use crate::settings::{CATALOG, Settings};
use crate::watch::Playback;
use crate::window::dialogs::Errand;

impl Viewer {
    pub(in crate::window) fn run_errand(&mut self, errand: Errand, path: &Path) {
        // Whatever goes wrong on the way is reported over this.
        let verb = if errand.saves() { "Saved" } else { "Loaded" };
        self.desk.report(Ok(format!("{verb} {}", path.display())));
        let done = match errand {
            Errand::Open => self.open(path),
            Errand::LoadSettings => self.load_settings(path),
            Errand::SaveSettings => files::save(path, self.draft.settings.to_toml().as_bytes()),
            Errand::SaveMap => self.save_map(path),
            Errand::SaveReplay => self.replay_file().and_then(|file| files::save(path, &file)),
            Errand::SaveHunt => self.save_hunt(path),
        };
        self.complain(done);
    }

    /// Goes by what is in the file, as a dropped one may be called anything.
    fn open(&mut self, path: &Path) -> Result<()> {
        let cannot_read = |cause| Error::cannot_read(path, cause);
        if !std::fs::metadata(path).map_err(cannot_read)?.is_file() {
            return Err(Error::cannot_read(path, "it is not a file"));
        }
        if self.hunt().is_some() {
            return Hunt::open(path).map(|hunt| self.open_side_game(SideGame::hunt(path, hunt)));
        }
        self.return_to_battle();
        let mut start = Vec::new();
        std::fs::File::open(path).and_then(|file| file.take(1 << 16).read_to_end(&mut start)).map_err(cannot_read)?;
        let is_named = |ending: &str| path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(ending));
        let text = files::plain_text(&start).unwrap_or_default();
        let first_line =
            text.lines().map(str::trim).find(|line| !line.is_empty() && !line.starts_with('#')).unwrap_or_default();
        if start.starts_with(replay::MAGIC) || is_named("myrmex") {
            self.watch(Replay::open(path)?).map_err(|error| error.at(path.display()))
        } else if is_named("toml") || first_line.split('#').next().is_some_and(|line| line.contains(['[', '='])) {
            self.load_settings(path)
        } else {
            self.choose_map(Some(GivenMap::open(path)?));
            Ok(())
        }
    }

    fn load_settings(&mut self, path: &Path) -> Result<()> {
        let settings = Settings::load(path)?;
        CATALOG.iter().for_each(|setting| self.change_setting(setting, setting.get(&settings)));
        self.desk.tab = Tab::Rules;
        Ok(())
    }

    /// Plays on it; or, in the editor, edits it.
    pub(in crate::window) fn choose_map(&mut self, given: Option<GivenMap>) {
        match given {
            Some(given) if self.show.editor().is_some() => self.edit(given.map),
            given => {
                self.draft.given_map = given;
                self.new_match();
            }
        }
    }

    fn save_map(&mut self, path: &Path) -> Result<()> {
        files::save(path, self.show.map().to_text().as_bytes())?;
        self.show.editor().into_iter().for_each(Editor::release);
        Ok(())
    }

    /// The final map, however far the hunt has been watched.
    fn save_hunt(&self, path: &Path) -> Result<()> {
        let show = self.hunt().ok_or(Error::bad_input("There is no hunt to save."))?;
        files::save(path, show.hunt.clone().finished().to_text().as_bytes())
    }

    /// Unsaved work is not replaced until the player asks a second time.
    pub(in crate::window) fn edit(&mut self, map: Arc<Map>) {
        if self.has_unsaved_map() && !self.desk.insists("The edited map is not saved. Ask again to discard it.") {
            return;
        }
        self.show.editor().into_iter().for_each(Editor::release);
        self.shelved.iter_mut().for_each(|editor| editor.release());
        self.shelved = Some(Box::new(Editor::new(map, &self.draft.settings)));
        self.return_to_editor();
    }

    pub(in crate::window) fn return_to_editor(&mut self) {
        if let Some(editor) = self.shelved.take() {
            self.present(Source::Editing(editor));
            self.desk.tool = Tool::Rock;
        }
    }

    pub(in crate::window) fn play_edited_map(&mut self) {
        self.draft.given_map = Some(GivenMap { name: "the edited map".into(), map: self.show.map() });
        self.new_match();
    }

    pub(in crate::window) fn has_unsaved_map(&mut self) -> bool {
        self.shelved.is_some() || self.show.editor().is_some_and(|editor| editor.unsaved)
    }

    fn replay_file(&self) -> Result<Vec<u8>> {
        match &self.show.source {
            Source::Live(live) => live.session.replay(),
            Source::Replay(playback) => Ok(playback.replay().file().to_vec()),
            Source::Editing(_) => Err(Error::bad_input("There is no match to save while a map is edited.")),
        }
    }

    /// The match so far, from its start.
    pub(in crate::window) fn rewatch(&mut self) {
        let watched = self.replay_file().and_then(Replay::from_bytes).and_then(|replay| self.watch(replay));
        self.complain(watched);
    }

    fn watch(&mut self, replay: Arc<Replay>) -> Result<()> {
        self.present(Source::Replay(Box::new(Playback::new(replay, self.setup.crew.clone())?)));
        self.pace = crate::watch::Pace::new(false);
        Ok(())
    }
}
