//! Encodes pictures as PNG files.

use crate::basics::error::{Error, Result};

/// The file for these pixels, three bytes each in reading order.
pub fn encode(width: u32, height: u32, rgb: &[u8]) -> Result<Vec<u8>> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width, height);
    encoder.set_color(png::ColorType::Rgb);
    let mut writer = encoder.write_header().map_err(Error::failure)?;
    writer.write_image_data(rgb).map_err(Error::failure)?;
    writer.finish().map_err(Error::failure)?;
    Ok(file)
}
