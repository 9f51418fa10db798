//! Turns wall time into whole ticks.

use std::time::Duration;

use crate::basics::limits::TICKS_PER_SECOND;
use crate::platform::Instant;
use crate::watch::{FRAME_BUDGET, LONGEST_FRAME, Speed};

pub struct Pace {
    paused: bool,
    pub speed: Speed,
    /// The ticks that are due, with the part of one that has passed.
    owed: f32,
    single_steps: u32,
}

impl Pace {
    pub fn new(paused: bool) -> Self {
        Self { paused, speed: Speed::default(), owed: 0.0, single_steps: 0 }
    }

    pub fn is_paused(&self) -> bool {
        self.paused
    }

    pub fn set_paused(&mut self, paused: bool) {
        self.paused = paused;
        self.single_steps = 0;
    }

    /// Pauses after one more tick.
    pub fn step(&mut self) {
        self.paused = true;
        self.single_steps += 1;
    }

    /// Calls `advance` for each tick that is due, until it returns `false` or the frame's budget is spent.
    pub fn play(&mut self, elapsed: Duration, mut advance: impl FnMut() -> bool) {
        let started = Instant::now();
        let has_time = || started.elapsed() < FRAME_BUDGET;
        if self.paused {
            while self.single_steps > 0 && has_time() && advance() {
                self.single_steps -= 1;
            }
            return;
        }
        let seconds = elapsed.min(LONGEST_FRAME).as_secs_f32();
        self.owed += seconds * TICKS_PER_SECOND as f32 * self.speed.factor();
        while self.owed >= 1.0 && has_time() && advance() {
            self.owed -= 1.0;
        }
        // Lost time is never made up for.
        self.owed = self.owed.min(1.0);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ticks_in(pace: &mut Pace, frames: u32, frame: Duration) -> u32 {
        let mut ticks = 0;
        for _ in 0..frames {
            pace.play(frame, || {
                ticks += 1;
                true
            });
        }
        ticks
    }

    #[test]
    fn ticks_follow_the_speed_and_not_the_frame_rate() {
        for (speed, ticks) in [(0, 20), (2, 80), (4, 320)] {
            for frames_per_second in [8, 64] {
                let mut pace = Pace::new(false);
                pace.speed = Speed(speed);
                let frame = Duration::from_secs(1) / frames_per_second;
                assert_eq!(ticks_in(&mut pace, 4 * frames_per_second, frame), ticks);
            }
        }
    }

    #[test]
    fn a_hundred_steps_are_a_hundred_ticks_even_if_some_must_wait() {
        let mut pace = Pace::new(false);
        for _ in 0..100 {
            pace.step();
        }
        pace.play(Duration::from_secs(1), || false);
        assert_eq!(ticks_in(&mut pace, 200, Duration::from_secs(1)), 100);
    }

    #[test]
    fn time_spent_suspended_is_not_made_up_for() {
        let mut pace = Pace::new(false);
        let ticks = ticks_in(&mut pace, 1, Duration::from_secs(30)) + ticks_in(&mut pace, 10, Duration::ZERO);
        assert_eq!(ticks, 5);
    }
}
