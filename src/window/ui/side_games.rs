//! How a side game's plugin gets its screen drawn, its keys read and its name into the Games menu.

use bevy::prelude::*;
use bevy_egui::egui::Ui;

use super::binding::Binding;
use super::widgets::Actions;
use crate::window::base::screen::SideGame;

pub struct SideGameScreen {
    pub game: SideGame,
    /// For the help.
    pub rules: &'static str,
    /// The keys that it has beyond those of every side game.
    pub keys: fn() -> Binding,
    /// Sends the action that opens the game from the menu.
    pub open: fn(&mut Actions),
    /// Draws the side panel.
    pub panel: fn(&mut World, &mut Ui),
    /// Draws where the battle's map would be.
    pub board: fn(&mut World, &mut Ui),
}

/// In the order of the menu.
#[derive(Resource, Default, Deref)]
pub struct SideGames {
    screens: Vec<SideGameScreen>,
}

impl SideGames {
    pub fn add(&mut self, screen: SideGameScreen) {
        self.screens.push(screen);
    }

    pub fn of(&self, game: SideGame) -> &SideGameScreen {
        self.iter().find(|screen| screen.game == game).expect("a side game's plugin adds its screen")
    }
}
