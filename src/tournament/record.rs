//! One match's result, and the line of JSON that stores it.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::field::{Entrant, Field, MAX_BRAINS, Refused};
use super::schedule::Fixture;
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
    /// For each colony, its place among the field's entrants.
    pub seating: Vec<usize>,
    /// Opens the match in the window.
    pub command: String,
    pub result: MatchResult,
    /// For each colony, or for none.
    pub details: Vec<Details>,
}

/// What only the site shows.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Details {
    /// The score at even intervals, from the start to the end.
    pub curve: Vec<u64>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub log: Vec<String>,
    /// What a program took to think.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seconds: Option<f64>,
}

/// All keys after `sources` have been added since the first release, which skips them.
#[derive(Serialize, Deserialize)]
struct Line {
    format: String,
    version: u32,
    tournament: String,
    first_seed: u64,
    brains: Vec<String>,
    seating: Vec<usize>,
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
}

impl Record {
    pub fn fixture(&self) -> Fixture {
        Fixture { seed: self.result.seed, seating: self.seating.clone() }
    }

    pub fn seat_of(&self, brain: usize) -> Option<usize> {
        self.seating.iter().position(|&seated| seated == brain)
    }

    pub fn to_line(&self) -> String {
        let Self { field, first_seed, seating, command, result, details } = self.clone();
        let sources = Vec::from_iter(field.entrants.iter().map(|entrant| entrant.source.clone()));
        let line = Line {
            format: FORMAT.into(),
            version: VERSION,
            tournament: field.tournament.clone(),
            brains: field.entrants.iter().map(|entrant| entrant.label.clone()).collect(),
            sources: if sources.iter().any(Option::is_some) { sources } else { Vec::new() },
            conditions: field.conditions.clone(),
            players: field.entrants.iter().map(|entrant| entrant.player.clone()).collect(),
            open: field.is_open,
            refused: field.refused.clone(),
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
        if !parsed.as_ref().is_ok_and(|line| line.format == FORMAT && line.version <= VERSION) {
            check_kind(text)?;
        }
        let line = parsed.map_err(|cause| damaged(&cause.to_string()))?;
        let Line { brains, seating, result, mut details, .. } = line;
        let seated_once = |(seat, brain): (usize, &usize)| *brain < brains.len() && !seating[..seat].contains(brain);
        let fits = brains.len() <= MAX_BRAINS
            && (2..=MAX_COLONIES).contains(&seating.len())
            && seating.iter().enumerate().all(seated_once)
            && result.colonies.len() == seating.len()
            && result.winner.is_none_or(|winner| winner < seating.len());
        if !fits {
            return Err(damaged("its seats don't fit its brains"));
        }
        details.truncate(seating.len());
        let (mut players, mut sources) = (line.players.into_iter(), line.sources.into_iter());
        let entrant = |label| Entrant { label, player: players.next().flatten(), source: sources.next().flatten() };
        let field = Arc::new(Field {
            tournament: line.tournament,
            conditions: line.conditions,
            entrants: brains.into_iter().map(entrant).collect(),
            seats: seating.len(),
            is_open: line.open,
            refused: line.refused,
        });
        Ok(Self { field, first_seed: line.first_seed, seating, command: line.command, result, details })
    }
}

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
