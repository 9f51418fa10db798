//! GIF files.

use color_quant::NeuQuant;

use crate::basics::error::{Error, Result};
use crate::basics::palette::Rgb;

/// The index that means "as in the frame before".
const UNCHANGED: u8 = 255;
/// A pixel keeps its colour until its channels have strayed this far in sum, for a smaller file.
const TOLERANCE: u32 = 20;

/// All frames share one palette, or still ground would flicker.
pub struct Animation {
    encoder: gif::Encoder<Vec<u8>>,
    size: [u16; 2],
    palette: NeuQuant,
    /// By the upper six bits of each channel, as a search for every pixel would be slow.
    known: Vec<u8>,
    /// Each pixel as it was when it was last written.
    last: Vec<Option<Rgb>>,
}

impl Animation {
    /// Its palette suits `colours`.
    pub fn new(size: [u16; 2], colours: impl Iterator<Item = Rgb>) -> Result<Self> {
        let rgba = Vec::from_iter(colours.flat_map(|[red, green, blue]| [red, green, blue, 255]));
        let palette = NeuQuant::new(3, UNCHANGED.into(), &rgba);
        let mut encoder =
            gif::Encoder::new(Vec::new(), size[0], size[1], &palette.color_map_rgb()).map_err(Error::failure)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(Error::failure)?;
        let last = vec![None; usize::from(size[0]) * usize::from(size[1])];
        Ok(Self { encoder, size, palette, known: vec![UNCHANGED; 1 << 18], last })
    }

    pub fn add(&mut self, pixels: &[Rgb], hundredths: u16) -> Result<()> {
        let changes = pixels.iter().zip(&mut self.last).map(|(&pixel, last)| {
            let strayed =
                |old: Rgb| old.into_iter().zip(pixel).map(|(old, new)| u32::from(old.abs_diff(new))).sum::<u32>();
            if last.is_some_and(|old| strayed(old) <= TOLERANCE) {
                return UNCHANGED;
            }
            let [red, green, blue] = *last.insert(pixel);
            let known =
                &mut self.known[usize::from(red >> 2) << 12 | usize::from(green >> 2) << 6 | usize::from(blue >> 2)];
            if *known == UNCHANGED {
                *known = self.palette.index_of(&[red & !3 | 2, green & !3 | 2, blue & !3 | 2, 255]) as u8;
            }
            *known
        });
        let frame =
            gif::Frame::from_indexed_pixels(self.size[0], self.size[1], Vec::from_iter(changes), Some(UNCHANGED));
        let frame = gif::Frame { delay: hundredths, dispose: gif::DisposalMethod::Keep, ..frame };
        self.encoder.write_frame(&frame).map_err(Error::failure)
    }

    pub fn into_file(self) -> Result<Vec<u8>> {
        self.encoder.into_inner().map_err(Error::failure)
    }
}
