//! One frame: its layout, and the map in pixels of half a character.

use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::widgets::{Paragraph, Wrap};

use super::colours::Colours;
use super::panel;
use super::view::{KEYS, View};
use crate::basics::palette::{self, COLONY_COLOURS, COLONY_NAMES, Rgb};
use crate::battle::Match;
use crate::watch::{Overview};

const PANEL_COLUMNS: u16 = 31;
const NOTICE_ROWS: u16 = 2;
const MOST_ROWS_OF_KEYS: u16 = 2;
const WHITE: Rgb = [255; 3];
const BLACK: Rgb = [0; 3];

pub fn draw(frame: &mut Frame, game: &Match, view: &mut View, colours: Colours) {
    let notice_rows = if view.notice.is_some() { NOTICE_ROWS } else { 0 };
    let keys_rows = (KEYS.chars().count() as u16).div_ceil(frame.area().width.max(1)).min(MOST_ROWS_OF_KEYS);
    let rows = Layout::vertical([Constraint::Fill(1), Constraint::Length(notice_rows), Constraint::Length(keys_rows)]);
    let columns = Layout::horizontal([Constraint::Fill(1), Constraint::Length(PANEL_COLUMNS)]).spacing(1);
    let [body, notice_area, keys_area] = rows.areas(frame.area());
    let [map_area, panel_area] = columns.areas(body);

    let notice = view.notice.as_deref().unwrap_or_default();
    frame.render_widget(Paragraph::new(notice).wrap(Wrap { trim: true }).bold(), notice_area);
    draw_map(frame, map_area, game, view, colours);
    frame.render_widget(Paragraph::new(panel::lines(game, view, colours, panel_area.height)), panel_area);
    frame.render_widget(Paragraph::new(KEYS).wrap(Wrap { trim: true }).dim(), keys_area);
}

/// Each character shows two pixels, one above the other.
fn draw_map(frame: &mut Frame, area: Rect, game: &Match, view: &mut View, colours: Colours) {
    let width = usize::from(area.width);
    let height = 2 * usize::from(area.height);
    let (left, top) = view.scroll_to_cursor(width, height);
    let cells_per_pixel = view.cells_per_pixel();
    let picture = Overview::paint(game, (left, top), cells_per_pixel, (width, height));

    let pixel_of = |cell: i16, edge: f32, pixels: usize| {
        let cells_from_edge = f32::from(cell) + 0.5 - edge;
        ((cells_from_edge / cells_per_pixel) as usize).min(pixels.saturating_sub(1))
    };
    let cursor_column = pixel_of(view.cursor.x, left, width);
    let cursor_row = pixel_of(view.cursor.y, top, height) / 2;
    let cursor_style = Style::new().fg(colours.nearest(WHITE)).bg(colours.nearest(BLACK)).bold();

    for position in area.positions() {
        let column = usize::from(position.x - area.x);
        let row = usize::from(position.y - area.y);
        let upper = picture.pixels[2 * row * width + column];
        let lower = picture.pixels[(2 * row + 1) * width + column];
        let character = &mut frame.buffer_mut()[position];
        if column == cursor_column && row == cursor_row {
            character.set_char('+').set_style(cursor_style);
        } else if colours == Colours::None {
            character.set_char(Glyph::of(upper).max(Glyph::of(lower)).symbol());
        } else {
            character.set_char('▀').set_fg(colours.nearest(upper)).set_bg(colours.nearest(lower));
        }
    }
}

/// What a terminal without colour shows for a pixel. A character has room for one, so the later variant wins.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Glyph {
    Void,
    Earth,
    Other,
    Rock,
    Colony { initial: char },
}

impl Glyph {
    fn of(pixel: Rgb) -> Self {
        if let Some(colony) = COLONY_COLOURS.iter().position(|&colour| colour == pixel) {
            return Self::Colony { initial: COLONY_NAMES[colony].chars().next().unwrap_or('@') };
        }
        match pixel {
            palette::ROCK => Self::Rock,
            palette::EARTH => Self::Earth,
            palette::VOID => Self::Void,
            _ => Self::Other,
        }
    }

    fn symbol(self) -> char {
        match self {
            Self::Void => '/',
            Self::Earth => ' ',
            Self::Other => '.',
            Self::Rock => '#',
            Self::Colony { initial } => initial,
        }
    }
}
