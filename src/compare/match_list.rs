//! The CSV file of `--matches`, which has a line for each match and colony.

use std::io::Write;

use serde::Serialize;

use super::question::{Played, Question};
use crate::basics::error::{Error, Result};
use crate::basics::escape::spreadsheet_text;
use crate::basics::palette::COLONY_NAMES;
use crate::platform::disk::StagedFile;

#[derive(Serialize)]
struct Line<'a> {
    key: &'a str,
    value: &'a str,
    seed: u64,
    colony: &'static str,
    brain: String,
    score: u64,
    won: bool,
    food: u64,
    workers: u32,
    commanders: u32,
    hatched: u32,
    kills: u32,
    deaths: u32,
    failed: bool,
}

pub struct MatchList {
    file: StagedFile,
    has_headings: bool,
}

impl MatchList {
    /// An older file stays as it is until the first match has ended.
    pub fn new(file: StagedFile) -> Self {
        Self { file, has_headings: false }
    }

    /// The lines are in the file when this returns.
    pub fn add(&mut self, question: &Question, played: &Played) -> Result<()> {
        let key = spreadsheet_text(&question.knob.key());
        let value = question.values[played.value].value.bare();
        let mut lines = csv::WriterBuilder::new().has_headers(!self.has_headings).from_writer(Vec::new());
        for (index, colony) in played.result.colonies.iter().enumerate() {
            let line = Line {
                key: &key,
                value: &value,
                seed: question.seed(played.map),
                colony: COLONY_NAMES[index],
                brain: spreadsheet_text(&colony.brain),
                score: colony.score,
                won: played.result.winner == Some(index),
                food: colony.food,
                workers: colony.workers,
                commanders: colony.commanders,
                hatched: colony.hatched,
                kills: colony.kills,
                deaths: colony.deaths,
                failed: colony.error.is_some(),
            };
            lines.serialize(line).map_err(Error::failure)?;
        }
        let bytes = lines.into_inner().map_err(Error::failure)?;
        self.has_headings = true;
        self.file.write(|file| file.write_all(&bytes))?;
        self.file.publish()
    }
}
