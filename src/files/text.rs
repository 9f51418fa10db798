//! Turns a text file, however it was saved or pasted, into plain text.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use crate::error::{Error, Result};

const MIB: u64 = 1 << 20;

/// Reads a whole file, unless it is longer than `limit_mib`.
pub fn read_bytes(path: &Path, limit_mib: u64) -> Result<Vec<u8>> {
    let too_large = || Error::cannot_read(path, format!("it is larger than the limit of {limit_mib} MiB"));
    let file = File::open(path).map_err(|cause| Error::cannot_read(path, cause))?;
    if file.metadata().is_ok_and(|facts| facts.len() > limit_mib * MIB) {
        return Err(too_large());
    }
    // Pipes and devices don't know their length in advance. One `read_to_end` would double its room at the limit.
    let (mut bytes, mut piece) = (Vec::new(), Vec::new());
    for _ in 0..limit_mib {
        (&file).take(MIB).read_to_end(&mut piece).map_err(|cause| Error::cannot_read(path, cause))?;
        let is_last = (piece.len() as u64) < MIB;
        bytes.try_reserve(piece.len()).map_err(|_| Error::cannot_read(path, "out of memory"))?;
        bytes.append(&mut piece);
        if is_last {
            return Ok(bytes);
        }
    }
    Err(too_large())
}

pub fn read_text(path: &Path, limit_mib: u64) -> Result<String> {
    plain_text(&read_bytes(path, limit_mib)?).map_err(|error| error.at(path.display()))
}

/// Decodes `bytes`, and replaces what word processors and PDFs put for plain characters.
pub fn plain_text(bytes: &[u8]) -> Result<String> {
    let (text, ..) = guess_encoding(bytes).decode(bytes);
    if text.trim_end_matches('\0').contains('\0') {
        return Err(Error::bad_input("this is not a text file"));
    }
    let mut plain = String::with_capacity(text.len());
    let mut characters = text.chars().peekable();
    while let Some(character) = characters.next() {
        match character {
            '\r' if characters.peek() == Some(&'\n') => {}
            '\r' | '\u{85}' | '\u{2028}' | '\u{2029}' => plain.push('\n'),
            '\0' | '\u{1a}' | '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' => {}
            '\u{2010}'..='\u{2015}' | '\u{2212}' => plain.push('-'),
            '‘' | '’' => plain.push('\''),
            '“' | '”' | '„' => plain.push('"'),
            blank if blank != '\n' && blank.is_whitespace() => plain.push(' '),
            other => plain.push(other),
        }
    }
    Ok(plain)
}

/// For files without a byte-order mark; `decode` lets one overrule this.
fn guess_encoding(bytes: &[u8]) -> &'static Encoding {
    match bytes {
        [1..=127, 0, _, 0, ..] => UTF_16LE,
        [0, 1..=127, 0, ..] => UTF_16BE,
        _ if std::str::from_utf8(bytes).is_ok() => UTF_8,
        _ => WINDOWS_1252,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_common_encoding_gives_the_same_text() {
        let wide = |to_bytes: fn(u16) -> [u8; 2], text: &str| text.encode_utf16().flat_map(to_bytes).collect();
        let files: [Vec<u8>; 7] = [
            "Zoé - 1\n".into(),
            "\u{feff}Zoé\u{a0}–\t1\r\n".into(),
            "Z\u{200b}oé — 1\r".into(),
            b"Zo\xe9 \x96\xa01\r\n".into(),
            wide(u16::to_le_bytes, "\u{feff}Zoé - 1\r\n"),
            wide(u16::to_be_bytes, "\u{feff}Zoé - 1\n"),
            wide(u16::to_le_bytes, "Zoé - 1\n"),
        ];
        for bytes in files {
            assert_eq!(plain_text(&bytes).unwrap(), "Zoé - 1\n", "{bytes:?}");
        }
    }

    #[test]
    fn a_binary_file_is_called_one() {
        let error = plain_text(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR").unwrap_err();
        assert_eq!(error.to_string(), "this is not a text file");
    }
}
