//! What the window remembers from one run to the next. None of it changes a match.

use std::path::PathBuf;

use bevy::prelude::*;
use bevy::render::renderer::RenderAdapterInfo;
use serde::{Deserialize, Serialize};

use crate::files;
use crate::window::base::actions::PlayerAction;
use crate::window::base::choices::Layers;
use crate::window::controls::captions::Captions;
use crate::window::controls::layers::ShownLayers;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Startup, apply.run_if(resource_exists::<Preferences>))
        .add_systems(Last, save_changes.run_if(resource_exists::<Preferences>));
}

const VERSION: u32 = 1;

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Stored {
    version: u32,
    #[serde(default)]
    captions_seen: bool,
    /// `None` leaves it to the graphics card.
    bloom: Option<bool>,
}

#[derive(Resource)]
pub struct Preferences {
    stored: Stored,
    /// `None` if there is a file that can't be understood, which is then left as it is.
    path: Option<PathBuf>,
    /// As it was after the last frame.
    bloom: bool,
}

impl Preferences {
    pub fn in_usual_folder() -> Self {
        Self::open(dirs::config_dir().map(|folder| folder.join("myrmex").join("window.toml")))
    }

    pub fn open(path: Option<PathBuf>) -> Self {
        let read = |path: &PathBuf| toml::from_str::<Stored>(&files::read_text(path, 1).ok()?).ok();
        let stored =
            path.as_ref().filter(|path| path.is_file()).and_then(read).filter(|stored| stored.version == VERSION);
        let path = path.filter(|path| stored.is_some() || !path.exists());
        Self { stored: stored.unwrap_or(Stored { version: VERSION, ..default() }), path, bloom: false }
    }
}

pub fn apply(
    mut preferences: ResMut<Preferences>,
    adapter: Option<Res<RenderAdapterInfo>>,
    mut actions: MessageWriter<PlayerAction>,
) {
    let has_gpu = adapter.is_some_and(|adapter| adapter.device_type != wgpu::DeviceType::Cpu);
    preferences.bloom = preferences.stored.bloom.unwrap_or(has_gpu);
    actions.write(PlayerAction::SetLayers(Layers { bloom: preferences.bloom, ..default() }));
    actions.write_batch(preferences.stored.captions_seen.then_some(PlayerAction::DismissCaptions));
}

fn save_changes(mut preferences: ResMut<Preferences>, captions: Res<Captions>, layers: Res<ShownLayers>) {
    let is_switched = std::mem::replace(&mut preferences.bloom, layers.bloom) != layers.bloom;
    let bloom = if is_switched { Some(layers.bloom) } else { preferences.stored.bloom };
    let stored = Stored { captions_seen: captions.current().is_none(), bloom, ..preferences.stored };
    if std::mem::replace(&mut preferences.stored, stored) != stored
        && let (Some(path), Ok(text)) = (&preferences.path, toml::to_string(&stored))
    {
        // So little is lost that a read-only folder is not worth a notice.
        let _ = path.parent().map(std::fs::create_dir_all);
        let _ = files::save(path, text.as_bytes());
    }
}
