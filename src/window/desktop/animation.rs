//! Writes an animation as a GIF file.

use color_quant::NeuQuant;

use crate::basics::error::{Error, Result};
use crate::basics::palette::Rgb;

/// The index that means "as in the frame before". The palette's colours take all the lower ones.
const UNCHANGED: u8 = 255;
/// A pixel keeps its colour until its channels have strayed this far in sum, for a smaller file.
const TOLERANCE: u32 = 20;
/// The palette is chosen by looking at one in this many colours.
const SAMPLING: i32 = 3;
const OPAQUE: u8 = 255;

/// All frames share one palette, or still ground would flicker.
pub struct Animation {
    encoder: gif::Encoder<Vec<u8>>,
    width: u16,
    height: u16,
    palette: Palette,
    /// Each pixel as it was when it was last written.
    last_written: Vec<Option<Rgb>>,
}

impl Animation {
    /// The palette is chosen to suit `colours`.
    pub fn new([width, height]: [u16; 2], colours: impl Iterator<Item = Rgb>) -> Result<Self> {
        let palette = Palette::suiting(colours);
        let colour_map = palette.quantiser.color_map_rgb();
        let mut encoder = gif::Encoder::new(Vec::new(), width, height, &colour_map).map_err(Error::failure)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(Error::failure)?;
        let last_written = vec![None; usize::from(width) * usize::from(height)];
        Ok(Self { encoder, width, height, palette, last_written })
    }

    /// Adds a frame, which shows for so many `hundredths` of a second.
    pub fn add(&mut self, pixels: &[Rgb], hundredths: u16) -> Result<()> {
        let mut indices = Vec::with_capacity(pixels.len());
        for (&pixel, last_written) in pixels.iter().zip(&mut self.last_written) {
            if last_written.is_some_and(|old| difference(old, pixel) <= TOLERANCE) {
                indices.push(UNCHANGED);
            } else {
                *last_written = Some(pixel);
                indices.push(self.palette.index_of(pixel));
            }
        }
        let mut frame = gif::Frame::from_indexed_pixels(self.width, self.height, indices, Some(UNCHANGED));
        frame.delay = hundredths;
        frame.dispose = gif::DisposalMethod::Keep;
        self.encoder.write_frame(&frame).map_err(Error::failure)
    }

    pub fn into_file(self) -> Result<Vec<u8>> {
        self.encoder.into_inner().map_err(Error::failure)
    }
}

fn difference(one: Rgb, other: Rgb) -> u32 {
    one.into_iter().zip(other).map(|(one, other)| u32::from(one.abs_diff(other))).sum()
}

/// A search for every pixel would be slow, so colours are sorted into bins, and each bin is searched for only once.
struct Palette {
    quantiser: NeuQuant,
    index_of_bin: Vec<Option<u8>>,
}

impl Palette {
    /// A bin spans this many levels of each channel.
    const BIN_SIDE: u8 = 4;
    const BINS_A_CHANNEL: usize = 256 / Self::BIN_SIDE as usize;

    fn suiting(colours: impl Iterator<Item = Rgb>) -> Self {
        let rgba: Vec<u8> = colours.flat_map(|[red, green, blue]| [red, green, blue, OPAQUE]).collect();
        let quantiser = NeuQuant::new(SAMPLING, UNCHANGED.into(), &rgba);
        Self { quantiser, index_of_bin: vec![None; Self::BINS_A_CHANNEL.pow(3)] }
    }

    fn index_of(&mut self, colour: Rgb) -> u8 {
        let [red, green, blue] = colour.map(|level| usize::from(level / Self::BIN_SIDE));
        let bin = (red * Self::BINS_A_CHANNEL + green) * Self::BINS_A_CHANNEL + blue;
        *self.index_of_bin[bin].get_or_insert_with(|| {
            let middle_of_bin = |level: u8| level - level % Self::BIN_SIDE + Self::BIN_SIDE / 2;
            let [red, green, blue] = colour.map(middle_of_bin);
            self.quantiser.index_of(&[red, green, blue, OPAQUE]) as u8
        })
    }
}
