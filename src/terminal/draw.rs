//! One frame: the map in half-character pixels, the scores, and the cell under the cursor.

use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::{Color, Style, Stylize};
use ratatui::text::Line;
use ratatui::widgets::{Paragraph, Wrap};

use super::view::{KEYS, View};
use crate::basics::format::{clock, counted, fitted, grouped};
use crate::basics::grid::Cell;
use crate::basics::palette::{self, COLONY_COLOURS, COLONY_NAMES, Rgb};
use crate::battle::{Caste, Match};
use crate::map::Resource;
use crate::watch::Overview;

const PANEL_COLUMNS: u16 = 31;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Colours {
    None,
    Indexed,
    True,
}

impl Colours {
    pub fn of_this_terminal() -> Self {
        let variable = |name| std::env::var(name).unwrap_or_default();
        match &*variable("COLORTERM") {
            _ if !variable("NO_COLOR").is_empty() => Self::None,
            "truecolor" | "24bit" => Self::True,
            _ => Self::Indexed,
        }
    }

    fn show(self, [red, green, blue]: Rgb) -> Color {
        let (brightest, darkest) = (red.max(green).max(blue), red.min(green).min(blue));
        let level = |channel: u8| channel.saturating_sub(35).max(u8::from(channel > 47) * 40) / 40;
        match self {
            Self::None => Color::Reset,
            Self::True => Color::Rgb(red, green, blue),
            // The colour cube has no dark shades, but the grey ramp does.
            Self::Indexed if brightest - darkest < 24 && green < 240 => {
                Color::Indexed(232 + green.saturating_sub(3) / 10)
            }
            Self::Indexed => Color::Indexed(16 + 36 * level(red) + 6 * level(green) + level(blue)),
        }
    }
}

pub fn draw(frame: &mut Frame, game: &Match, view: &mut View, colours: Colours) {
    let keys_rows = (KEYS.chars().count() as u16).div_ceil(frame.area().width.max(1)).min(2);
    let rows =
        [Constraint::Fill(1), Constraint::Length(2 * u16::from(view.notice.is_some())), Constraint::Length(keys_rows)];
    let [body, notice, keys] = Layout::vertical(rows).areas(frame.area());
    frame.render_widget(
        Paragraph::new(view.notice.as_deref().unwrap_or_default()).wrap(Wrap { trim: true }).bold(),
        notice,
    );
    let [map, panel] =
        Layout::horizontal([Constraint::Fill(1), Constraint::Length(PANEL_COLUMNS)]).spacing(1).areas(body);
    draw_map(frame, map, game, view, colours);
    let mut lines = scores(game, view, colours, usize::from(panel.height) >= 2 * game.colonies().len() + 11);
    lines.push(Line::default());
    lines.extend(inspection(game, view.cursor, colours));
    frame.render_widget(Paragraph::new(lines), panel);
    frame.render_widget(Paragraph::new(KEYS).wrap(Wrap { trim: true }).dim(), keys);
}

fn draw_map(frame: &mut Frame, area: Rect, game: &Match, view: &mut View, colours: Colours) {
    let (width, height) = (usize::from(area.width), 2 * usize::from(area.height));
    let (corner, zoom) = (view.corner((width, height)), view.cells_per_pixel());
    let picture = Overview::paint(game, corner, zoom, (width, height));
    let pixel_of = |cell: i16, corner: f32, pixels: usize| {
        (((f32::from(cell) + 0.5 - corner) / zoom) as usize).min(pixels.saturating_sub(1))
    };
    let cursor = (pixel_of(view.cursor.x, corner.0, width), pixel_of(view.cursor.y, corner.1, height) / 2);
    for position in area.positions() {
        let (column, row) = (usize::from(position.x - area.x), usize::from(position.y - area.y));
        let [upper, lower] = [0, 1].map(|half| picture.pixels[(2 * row + half) * width + column]);
        let character = &mut frame.buffer_mut()[position];
        if (column, row) == cursor {
            character.set_char('+').set_style(Style::new().fg(colours.show([255; 3])).bg(colours.show([0; 3])).bold());
        } else if colours == Colours::None {
            character.set_char(glyph(upper).max(glyph(lower)).1);
        } else {
            character.set_char('▀').set_fg(colours.show(upper)).set_bg(colours.show(lower));
        }
    }
}

/// For a terminal without colour, with how much it matters.
fn glyph(pixel: Rgb) -> (u8, char) {
    match COLONY_COLOURS.iter().position(|&colour| colour == pixel) {
        Some(colony) => (4, COLONY_NAMES[colony].chars().next().unwrap_or('@')),
        None if pixel == palette::ROCK => (3, '#'),
        None if pixel == palette::EARTH => (1, ' '),
        None if pixel == palette::VOID => (0, '/'),
        None => (2, '.'),
    }
}

fn scores(game: &Match, view: &View, colours: Colours, has_details: bool) -> Vec<Line<'static>> {
    let state = match game.leader() {
        Some(winner) if game.is_over() => format!("{} wins!", COLONY_NAMES[winner]),
        _ if game.is_over() => "a draw".to_owned(),
        _ if view.pace.is_paused() => "paused".to_owned(),
        _ => view.pace.speed.name().to_owned(),
    };
    let mut lines = vec![
        Line::from(format!("Myrmex  {} left  {state}", clock(game.ticks_left()))).bold(),
        Line::from(format!("tick {}", grouped(game.tick()))).dim(),
    ];
    for colony in game.ranking() {
        let (name, label) = (COLONY_NAMES[colony.index], fitted(&colony.label, 13));
        lines.push(
            Line::from(format!("{name:<7}{label} {:>10}", grouped(colony.score)))
                .fg(colours.show(COLONY_COLOURS[colony.index]))
                .bold(),
        );
        let details = format!("  {}, “{}”", counted(colony.population(), "ant"), colony.order.name());
        lines.extend(
            has_details
                .then(|| Line::from(if colony.error.is_some() { "  its bot has failed".to_owned() } else { details })),
        );
    }
    lines
}

fn inspection(game: &Match, cell: Cell, colours: Colours) -> Vec<Line<'static>> {
    let board = game.board();
    let mut lines =
        vec![Line::from(format!("Cell ({}, {}): {}", cell.x, cell.y, crate::watch::ground_name(board, cell))).bold()];
    for (resource, tint) in Resource::ALL.into_iter().zip([palette::FOOD, palette::POINTS]) {
        lines.push(
            Line::from(format!("{:<7}{}", resource.name(), grouped(board.units(cell, resource))))
                .fg(colours.show(tint)),
        );
    }
    for (colony, name) in COLONY_NAMES.into_iter().enumerate().take(game.colonies().len()) {
        let count = |caste| {
            game.ants().filter(|ant| ant.cell == cell && ant.colony() == colony && ant.caste == caste).count() as u32
        };
        let ants = Caste::ALL.map(|caste| (count(caste), caste.name()));
        let found = ants
            .into_iter()
            .chain([(game.pheromone(colony).count(cell, game.tick()), "mark")])
            .filter(|&(count, _)| count > 0);
        lines.extend(found.map(|(count, noun)| {
            Line::from(format!("{name:<7}{}", counted(count, noun))).fg(colours.show(COLONY_COLOURS[colony]))
        }));
    }
    lines
}
