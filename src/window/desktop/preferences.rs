//! What the window remembers from one run to the next. None of it changes a match.

use std::path::{Path, PathBuf};
use std::time::Duration;

use bevy::prelude::*;
use bevy::render::renderer::RenderAdapterInfo;
use bevy::time::common_conditions::on_real_timer;
use toml::Table;

use super::files::RecentFiles;
use super::preferences_file::{self, Contents, Stored, VERSION};
use super::sound::Sound;
use crate::window::base::actions::PlayerAction;
use crate::window::base::choices::Layers;
use crate::window::base::notices::Notice;
use crate::window::base::text_size::TextSize;
use crate::window::controls::captions::Captions;
use crate::window::controls::layers::ShownLayers;

pub(super) fn plugin(app: &mut App) {
    let is_first = |preferences: Res<Preferences>| preferences.last.is_none();
    let is_due = on_real_timer(Duration::from_secs(1)).or_else(on_message::<AppExit>).or_else(is_first);
    app.add_systems(Startup, apply.run_if(resource_exists::<Preferences>))
        .add_systems(PostUpdate, note_size)
        .add_systems(Last, save_changes.run_if(resource_exists::<Preferences>.and_then(is_due)));
}

const LEAST_WINDOW: UVec2 = UVec2::new(480, 360);
const LARGEST_WINDOW: UVec2 = UVec2::splat(8192);

#[derive(Resource, Default)]
pub struct Preferences {
    /// `None` if nothing is to be written.
    path: Option<PathBuf>,
    at_start: Stored,
    /// What was wrong with the file.
    complaint: Option<String>,
    /// The window's last real size. A minimised one has none on Windows.
    size: Option<[u32; 2]>,
    /// How things stood when they were last looked at.
    last: Option<Table>,
}

impl Preferences {
    pub fn open(folder: Option<&Path>) -> Self {
        let Some(path) = folder.map(|folder| folder.join("window.toml")) else { return Self::default() };
        match preferences_file::read(&path) {
            Ok(Contents { table, left_out }) => Self {
                complaint: (!left_out.is_empty())
                    .then(|| format!("{}: ignoring {}.", path.display(), left_out.join(" and "))),
                at_start: table.try_into().unwrap_or_default(),
                path: Some(path),
                ..default()
            },
            Err(error) => {
                Self { complaint: Some(format!("Your preferences aren't remembered. {error}.")), ..default() }
            }
        }
    }

    pub fn window_size(&self) -> Option<Vec2> {
        let size = self.at_start.size.map(UVec2::from).filter(|size| size.min_element() > 0)?;
        Some(size.clamp(LEAST_WINDOW, LARGEST_WINDOW).as_vec2())
    }
}

pub fn apply(
    preferences: Res<Preferences>,
    adapter: Option<Res<RenderAdapterInfo>>,
    mut actions: MessageWriter<PlayerAction>,
    mut notices: MessageWriter<Notice>,
) {
    notices.write_batch(preferences.complaint.as_ref().map(Notice::warning));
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

fn note_size(mut preferences: If<ResMut<Preferences>>, window: Single<&Window>) {
    let size = window.size().round().as_uvec2();
    if size.min_element() > 0 {
        preferences.size = Some(size.into());
    }
}

fn save_changes(
    mut preferences: ResMut<Preferences>,
    (captions, layers, text): (Res<Captions>, Res<ShownLayers>, Res<TextSize>),
    (sound, recent): (Res<Sound>, Res<RecentFiles>),
) -> Result {
    let now = Table::try_from(Stored {
        version: VERSION,
        captions_seen: captions.have_been_seen(),
        size: preferences.size,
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
    if let Some(path) = writable {
        // So little is lost that a read-only folder is not worth a notice.
        let _ = preferences_file::write_changes(path, &last, &now);
    }
    Ok(())
}
