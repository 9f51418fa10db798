//! The foot of the side panel: the sound and, on a key, ticks and frames a second.

use bevy::prelude::{InMut, Local, Real, Res, State, Time};
use bevy_egui::egui::{self, RichText, Ui};

use super::widgets::{self, Actions};
use crate::window::base::pace::FrameTicks;
use crate::window::base::screen::Screen;
use crate::window::controls::panels::PanelState;
use crate::window::desktop::sound::Sound;
use crate::window::desktop::sound::SoundAction;

/// Measured over two seconds at a time.
#[derive(Default)]
pub struct Rates {
    ticks_per_second: f32,
    frames_per_second: f32,
    seconds: f32,
    ticks: u32,
    frames: u32,
}

impl Rates {
    fn count_frame(&mut self, seconds: f32, ticks: u32) {
        self.seconds += seconds;
        self.ticks += ticks;
        self.frames += 1;
        if self.seconds >= 2.0 {
            let [ticks_per_second, frames_per_second] =
                [self.ticks, self.frames].map(|count| count as f32 / self.seconds);
            *self = Self { ticks_per_second, frames_per_second, ..Self::default() };
        }
    }
}

pub fn show(
    InMut(ui): InMut<Ui>,
    mut rates: Local<Rates>,
    (time, ticks): (Res<Time<Real>>, Res<FrameTicks>),
    screen: Res<State<Screen>>,
    (sound, panels): (Res<Sound>, Res<PanelState>),
    mut actions: Actions,
) {
    if ui.ctx().current_pass_index() == 0 {
        rates.count_frame(time.delta_secs(), ticks.played());
    }
    if !panels.shows_rates() && !sound.has_device {
        return;
    }
    ui.horizontal(|ui| {
        let mut text = format!("{:.0} frames/s", rates.frames_per_second);
        if !screen.hides_match() {
            text = format!("{:.0} ticks/s · {text}", rates.ticks_per_second);
        }
        if panels.shows_rates() {
            ui.label(RichText::new(text).small().weak());
        }
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| sound_controls(ui, &sound, &mut actions));
    });
}

fn sound_controls(ui: &mut Ui, sound: &Sound, actions: &mut Actions) {
    if !sound.has_device {
        let why = if cfg!(feature = "sound") {
            "No audio device was found."
        } else {
            "Build with `--features sound` to hear the match."
        };
        ui.label(RichText::new("no sound").small().weak()).on_hover_text(why);
        return;
    }
    let mut volume = sound.volume;
    ui.spacing_mut().slider_width = 60.0;
    if ui.add(egui::Slider::new(&mut volume, 0.0..=1.0).show_value(false)).on_hover_text("Volume").changed() {
        actions.send(SoundAction::SetVolume(volume));
    }
    actions.on_click(widgets::toggle(ui, sound.muted, "Mute"), SoundAction::ToggleMute);
}
