//! What is compared.

use strum::{EnumCount, IntoStaticStr, VariantArray};

use crate::battle::Match;

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumCount, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Measure {
    TotalScore,
    /// The mean of the colonies whose dial is varied.
    BrainScore,
    Fights,
    Ants,
}

impl Measure {
    pub fn title(self) -> &'static str {
        ["Total score", "Its score", "Fights", "Ants"][self as usize]
    }

    /// `is_varied` says of a colony whether its dial is.
    pub(super) fn of(self, game: &Match, is_varied: impl Fn(usize) -> bool) -> f64 {
        let counted = game.colonies().filter(|colony| self != Self::BrainScore || is_varied(colony.index));
        let (sum, count) = counted.fold((0, 0), |(sum, count), colony| {
            let own = match self {
                Self::TotalScore | Self::BrainScore => colony.score,
                Self::Fights => colony.deaths.into(),
                Self::Ants => colony.population().into(),
            };
            (sum + own, count + 1)
        });
        sum as f64 / if self == Self::BrainScore { f64::from(count.max(1)) } else { 1.0 }
    }
}
