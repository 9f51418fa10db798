//! A coarse picture of one match, small enough to be kept with its result.

use std::io::{Read, Write};

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use flate2::Compression;
use flate2::read::DeflateDecoder;
use flate2::write::DeflateEncoder;
use serde::{Deserialize, Serialize};

/// The map is cut into squares, at most so many along its longer side.
pub const MOST_SQUARES_A_SIDE: u32 = 60;
/// The level of the squares that are walked most. A square that is never walked has 0.
pub const TOP_LEVEL: u8 = 5;

// What mostly covers a square at the start. Open ground is 0.
pub const ROCK: u8 = 1;
pub const FOOD: u8 = 2;
pub const POINTS: u8 = 3;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sketch {
    pub columns: u8,
    pub rows: u8,
    pub ground: Layer,
    pub colonies: Vec<Footprints>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Footprints {
    /// The column and the row of the anthill.
    pub nest: [u8; 2],
    /// How much each square was walked, up to [`TOP_LEVEL`].
    pub walks: Layer,
    /// How many ants died in each square.
    pub deaths: Layer,
}

/// A byte for each square in reading order, deflated and written in Base64.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Layer(String);

impl Layer {
    pub fn of(squares: &[u8]) -> Self {
        let mut encoder = DeflateEncoder::new(Vec::new(), Compression::best());
        let deflated = encoder.write_all(squares).and_then(|()| encoder.finish()).expect("memory can be written to");
        Self(BASE64_STANDARD.encode(deflated))
    }

    /// Gives `None` if the layer is damaged.
    pub fn squares(&self) -> Option<Vec<u8>> {
        let deflated = BASE64_STANDARD.decode(&self.0).ok()?;
        let most_squares = u64::from(MOST_SQUARES_A_SIDE).pow(2);
        let mut squares = Vec::new();
        DeflateDecoder::new(&deflated[..]).take(most_squares).read_to_end(&mut squares).ok()?;
        Some(squares)
    }
}
