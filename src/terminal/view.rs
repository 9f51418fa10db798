//! What the terminal looks at, and the keys that change it.

use std::ops::ControlFlow;

use ratatui::crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

use super::pace::Pace;
use crate::basics::grid::{Cell, Size};
use crate::battle::Match;

const CLOSEST_CELLS_PER_PIXEL: f32 = 0.5;
/// How far the cursor moves while Shift is held.
const LEAP_PIXELS: f32 = 12.0;
/// How far the cursor may go from the picture's centre before the picture follows, as a share of the way to its edge.
const CURSOR_FREEDOM: f32 = 0.7;

pub const KEYS: &str =
    "q quit · space pause · s step · +/- speed · arrows cursor (shift: far) · i/o zoom · v all · tab anthill";

/// The part of the map that is shown, measured in cells and in pixels of half a character.
pub struct View {
    pub pace: Pace,
    pub cursor: Cell,
    pub notice: Option<String>,
    /// The cells to a pixel that the player has chosen, or `None` to fit the whole map.
    zoom: Option<f32>,
    /// The cells to a pixel at which the whole map fitted in the last frame.
    fitting_zoom: f32,
    centre_x: f32,
    centre_y: f32,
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
            centre_x: 0.0,
            centre_y: 0.0,
            size,
            anthills_visited: 0,
        }
    }

    pub fn cells_per_pixel(&self) -> f32 {
        self.zoom.unwrap_or(self.fitting_zoom)
    }

    /// Scrolls a picture of so many pixels to keep the cursor in sight, and returns its left and top edges in cells.
    pub fn scroll_to_cursor(&mut self, width: usize, height: usize) -> (f32, f32) {
        let map_width = self.size.width as f32;
        let map_height = self.size.height as f32;
        self.fitting_zoom = f32::max(map_width / width.max(1) as f32, map_height / height.max(1) as f32);
        let zoom = self.cells_per_pixel();
        let half_width = width as f32 * zoom / 2.0;
        let half_height = height as f32 * zoom / 2.0;
        self.centre_x = follow(self.centre_x, self.cursor.x, half_width, map_width);
        self.centre_y = follow(self.centre_y, self.cursor.y, half_height, map_height);
        // The edges lie on whole pixels, so that the picture doesn't shimmer as it scrolls.
        let on_a_pixel = |edge: f32| (edge / zoom).round() * zoom;
        (on_a_pixel(self.centre_x - half_width), on_a_pixel(self.centre_y - half_height))
    }

    /// Breaks if the key quits.
    pub fn handle_key(&mut self, key: KeyEvent, game: &Match) -> ControlFlow<()> {
        let pixels = if key.modifiers.contains(KeyModifiers::SHIFT) { LEAP_PIXELS } else { 1.0 };
        let cells = (pixels * self.cells_per_pixel()).round().max(1.0) as i32;
        match key.code {
            KeyCode::Char('c') if key.modifiers.contains(KeyModifiers::CONTROL) => return ControlFlow::Break(()),
            KeyCode::Char('q') | KeyCode::Esc => return ControlFlow::Break(()),
            KeyCode::Char(' ') => self.pace.set_paused(!self.pace.is_paused()),
            KeyCode::Char('s') => self.pace.step(),
            KeyCode::Char('+' | '=') => self.pace.speed = self.pace.speed.faster(),
            KeyCode::Char('-') => self.pace.speed = self.pace.speed.slower(),
            KeyCode::Char('i') => self.zoom_in(),
            KeyCode::Char('o') => self.zoom_to(self.cells_per_pixel() * 2.0),
            KeyCode::Char('v') => self.zoom = None,
            KeyCode::Tab => self.visit_next_anthill(game),
            KeyCode::Left | KeyCode::Char('h' | 'H') => self.move_cursor(-cells, 0),
            KeyCode::Right | KeyCode::Char('l' | 'L') => self.move_cursor(cells, 0),
            KeyCode::Up | KeyCode::Char('k' | 'K') => self.move_cursor(0, -cells),
            KeyCode::Down | KeyCode::Char('j' | 'J') => self.move_cursor(0, cells),
            _ => {}
        }
        ControlFlow::Continue(())
    }

    /// Goes to the next power of two, and skips one that is too near to make a clear difference.
    fn zoom_in(&mut self) {
        let exponent = (self.cells_per_pixel().log2() - 0.5).floor();
        self.zoom_to(exponent.exp2());
    }

    fn zoom_to(&mut self, cells_per_pixel: f32) {
        let zoom = cells_per_pixel.max(CLOSEST_CELLS_PER_PIXEL);
        self.zoom = if zoom < self.fitting_zoom { Some(zoom) } else { None };
        self.centre_x = self.cursor.x.into();
        self.centre_y = self.cursor.y.into();
    }

    fn visit_next_anthill(&mut self, game: &Match) {
        self.cursor = game.colony(self.anthills_visited % game.colonies().len()).nest;
        self.anthills_visited += 1;
        // Zooming, even by nothing, centres the picture on the cursor.
        self.zoom_to(self.cells_per_pixel());
    }

    fn move_cursor(&mut self, east: i32, south: i32) {
        let (x, y) = self.cursor.xy();
        let x = (x + east).clamp(0, self.size.width as i32 - 1);
        let y = (y + south).clamp(0, self.size.height as i32 - 1);
        self.cursor = Cell::new(x, y);
    }
}

/// Moves a picture's centre along one axis, so that the cursor is in sight and the picture stays on the map.
fn follow(centre: f32, cursor: i16, half_picture: f32, map_side: f32) -> f32 {
    let cursor = f32::from(cursor) + 0.5;
    let freedom = half_picture * CURSOR_FREEDOM;
    let near_cursor = centre.clamp(cursor - freedom, cursor + freedom);
    // A map that is smaller than the picture has no slack, and stays in the middle.
    let middle = map_side / 2.0;
    let slack = (middle - half_picture).max(0.0);
    near_cursor.clamp(middle - slack, middle + slack)
}
