//! Tells the files that Myrmex wrote in a site's folder from the user's own, which are never replaced or removed.
//!
//! A file is known by how it begins, which has been the same in every release.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use super::table;
use crate::basics::error::{Error, Result};
use crate::platform::disk;

pub const INDEX: &str = "index.html";
const INDEX_LIMIT_MIB: u64 = 16;
const PAGE_START: &str = r#"<!DOCTYPE html><html lang="en"><head><meta charset="utf-8">"#;
const TITLE_END: &str = " · Myrmex</title>";
/// A page's title ends within so many bytes.
const START_BYTES: u64 = 4096;

/// Refuses a folder whose front page or table is somebody else's. It is quick, so it can come before any match.
pub fn check_site_folder(folder: &Path) -> Result<()> {
    check_replaceable(&folder.join(INDEX))?;
    check_replaceable(&folder.join(table::NAME))
}

pub fn check_replaceable(path: &Path) -> Result<()> {
    let is_free = path.symlink_metadata().is_err();
    if is_free || is_ours(path) {
        return Ok(());
    }
    Err(not_ours(path))
}

pub fn not_ours(path: &Path) -> Error {
    Error::bad_input(format!(
        "{} was not written by Myrmex, so it is left as it is; move it, or give --report another folder",
        path.display()
    ))
}

/// Whether a site may have a file of this name.
pub fn is_name_of_site_file(name: &str) -> bool {
    name.eq_ignore_ascii_case(INDEX) || name.eq_ignore_ascii_case(table::NAME) || is_name_of_page(name)
}

/// The entrants' pages that the front page in `folder` links to, and that Myrmex wrote.
pub fn pages_of_site_in(folder: &Path) -> Vec<String> {
    let index = disk::read_text(&folder.join(INDEX), INDEX_LIMIT_MIB).unwrap_or_default();
    let mut names = Vec::from_iter(index.split('"').filter(|quoted| is_name_of_page(quoted)).map(str::to_owned));
    names.sort();
    names.dedup();
    names.retain(|name| is_ours(&folder.join(name)));
    names
}

fn is_name_of_page(name: &str) -> bool {
    let Some(middle) = name.strip_prefix("entrant-").and_then(|rest| rest.strip_suffix(".html")) else { return false };
    let Some((word, hash)) = middle.rsplit_once('-') else { return false };
    let is_word = word.bytes().all(|letter| letter.is_ascii_alphanumeric() || letter == b'_');
    let is_hash = hash.len() == 8 && hash.bytes().all(|digit| digit.is_ascii_hexdigit());
    is_word && is_hash
}

fn is_ours(path: &Path) -> bool {
    if !path.is_file() {
        return false;
    }
    let Ok(start) = read_start(path) else { return false };
    let is_table = start.starts_with(table::HEAD.trim_end());
    let is_page = start.starts_with(PAGE_START) && start.contains(TITLE_END);
    is_table || is_page
}

fn read_start(path: &Path) -> io::Result<String> {
    let mut start = Vec::new();
    File::open(path)?.take(START_BYTES).read_to_end(&mut start)?;
    Ok(String::from_utf8_lossy(&start).into_owned())
}
