//! The outside of a replay file: a header, then compressed blocks.
//!
//! A block's length has a checksum of its own, which is what tells a damaged file from a cut-off one.

use std::io::{Read, Write};
use std::ops::Range;

use flate2::Compression;
use flate2::read::DeflateDecoder;
use flate2::write::DeflateEncoder;

use super::errors::{cut_before_the_start, damaged};
use crate::basics::error::{Error, Result};
use crate::battle::RulesVersion;

pub const MAGIC: &[u8] = b"MYRMEXRP";
/// The header is [`MAGIC`], then the versions of the format and of the rules in two bytes each.
const HEADER_BYTES: usize = 12;
/// A block opens with a frame: its payload's length, the payload's checksum, and a checksum of those two.
const FRAME_BYTES: usize = 12;
/// The limits on an unpacked block. The largest map fits in the first, and the recorder keeps the others well short.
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

/// Compresses `content` into a new block, with padding if the file would be shorter than `least_file_bytes`.
pub fn append_block(file: &mut Vec<u8>, content: &[u8], least_file_bytes: usize) {
    // Level 2 is several times as quick as the default, for a few percent in size.
    let mut encoder = DeflateEncoder::new(Vec::new(), Compression::new(2));
    let mut payload = encoder.write_all(content).and_then(|()| encoder.finish()).expect("memory takes any write");
    let least_payload_bytes = least_file_bytes.saturating_sub(file.len());
    if payload.len() < least_payload_bytes {
        payload.resize(least_payload_bytes, 0);
    }
    let length = (payload.len() as u32).to_le_bytes();
    let length_and_checksum = [length, crc(&payload)].concat();
    file.extend(&length_and_checksum);
    file.extend(crc(&length_and_checksum));
    file.extend(payload);
}

/// A file whose blocks have been found and checked, but not unpacked.
pub struct Blocks {
    pub versions: Versions,
    file: Vec<u8>,
    payloads: Vec<Range<usize>>,
    /// Whether the file ends inside its last block.
    pub last_is_cut: bool,
}

impl Blocks {
    pub fn of(file: Vec<u8>) -> Result<Self> {
        let versions = read_header(&file)?;
        let mut payloads = Vec::new();
        let mut last_is_cut = false;
        let mut start = HEADER_BYTES;
        while start < file.len() {
            let FoundBlock { payload, is_cut } = find_block(&file, start)?;
            start = payload.end;
            last_is_cut = is_cut;
            payloads.push(payload);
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

    /// Unpacks a block. Of one that is cut off, it gives as much as there is.
    pub fn content(&self, block: usize) -> Result<Vec<u8>> {
        let limit = if block == 0 { MAX_FIRST_BLOCK_BYTES } else { MAX_BLOCK_BYTES };
        let payload = &self.file[self.payloads[block].clone()];
        let mut content = Vec::new();
        let outcome = DeflateDecoder::new(payload).take(limit).read_to_end(&mut content);
        if let Err(cause) = outcome
            && !self.is_cut(block)
        {
            return Err(damaged(cause));
        }
        if content.len() as u64 == limit {
            return Err(damaged("a block is larger than any match needs"));
        }
        Ok(content)
    }
}

struct FoundBlock {
    /// The payload of a block that is cut off ends where the file does.
    payload: Range<usize>,
    is_cut: bool,
}

/// Reads the frame at `start`, and checks as much of its block as the file holds.
fn find_block(file: &[u8], start: usize) -> Result<FoundBlock> {
    let payload_start = start + FRAME_BYTES;
    let Some(frame) = file.get(start..payload_start) else {
        return Ok(FoundBlock { payload: file.len()..file.len(), is_cut: true });
    };
    let mismatch = || damaged(format!("the block at byte {start} doesn't match its checksum"));
    let (length_and_checksum, frame_checksum) = frame.split_at(8);
    if frame_checksum != crc(length_and_checksum) {
        return Err(mismatch());
    }
    let (length, payload_checksum) = length_and_checksum.split_at(4);
    let length = u32::from_le_bytes([length[0], length[1], length[2], length[3]]);
    let end = payload_start.saturating_add(length as usize);
    let Some(payload) = file.get(payload_start..end) else {
        return Ok(FoundBlock { payload: payload_start..file.len(), is_cut: true });
    };
    if payload_checksum != crc(payload) {
        return Err(mismatch());
    }
    Ok(FoundBlock { payload: payload_start..end, is_cut: false })
}

fn read_header(file: &[u8]) -> Result<Versions> {
    if file.is_empty() {
        return Err(Error::bad_input("the file is empty"));
    }
    if !file.starts_with(MAGIC) && !MAGIC.starts_with(file) {
        return Err(Error::bad_input("this is not a Myrmex replay; `myrmex run --record FILE` makes one"));
    }
    let versions = file.get(MAGIC.len()..HEADER_BYTES).ok_or_else(cut_before_the_start)?;
    let format = u16::from_le_bytes([versions[0], versions[1]]);
    let rules = u16::from_le_bytes([versions[2], versions[3]]);
    if format == 0 || rules == 0 {
        return Err(damaged("its version is 0"));
    }
    match (Format::from_repr(format), RulesVersion::from_repr(rules)) {
        (Some(format), Some(rules)) => Ok(Versions { format, rules }),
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
