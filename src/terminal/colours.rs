//! The colours that a terminal has, and the nearest of them to one of the game's.

use ratatui::style::Color;

use crate::basics::palette::Rgb;

/// In the table of 256 colours, this is where the cube of 6 by 6 by 6 colours starts.
const FIRST_OF_CUBE: u8 = 16;
/// The cube is followed by a ramp of 24 greys, which lie 10 apart.
const FIRST_GREY: u8 = 232;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Colours {
    None,
    Indexed,
    True,
}

impl Colours {
    pub fn of_this_terminal() -> Self {
        let variable = |name| std::env::var(name).unwrap_or_default();
        if !variable("NO_COLOR").is_empty() {
            return Self::None;
        }
        match variable("COLORTERM").as_str() {
            "truecolor" | "24bit" => Self::True,
            _ => Self::Indexed,
        }
    }

    pub fn nearest(self, colour: Rgb) -> Color {
        let [red, green, blue] = colour;
        match self {
            Self::None => Color::Reset,
            Self::Indexed => Color::Indexed(nearest_index(colour)),
            Self::True => Color::Rgb(red, green, blue),
        }
    }
}

fn nearest_index([red, green, blue]: Rgb) -> u8 {
    let brightest = red.max(green).max(blue);
    let darkest = red.min(green).min(blue);
    // The cube has no dark shades, so what is nearly grey is taken from the ramp, which stops short of white.
    let is_on_grey_ramp = brightest - darkest < 24 && green < 240;
    if is_on_grey_ramp {
        FIRST_GREY + green.saturating_sub(3) / 10
    } else {
        FIRST_OF_CUBE + 36 * cube_level(red) + 6 * cube_level(green) + cube_level(blue)
    }
}

/// Which of the cube's levels is nearest. They are 0, 95, 135, 175, 215 and 255.
fn cube_level(channel: u8) -> u8 {
    match channel {
        0..48 => 0,
        48..115 => 1,
        115..155 => 2,
        155..195 => 3,
        195..235 => 4,
        235.. => 5,
    }
}
