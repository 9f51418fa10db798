//! One match on a tournament's schedule, and the shards that share the matches out among machines.

use std::str::FromStr;

/// For each seat, the place of its brain among the field's entrants.
pub type Seating = Vec<usize>;

/// One match: the seed of its map, and who sits where.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Fixture {
    pub seed: u64,
    pub seating: Seating,
}

/// Part `index` of `count`, counted from 1.
#[derive(Clone, Copy)]
pub struct Shard {
    index: usize,
    pub count: usize,
}

impl Shard {
    pub const WHOLE: Self = Self { index: 1, count: 1 };

    /// This shard's part of `fixtures`, which are dealt out in turn.
    pub fn of(self, fixtures: Vec<Fixture>) -> impl Iterator<Item = Fixture> {
        fixtures.into_iter().skip(self.index - 1).step_by(self.count)
    }

    fn parse(text: &str) -> Option<Self> {
        let (index, count) = text.split_once('/')?;
        let index = index.trim().parse().ok()?;
        let count = count.trim().parse().ok()?;
        (1..=count).contains(&index).then_some(Self { index, count })
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Self::parse(text).ok_or("it takes K/N with K from 1 to N, such as 2/4")
    }
}
