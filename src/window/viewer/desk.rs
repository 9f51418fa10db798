//! What the player has open, chosen and switched on.

use bevy_egui::egui::Align2;

use crate::battle::{AntId, Brush};
use crate::error::{Error, Result};
use crate::grid::{Cell, Size};
use crate::map::Resource;
use crate::settings::MAX_COLONIES;
use crate::window::dialogs::Dialog;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Selection {
    Cell(Cell),
    Ant(AntId),
    Colony(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tab {
    Story,
    Inspect,
    Play,
    Rules,
    Layers,
}

/// What the left button does on the map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    Inspect,
    Food,
    Points,
    Rock,
    Erase,
    Anthill,
}

impl Tool {
    pub const ALL: [Self; 5] = [Self::Inspect, Self::Food, Self::Points, Self::Rock, Self::Erase];
    pub const FOR_EDITING: [Self; 5] = [Self::Food, Self::Points, Self::Rock, Self::Erase, Self::Anthill];

    pub fn name(self) -> &'static str {
        ["Pointer", "Food", "Points", "Rock", "Erase", "Anthill"][self as usize]
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Layers {
    pub pheromone: [bool; MAX_COLONIES],
    pub reach: bool,
    pub relays: bool,
    pub traffic: bool,
    pub deaths: bool,
    pub minimap: bool,
    pub legend: bool,
}

pub struct Notice {
    pub text: String,
    pub is_error: bool,
    seconds_left: f32,
}

pub struct Desk {
    pub tab: Tab,
    pub selection: Option<Selection>,
    /// Whether the camera keeps to the selected ant.
    pub following: bool,
    pub layers: Layers,
    pub tool: Tool,
    pub brush_radius: u32,
    pub brush_units: u32,
    /// Where the stroke being painted has got to.
    pub stroke: Option<Cell>,
    pub held_anthill: Option<usize>,
    pub bare_size: Size,
    pub seed_text: String,
    pub help_open: bool,
    pub result_dismissed: bool,
    pub minimap_corner: Align2,
    pub wants_screenshot: bool,
    pub dialog: Dialog,
    pub notice: Option<Notice>,
    /// Outlasts its notice, as asking again may take a trip through a file dialog.
    pub(super) warning: Option<Notice>,
}

impl Desk {
    pub const USUAL_RADIUS: u32 = 4;
    pub const USUAL_UNITS: u32 = 30;

    pub fn new(seed: u64) -> Self {
        Self {
            tab: Tab::Story,
            selection: None,
            following: false,
            layers: Layers {
                pheromone: [true; MAX_COLONIES],
                reach: false,
                relays: false,
                traffic: false,
                deaths: false,
                minimap: true,
                legend: true,
            },
            tool: Tool::Inspect,
            brush_radius: Self::USUAL_RADIUS,
            brush_units: Self::USUAL_UNITS,
            stroke: None,
            held_anthill: None,
            bare_size: Size { width: 160, height: 120 },
            seed_text: seed.to_string(),
            help_open: false,
            result_dismissed: false,
            minimap_corner: Align2::RIGHT_BOTTOM,
            wants_screenshot: false,
            dialog: Dialog::Closed,
            notice: None,
            warning: None,
        }
    }

    pub fn select(&mut self, selection: Selection) {
        self.selection = Some(selection);
        self.following = false;
        self.tab = Tab::Inspect;
    }

    pub fn brush(&self) -> Option<Brush> {
        match self.tool {
            Tool::Inspect | Tool::Anthill => None,
            Tool::Food => Some(Brush::Heap(Resource::Food, self.brush_units)),
            Tool::Points => Some(Brush::Heap(Resource::Points, self.brush_units)),
            Tool::Rock => Some(Brush::Rock),
            Tool::Erase => Some(Brush::Erase),
        }
    }

    /// Shows for a while how something went.
    pub fn report(&mut self, outcome: Result<String>) {
        self.notice = Some(match outcome {
            Ok(text) => Notice { text, is_error: false, seconds_left: 4.0 },
            Err(error) => Notice { text: error.to_string(), is_error: true, seconds_left: 15.0 },
        });
    }

    /// Gives a warning, and says whether that very warning was given just before.
    pub fn insists(&mut self, warning: &str) -> bool {
        let insists = self.warning.take().is_some_and(|given| given.text == warning);
        if !insists {
            self.report(Err(Error::bad_input(warning)));
            self.warning = Some(Notice { text: warning.to_owned(), is_error: true, seconds_left: 60.0 });
        }
        insists
    }

    pub fn age(&mut self, seconds: f32) {
        for notice in [&mut self.notice, &mut self.warning] {
            notice.take_if(|notice| {
                notice.seconds_left -= seconds;
                notice.seconds_left < 0.0
            });
        }
    }

    pub fn clear_for_new_match(&mut self) {
        self.selection = None;
        self.following = false;
        self.result_dismissed = false;
        self.stroke = None;
        self.held_anthill = None;
        self.notice.take_if(|notice| notice.is_error);
    }
}
