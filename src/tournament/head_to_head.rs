//! How each brain did against each of its rivals.

use std::cmp::Ordering;

use serde::Serialize;

use super::ratings::{self, Meeting};
use super::record::Record;
use crate::basics::statistics::{self, Interval, rounded};

/// How often a brain finished above, level with and below a rival.
#[derive(Clone, Copy, Default)]
pub struct Outcomes {
    pub ahead: usize,
    pub level: usize,
    pub behind: usize,
}

impl Outcomes {
    pub fn meetings(self) -> usize {
        self.ahead + self.level + self.behind
    }

    /// The share of the meetings that were won, or 0 without any. A tie counts half.
    pub fn share(self) -> f64 {
        (self.ahead as f64 + self.level as f64 / 2.0) / self.meetings().max(1) as f64
    }

    pub fn of_the_rival(self) -> Self {
        Self { ahead: self.behind, level: self.level, behind: self.ahead }
    }
}

/// The meetings of one brain with one rival.
#[derive(Clone, Default)]
pub struct Rivalry {
    outcomes: Outcomes,
    /// Only the maps on which the two met are listed.
    maps: Vec<MeetingsOnMap>,
}

/// The numbers are small, as there is one of these for every pair on every map.
#[derive(Clone)]
struct MeetingsOnMap {
    map: u32,
    sum_of_shares: f32,
    meetings: f32,
}

impl Rivalry {
    /// Gives a table that is indexed by brain, and then by rival.
    pub fn of_all(brains: usize, maps: &[&[Record]]) -> Vec<Vec<Self>> {
        let mut rivalries = vec![vec![Self::default(); brains]; brains];
        for (map, records) in (0..).zip(maps) {
            for meeting in records.iter().flat_map(ratings::meetings) {
                rivalries[meeting.brain][meeting.rival].add(map, &meeting);
            }
        }
        rivalries
    }

    fn add(&mut self, map: u32, meeting: &Meeting) {
        match meeting.outcome {
            Ordering::Greater => self.outcomes.ahead += 1,
            Ordering::Equal => self.outcomes.level += 1,
            Ordering::Less => self.outcomes.behind += 1,
        }
        let share = meeting.share() as f32;
        match self.maps.last_mut() {
            Some(latest) if latest.map == map => {
                latest.sum_of_shares += share;
                latest.meetings += 1.0;
            }
            _ => self.maps.push(MeetingsOnMap { map, sum_of_shares: share, meetings: 1.0 }),
        }
    }

    fn shares_by_map(&self) -> Vec<f64> {
        self.maps.iter().map(|map| f64::from(map.sum_of_shares) / f64::from(map.meetings)).collect()
    }
}

/// How often `brain`, the higher in the standings, finished above, level with and below `rival`.
#[derive(Debug, PartialEq, Serialize)]
pub struct HeadToHead {
    pub brain: String,
    pub rival: String,
    pub ahead: usize,
    pub level: usize,
    pub behind: usize,
    pub share_interval: Option<Interval>,
    pub too_close_to_call: bool,
}

impl HeadToHead {
    pub fn of(brain: &str, rival: &str, rivalry: &Rivalry) -> Self {
        let outcomes = rivalry.outcomes;
        let interval = share_interval(&rivalry.shares_by_map(), outcomes.meetings(), outcomes.share());
        Self {
            brain: brain.to_owned(),
            rival: rival.to_owned(),
            ahead: outcomes.ahead,
            level: outcomes.level,
            behind: outcomes.behind,
            share_interval: interval,
            too_close_to_call: interval.is_none_or(|[low, high]| (low..=high).contains(&0.5)),
        }
    }

    pub fn outcomes(&self) -> Outcomes {
        Outcomes { ahead: self.ahead, level: self.level, behind: self.behind }
    }

    pub fn is_clearly_won(&self) -> bool {
        !self.too_close_to_call && self.ahead > self.behind
    }
}

/// Maps with more meetings weigh more in `share` than in the interval, which is stretched to hold it if need be.
pub fn share_interval(by_map: &[f64], meetings: usize, share: f64) -> Option<Interval> {
    let [low, high] = statistics::share_interval(by_map, meetings)?;
    Some([rounded(low.min(share)), rounded(high.max(share))])
}
