//! Saves a stretch of the timeline as a GIF, by stepping through it and taking a screenshot of each frame.

use std::collections::VecDeque;
use std::ops::Range;

use bevy::prelude::*;
use bevy::render::view::screenshot::{Screenshot, ScreenshotCaptured};

use super::capture::map_area;
use super::gif_encoder::GifEncoder;
use crate::basics::error::Result;
use crate::basics::limits::TICKS_PER_SECOND;
use crate::platform::{Draft, NamedFile};
use crate::watch::tracking::Playback;
use crate::window::base::action::Action;
use crate::window::base::map_camera::MapCamera;
use crate::window::base::notices::Notice;
use crate::window::base::pace::PaceRequest;
use crate::window::base::schedules::{ActionSystems, HandleActions, UpdateSystems};
use crate::window::base::screen::{Screen, ShowsMatch};
use crate::window::base::text_size::PointSize;
use crate::window::screens::shown::{ShownGame, ShownSource};
use crate::window::screens::timeline::TimelineAction;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Clip>().add_message::<ClipAction>();
    app.add_systems(HandleActions, choose_or_start.in_set(ActionSystems::Clip));
    app.add_systems(
        Update,
        (
            forget_clip.run_if(state_changed::<Screen>),
            (take_frames, save_when_encoded).chain().run_if(in_state(ShowsMatch)),
        )
            .chain()
            .in_set(UpdateSystems::Desktop),
    );
}

pub const LONGEST_CLIP: u32 = 30 * TICKS_PER_SECOND;
/// A longer clip shows every other tick, to keep its file small.
const LONGEST_SMOOTH_CLIP: u32 = 10 * TICKS_PER_SECOND;
/// Stepping waits while so many screenshots are not yet encoded.
const MOST_WAITING: u32 = 8;

#[derive(Message, Clone)]
pub enum ClipAction {
    /// The ticks that a GIF would show. `None` also cancels one that is being made.
    Choose(Option<Range<u32>>),
    Save(NamedFile),
}

impl Action for ClipAction {}

#[derive(Resource, Default)]
pub struct Clip {
    stretch: Option<Range<u32>>,
    filming: Option<Filming>,
}

struct Filming {
    file: NamedFile,
    draft: Draft,
    /// The ticks of the frames that are still to be taken.
    ticks_to_take: VecDeque<u32>,
    frames_taken: u32,
    encoder: GifEncoder,
}

impl Clip {
    pub fn stretch(&self) -> Option<Range<u32>> {
        self.stretch.clone()
    }

    /// From 0 to 1, while a GIF is being made.
    pub fn progress(&self) -> Option<f32> {
        Some(self.filming.as_ref()?.encoder.progress())
    }
}

impl Filming {
    fn start(file: &NamedFile, stretch: Range<u32>, area: URect) -> Result<Self> {
        let draft = file.stage()?;
        let ticks_a_frame: u32 = if stretch.len() as u32 > LONGEST_SMOOTH_CLIP { 2 } else { 1 };
        let ticks_to_take = VecDeque::from_iter((stretch.start..=stretch.end).step_by(ticks_a_frame as usize));
        let hundredths_a_frame = (ticks_a_frame * 100 / TICKS_PER_SECOND) as u16;
        let encoder = GifEncoder::start(ticks_to_take.len() as u32, area, hundredths_a_frame);
        Ok(Self { file: file.clone(), draft, ticks_to_take, frames_taken: 0, encoder })
    }
}

fn choose_or_start(
    mut actions: MessageReader<ClipAction>,
    mut clip: ResMut<Clip>,
    source: ShownSource,
    camera: Res<MapCamera>,
    point: PointSize,
    mut commands: Commands,
) {
    for action in actions.read() {
        match action {
            ClipAction::Choose(wanted) => {
                clip.stretch = wanted.as_ref().map(|wanted| within_reach(wanted, source.last_tick()));
                clip.filming = None;
            }
            ClipAction::Save(file) => {
                let Some(stretch) = clip.stretch() else { continue };
                match Filming::start(file, stretch.clone(), map_area(&camera, &point)) {
                    Ok(filming) => {
                        clip.filming = Some(filming);
                        commands.write_message(TimelineAction::Seek(stretch.start));
                        commands.write_message(PaceRequest::Pause);
                    }
                    Err(error) => {
                        commands.write_message(Notice::of_error(error));
                    }
                }
            }
        }
    }
}

fn within_reach(wanted: &Range<u32>, last_tick: u32) -> Range<u32> {
    let end = wanted.end.min(wanted.start + LONGEST_CLIP).min(last_tick);
    wanted.start.min(end)..end
}

fn forget_clip(mut clip: ResMut<Clip>) {
    *clip = Clip::default();
}

fn take_frames(mut clip: ResMut<Clip>, game: ShownGame, source: ShownSource, mut commands: Commands) {
    let Some(filming) = &mut clip.filming else { return };
    let Some(&wanted) = filming.ticks_to_take.front() else { return };
    if source.playback().is_some_and(Playback::is_seeking) {
        return;
    }
    // A frame that lies beyond the end of the match shows that end.
    let has_arrived = game.tick() >= wanted.min(source.last_tick());
    let has_room = filming.frames_taken < filming.encoder.frames_encoded() + MOST_WAITING;
    if has_arrived && has_room {
        let hand_in = filming.encoder.slot_for(filming.frames_taken);
        let on_capture = move |captured: On<ScreenshotCaptured>| hand_in(captured.image.clone());
        commands.spawn((Name::new("GIF frame"), Screenshot::primary_window())).observe(on_capture);
        filming.frames_taken += 1;
        filming.ticks_to_take.pop_front();
    }
    if let Some(next) = filming.ticks_to_take.front() {
        commands.write_message(PaceRequest::Ticks(next.saturating_sub(game.tick())));
    }
}

fn save_when_encoded(mut clip: ResMut<Clip>, mut commands: Commands) {
    let Some(mut filming) = clip.filming.take() else { return };
    let Some(encoded) = filming.encoder.poll() else {
        clip.filming = Some(filming);
        return;
    };
    match encoded.and_then(|gif| filming.draft.finish_with(&gif)) {
        Ok(()) => {
            clip.stretch = None;
            commands.write_message(Notice::of_saving(Ok(filming.file)));
        }
        Err(error) => {
            commands.write_message(Notice::of_error(error));
        }
    }
}
