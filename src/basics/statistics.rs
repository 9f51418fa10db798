//! Means and 95% intervals. A map, not a match, is the unit: the matches on one share their luck.

use statrs::distribution::{ContinuousCDF, StudentsT};

/// Its low and high end.
pub type Interval = [f64; 2];

/// On fewer, the maps' own spread is not to be trusted.
const FEWEST_MAPS: usize = 5;
/// The standard errors that a 95% interval reaches where the spread is known.
const NORMAL: f64 = 1.96;
/// However well the maps agree, a result is taken for no more precise than this many times its meetings could make it.
/// With 2, a simulation's intervals hold the truth 19 times in 20.
const MOST_PRECISION: f64 = 2.0;

/// How many standard errors an interval reaches to either side.
#[derive(Clone, Copy)]
pub struct Confidence(f64);

impl Confidence {
    /// So that all of `questions` intervals together are right 19 times in 20. `None` for fewer than two maps.
    pub fn of(maps: usize, questions: usize) -> Option<Self> {
        let student = StudentsT::new(0.0, 1.0, maps.checked_sub(1)? as f64).ok()?;
        Some(Self(student.inverse_cdf(1.0 - 0.025 / questions as f64)))
    }

    pub fn mean_interval(self, values: &[f64]) -> Interval {
        self.around(mean(values), variance_of_mean(values).sqrt())
    }

    /// Fieller's, for the ratio of two means over the same maps. It leaves out 1 just when the interval of
    /// their difference leaves out 0. `None` if the mean `below` can't be told from 0.
    pub fn ratio_interval(self, above: &[f64], below: &[f64]) -> Option<Interval> {
        let term = |a: &[f64], b: &[f64]| mean(a) * mean(b) - self.0 * self.0 * covariance_of_means(a, b);
        let (square, half_linear, constant) = (term(below, below), term(above, below), term(above, above));
        let reach = (half_linear * half_linear - square * constant).max(0.0).sqrt();
        // Both are means of counts, so their ratio is never below 0.
        (square > 0.0).then(|| [((half_linear - reach) / square).max(0.0), (half_linear + reach) / square])
    }

    fn around(self, centre: f64, standard_error: f64) -> Interval {
        [centre - self.0 * standard_error, centre + self.0 * standard_error]
    }
}

/// Student's t interval for the mean; `None` for fewer than two values.
pub fn mean_interval(values: &[f64]) -> Option<Interval> {
    Some(Confidence::of(values.len(), 1)?.mean_interval(values))
}

/// For the share of `meetings` that were won, where `shares` has it for each map. It is Wilson's interval, for as many
/// tosses of a coin as would spread as the maps do.
pub fn share_interval(shares: &[f64], meetings: usize) -> Option<Interval> {
    if shares.len() < FEWEST_MAPS {
        return padded_share_interval(shares);
    }
    let Confidence(student) = Confidence::of(shares.len(), 1)?;
    let share = mean(shares);
    let tosses = if share == 0.0 || share == 1.0 {
        // An unbroken run can't show whether its maps or its meetings are the tosses, so it gets a number between.
        ((meetings * shares.len()) as f64).sqrt()
    } else {
        let by_spread = share * (1.0 - share) / variance_of_mean(shares) * (NORMAL / student).powi(2);
        by_spread.min(MOST_PRECISION * meetings as f64)
    };
    let pull = NORMAL * NORMAL / tosses;
    let centre = (share + pull / 2.0) / (1.0 + pull);
    let reach = (share * (1.0 - share) * pull + pull * pull / 4.0).sqrt() / (1.0 + pull);
    Some([(centre - reach).max(0.0), (centre + reach).min(1.0)])
}

/// One map lost and one won are added, or a short unbroken run would look certain.
fn padded_share_interval(shares: &[f64]) -> Option<Interval> {
    if shares.is_empty() {
        return None;
    }
    let [low, high] = mean_interval(&[shares, &[0.0, 1.0]].concat())?;
    Some([low.min(mean(shares)).max(0.0), high.max(mean(shares)).min(1.0)])
}

/// From the estimates with each map left out in turn. `error_by_meetings` is the standard error that the estimate would
/// have if every meeting were a toss of its own, which keeps maps that happen to agree from giving an interval of no width.
pub fn jackknife_interval(estimate: f64, without_each: &[f64], error_by_meetings: f64) -> Option<Interval> {
    let Confidence(student) = Confidence::of(without_each.len(), 1)?;
    let error_by_maps = (without_each.len() as f64 - 1.0) * variance_of_mean(without_each).sqrt();
    let reach = (student * error_by_maps).max(NORMAL * error_by_meetings / MOST_PRECISION.sqrt());
    Some([estimate - reach, estimate + reach])
}

pub fn mean(values: &[f64]) -> f64 {
    // An empty `sum` would be -0.
    values.iter().fold(0.0, |sum, value| sum + value) / values.len().max(1) as f64
}

/// Also hides the last bits, in which machines' logarithms may differ.
pub fn rounded(value: f64) -> f64 {
    // Adding 0 turns -0 into 0.
    (value * 1000.0).round() / 1000.0 + 0.0
}

fn variance_of_mean(values: &[f64]) -> f64 {
    covariance_of_means(values, values)
}

fn covariance_of_means(a: &[f64], b: &[f64]) -> f64 {
    let (count, mean_a, mean_b) = (a.len() as f64, mean(a), mean(b));
    a.iter().zip(b).map(|(a, b)| (a - mean_a) * (b - mean_b)).sum::<f64>() / (count * (count - 1.0))
}
