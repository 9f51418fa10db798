//! What the terminal looks at, and the keys that change it.

use std::ops::ControlFlow;

use ratatui::crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

use super::pace::Pace;
use crate::basics::grid::{Cell, Size};
use crate::battle::Match;

const CLOSEST_CELLS_PER_PIXEL: f32 = 0.5;
const LEAP_PIXELS: f32 = 12.0;

pub const KEYS: &str =
    "q quit · space pause · s step · +/- speed · arrows cursor (shift: far) · i/o zoom · v all · tab anthill";

/// A pixel is half a character.
pub struct View {
    pub pace: Pace,
    pub cursor: Cell,
    pub notice: Option<String>,
    /// `None` fits the whole map.
    zoom: Option<f32>,
    fitting_zoom: f32,
    centre: (f32, f32),
    size: Size,
    anthills_visited: usize,
}

impl View {
    pub fn new(game: &Match, paused: bool) -> Self {
        let size = game.board().size();
        let cursor = Cell::new(size.width as i32 / 2, size.height as i32 / 2);
        Self {
            pace: Pace::new(paused),
            cursor,
            notice: None,
            zoom: None,
            fitting_zoom: 1.0,
            centre: (0.0, 0.0),
            size,
            anthills_visited: 0,
        }
    }

    pub fn cells_per_pixel(&self) -> f32 {
        self.zoom.unwrap_or(self.fitting_zoom)
    }

    /// The place on the map of the first of so many pixels, after scrolling to keep the cursor in sight.
    pub fn corner(&mut self, (width, height): (usize, usize)) -> (f32, f32) {
        let (map_width, map_height) = (self.size.width as f32, self.size.height as f32);
        self.fitting_zoom = (map_width / width.max(1) as f32).max(map_height / height.max(1) as f32);
        let zoom = self.cells_per_pixel();
        let scroll = |centre: &mut f32, cursor: i16, pixels: usize, side: f32| {
            let (half, cursor) = (pixels as f32 * zoom / 2.0, f32::from(cursor) + 0.5);
            let slack = (side / 2.0 - half).max(0.0);
            *centre =
                centre.clamp(cursor - half * 0.7, cursor + half * 0.7).clamp(side / 2.0 - slack, side / 2.0 + slack);
            ((*centre - half) / zoom).round() * zoom
        };
        (
            scroll(&mut self.centre.0, self.cursor.x, width, map_width),
            scroll(&mut self.centre.1, self.cursor.y, height, map_height),
        )
    }

    pub fn obey(&mut self, key: KeyEvent, game: &Match) -> ControlFlow<()> {
        let pixels = if key.modifiers.contains(KeyModifiers::SHIFT) { LEAP_PIXELS } else { 1.0 };
        let cells = (pixels * self.cells_per_pixel()).round().max(1.0) as i32;
        match key.code {
            KeyCode::Char('c') if key.modifiers.contains(KeyModifiers::CONTROL) => return ControlFlow::Break(()),
            KeyCode::Char('q') | KeyCode::Esc => return ControlFlow::Break(()),
            KeyCode::Char(' ') => self.pace.set_paused(!self.pace.is_paused()),
            KeyCode::Char('s') => self.pace.step(),
            KeyCode::Char('+' | '=') => self.pace.speed = self.pace.speed.faster(),
            KeyCode::Char('-') => self.pace.speed = self.pace.speed.slower(),
            KeyCode::Char('i') => self.zoom_to((self.cells_per_pixel().log2() - 0.5).floor().exp2()),
            KeyCode::Char('o') => self.zoom_to(self.cells_per_pixel() * 2.0),
            KeyCode::Char('v') => self.zoom = None,
            KeyCode::Tab => {
                self.cursor = game.colony(self.anthills_visited % game.colonies().len()).nest;
                self.anthills_visited += 1;
                self.zoom_to(self.cells_per_pixel());
            }
            KeyCode::Left | KeyCode::Char('h' | 'H') => self.move_cursor(-cells, 0),
            KeyCode::Right | KeyCode::Char('l' | 'L') => self.move_cursor(cells, 0),
            KeyCode::Up | KeyCode::Char('k' | 'K') => self.move_cursor(0, -cells),
            KeyCode::Down | KeyCode::Char('j' | 'J') => self.move_cursor(0, cells),
            _ => {}
        }
        ControlFlow::Continue(())
    }

    fn zoom_to(&mut self, cells_per_pixel: f32) {
        self.zoom = Some(cells_per_pixel.max(CLOSEST_CELLS_PER_PIXEL)).filter(|&zoom| zoom < self.fitting_zoom);
        self.centre = (self.cursor.x.into(), self.cursor.y.into());
    }

    fn move_cursor(&mut self, dx: i32, dy: i32) {
        let (x, y) = self.cursor.xy();
        self.cursor =
            Cell::new((x + dx).clamp(0, self.size.width as i32 - 1), (y + dy).clamp(0, self.size.height as i32 - 1));
    }
}
