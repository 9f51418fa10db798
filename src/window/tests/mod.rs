//! The whole window, driven by pointer, keys and actions.

mod arena;
mod compare;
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
use super::base::actions::PlayerAction;
use super::base::choices::{FileAction, Selected, Tab, Tool};
use super::base::pace::TICK;
use super::base::screen::Screen;
use super::controls::selection::Selection;
use super::screens::next_match::NextMatch;
use super::ui::probe::{PaintedText, Probe};
use crate::grid::Cell;
use crate::settings::Settings;
use player::{Player, brain, button, printed, setup};

impl Player {
    fn use_file(&mut self, purpose: FileAction, path: &std::path::Path) {
        self.act([PlayerAction::UseFile(purpose, path.into())]);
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
