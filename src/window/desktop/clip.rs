//! Saves a stretch of the timeline as a GIF, by stepping through it and taking a screenshot of each frame.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::JoinHandle;

use bevy::prelude::*;
use bevy::render::view::screenshot::{Screenshot, ScreenshotCaptured};

use super::capture::{Capture, map_area};
use crate::error::{Error, Result};
use crate::files::{Animation, StagedFile};
use crate::jobs;
use crate::palette::{self, COLONY_COLOURS};
use crate::settings::TICKS_PER_SECOND;
use crate::window::base::actions::{ActionSystems, PlayerAction};
use crate::window::base::choices::FileAction;
use crate::window::base::map_camera::MapCamera;
use crate::window::base::notices::Notice;
use crate::window::base::pace::PaceRequest;
use crate::window::base::screen::{Screen, ShowsMatch};
use crate::window::base::text_size::PointSize;
use crate::window::screens::shown::ShownMatch;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Clip>()
        .add_systems(PreUpdate, obey.in_set(ActionSystems::Resolve))
        .add_systems(Update, (record, finish).chain().run_if(in_state(ShowsMatch)))
        .add_systems(Update, (|mut clip: ResMut<Clip>| *clip = default()).run_if(state_changed::<Screen>));
}

pub const LONGEST_CLIP: u32 = 30 * TICKS_PER_SECOND;
/// A longer clip shows every other tick, to keep its file small.
const LONGEST_SMOOTH_CLIP: u32 = 10 * TICKS_PER_SECOND;
const MOST_PIXELS_WIDE: u32 = 1100;
/// Stepping waits while so many screenshots are not yet encoded.
const MOST_WAITING: u32 = 8;

#[derive(Resource, Default)]
pub struct Clip {
    stretch: Option<Range<u32>>,
    recording: Option<Recording>,
}

struct Recording {
    path: PathBuf,
    file: StagedFile,
    /// Those of the frames that are still to be taken, the last first.
    ticks: Vec<u32>,
    frames: u32,
    /// Each with its frame's number, as the renderer may hand them back in any order.
    screenshots: Sender<(u32, Image)>,
    encoded: Arc<AtomicU32>,
    encoder: JoinHandle<Result<Vec<u8>>>,
}

impl Clip {
    pub fn stretch(&self) -> Option<Range<u32>> {
        self.stretch.clone()
    }

    /// From 0 to 1, while a GIF is being made.
    pub fn progress(&self) -> Option<f32> {
        self.recording
            .as_ref()
            .map(|recording| recording.encoded.load(Ordering::Relaxed) as f32 / recording.frames as f32)
    }
}

impl Recording {
    fn start(path: &Path, stretch: Range<u32>, area: URect) -> Result<Self> {
        let (file, step) = (StagedFile::create(path)?, if stretch.len() as u32 > LONGEST_SMOOTH_CLIP { 2 } else { 1 });
        let ticks = Vec::from_iter((stretch.start..stretch.end + 1).step_by(step).rev());
        let ((screenshots, taken), encoded, frames) =
            (mpsc::channel(), Arc::<AtomicU32>::default(), ticks.len() as u32);
        let (counter, hundredths) = (encoded.clone(), (step as u32 * 100 / TICKS_PER_SECOND) as u16);
        let encoder =
            std::thread::spawn(move || jobs::catching_panics(|| encode(&taken, frames, area, hundredths, &counter)));
        Ok(Self { path: path.into(), file, ticks, frames, screenshots, encoded, encoder })
    }
}

