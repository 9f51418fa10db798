//! Settings, maps, replays, challenges and hunts, opened and saved.

use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use bevy::prelude::*;

use crate::brains::Roster;
use crate::challenge::Challenge;
use crate::error::{Error, Result};
use crate::files;
use crate::hunt::Hunt;
use crate::map::GivenMap;
use crate::replay::{self, Replay};
use crate::settings::{CATALOG, Settings};
use crate::window::base::actions::{ActionSystems, PlayerAction};
use crate::window::base::choices::{FileAction, Tab};
use crate::window::base::events::FileSaved;
use crate::window::base::notices::Notice;
use crate::window::screens::comparison::Comparison;
use crate::window::screens::hunt::WatchedHunt;
use crate::window::screens::next_match::NextMatch;
use crate::window::screens::shown::ShownMatch;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<RecentFiles>()
        .add_systems(PreUpdate, use_files.after(ActionSystems::Read).before(ActionSystems::Resolve));
}

pub(super) const RECENT_FILES: usize = 8;

/// Those that "Open" can read again, the latest first.
#[derive(Resource, Default, Deref)]
pub struct RecentFiles(Vec<String>);

impl RecentFiles {
    fn add(&mut self, path: &Path) {
        let Some(path) = std::path::absolute(path).ok().and_then(|path| path.to_str().map(str::to_owned)) else {
            return;
        };
        self.0.retain(|other| *other != path);
        self.0.insert(0, path);
        self.0.truncate(RECENT_FILES);
    }
}

fn use_files(
    mut actions: MessageReader<PlayerAction>,
    shown: ShownMatch,
    next_match: Res<NextMatch>,
    (hunt, comparison): (Option<Res<WatchedHunt>>, Option<Res<Comparison>>),
    mut recent: ResMut<RecentFiles>,
    mut notices: MessageWriter<Notice>,
    mut commands: Commands,
) {
    for action in actions.read() {
        if let PlayerAction::SetRecentFiles(paths) = action {
            recent.0 = paths.iter().take(RECENT_FILES).cloned().collect();
        }
        let &PlayerAction::UseFile(purpose, ref path) = action else { continue };
        let save = |content: Result<Vec<u8>>| files::save(path, &content?).map(|()| Vec::new());
        let outcome = match purpose {
            FileAction::Open => open(path, hunt.is_some(), shown.is_edited(), next_match.roster()),
            FileAction::LoadSettings => load_settings(path),
            FileAction::SaveSettings => save(Ok(next_match.setup().settings.to_toml().into())),
            FileAction::SaveMap => save(Ok(shown.map().to_text().into())),
            FileAction::SaveReplay => save(replay_file(&shown)),
            FileAction::SaveHunt => save(final_map(hunt.as_deref())),
            FileAction::SaveCurves => save(curves(&shown)),
            FileAction::SaveTable => save(table(comparison.as_deref())),
            // These wait for the renderer, in plugins of their own.
            FileAction::SavePicture | FileAction::SaveChart | FileAction::SaveClip => continue,
        };
        notices.write_batch(Notice::of_failure(outcome.map(|further| {
            further.into_iter().for_each(|action| _ = commands.write_message(action));
            if purpose.saves() {
                commands.write_message(FileSaved(purpose));
            }
            if hunt.is_none() && !matches!(purpose, FileAction::SaveCurves | FileAction::SaveTable) {
                recent.add(path);
            }
            let verb = if purpose.saves() { "Saved" } else { "Loaded" };
            commands.write_message(Notice::info(format!("{verb} {}", path.display())));
        })));
    }
}

/// Goes by what is in the file, as a dropped one may be called anything.
fn open(path: &Path, in_hunt: bool, in_editor: bool, roster: &Roster) -> Result<Vec<PlayerAction>> {
    let cannot_read = |cause| Error::cannot_read(path, cause);
    if !std::fs::metadata(path).map_err(cannot_read)?.is_file() {
        return Err(Error::cannot_read(path, "it is not a file"));
    }
    if in_hunt {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        return Ok(vec![PlayerAction::OpenHunt(name.into_owned(), Arc::new(Hunt::open(path)?))]);
    }
    let mut start = Vec::new();
    std::fs::File::open(path).and_then(|file| file.take(1 << 16).read_to_end(&mut start)).map_err(cannot_read)?;
    let is_named = |ending: &str| path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(ending));
    let text = files::plain_text(&files::text_of(&start).unwrap_or_default());
    let first_line =
        text.lines().map(str::trim).find(|line| !line.is_empty() && !line.starts_with('#')).unwrap_or_default();
    if start.starts_with(replay::MAGIC) || is_named("myrmex") {
        Ok(vec![PlayerAction::Watch(Replay::open(path)?)])
    } else if text.lines().any(|line| line.split_once('=').is_some_and(|(key, _)| key.trim() == "goal")) {
        Ok(vec![PlayerAction::PlayChallenge(Arc::new(Challenge::open(path, roster)?))])
    } else if is_named("toml") || first_line.split('#').next().is_some_and(|line| line.contains(['[', '='])) {
        load_settings(path)
    } else {
        let given = GivenMap::open(path)?;
        Ok(vec![if in_editor { PlayerAction::Edit(given.map) } else { PlayerAction::PlayMap(Some(given)) }])
    }
}

fn load_settings(path: &Path) -> Result<Vec<PlayerAction>> {
    let settings = Settings::default().with_file(path)?;
    let changes = CATALOG.iter().map(|setting| PlayerAction::ChangeSetting(setting, setting.get(&settings)));
    Ok(changes.chain([PlayerAction::ReturnToBattle, PlayerAction::ShowTab(Tab::Rules)]).collect())
}

fn replay_file(shown: &ShownMatch) -> Result<Vec<u8>> {
    match (shown.live(), shown.replay()) {
        (Some(live), _) => live.session().replay(),
        (_, Some(watched)) => Ok(watched.replay().file().to_vec()),
        _ => Err(Error::bad_input("There is no match to save while a map is edited.")),
    }
}

fn curves(shown: &ShownMatch) -> Result<Vec<u8>> {
    let history = shown.history().ok_or_else(|| Error::bad_input("There are no curves while a map is edited."))?;
    history.curves().to_csv(shown.game())
}

fn table(comparison: Option<&Comparison>) -> Result<Vec<u8>> {
    let comparison = comparison.ok_or_else(|| Error::bad_input("Nothing has been compared yet."))?;
    comparison.report.to_csv(&comparison.question)
}

/// However far the hunt has been watched.
fn final_map(watched: Option<&WatchedHunt>) -> Result<Vec<u8>> {
    let watched = watched.ok_or_else(|| Error::bad_input("There is no hunt to save."))?;
    Ok(watched.hunt.clone().finished().to_text().into())
}
