//! The whole window, driven by pointer, keys and actions.

mod arena;
mod compare;
mod debugging;
mod exports;
mod files;
mod layout;
mod monitor;
mod play;
mod player;
mod pointer;
mod preferences;
mod reign;
mod scene;
mod side_games;
mod story;
mod tuning;
mod what_if;

use std::time::Duration;

use bevy::input::keyboard::{Key as LogicalKey, KeyCode};
use bevy_egui::egui::{self, Event, Vec2, vec2};
use strum::VariantArray;

use super::Opening;
use super::base::pace::TICK;
use super::base::screen::Screen;
use super::controls::selection::Selection;
use super::screens::next_match::NextMatch;
use super::ui::probe::{PaintedText, Probe};
use crate::basics::grid::Cell;
use crate::platform::NamedFile;
use crate::settings::Settings;
use crate::window::controls::selection::Selected;
use crate::window::desktop::files::FileAction;
use crate::window::desktop::purpose::FilePurpose;
use player::{Player, brain, button, printed, setup};

impl Player {
    fn use_file(&mut self, purpose: FilePurpose, path: &std::path::Path) {
        self.act([FileAction::Use(purpose, NamedFile::at(path))]);
        self.wait(3);
    }

    /// Replaces what is in the text field that has the focus.
    fn retype(&mut self, text: &str) {
        let (key, modifiers) = (egui::Key::A, egui::Modifiers::COMMAND);
        self.frame([
            Event::Key { key, physical_key: None, pressed: true, repeat: false, modifiers },
            Event::Text(text.into()),
        ]);
    }

    fn selected(&self) -> Option<Selected> {
        self.get::<Selection>().get()
    }
}
