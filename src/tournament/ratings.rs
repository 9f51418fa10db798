//! Ratings from who finished above whom.

use std::cmp::Ordering;
use std::f64::consts::LN_10;

use super::record::Record;
use crate::basics::statistics::mean;

/// `ahead[brain][rival]` counts the matches in which `brain` finished above `rival`. A tie counts half.
pub type Tally = Vec<Vec<f64>>;

const MEAN_RATING: f64 = 1500.0;
/// On the Elo scale, a lead of so many points means odds of ten to one.
const POINTS_FOR_TENFOLD_ODDS: f64 = 400.0;
const MOST_ROUNDS: usize = 200;
/// A strength has settled once a round changes it by less than this share.
const SETTLED_CHANGE: f64 = 1e-10;

/// How one brain finished against one rival in one match.
pub struct Meeting {
    pub brain: usize,
    pub rival: usize,
    /// `Greater` means that the brain finished above its rival.
    pub outcome: Ordering,
}

impl Meeting {
    pub fn share(&self) -> f64 {
        match self.outcome {
            Ordering::Greater => 1.0,
            Ordering::Equal => 0.5,
            Ordering::Less => 0.0,
        }
    }
}

/// Each pair of entrants that met in the match, both ways round.
pub fn meetings(record: &Record) -> impl Iterator<Item = Meeting> {
    let seats = || record.seating.iter().copied().zip(&record.result.colonies);
    seats().flat_map(move |(brain, own)| {
        let rivals = seats().filter(move |&(rival, _)| rival != brain);
        rivals.map(move |(rival, theirs)| Meeting { brain, rival, outcome: own.standing().cmp(&theirs.standing()) })
    })
}

pub fn tally<'a>(brains: usize, records: impl IntoIterator<Item = &'a Record>) -> Tally {
    let mut ahead = vec![vec![0.0; brains]; brains];
    for meeting in records.into_iter().flat_map(meetings) {
        ahead[meeting.brain][meeting.rival] += meeting.share();
    }
    ahead
}

/// What `total` would be if `records` had not been played.
pub fn tally_without(total: &Tally, records: &[Record]) -> Tally {
    let mut ahead = total.clone();
    for meeting in records.iter().flat_map(meetings) {
        ahead[meeting.brain][meeting.rival] -= meeting.share();
    }
    ahead
}

/// The standard error that the rating of `brain` would have if every meeting were a toss of its own.
pub fn error_by_meetings(ahead: &Tally, ratings: &[f64], brain: usize) -> f64 {
    let brains = ratings.len() as f64;
    let share_of_added_tie = 1.0 / (brains - 1.0);
    let mut information = 0.0;
    for rival in rivals_of(brain, ratings.len()) {
        let meetings = ahead[brain][rival] + ahead[rival][brain] + share_of_added_tie;
        let odds_against = 10_f64.powf((ratings[rival] - ratings[brain]) / POINTS_FOR_TENFOLD_ODDS);
        let chance = 1.0 / (1.0 + odds_against);
        information += meetings * chance * (1.0 - chance);
    }
    let error_against_rivals = POINTS_FOR_TENFOLD_ODDS / LN_10 / information.sqrt();
    // A rating is reckoned from the mean, of which it is a part itself.
    error_against_rivals * (brains - 1.0) / brains
}

/// Bradley-Terry strengths on the Elo scale. Unlike a running rating, they don't depend on the order of the matches.
pub fn ratings(ahead: &Tally) -> Vec<f64> {
    let mut strengths = vec![1.0; ahead.len()];
    for _ in 0..MOST_ROUNDS {
        let mut have_all_settled = true;
        for brain in 0..strengths.len() {
            let strength = next_strength(ahead, &strengths, brain);
            let has_settled = (strength / strengths[brain] - 1.0).abs() < SETTLED_CHANGE;
            if !has_settled {
                have_all_settled = false;
            }
            strengths[brain] = strength;
        }
        if have_all_settled {
            break;
        }
    }
    let levels = Vec::from_iter(strengths.iter().map(|strength| POINTS_FOR_TENFOLD_ODDS * strength.log10()));
    let mean_level = mean(&levels);
    levels.iter().map(|level| MEAN_RATING + level - mean_level).collect()
}

/// One step of Newman's iteration, which needs far fewer rounds than the classic one.
fn next_strength(ahead: &Tally, strengths: &[f64], brain: usize) -> f64 {
    // Each brain gets one tie, shared among its rivals, which keeps an unbeaten brain's strength finite. A whole tie
    // with every rival would pull a large field towards the mean.
    let half_tie = 0.5 / strengths.len().saturating_sub(1).max(1) as f64;
    let mut gained = 0.0;
    let mut lost = 0.0;
    for rival in rivals_of(brain, strengths.len()) {
        let joint_strength = strengths[brain] + strengths[rival];
        gained += (ahead[brain][rival] + half_tie) * strengths[rival] / joint_strength;
        lost += (ahead[rival][brain] + half_tie) / joint_strength;
    }
    gained / lost
}

fn rivals_of(brain: usize, brains: usize) -> impl Iterator<Item = usize> {
    (0..brains).filter(move |&rival| rival != brain)
}
