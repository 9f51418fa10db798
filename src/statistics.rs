//! Means and 95% intervals. A map, not a match, is the unit: the matches on one share their luck.

use statrs::distribution::{ContinuousCDF, StudentsT};

/// Its low and high end.
pub type Interval = [f64; 2];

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
        (square > 0.0).then(|| [(half_linear - reach) / square, (half_linear + reach) / square])
    }

    fn around(self, centre: f64, standard_error: f64) -> Interval {
        [centre - self.0 * standard_error, centre + self.0 * standard_error]
    }
}

/// Student's t interval for the mean; `None` for fewer than two values.
pub fn mean_interval(values: &[f64]) -> Option<Interval> {
    Some(Confidence::of(values.len(), 1)?.mean_interval(values))
}

/// For shares from 0 to 1. One map lost and one won are added, or a short unbroken run would look certain.
pub fn share_interval(shares: &[f64]) -> Option<Interval> {
    let padded: Vec<f64> = shares.iter().copied().chain([0.0, 1.0]).collect();
    let [low, high] = mean_interval(&padded).filter(|_| !shares.is_empty())?;
    Some([low.min(mean(shares)).max(0.0), high.max(mean(shares)).min(1.0)])
}

/// For shares that stand for many `meetings` on each map, where a whole map lost would hide any lead. It is as wide as the
/// maps' spread makes it, and never narrower than if each meeting were a toss of its own, with two more won and two lost.
pub fn dense_share_interval(shares: &[f64], meetings: usize) -> Option<Interval> {
    let (share, tosses) = (mean(shares), meetings as f64 + 4.0);
    let padded = (share * meetings as f64 + 2.0) / tosses;
    let variance = variance_of_mean(shares).max(padded * (1.0 - padded) / tosses);
    let [low, high] = Confidence::of(shares.len(), 1)?.around(padded, variance.sqrt());
    Some([low.clamp(0.0, share), high.clamp(share, 1.0)])
}

/// From the estimates with each map left out in turn.
pub fn jackknife_interval(estimate: f64, without_each: &[f64]) -> Option<Interval> {
    let count = without_each.len() as f64;
    let standard_error = (count - 1.0) * variance_of_mean(without_each).sqrt();
    Some(Confidence::of(without_each.len(), 1)?.around(estimate, standard_error))
}

pub fn mean(values: &[f64]) -> f64 {
    // An empty `sum` would be -0.
    values.iter().fold(0.0, |sum, value| sum + value) / values.len().max(1) as f64
}

/// Also hides the last bits, in which machines' logarithms may differ.
pub fn rounded(value: f64) -> f64 {
    (value * 1000.0).round() / 1000.0
}

fn variance_of_mean(values: &[f64]) -> f64 {
    covariance_of_means(values, values)
}

fn covariance_of_means(a: &[f64], b: &[f64]) -> f64 {
    let (count, mean_a, mean_b) = (a.len() as f64, mean(a), mean(b));
    a.iter().zip(b).map(|(a, b)| (a - mean_a) * (b - mean_b)).sum::<f64>() / (count * (count - 1.0))
}
