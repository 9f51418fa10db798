//! Turns the bytes of a file into text, however it was saved.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};

use crate::basics::error::{Error, Result};

/// How much the detector reads after the first byte that is not ASCII.
const SAMPLE_BYTES: usize = 64 * 1024;

/// Decodes `bytes`, and ends every line with `\n`. All else stays as it was typed.
pub fn text_of(bytes: &[u8]) -> Result<String> {
    let decoded = decode(bytes);
    // Zeros at the end are only padding.
    let text = decoded.trim_end_matches('\0');
    if text.contains('\0') {
        return Err(Error::bad_input("this is not a text file"));
    }
    Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
}

fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let encoding = match bytes {
        // Released versions open UTF-16 with no byte-order mark, which the detector doesn't know.
        [1..=127, 0, _, 0, ..] => UTF_16LE,
        [0, 1..=127, 0, ..] => UTF_16BE,
        _ => detect_encoding(bytes),
    };
    // A byte-order mark overrules the encoding that is given here.
    let (text, _, _) = encoding.decode(bytes);
    text
}

fn detect_encoding(bytes: &[u8]) -> &'static Encoding {
    let sample_end = bytes.len().min(Encoding::ascii_valid_up_to(bytes) + SAMPLE_BYTES);
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&bytes[..sample_end], false);
    // The country only breaks ties, in favour of Windows-1252.
    detector.guess(Some(b"fr"), Utf8Detection::Allow)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::basics::text::plain_text;

    #[test]
    fn every_common_encoding_gives_the_same_text() {
        let wide = |to_bytes: fn(u16) -> [u8; 2], text: &str| text.encode_utf16().flat_map(to_bytes).collect();
        let files: [Vec<u8>; 8] = [
            "Zoé - 1\n".into(),
            "\u{feff}Zoé\u{a0}–\t1\r\n".into(),
            "Z\u{200b}oé — 1\r".into(),
            b"Zo\xe9 \x96\xa01\r\n".into(),
            wide(u16::to_le_bytes, "\u{feff}Zoé - 1\r\n"),
            wide(u16::to_be_bytes, "\u{feff}Zoé - 1\n"),
            wide(u16::to_le_bytes, "Zoé - 1\n"),
            wide(u16::to_be_bytes, "Zoé – 1\n"),
        ];
        for bytes in files {
            assert_eq!(plain_text(&text_of(&bytes).unwrap()), "Zoé - 1\n", "{bytes:?}");
        }
    }

    #[test]
    fn a_binary_file_is_called_one() {
        let error = text_of(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR").unwrap_err();
        assert_eq!(error.to_string(), "this is not a text file");
    }
}