fn encode(
    screenshots: &Receiver<(u32, Image)>,
    frames: u32,
    area: URect,
    hundredths: u16,
    encoded: &AtomicU32,
) -> Result<Vec<u8>> {
    let shrink = area.width().div_ceil(MOST_PIXELS_WIDE).max(1);
    let mut early = BTreeMap::new();
    let mut capture = |wanted: u32| loop {
        if let Some(image) = early.remove(&wanted) {
            return Capture::of(image, area, shrink);
        }
        let (number, image) = screenshots.recv().map_err(Error::failure)?;
        early.insert(number, image);
    };
    let first = capture(0)?;
    // What may come into view later needs colours too.
    let later = COLONY_COLOURS.into_iter().chain([palette::FOOD, palette::POINTS, palette::BLOOD]).flat_map(|colour| {
        let shades = (0..1200).map(|shade| shade as f32 / 900.0);
        shades.map(move |shade| {
            palette::blend(palette::EARTH, palette::blend(colour, [255; 3], (shade - 1.0).max(0.0)), shade.min(1.0))
        })
    });
    let size = first.size.to_array().map(|side| side as u16);
    let mut animation = Animation::new(size, first.pixels.iter().copied().step_by(4).chain(later))?;
    for frame in std::iter::once(Ok(first)).chain((1..frames).map(capture)) {
        let frame = frame?;
        if frame.size.to_array() != size.map(u32::from) {
            return Err(Error::failure("the GIF was given up, as the window was made smaller"));
        }
        animation.add(&frame.pixels, hundredths)?;
        encoded.fetch_add(1, Ordering::Relaxed);
    }
    animation.into_file()
}

fn obey(
    mut actions: MessageReader<PlayerAction>,
    mut clip: ResMut<Clip>,
    (shown, camera, point): (ShownMatch, Res<MapCamera>, PointSize),
    mut commands: Commands,
) {
    for action in actions.read() {
        match (action, clip.stretch()) {
            (PlayerAction::ChooseClip(wanted), _) => {
                let within_reach = |wanted: &Range<u32>| {
                    let end = wanted.end.min(wanted.start + LONGEST_CLIP).min(shown.last_tick());
                    wanted.start.min(end)..end
                };
                *clip = Clip { stretch: wanted.as_ref().map(within_reach), recording: None };
            }
            (PlayerAction::UseFile(FileAction::SaveClip, path), Some(stretch)) => {
                match Recording::start(path, stretch.clone(), map_area(&camera, &point)) {
                    Ok(recording) => {
                        clip.recording = Some(recording);
                        commands.write_message(PlayerAction::Seek(stretch.start)).write_message(PaceRequest::Pause);
                    }
                    Err(error) => _ = commands.write_message(Notice::warning(error.to_string())),
                }
            }
            _ => {}
        }
    }
}

fn record(mut clip: ResMut<Clip>, shown: ShownMatch, mut pace: MessageWriter<PaceRequest>, mut commands: Commands) {
    let is_seeking = shown.playback().is_some_and(|playback| playback.is_seeking());
    let Some(recording) = clip.recording.as_mut().filter(|_| !is_seeking) else { return };
    let (now, taken) = (shown.game().tick(), recording.frames - recording.ticks.len() as u32);
    let has_ended = |tick: u32| tick > shown.last_tick() && now == shown.last_tick();
    if taken < recording.encoded.load(Ordering::Relaxed) + MOST_WAITING
        && recording.ticks.pop_if(|tick| *tick <= now || has_ended(*tick)).is_some()
    {
        let screenshots = recording.screenshots.clone();
        let pass_on = move |captured: On<ScreenshotCaptured>| _ = screenshots.send((taken, captured.image.clone()));
        commands.spawn(Screenshot::primary_window()).observe(pass_on);
    }
    pace.write_batch(recording.ticks.last().map(|tick| PaceRequest::Ticks(tick.saturating_sub(now))));
}

fn finish(mut clip: ResMut<Clip>, mut notices: MessageWriter<Notice>) {
    if let Some(Recording { path, file, encoder, .. }) =
        clip.recording.take_if(|recording| recording.encoder.is_finished())
    {
        let saved = encoder.join().expect("the encoder returns its errors").and_then(|gif| file.finish_with(&gif));
        clip.stretch.take_if(|_| saved.is_ok());
        notices.write(Notice::of_saving(saved.map(|()| path)));
    }
}
