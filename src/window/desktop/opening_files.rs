//! Opens a replay, a challenge, a sandboxed bot, settings or a map, by what the file holds, or else by its ending.

use std::sync::Arc;

use bevy::prelude::Commands;

use crate::basics::error::Result;
use crate::basics::text;
use crate::bots::BotModule;
use crate::brains::{BrainSpec, Roster};
use crate::challenge::Challenge;
use crate::map::GivenMap;
use crate::platform::NamedFile;
use crate::replay::{self, Replay};
use crate::settings::{CATALOG, Settings};
use crate::window::base::screen::ScreenAction;
use crate::window::controls::panels::{PanelAction, Tab};
use crate::window::screens::editor::EditorAction;
use crate::window::screens::live::StartMatch;
use crate::window::screens::next_match::NextMatchAction;
use crate::window::screens::replay::WatchReplay;

/// How much of a file's start is read to tell its kind.
const TELLING_BYTES: usize = 1 << 16;

enum Kind {
    Replay,
    Challenge,
    Bot,
    Settings,
    Map,
}

pub fn open(file: &NamedFile, is_in_editor: bool, roster: &Roster, commands: &mut Commands) -> Result<()> {
    match kind_of(file)? {
        Kind::Replay => {
            commands.write_message(WatchReplay::Given(Replay::open(file)?));
        }
        Kind::Challenge => {
            commands.write_message(StartMatch::Challenge(Arc::new(Challenge::open(file, roster)?)));
        }
        Kind::Bot => {
            let bot = BrainSpec::of_module(BotModule::open(&file.to_string())?);
            commands.write_message(NextMatchAction::ChangeBrain(0, bot));
            commands.write_message(NextMatchAction::NewMatch);
        }
        Kind::Settings => load_settings(file, commands)?,
        Kind::Map if is_in_editor => {
            commands.write_message(EditorAction::Open(GivenMap::open(file)?.map));
        }
        Kind::Map => {
            commands.write_message(NextMatchAction::PlayMap(Some(GivenMap::open(file)?)));
        }
    }
    Ok(())
}

pub fn load_settings(file: &NamedFile, commands: &mut Commands) -> Result<()> {
    let settings = Settings::default().with_file(file)?;
    for setting in CATALOG {
        commands.write_message(NextMatchAction::ChangeSetting(setting, setting.get(&settings)));
    }
    commands.write_message(ScreenAction::ReturnToBattle);
    commands.write_message(PanelAction::ShowTab(Tab::Rules));
    Ok(())
}

fn kind_of(file: &NamedFile) -> Result<Kind> {
    let start = file.first_bytes(TELLING_BYTES)?;
    if start.starts_with(replay::MAGIC) || file.has_ending("myrmex") {
        return Ok(Kind::Replay);
    }
    if start.starts_with(b"\0asm") || file.has_ending("wasm") {
        return Ok(Kind::Bot);
    }
    let text = text::plain_text(&text::text_of(&start).unwrap_or_default());
    if text.lines().any(sets_a_goal) {
        Ok(Kind::Challenge)
    } else if file.has_ending("toml") || starts_like_toml(&text) {
        Ok(Kind::Settings)
    } else {
        Ok(Kind::Map)
    }
}

fn sets_a_goal(line: &str) -> bool {
    line.split_once('=').is_some_and(|(key, _)| key.trim() == "goal")
}

/// Whether the first line that is more than a comment has a heading or a key.
fn starts_like_toml(text: &str) -> bool {
    let mut without_comments = text.lines().map(|line| line.split('#').next().unwrap_or_default().trim());
    without_comments.find(|line| !line.is_empty()).is_some_and(|line| line.contains(['[', '=']))
}
