//! The outside of a replay file: a header, then compressed blocks.
//!
//! A block's length has a checksum of its own, which is what tells a damaged file from a cut-off one.

use std::io::{Read, Write};
use std::ops::Range;

use flate2::Compression;
use flate2::read::DeflateDecoder;
use flate2::write::DeflateEncoder;

use super::damaged;
use crate::basics::error::{Error, Result};
use crate::battle::RulesVersion;

pub const MAGIC: &[u8] = b"MYRMEXRP";
const HEADER_BYTES: usize = 12;
const FRAME_BYTES: usize = 12;
/// Unpacked. The largest map fits in the first block, and the recorder keeps the others well short.
const MAX_FIRST_BLOCK_BYTES: u64 = 128 << 20;
const MAX_BLOCK_BYTES: u64 = 16 << 20;

pub const FILE_LIMIT_MIB: u64 = 512;

/// What a replay was written in. It decides how the blocks are read, and by which rules they are played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Versions {
    pub format: Format,
    pub rules: RulesVersion,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::FromRepr)]
#[repr(u16)]
pub enum Format {
    V1 = 1,
    /// Adds flags, fuel, and the settings `map.starts` and `orders.flags`.
    V2 = 2,
    /// Adds the settings `map.plan`, `orders.reports` and `orders.flag_readers`.
    V3 = 3,
}

impl Format {
    pub const LATEST: Self = Self::V3;
}

pub fn header(Versions { format, rules }: Versions) -> Vec<u8> {
    [MAGIC, &(format as u16).to_le_bytes(), &(rules as u16).to_le_bytes()].concat()
}

/// Pads the block where the file would otherwise be shorter than `least_file_bytes`.
pub fn append_block(file: &mut Vec<u8>, content: &[u8], least_file_bytes: usize) {
    // Level 2 is several times as quick as the default, for a few percent in size.
    let mut encoder = DeflateEncoder::new(Vec::new(), Compression::new(2));
    let mut payload = encoder.write_all(content).and_then(|()| encoder.finish()).expect("memory takes any write");
    payload.resize(payload.len().max(least_file_bytes.saturating_sub(file.len())), 0);
    let frame = [(payload.len() as u32).to_le_bytes(), crc(&payload)].concat();
    file.extend(frame.iter().chain(&crc(&frame)));
    file.extend(payload);
}

pub struct Blocks {
    pub versions: Versions,
    file: Vec<u8>,
    payloads: Vec<Range<usize>>,
    /// The file ends inside its last block.
    pub last_is_cut: bool,
}

impl Blocks {
    pub fn of(file: Vec<u8>) -> Result<Self> {
        let versions = read_header(&file)?;
        let (mut payloads, mut start, mut last_is_cut) = (Vec::new(), HEADER_BYTES, false);
        while start < file.len() && !last_is_cut {
            let Some(frame) = file.get(start..start + FRAME_BYTES) else {
                payloads.push(0..0);
                last_is_cut = true;
                break;
            };
            let length = u32::from_le_bytes([frame[0], frame[1], frame[2], frame[3]]) as usize;
            let end = (start + FRAME_BYTES).saturating_add(length);
            let payload = start + FRAME_BYTES..end.min(file.len());
            last_is_cut = end > file.len();
            if frame[8..] != crc(&frame[..8]) || !last_is_cut && frame[4..8] != crc(&file[payload.clone()]) {
                return Err(damaged(format!("the block at byte {start} doesn't match its checksum")));
            }
            payloads.push(payload);
            start = end;
        }
        Ok(Self { versions, file, payloads, last_is_cut })
    }

    pub fn count(&self) -> usize {
        self.payloads.len()
    }

    pub fn file(&self) -> &[u8] {
        &self.file
    }

    pub fn is_cut(&self, block: usize) -> bool {
        self.last_is_cut && block + 1 == self.count()
    }

    /// Of a cut block, as much as there is.
    pub fn content(&self, block: usize) -> Result<Vec<u8>> {
        let (mut content, limit) = (Vec::new(), if block == 0 { MAX_FIRST_BLOCK_BYTES } else { MAX_BLOCK_BYTES });
        let read = DeflateDecoder::new(&self.file[self.payloads[block].clone()]).take(limit).read_to_end(&mut content);
        match read {
            Err(cause) if !self.is_cut(block) => Err(damaged(cause)),
            _ if content.len() as u64 == limit => Err(damaged("a block is larger than any match needs")),
            _ => Ok(content),
        }
    }
}

pub fn cut_before_the_start() -> Error {
    Error::bad_input("the replay is cut off before its match begins")
}

fn read_header(file: &[u8]) -> Result<Versions> {
    if file.is_empty() {
        return Err(Error::bad_input("the file is empty"));
    }
    if !file.starts_with(MAGIC) && !MAGIC.starts_with(file) {
        return Err(Error::bad_input("this is not a Myrmex replay; `myrmex run --record FILE` makes one"));
    }
    let versions = file.get(MAGIC.len()..HEADER_BYTES).ok_or_else(cut_before_the_start)?;
    let [format, rules] = [0, 2].map(|at| u16::from_le_bytes([versions[at], versions[at + 1]]));
    match (Format::from_repr(format), RulesVersion::from_repr(rules)) {
        (Some(format), Some(rules)) => Ok(Versions { format, rules }),
        _ if format == 0 || rules == 0 => Err(damaged("its version is 0")),
        _ => Err(Error::bad_input(format!(
            "the replay is from a newer Myrmex, with format {format} and rules {rules}; this one reads up to \
             format {} and rules {}",
            Format::LATEST as u16,
            RulesVersion::LATEST as u16
        ))),
    }
}

fn crc(bytes: &[u8]) -> [u8; 4] {
    let mut crc = flate2::Crc::new();
    crc.update(bytes);
    crc.sum().to_le_bytes()
}
