//! Turns screenshots into a GIF in the background.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, Mutex};

use bevy::prelude::{Image, URect, UVec2};

use super::animation::Animation;
use super::capture::Capture;
use crate::basics::error::{Error, Result};
use crate::basics::palette::{self, COLONY_COLOURS, Rgb};
use crate::basics::sync::lock;
use crate::platform::{Job, Progress};

const MOST_PIXELS_WIDE: u32 = 1100;

pub struct GifEncoder {
    frames: u32,
    shared: Arc<Shared>,
    job: Job<Vec<u8>>,
}

#[derive(Default)]
struct Shared {
    /// By their frame's number, as the renderer may hand them back in any order.
    screenshots: Mutex<BTreeMap<u32, Image>>,
    frames_encoded: AtomicU32,
}

/// The GIF so far, and the size that its first frame has given it.
struct Begun {
    animation: Animation,
    size: UVec2,
}

impl GifEncoder {
    /// Each of the `frames` shows `area` of a screenshot, for so many hundredths of a second.
    pub fn start(frames: u32, area: URect, hundredths: u16) -> Self {
        let shared = Arc::<Shared>::default();
        let shrink = area.width().div_ceil(MOST_PIXELS_WIDE).max(1);
        let inbox = shared.clone();
        let mut begun: Option<Begun> = None;
        let job = Job::start(move || {
            let number = inbox.frames_encoded.load(Ordering::Relaxed);
            let Some(screenshot) = lock(&inbox.screenshots).remove(&number) else { return Ok(Progress::Waiting) };
            let frame = Capture::of(screenshot, area, shrink)?;
            let mut gif = match begun.take() {
                Some(gif) => gif,
                None => begin_with(&frame)?,
            };
            if frame.size != gif.size {
                return Err(Error::failure("the GIF was given up, as the window was made smaller"));
            }
            gif.animation.add(&frame.pixels, hundredths)?;
            inbox.frames_encoded.fetch_add(1, Ordering::Relaxed);
            if number + 1 == frames {
                return Ok(Progress::Done(gif.animation.into_file()?));
            }
            begun = Some(gif);
            Ok(Progress::Working)
        });
        Self { frames, shared, job }
    }

    /// A function that hands in the screenshot of the frame with this number.
    pub fn slot_for(&self, number: u32) -> impl Fn(Image) + Send + Sync + use<> {
        let shared = self.shared.clone();
        move |screenshot| {
            lock(&shared.screenshots).insert(number, screenshot);
        }
    }

    pub fn frames_encoded(&self) -> u32 {
        self.shared.frames_encoded.load(Ordering::Relaxed)
    }

    /// From 0 to 1.
    pub fn progress(&self) -> f32 {
        self.frames_encoded() as f32 / self.frames as f32
    }

    /// To be called once a frame. Gives the file once, when it is whole.
    pub fn poll(&mut self) -> Option<Result<Vec<u8>>> {
        self.job.poll()
    }
}

/// A GIF has one palette, which is chosen from the first frame and from what may come into view later.
fn begin_with(first: &Capture) -> Result<Begun> {
    let mut samples = Vec::from_iter(first.pixels.iter().copied().step_by(4));
    for colour in COLONY_COLOURS.into_iter().chain([palette::FOOD, palette::POINTS, palette::BLOOD]) {
        samples.extend(shades_of(colour));
    }
    let sides = first.size.to_array().map(|side| side as u16);
    Ok(Begun { animation: Animation::new(sides, samples.into_iter())?, size: first.size })
}

/// From the bare earth up to the full colour in 900 steps, and then a third of the way on to white.
fn shades_of(colour: Rgb) -> impl Iterator<Item = Rgb> {
    (0..1200).map(move |step| {
        let strength = step as f32 / 900.0;
        let lightened = palette::blend(colour, [255; 3], (strength - 1.0).max(0.0));
        palette::blend(palette::EARTH, lightened, strength.min(1.0))
    })
}
