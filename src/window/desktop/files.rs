//! Takes each file that the player has named to whatever reads or writes it.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::clip::ClipAction;
use super::opening_files;
use super::purpose::FilePurpose;
use super::screenshot::TakePicture;
use crate::basics::error::{Error, Result};
use crate::platform::NamedFile;
use crate::window::base::action::Action;
use crate::window::base::notices::Notice;
use crate::window::base::schedules::{ActionSystems, HandleActions};
use crate::window::base::screen::Screen;
use crate::window::screens::comparison::Comparison;
use crate::window::screens::editor::MapEdit;
use crate::window::screens::next_match::NextMatch;
use crate::window::screens::shown::{ShownGame, ShownSource, ShownStory};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<RecentFiles>();
    app.add_message::<FileAction>().add_message::<SideGameFile>();
    app.add_systems(HandleActions, use_files.in_set(ActionSystems::Files));
}

pub(super) const RECENT_FILES: usize = 8;

#[derive(Message, Clone)]
pub enum FileAction {
    Use(FilePurpose, NamedFile),
    SetRecent(Vec<String>),
}

impl Action for FileAction {}

/// A file for the side game that is on.
#[derive(Message)]
pub enum SideGameFile {
    Open(NamedFile),
    SaveResult(NamedFile),
}

/// The names of files that "Open" can read again, the latest first.
#[derive(Resource, Default, Deref)]
pub struct RecentFiles {
    names: Vec<String>,
}

impl RecentFiles {
    fn add(&mut self, file: &NamedFile) {
        let Some(name) = file.lasting_name() else { return };
        self.names.retain(|other| *other != name);
        self.names.insert(0, name);
        self.names.truncate(RECENT_FILES);
    }
}

/// All that can be saved, and all that decides how a file is opened.
#[derive(SystemParam)]
struct Contents<'w> {
    screen: Res<'w, State<Screen>>,
    game: ShownGame<'w>,
    story: ShownStory<'w>,
    source: ShownSource<'w>,
    next_match: Res<'w, NextMatch>,
    comparison: Option<Res<'w, Comparison>>,
}

fn use_files(
    mut actions: MessageReader<FileAction>,
    contents: Contents,
    mut recent: ResMut<RecentFiles>,
    mut commands: Commands,
) {
    for action in actions.read() {
        match action {
            FileAction::SetRecent(names) => recent.names = names.iter().take(RECENT_FILES).cloned().collect(),
            FileAction::Use(purpose, file) => {
                if let Err(error) = use_file(*purpose, file, &contents, &mut recent, &mut commands) {
                    commands.write_message(Notice::of_error(error));
                }
            }
        }
    }
}

fn use_file(
    purpose: FilePurpose,
    file: &NamedFile,
    contents: &Contents,
    recent: &mut RecentFiles,
    commands: &mut Commands,
) -> Result<()> {
    match purpose {
        FilePurpose::Open if contents.screen.has_files_of_its_own() => {
            return hand_over(SideGameFile::Open(file.clone()), commands);
        }
        FilePurpose::SaveResult => return hand_over(SideGameFile::SaveResult(file.clone()), commands),
        FilePurpose::SavePicture | FilePurpose::SaveChart => {
            return hand_over(TakePicture::Map(file.clone()), commands);
        }
        FilePurpose::SaveClip => return hand_over(ClipAction::Save(file.clone()), commands),

        FilePurpose::Open => {
            opening_files::open(file, contents.source.is_edited(), contents.next_match.roster(), commands)?;
        }
        FilePurpose::LoadSettings => opening_files::load_settings(file, commands)?,
        FilePurpose::SaveSettings => file.save(contents.next_match.setup().settings.to_toml().as_bytes())?,
        FilePurpose::SaveMap => {
            file.save(contents.game.map().to_text().as_bytes())?;
            commands.write_message(MapEdit::MarkSaved);
        }
        FilePurpose::SaveReplay => file.save(&contents.replay()?)?,
        FilePurpose::SaveCurves => file.save(&contents.curves()?)?,
        FilePurpose::SaveTable => file.save(&contents.table()?)?,
    }
    let can_be_opened = !matches!(purpose, FilePurpose::SaveCurves | FilePurpose::SaveTable);
    if can_be_opened {
        recent.add(file);
    }
    let verb = if purpose.saves() { "Saved" } else { "Loaded" };
    commands.write_message(Notice::info(format!("{verb} {file}")));
    Ok(())
}

/// Leaves the file to another plugin, which also tells the player how it went.
fn hand_over(message: impl Message, commands: &mut Commands) -> Result<()> {
    commands.write_message(message);
    Ok(())
}

impl Contents<'_> {
    fn replay(&self) -> Result<Vec<u8>> {
        if let Some(live) = self.source.live() {
            live.session().replay()
        } else if let Some(watched) = self.source.replay() {
            Ok(watched.replay().file().to_vec())
        } else {
            Err(Error::bad_input("There is no match to save while a map is edited."))
        }
    }

    fn curves(&self) -> Result<Vec<u8>> {
        match self.story.history() {
            Some(history) => history.curves().to_csv(&self.game),
            None => Err(Error::bad_input("There are no curves while a map is edited.")),
        }
    }

    fn table(&self) -> Result<Vec<u8>> {
        match &self.comparison {
            Some(comparison) => comparison.report.to_csv(&comparison.question),
            None => Err(Error::bad_input("Nothing has been compared yet.")),
        }
    }
}
