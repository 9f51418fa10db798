//! The figures by which a comparison measures a match.

use strum::{EnumCount, IntoStaticStr, VariantArray};

use super::hearing::Hearing;
use crate::basics::format::grouped;
use crate::basics::statistics::mean;
use crate::battle::{Colony, Match};

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumCount, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Measure {
    TotalScore,
    /// The mean score of the colonies whose dial is varied.
    BrainScore,
    Fights,
    Ants,
    /// The share of ant-steps that were taken in earshot, from 0 to 1.
    InEarshot,
    OrderSeconds,
}

impl Measure {
    pub fn title(self) -> &'static str {
        match self {
            Self::TotalScore => "Total score",
            Self::BrainScore => "Its score",
            Self::Fights => "Fights",
            Self::Ants => "Ants",
            Self::InEarshot => "In earshot",
            Self::OrderSeconds => "Orders take",
        }
    }

    /// Whether its values are whole things that are counted.
    pub fn is_a_count(self) -> bool {
        !matches!(self, Self::InEarshot | Self::OrderSeconds)
    }

    /// A value of this measure, as people read it.
    pub fn written(self, value: f64) -> String {
        match self {
            Self::InEarshot => format!("{:.0}%", value * 100.0),
            Self::OrderSeconds => format!("{value:.2} s"),
            Self::TotalScore | Self::BrainScore | Self::Fights | Self::Ants => grouped(value.round() as u64),
        }
    }

    /// `is_varied` says for each colony whether the dial that is varied belongs to its brain.
    pub(super) fn of(self, game: &Match, hearing: &Hearing, is_varied: &[bool]) -> f64 {
        let total = |count: fn(&Colony) -> u64| game.colonies().map(count).sum::<u64>() as f64;
        match self {
            Self::TotalScore => total(|colony| colony.score),
            Self::BrainScore => {
                let varied = game.colonies().filter(|colony| is_varied[colony.index]);
                mean(&Vec::from_iter(varied.map(|colony| colony.score as f64)))
            }
            Self::Fights => total(|colony| colony.deaths.into()),
            Self::Ants => total(|colony| colony.population().into()),
            Self::InEarshot => hearing.in_earshot(),
            Self::OrderSeconds => hearing.order_seconds(game.tick()),
        }
    }
}
