//! Ratings from who finished above whom.

use super::record::Record;
use crate::basics::statistics::mean;

/// `ahead[a][b]`: the matches in which `a` finished above `b`, a tie counting half.
pub type Tally = Vec<Vec<f64>>;

const MEAN_RATING: f64 = 1500.0;

/// Each pair of entrants that met, both ways round, with 1 if the first finished above, ½ if level, and 0 if below.
pub fn meetings(record: &Record) -> impl Iterator<Item = (usize, usize, f64)> {
    let seats = || record.seating.iter().copied().zip(record.result.colonies.iter().map(|colony| colony.standing()));
    seats().flat_map(move |(brain, own)| {
        let rivals = seats().filter(move |&(rival, _)| rival != brain);
        rivals.map(move |(rival, theirs)| (brain, rival, f64::from(own.cmp(&theirs) as i8 + 1) / 2.0))
    })
}

pub fn tally<'a>(brains: usize, records: impl IntoIterator<Item = &'a Record>) -> Tally {
    let mut ahead = vec![vec![0.0; brains]; brains];
    records.into_iter().flat_map(meetings).for_each(|(brain, rival, share)| ahead[brain][rival] += share);
    ahead
}

/// The standard error of the rating of `brain` if every meeting were a toss of its own.
pub fn error_by_meetings(ahead: &Tally, ratings: &[f64], brain: usize) -> f64 {
    let brains = ratings.len() as f64;
    let mut information = 0.0;
    for rival in (0..ratings.len()).filter(|&rival| rival != brain) {
        let meetings = ahead[brain][rival] + ahead[rival][brain] + 1.0 / (brains - 1.0);
        let chance = 1.0 / (1.0 + 10_f64.powf((ratings[rival] - ratings[brain]) / 400.0));
        information += meetings * chance * (1.0 - chance);
    }
    // A rating is reckoned from the mean, of which it is a part itself.
    400.0 / std::f64::consts::LN_10 / information.sqrt() * (brains - 1.0) / brains
}

/// Bradley-Terry strengths on the Elo scale. Unlike a running rating, they don't depend on the
/// order of the matches. Each brain gets one tie, shared among its rivals, which keeps an unbeaten
/// brain's finite. A whole tie with every rival would pull a large field towards the mean.
pub fn ratings(ahead: &Tally) -> Vec<f64> {
    let brains = ahead.len();
    let half_tie = 0.5 / brains.saturating_sub(1).max(1) as f64;
    let mut strengths = vec![1.0; brains];
    for _ in 0..200 {
        let mut settled = true;
        for a in 0..brains {
            // Newman's iteration, which needs far fewer rounds than the classic one.
            let (mut gained, mut lost) = (0.0, 0.0);
            for b in (0..brains).filter(|&b| b != a) {
                gained += (ahead[a][b] + half_tie) * strengths[b] / (strengths[a] + strengths[b]);
                lost += (ahead[b][a] + half_tie) / (strengths[a] + strengths[b]);
            }
            settled &= (gained / lost / strengths[a] - 1.0_f64).abs() < 1e-10;
            strengths[a] = gained / lost;
        }
        if settled {
            break;
        }
    }
    let levels: Vec<f64> = strengths.iter().map(|strength| 400.0 * strength.log10()).collect();
    levels.iter().map(|level| MEAN_RATING + level - mean(&levels)).collect()
}
