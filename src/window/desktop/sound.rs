//! Short synthesised sounds, limited in rate. Without the `sound` feature or a device, silence.

use std::f32::consts::TAU;

use bevy::prelude::*;
use strum::{EnumCount, VariantArray};

use crate::chance::mix;
use crate::window::base::actions::{ActionSystems, PlayerAction};
use crate::window::base::events::{AntHatched, DuelFought, MatchEnded, OrderGiven, PointsDelivered, SideGameMove};

pub(super) fn plugin(app: &mut App) {
    let speaker = Speaker::open();
    app.insert_resource(Sound::new(speaker.is_some()))
        .insert_non_send(speaker)
        .add_systems(PreUpdate, obey.in_set(ActionSystems::Apply))
        .add_systems(Update, pick_cues.pipe(play).run_if(|sound: Res<Sound>| sound.has_device));
}

const SAMPLE_RATE: u32 = 44_100;

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumCount, VariantArray)]
enum Cue {
    Fight,
    Hatching,
    Delivery,
    Order,
    Fanfare,
    RedPad,
    YellowPad,
    GreenPad,
    BluePad,
}

impl Cue {
    const PADS: [Self; 4] = [Self::RedPad, Self::YellowPad, Self::GreenPad, Self::BluePad];

    fn rest_seconds(self) -> f32 {
        [0.12, 0.7, 0.5, 0.8, 2.0, 0.1, 0.1, 0.1, 0.1][self as usize]
    }

    fn samples(self) -> Vec<f32> {
        match self {
            Self::Fight => pluck(0.07, 0.3, |time| 0.6 * hiss(time) + 0.4 * tone(170.0, time)),
            Self::Hatching => pluck(0.1, 0.14, |time| tone(380.0 + 2600.0 * time, time)),
            Self::Delivery => pluck(0.25, 0.1, |time| 0.7 * tone(1318.5, time) + 0.3 * tone(1975.5, time)),
            Self::Order => horn(&[(293.7, 0.14), (440.0, 0.4)]),
            Self::Fanfare => horn(&[(392.0, 0.14), (523.3, 0.14), (659.3, 0.14), (784.0, 0.7)]),
            Self::RedPad => horn(&[(329.6, 0.4)]),
            Self::YellowPad => horn(&[(261.6, 0.4)]),
            Self::GreenPad => horn(&[(392.0, 0.4)]),
            Self::BluePad => horn(&[(196.0, 0.4)]),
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
    /// The seconds until each cue may sound again.
    resting: [f32; Cue::COUNT],
}

impl Sound {
    fn new(has_device: bool) -> Self {
        Self { muted: false, volume: 0.6, has_device, resting: Default::default() }
    }

    fn age(&mut self, seconds: f32) {
        self.resting.iter_mut().for_each(|rest| *rest -= seconds);
    }

    fn admits(&mut self, cue: Cue) -> bool {
        let admitted = !self.muted && self.resting[cue as usize] <= 0.0;
        if admitted {
            self.resting[cue as usize] = cue.rest_seconds();
        }
        admitted
    }
}

fn obey(mut actions: MessageReader<PlayerAction>, mut sound: ResMut<Sound>) {
    for action in actions.read() {
        match *action {
            PlayerAction::ToggleMute => sound.muted ^= true,
            PlayerAction::SetVolume(volume) => sound.volume = volume,
            _ => {}
        }
    }
}

fn pick_cues(
    mut duels: MessageReader<DuelFought>,
    mut hatchings: MessageReader<AntHatched>,
    mut deliveries: MessageReader<PointsDelivered>,
    mut orders: MessageReader<OrderGiven>,
    mut endings: MessageReader<MatchEnded>,
    mut moves: MessageReader<SideGameMove>,
) -> Vec<Cue> {
    let of_match = [
        (Cue::Fight, duels.read().count()),
        (Cue::Hatching, hatchings.read().count()),
        (Cue::Delivery, deliveries.read().count()),
        (Cue::Order, orders.read().count()),
        (Cue::Fanfare, endings.read().count()),
    ];
    let of_side_game = moves.read().map(|&happening| match happening {
        SideGameMove::TreasureFound => Cue::Delivery,
        SideGameMove::PadLit(colour) => Cue::PADS[colour as usize],
        SideGameMove::Won => Cue::Fanfare,
        SideGameMove::Lost => Cue::Fight,
    });
    of_match.into_iter().filter(|&(_, count)| count > 0).map(|(cue, _)| cue).chain(of_side_game).collect()
}

fn play(In(cues): In<Vec<Cue>>, mut sound: ResMut<Sound>, speaker: NonSend<Option<Speaker>>, time: Res<Time<Real>>) {
    sound.age(time.delta_secs());
    let (Some(speaker), volume) = (&*speaker, sound.volume) else { return };
    for cue in cues.into_iter().filter(|&cue| sound.admits(cue)) {
        speaker.play(cue.samples().into_iter().map(|sample| sample * volume).collect());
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
        for cue in Cue::VARIANTS {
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
