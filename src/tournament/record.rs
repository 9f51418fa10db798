//! One match's result, and the line of JSON that stores it.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::field::{Entrant, Field, MAX_BRAINS, Refused, StatedSettings};
use super::fixture::{Fixture, Seating};
use super::sketch::Sketch;
use super::study::Work;
use crate::basics::error::{Error, Result};
use crate::basics::escape::printable;
use crate::basics::limits::MAX_COLONIES;
use crate::battle::MatchResult;

const FORMAT: &str = "myrmex-results";
const VERSION: u32 = 1;
pub const LINE_START: &[u8] = br#"{"format":"myrmex-results""#;

#[derive(Clone, Debug, PartialEq)]
pub struct Record {
    pub field: Arc<Field>,
    pub first_seed: u64,
    pub seating: Seating,
    /// The command that opens the match in the window.
    pub command: String,
    /// The path of the match's replay, if it was recorded.
    pub replay: Option<String>,
    pub result: MatchResult,
    /// There are details for each colony, or for none.
    pub details: Vec<Details>,
    /// Only the matches on a tournament's first maps have one.
    pub sketch: Option<Sketch>,
}

/// What only the site shows.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Details {
    /// The score at even intervals, from the start to the end.
    pub curve: Vec<u64>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub log: Vec<String>,
    /// The time that a program took to think.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seconds: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub work: Option<Work>,
}

/// All keys after `sources` have been added since the first release, which skips them.
#[derive(Serialize, Deserialize)]
struct Line {
    format: String,
    version: u32,
    tournament: String,
    first_seed: u64,
    brains: Vec<String>,
    seating: Seating,
    command: String,
    result: MatchResult,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    sources: Vec<Option<String>>,
    conditions: Option<String>,
    #[serde(default)]
    players: Vec<Option<String>>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    open: bool,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    refused: Vec<Refused>,
    #[serde(default)]
    details: Vec<Details>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    skipped: Vec<Refused>,
    #[serde(skip_serializing_if = "Option::is_none")]
    settings: Option<StatedSettings>,
    #[serde(skip_serializing_if = "Option::is_none")]
    replay: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    sketch: Option<Sketch>,
}

impl Record {
    pub fn fixture(&self) -> Fixture {
        Fixture { seed: self.result.seed, seating: self.seating.clone() }
    }

    /// The entrant in each seat.
    pub fn seated(&self) -> impl Iterator<Item = &Entrant> {
        self.seating.iter().map(|&brain| &self.field.entrants[brain])
    }

    pub fn seat_of(&self, brain: usize) -> Option<usize> {
        self.seating.iter().position(|&seated| seated == brain)
    }

    pub fn to_line(&self) -> String {
        let Self { field, first_seed, seating, command, replay, result, details, sketch } = self.clone();
        let sources = Vec::from_iter(field.entrants.iter().map(|entrant| entrant.source.clone()));
        let has_sources = sources.iter().any(Option::is_some);
        let line = Line {
            format: FORMAT.into(),
            version: VERSION,
            tournament: field.tournament.clone(),
            brains: field.labels().map(str::to_owned).collect(),
            sources: if has_sources { sources } else { Vec::new() },
            conditions: field.conditions.clone(),
            players: field.entrants.iter().map(|entrant| entrant.player.clone()).collect(),
            open: field.is_open,
            refused: field.refused.clone(),
            skipped: field.skipped.clone(),
            settings: field.settings.clone(),
            replay,
            sketch,
            first_seed,
            seating,
            command,
            result,
            details,
        };
        serde_json::to_string(&line).expect("a record is plain data") + "\n"
    }

    pub fn parse(text: &[u8]) -> Result<Self> {
        let parsed = serde_json::from_slice::<Line>(text);
        let is_of_known_kind = parsed.as_ref().is_ok_and(|line| line.format == FORMAT && line.version <= VERSION);
        if !is_of_known_kind {
            check_kind(text)?;
        }
        let line = parsed.map_err(|cause| damaged(&cause.to_string()))?;
        if !line.has_valid_seats() {
            return Err(damaged("its seats don't fit its brains"));
        }
        Ok(line.into_record())
    }
}

impl Line {
    fn has_valid_seats(&self) -> bool {
        let seats = self.seating.len();
        let is_seated_twice = |seat: usize| self.seating[..seat].contains(&self.seating[seat]);
        self.brains.len() <= MAX_BRAINS
            && (2..=MAX_COLONIES).contains(&seats)
            && self.seating.iter().all(|&brain| brain < self.brains.len())
            && !(0..seats).any(is_seated_twice)
            && self.result.colonies.len() == seats
            && self.result.winner.is_none_or(|winner| winner < seats)
    }

    fn into_record(mut self) -> Record {
        let seats = self.seating.len();
        self.details.truncate(seats);
        // An older line may lack its players or its sources.
        let mut players = self.players.into_iter();
        let mut sources = self.sources.into_iter();
        let mut entrants = Vec::with_capacity(self.brains.len());
        for label in self.brains {
            entrants.push(Entrant { label, player: players.next().flatten(), source: sources.next().flatten() });
        }
        let field = Field {
            tournament: self.tournament,
            conditions: self.conditions,
            entrants,
            seats,
            is_open: self.open,
            refused: self.refused,
            skipped: self.skipped,
            settings: self.settings,
        };
        Record {
            field: Arc::new(field),
            first_seed: self.first_seed,
            seating: self.seating,
            command: self.command,
            result: self.result,
            details: self.details,
            replay: self.replay,
            sketch: self.sketch,
        }
    }
}

/// Refuses a line from a newer Myrmex or from another program, so that it isn't called damaged.
fn check_kind(text: &[u8]) -> Result<()> {
    #[derive(Deserialize)]
    struct Kind {
        format: String,
        version: u32,
    }
    match serde_json::from_slice::<Kind>(text) {
        Ok(Kind { format, version }) if format == FORMAT && version > VERSION => {
            Err(Error::bad_input(format!("these results are of version {version}, from a newer Myrmex")))
        }
        Ok(kind) if kind.format == FORMAT => Ok(()),
        Err(_) if text.starts_with(LINE_START) => Ok(()),
        _ => Err(Error::bad_input("this is not a line that `myrmex tournament --out` writes")),
    }
}

fn damaged(why: &str) -> Error {
    Error::bad_input(format!(
        "this result is damaged ({}); delete the line to have it played again",
        printable(why, 120)
    ))
}
