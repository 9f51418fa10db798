//! Samples of a match, taken at even intervals from its start to its end.

/// Says when the next sample is due, and keeps those that have been taken.
pub struct Sampler<T> {
    total_ticks: u32,
    intervals: u32,
    samples: Vec<T>,
}

impl<T> Sampler<T> {
    /// A sample is due at tick 0, and another at the end of each of the `intervals`.
    pub fn new(total_ticks: u32, intervals: u32) -> Self {
        Self { total_ticks, intervals, samples: Vec::new() }
    }

    /// In a match with fewer ticks than intervals, several samples are due on one tick.
    pub fn is_due(&self, tick: u32) -> bool {
        let next_sampled_tick = self.total_ticks * self.samples.len() as u32 / self.intervals;
        tick >= next_sampled_tick
    }

    pub fn add(&mut self, sample: T) {
        self.samples.push(sample);
    }

    pub fn is_complete(&self) -> bool {
        self.samples.len() as u32 > self.intervals
    }

    /// Hands over the samples, the earliest first.
    pub fn take_samples(&mut self) -> Vec<T> {
        std::mem::take(&mut self.samples)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sampled_ticks(total_ticks: u32, intervals: u32) -> Vec<u32> {
        let mut sampler = Sampler::new(total_ticks, intervals);
        let mut tick = 0;
        while !sampler.is_complete() {
            if sampler.is_due(tick) {
                sampler.add(tick);
            } else {
                tick += 1;
            }
        }
        sampler.take_samples()
    }

    #[test]
    fn samples_reach_from_the_start_to_the_end_however_short_the_match_is() {
        assert_eq!(sampled_ticks(10, 4), [0, 2, 5, 7, 10]);
        assert_eq!(sampled_ticks(2, 4), [0, 0, 1, 1, 2]);
    }
}
