//! Picks the match that is most worth watching.

use super::record::Record;
use super::standings::Standings;

/// With so many fights, a match can be called a battle.
const MANY_FIGHTS: u64 = 10;

/// What makes a match worth watching. Each field counts for more than all those after it.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Appeal {
    has_no_failure: bool,
    have_two_scored: bool,
    has_fights: bool,
    /// A bot that never moves can't score.
    colonies_that_scored: usize,
    has_many_fights: bool,
    favourites_seated: usize,
    thrill: u64,
}

impl Standings {
    /// A close race with fights in it, in which every colony takes part, between the best if they have met in one.
    pub fn worth_watching(&self) -> Option<&Record> {
        self.records.iter().max_by_key(|record| self.appeal_of(record))
    }

    fn appeal_of(&self, record: &Record) -> Appeal {
        let colonies = &record.result.colonies;
        let mut scores = Vec::from_iter(colonies.iter().map(|colony| colony.score as f64));
        scores.sort_by(|a, b| b.total_cmp(a));
        let best = scores[0];
        let runner_up = scores[1];
        let closeness = runner_up / best.max(1.0);
        let favourites = self.standings.iter().take(2);
        Appeal {
            has_no_failure: colonies.iter().all(|colony| colony.error.is_none()),
            have_two_scored: runner_up > 0.0,
            has_fights: record.result.fights > 0,
            colonies_that_scored: colonies.iter().filter(|colony| colony.score > 0).count(),
            has_many_fights: record.result.fights >= MANY_FIGHTS,
            favourites_seated: favourites.filter(|favourite| record.seat_of(favourite.index).is_some()).count(),
            thrill: (runner_up * closeness.powi(4)) as u64,
        }
    }
}
