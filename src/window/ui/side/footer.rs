//! The foot of the side panel: the sound and, on a key, the tick and the rates of ticks and frames.

use bevy::ecs::system::SystemParam;
use bevy::prelude::{InMut, Local, Real, Res, State, Time};
use bevy_egui::egui::{RichText, Slider, Ui};

use crate::basics::format::grouped;
use crate::window::base::pace::FrameTicks;
use crate::window::base::screen::Screen;
use crate::window::controls::panels::PanelState;
use crate::window::desktop::sound::{Sound, SoundAction};
use crate::window::screens::shown::ShownGame;
use crate::window::ui::widgets::{self, Actions};

const SECONDS_MEASURED: f32 = 2.0;

pub fn show(
    InMut(ui): InMut<Ui>,
    mut meter: RateMeter,
    screen: Res<State<Screen>>,
    game: ShownGame,
    sound: Res<Sound>,
    panels: Res<PanelState>,
    mut actions: Actions,
) {
    // egui may lay out one frame in several passes.
    if ui.ctx().current_pass_index() == 0 {
        meter.count_frame();
    }
    if !panels.shows_rates() && !sound.has_device {
        return;
    }
    ui.horizontal(|ui| {
        if panels.shows_rates() {
            ui.label(RichText::new(meter.in_words(**screen, game.tick())).small().weak());
        }
        widgets::from_the_right(ui, |ui| sound_controls(ui, &sound, &mut actions));
    });
}

#[derive(SystemParam)]
pub struct RateMeter<'w, 's> {
    time: Res<'w, Time<Real>>,
    frame_ticks: Res<'w, FrameTicks>,
    counts: Local<'s, Counts>,
    ticks_per_second: Local<'s, f32>,
    frames_per_second: Local<'s, f32>,
}

/// What has passed since the rates were last worked out.
#[derive(Default)]
struct Counts {
    seconds: f32,
    ticks: u32,
    frames: u32,
}

impl RateMeter<'_, '_> {
    fn count_frame(&mut self) {
        let counts = &mut *self.counts;
        counts.seconds += self.time.delta_secs();
        counts.ticks += self.frame_ticks.played();
        counts.frames += 1;
        if counts.seconds >= SECONDS_MEASURED {
            *self.ticks_per_second = counts.ticks as f32 / counts.seconds;
            *self.frames_per_second = counts.frames as f32 / counts.seconds;
            *counts = Counts::default();
        }
    }

    fn in_words(&self, screen: Screen, tick: u32) -> String {
        let frames = format!("{:.0} frames/s", *self.frames_per_second);
        if screen.hides_match() {
            return frames;
        }
        format!("tick {} · {:.0} ticks/s · {frames}", grouped(tick), *self.ticks_per_second)
    }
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
    if ui.add(Slider::new(&mut volume, 0.0..=1.0).show_value(false)).on_hover_text("Volume").changed() {
        actions.send(SoundAction::SetVolume(volume));
    }
    actions.on_click(widgets::toggle(ui, sound.muted, "Mute"), SoundAction::ToggleMute);
}
