//! Short synthesised sounds, limited in rate. Without the `sound` feature or a device, silence.

use std::f32::consts::TAU;

use bevy::prelude::*;

use crate::basics::chance::mix;
use crate::window::base::action::Action;
use crate::window::base::cues::Cue;
use crate::window::base::events::MatchEnded;
use crate::window::base::schedules::{ActionSystems, HandleActions, UpdateSystems};

pub(super) fn plugin(app: &mut App) {
    let speaker = Speaker::open();
    app.insert_resource(Sound::new(speaker.is_some())).insert_non_send(speaker);
    app.add_message::<SoundAction>();
    app.add_systems(HandleActions, change_volume.in_set(ActionSystems::Desktop));
    app.add_systems(
        Update,
        (cue_fanfare.run_if(on_message::<MatchEnded>), play_cues)
            .chain()
            .in_set(UpdateSystems::Desktop)
            .run_if(|sound: Res<Sound>| sound.has_device),
    );
}

const SAMPLE_RATE: u32 = 44_100;

#[derive(Message, Clone, Copy)]
pub enum SoundAction {
    ToggleMute,
    /// From 0 to 1.
    SetVolume(f32),
}

impl Action for SoundAction {}

impl Cue {
    /// How long the cue stays silent after it has sounded.
    fn rest_seconds(self) -> f32 {
        match self {
            Self::Fight => 0.12,
            Self::Hatching => 0.7,
            Self::Delivery => 0.5,
            Self::Order => 0.8,
            Self::Fanfare => 2.0,
            Self::Note { .. } => 0.1,
        }
    }

    fn samples(self) -> Vec<f32> {
        match self {
            Self::Fight => pluck(0.07, 0.3, |time| 0.6 * hiss(time) + 0.4 * tone(170.0, time)),
            Self::Hatching => pluck(0.1, 0.14, |time| tone(380.0 + 2600.0 * time, time)),
            Self::Delivery => pluck(0.25, 0.1, |time| 0.7 * tone(1318.5, time) + 0.3 * tone(1975.5, time)),
            Self::Order => horn(&[(293.7, 0.14), (440.0, 0.4)]),
            Self::Fanfare => horn(&[(392.0, 0.14), (523.3, 0.14), (659.3, 0.14), (784.0, 0.7)]),
            Self::Note { hertz } => horn(&[(hertz, 0.4)]),
        }
    }
}

fn tone(hertz: f32, time: f32) -> f32 {
    (TAU * hertz * time).sin()
}

fn hiss(time: f32) -> f32 {
    f32::from(mix((time * 9000.0) as u64) as i16) / 32_768.0
}

/// Fades in and out, as a sudden start or end would click.
fn pluck(seconds: f32, loudness: f32, wave: impl Fn(f32) -> f32) -> Vec<f32> {
    let times = (0..(seconds * SAMPLE_RATE as f32) as u32).map(|sample| sample as f32 / SAMPLE_RATE as f32);
    times.map(|time| wave(time) * loudness * (time * 300.0).min(1.0) * (1.0 - time / seconds).powi(2)).collect()
}

fn horn(notes: &[(f32, f32)]) -> Vec<f32> {
    let note = |&(hertz, seconds): &(f32, f32)| {
        pluck(seconds, 0.3, |time| {
            0.6 * tone(hertz, time) + 0.27 * tone(2.0 * hertz, time) + 0.13 * tone(3.0 * hertz, time)
        })
    };
    notes.iter().flat_map(note).collect()
}

#[derive(Resource)]
pub struct Sound {
    pub muted: bool,
    /// From 0 to 1.
    pub volume: f32,
    pub has_device: bool,
    resting: Vec<RestingCue>,
}

struct RestingCue {
    cue: Cue,
    seconds_left: f32,
}

impl Sound {
    fn new(has_device: bool) -> Self {
        Self { muted: false, volume: 0.6, has_device, resting: Vec::new() }
    }

    fn age(&mut self, seconds: f32) {
        for resting in &mut self.resting {
            resting.seconds_left -= seconds;
        }
        self.resting.retain(|resting| resting.seconds_left > 0.0);
    }

    /// Says whether the cue may sound now. If so, its rest begins.
    fn admits(&mut self, cue: Cue) -> bool {
        if self.muted || self.resting.iter().any(|resting| resting.cue == cue) {
            return false;
        }
        self.resting.push(RestingCue { cue, seconds_left: cue.rest_seconds() });
        true
    }
}

fn change_volume(mut actions: MessageReader<SoundAction>, mut sound: ResMut<Sound>) {
    for action in actions.read() {
        match *action {
            SoundAction::ToggleMute => sound.muted = !sound.muted,
            SoundAction::SetVolume(volume) => sound.volume = volume,
        }
    }
}

fn cue_fanfare(mut cues: MessageWriter<Cue>) {
    cues.write(Cue::Fanfare);
}

fn play_cues(
    mut cues: MessageReader<Cue>,
    mut sound: ResMut<Sound>,
    speaker: NonSend<Option<Speaker>>,
    time: Res<Time<Real>>,
) {
    let Some(speaker) = &*speaker else { return };
    sound.age(time.delta_secs());
    for &cue in cues.read() {
        if sound.admits(cue) {
            speaker.play(cue.samples().into_iter().map(|sample| sample * sound.volume).collect());
        }
    }
}

#[cfg(feature = "sound")]
struct Speaker(rodio::MixerDeviceSink);

#[cfg(feature = "sound")]
impl Speaker {
    fn open() -> Option<Self> {
        let mut sink = rodio::DeviceSinkBuilder::open_default_sink().ok()?;
        sink.log_on_drop(false);
        Some(Self(sink))
    }

    fn play(&self, samples: Vec<f32>) {
        let rate = const { rodio::SampleRate::new(SAMPLE_RATE).unwrap() };
        self.0.mixer().add(rodio::buffer::SamplesBuffer::new(rodio::ChannelCount::MIN, rate, samples));
    }
}

#[cfg(not(feature = "sound"))]
enum Speaker {}

#[cfg(not(feature = "sound"))]
impl Speaker {
    fn open() -> Option<Self> {
        None
    }

    fn play(&self, _: Vec<f32>) {
        match *self {}
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_cue_is_audible_and_neither_clips_nor_clicks() {
        let notes = [196.0, 261.6, 329.6, 392.0].map(|hertz| Cue::Note { hertz });
        for cue in [Cue::Fight, Cue::Hatching, Cue::Delivery, Cue::Order, Cue::Fanfare].into_iter().chain(notes) {
            let samples = cue.samples();
            let peak = samples.iter().fold(0.0_f32, |peak, sample| peak.max(sample.abs()));
            assert!((0.05..0.5).contains(&peak), "{cue:?} peaks at {peak}");
            assert!(samples[0].abs() < 0.001 && samples[samples.len() - 1].abs() < 0.001, "{cue:?}");
        }
    }

    #[test]
    fn a_storm_of_fights_sounds_a_few_times_a_second_and_not_at_all_when_muted() {
        for (muted, expected) in [(false, 9), (true, 0)] {
            let mut sound = Sound { muted, ..Sound::new(true) };
            let heard = (0..1024).filter(|_| {
                sound.age(1.0 / 1024.0);
                sound.admits(Cue::Fight)
            });
            assert_eq!(heard.count(), expected);
        }
    }
}
