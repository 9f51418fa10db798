//! What the window remembers from one run to the next. None of it changes a match.

use std::time::Duration;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy::render::renderer::RenderAdapterInfo;
use bevy::time::common_conditions::on_real_timer;
use toml::Table;

use super::files::{FileAction, RecentFiles};
use super::preferences_file::{self, Contents, Stored, VERSION};
use super::sound::{Sound, SoundAction};
use crate::platform::NamedFile;
use crate::window::base::notices::Notice;
use crate::window::base::schedules::EndOfFrame;
use crate::window::base::text_size::{SetTextSize, TextSize};
use crate::window::controls::captions::{Captions, DismissCaptions};
use crate::window::controls::layers::{Layers, SetLayers, ShownLayers};

pub(super) fn plugin(app: &mut App) {
    let is_first_frame = |preferences: Res<Preferences>| preferences.last.is_none();
    let is_due = on_real_timer(Duration::from_secs(1)).or_else(on_message::<AppExit>).or_else(is_first_frame);
    app.add_systems(Startup, restore_choices.run_if(resource_exists::<Preferences>));
    app.add_systems(
        EndOfFrame,
        (note_window_size, save_changes.run_if(resource_exists::<Preferences>.and_then(is_due))).chain(),
    );
}

const LEAST_WINDOW: UVec2 = UVec2::new(480, 360);
const LARGEST_WINDOW: UVec2 = UVec2::splat(8192);

#[derive(Resource, Default)]
pub struct Preferences {
    /// `None` if nothing is to be written.
    file: Option<NamedFile>,
    at_start: Stored,
    /// What was wrong with the file.
    complaint: Option<String>,
    /// The window's last real size. A minimised one has none on Windows.
    size: Option<[u32; 2]>,
    /// The choices as they were at the last look, so that only changes are written.
    last: Option<Table>,
}

impl Preferences {
    pub fn open(folder: Option<&NamedFile>) -> Self {
        let mut preferences = Self::default();
        let Some(folder) = folder else { return preferences };
        let file = folder.inside("window.toml");
        match preferences_file::read(&file) {
            Ok(Contents { table, left_out }) => {
                if !left_out.is_empty() {
                    preferences.complaint = Some(format!("{file}: ignoring {}.", left_out.join(" and ")));
                }
                preferences.at_start = table.try_into().unwrap_or_default();
                preferences.file = Some(file);
            }
            Err(error) => preferences.complaint = Some(format!("Your preferences aren't remembered. {error}.")),
        }
        preferences
    }

    pub fn window_size(&self) -> Option<Vec2> {
        let size = self.at_start.size.map(UVec2::from).filter(|size| size.min_element() > 0)?;
        Some(size.clamp(LEAST_WINDOW, LARGEST_WINDOW).as_vec2())
    }
}

pub fn restore_choices(preferences: Res<Preferences>, adapter: Option<Res<RenderAdapterInfo>>, mut commands: Commands) {
    if let Some(complaint) = &preferences.complaint {
        commands.write_message(Notice::warning(complaint));
    }
    let stored = &preferences.at_start;
    let has_gpu = adapter.is_some_and(|adapter| adapter.device_type != wgpu::DeviceType::Cpu);
    commands.write_message(SetLayers(Layers { bloom: stored.bloom.unwrap_or(has_gpu), ..stored.layers }));
    commands.write_message(FileAction::SetRecent(stored.recent_files.clone()));
    if stored.captions_seen {
        commands.write_message(DismissCaptions);
    }
    if let Some(size) = stored.text_size {
        commands.write_message(SetTextSize(size));
    }
    if stored.muted {
        commands.write_message(SoundAction::ToggleMute);
    }
    if let Some(volume) = stored.volume
        && (0.0..=1.0).contains(&volume)
    {
        commands.write_message(SoundAction::SetVolume(volume));
    }
}

fn note_window_size(mut preferences: If<ResMut<Preferences>>, window: Single<&Window>) {
    let size = window.size().round().as_uvec2();
    if size.min_element() > 0 {
        preferences.size = Some(size.into());
    }
}

/// The choices that are remembered.
#[derive(SystemParam)]
struct Choices<'w> {
    captions: Res<'w, Captions>,
    layers: Res<'w, ShownLayers>,
    text: Res<'w, TextSize>,
    sound: Res<'w, Sound>,
    recent: Res<'w, RecentFiles>,
}

fn save_changes(mut preferences: ResMut<Preferences>, choices: Choices) -> Result {
    let now = Table::try_from(Stored {
        version: VERSION,
        captions_seen: choices.captions.have_been_seen(),
        size: preferences.size,
        text_size: Some(choices.text.wanted),
        muted: choices.sound.muted,
        volume: Some(choices.sound.volume),
        bloom: Some(choices.layers.bloom),
        recent_files: choices.recent.to_vec(),
        layers: **choices.layers,
    })?;
    if let Some(last) = &preferences.last
        && *last != now
        && let Some(file) = &preferences.file
        && !file.is_read_only()
    {
        // So little is lost that a read-only folder is not worth a notice.
        let _ = preferences_file::write_changes(file, last, &now);
    }
    preferences.last = Some(now);
    Ok(())
}
