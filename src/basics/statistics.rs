//! Means and 95% intervals. A map, not a match, is the unit: the matches on one share their luck.

use statrs::distribution::{ContinuousCDF, StudentsT};

/// The low and the high end of an interval.
pub type Interval = [f64; 2];

/// On fewer maps than this, their own spread is not to be trusted.
const FEWEST_MAPS: usize = 5;
/// The standard errors that a 95% interval reaches where the spread is known.
const NORMAL: f64 = 1.96;
/// However well the maps agree, a result is taken for no more precise than this many times its meetings could make it.
/// With 2, a simulation's intervals hold the truth 19 times in 20.
const MOST_PRECISION: f64 = 2.0;

/// How many standard errors an interval reaches to either side.
#[derive(Clone, Copy)]
pub struct Confidence {
    standard_errors: f64,
}

impl Confidence {
    /// The confidence at which all of `questions` intervals together are right 19 times in 20. It takes two maps.
    pub fn of(maps: usize, questions: usize) -> Option<Self> {
        let degrees_of_freedom = maps.checked_sub(1)?;
        let student = StudentsT::new(0.0, 1.0, degrees_of_freedom as f64).ok()?;
        // The 5% of misses are shared between the two ends of every question's interval.
        let misses_at_one_end = 0.025 / questions as f64;
        Some(Self { standard_errors: student.inverse_cdf(1.0 - misses_at_one_end) })
    }

    pub fn mean_interval(self, values: &[f64]) -> Interval {
        let centre = mean(values);
        let reach = self.standard_errors * variance_of_mean(values).sqrt();
        [centre - reach, centre + reach]
    }

    /// Fieller's interval for the ratio of two means over the same maps. It leaves out 1 just when the interval of
    /// their difference leaves out 0. There is none if the mean `below` can't be told from 0.
    pub fn ratio_interval(self, above: &[f64], below: &[f64]) -> Option<Interval> {
        let squared_errors = self.standard_errors * self.standard_errors;
        let coefficient =
            |one: &[f64], other: &[f64]| mean(one) * mean(other) - squared_errors * covariance_of_means(one, other);
        // The interval's ends are the roots of `square * r² - 2 * half_linear * r + constant`.
        let square = coefficient(below, below);
        let half_linear = coefficient(above, below);
        let constant = coefficient(above, above);
        let reach = (half_linear * half_linear - square * constant).max(0.0).sqrt();
        let low = (half_linear - reach) / square;
        let high = (half_linear + reach) / square;
        // Both are means of counts, so their ratio is never below 0.
        if square > 0.0 { Some([low.max(0.0), high]) } else { None }
    }
}

/// Student's t interval for the mean. It takes two values.
pub fn mean_interval(values: &[f64]) -> Option<Interval> {
    Some(Confidence::of(values.len(), 1)?.mean_interval(values))
}

/// The interval for the share of `meetings` that were won, where `shares` has it for each map. It is Wilson's
/// interval, for as many tosses of a coin as would spread as the maps do.
pub fn share_interval(shares: &[f64], meetings: usize) -> Option<Interval> {
    if shares.len() < FEWEST_MAPS {
        return padded_share_interval(shares);
    }
    let student = Confidence::of(shares.len(), 1)?.standard_errors;
    let share = mean(shares);
    let tosses = if share == 0.0 || share == 1.0 {
        // An unbroken run can't show whether its maps or its meetings are the tosses, so it gets a number between.
        ((meetings * shares.len()) as f64).sqrt()
    } else {
        let by_spread = share * (1.0 - share) / variance_of_mean(shares) * (NORMAL / student).powi(2);
        by_spread.min(MOST_PRECISION * meetings as f64)
    };
    Some(wilson_interval(share, tosses))
}

fn wilson_interval(share: f64, tosses: f64) -> Interval {
    // The fewer the tosses, the more the centre is pulled towards a half.
    let pull = NORMAL * NORMAL / tosses;
    let centre = (share + pull / 2.0) / (1.0 + pull);
    let reach = (share * (1.0 - share) * pull + pull * pull / 4.0).sqrt() / (1.0 + pull);
    [(centre - reach).max(0.0), (centre + reach).min(1.0)]
}

/// One map lost and one won are added, or a short unbroken run would look certain.
fn padded_share_interval(shares: &[f64]) -> Option<Interval> {
    if shares.is_empty() {
        return None;
    }
    let padded = [shares, &[0.0, 1.0]].concat();
    let [low, high] = mean_interval(&padded)?;
    // The interval must still hold the share that was seen.
    let share = mean(shares);
    Some([low.min(share).max(0.0), high.max(share).min(1.0)])
}

/// The interval for `estimate`, from the estimates with each map left out in turn. `error_by_meetings` is the standard
/// error that the estimate would have if every meeting were a toss of its own, which keeps maps that happen to agree
/// from giving an interval of no width.
pub fn jackknife_interval(estimate: f64, without_each: &[f64], error_by_meetings: f64) -> Option<Interval> {
    let student = Confidence::of(without_each.len(), 1)?.standard_errors;
    let error_by_maps = (without_each.len() as f64 - 1.0) * variance_of_mean(without_each).sqrt();
    let least_reach = NORMAL * error_by_meetings / MOST_PRECISION.sqrt();
    let reach = (student * error_by_maps).max(least_reach);
    Some([estimate - reach, estimate + reach])
}

pub fn mean(values: &[f64]) -> f64 {
    // The values are folded, because `sum` gives -0 for none.
    values.iter().fold(0.0, |sum, value| sum + value) / values.len().max(1) as f64
}

/// Rounds to three decimals. That also hides the last bits, in which machines' logarithms may differ.
pub fn rounded(value: f64) -> f64 {
    // Adding 0 turns -0 into 0.
    (value * 1000.0).round() / 1000.0 + 0.0
}

fn variance_of_mean(values: &[f64]) -> f64 {
    covariance_of_means(values, values)
}

fn covariance_of_means(first: &[f64], second: &[f64]) -> f64 {
    let count = first.len() as f64;
    let first_mean = mean(first);
    let second_mean = mean(second);
    let products = first.iter().zip(second).map(|(first, second)| (first - first_mean) * (second - second_mean));
    products.sum::<f64>() / (count * (count - 1.0))
}
