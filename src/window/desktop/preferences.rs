//! What the window remembers from one run to the next. None of it changes a match.

use std::path::{Path, PathBuf};
use std::time::Duration;

use bevy::prelude::*;
use bevy::render::renderer::RenderAdapterInfo;
use bevy::time::common_conditions::on_real_timer;
use serde::{Deserialize, Serialize};
use toml::Table;

use super::files::RecentFiles;
use super::sound::Sound;
use crate::files;
use crate::window::base::actions::PlayerAction;
use crate::window::base::choices::Layers;
use crate::window::base::text_size::TextSize;
use crate::window::controls::captions::Captions;
use crate::window::controls::layers::ShownLayers;

pub(super) fn plugin(app: &mut App) {
    let is_first = |preferences: Res<Preferences>| preferences.last.is_none();
    let is_due = on_real_timer(Duration::from_secs(1)).or_else(on_message::<AppExit>).or_else(is_first);
    app.add_systems(Startup, apply.run_if(resource_exists::<Preferences>))
        .add_systems(Last, save_changes.run_if(resource_exists::<Preferences>.and_then(is_due)));
}

const VERSION: u32 = 1;
const LEAST_WINDOW: UVec2 = UVec2::new(480, 360);
const LARGEST_WINDOW: UVec2 = UVec2::splat(8192);

/// What is `None` is left to the game.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Stored {
    version: u32,
    captions_seen: bool,
    size: Option<[u32; 2]>,
    text_size: Option<f32>,
    muted: bool,
    volume: Option<f32>,
    bloom: Option<bool>,
    recent_files: Vec<String>,
    layers: Layers,
}

#[derive(Resource)]
pub struct Preferences {
    path: Option<PathBuf>,
    at_start: Stored,
    /// How things stood when they were last looked at.
    last: Option<Table>,
}

impl Preferences {
    pub fn open(folder: Option<&Path>) -> Self {
        let path = folder.map(|folder| folder.join("window.toml"));
        let at_start = path.as_deref().and_then(read).and_then(|table| table.try_into().ok()).unwrap_or_default();
        Self { path, at_start, last: None }
    }

    pub fn window_size(&self) -> Option<Vec2> {
        self.at_start.size.map(|size| UVec2::from(size).clamp(LEAST_WINDOW, LARGEST_WINDOW).as_vec2())
    }
}

/// `None` if there is a file that can't be understood, which is then left as it is.
fn read(path: &Path) -> Option<Table> {
    if !path.exists() {
        return Some(Table::from_iter([("version".into(), VERSION.into())]));
    }
    let table: Table = path.is_file().then(|| files::read_text(path, 1).ok())??.parse().ok()?;
    (table.clone().try_into::<Stored>().ok()?.version == VERSION).then_some(table)
}

pub fn apply(
    preferences: Res<Preferences>,
    adapter: Option<Res<RenderAdapterInfo>>,
    mut actions: MessageWriter<PlayerAction>,
) {
    let stored = &preferences.at_start;
    let has_gpu = adapter.is_some_and(|adapter| adapter.device_type != wgpu::DeviceType::Cpu);
    let restored = [
        Some(PlayerAction::SetLayers(Layers { bloom: stored.bloom.unwrap_or(has_gpu), ..stored.layers })),
        Some(PlayerAction::SetRecentFiles(stored.recent_files.clone())),
        stored.captions_seen.then_some(PlayerAction::DismissCaptions),
        stored.text_size.map(PlayerAction::SetTextSize),
        stored.muted.then_some(PlayerAction::ToggleMute),
        stored.volume.filter(|volume| (0.0..=1.0).contains(volume)).map(PlayerAction::SetVolume),
    ];
    actions.write_batch(restored.into_iter().flatten());
}

/// Only what the player has changed is written, into the file as it is now, which another window may share.
fn save_changes(
    mut preferences: ResMut<Preferences>,
    (captions, layers, text): (Res<Captions>, Res<ShownLayers>, Res<TextSize>),
    (sound, recent, window): (Res<Sound>, Res<RecentFiles>, Single<&Window>),
) -> Result {
    let now = Table::try_from(Stored {
        version: VERSION,
        captions_seen: captions.have_been_seen(),
        size: Some(window.size().round().as_uvec2().into()),
        text_size: Some(text.wanted),
        muted: sound.muted,
        volume: Some(sound.volume),
        bloom: Some(layers.bloom),
        recent_files: recent.to_vec(),
        layers: **layers,
    })?;
    let Some(last) = preferences.last.replace(now.clone()).filter(|last| *last != now) else { return Ok(()) };
    let writable =
        preferences.path.as_ref().filter(|path| !path.metadata().is_ok_and(|file| file.permissions().readonly()));
    if let Some((path, mut table)) = writable.and_then(|path| Some((path, read(path)?))) {
        table.extend(now.into_iter().filter(|(key, value)| last.get(key) != Some(value)));
        // So little is lost that a read-only file or folder is not worth a notice.
        let _ = path.parent().map(std::fs::create_dir_all);
        let _ = files::save(path, table.to_string().as_bytes());
    }
    Ok(())
}
