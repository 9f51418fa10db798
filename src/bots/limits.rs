//! How long a bot may take.

use std::time::Duration;

/// `None` is the usual limit. Each field is an option of the command line.
#[derive(Clone, Copy, Default)]
pub struct TimeLimits {
    pub lifted: bool,
    pub start: Option<Duration>,
    pub tick: Option<Duration>,
    pub ant: Option<Duration>,
    pub reserve: Option<Duration>,
    pub exit: Option<Duration>,
}

const NO_LIMIT: Duration = Duration::from_secs(u32::MAX as u64);
pub const USUAL_EXIT_TIME: Duration = Duration::from_millis(500);

impl TimeLimits {
    pub fn until_ready(self) -> Duration {
        self.start.unwrap_or(if self.lifted { NO_LIMIT } else { Duration::from_secs(10) })
    }

    pub fn for_tick(self, ants: usize) -> Duration {
        self.tick.unwrap_or(Duration::from_millis(25)) + self.ant.unwrap_or(Duration::from_micros(100)) * ants as u32
    }

    /// Covers slow ticks, once for the whole match.
    pub fn for_slow_ticks(self) -> Duration {
        self.reserve.unwrap_or(if self.lifted { NO_LIMIT } else { Duration::from_secs(5) })
    }

    /// Never endless, as many a bot simply doesn't notice the end.
    pub fn until_exit(self) -> Duration {
        self.exit.unwrap_or(if self.lifted { Duration::from_secs(30) } else { USUAL_EXIT_TIME })
    }

    /// The options that ask for these limits, each with a space in front.
    pub fn options(self) -> String {
        let Self { start, tick, ant, reserve, exit, .. } = self;
        let limits = [("start", start), ("tick", tick), ("ant", ant), ("reserve", reserve), ("exit", exit)];
        let given =
            limits.into_iter().filter_map(|(name, limit)| Some(format!(" --bot-{name}-time {}", limit?.as_secs_f64())));
        self.lifted.then(|| " --no-time-limits".to_owned()).into_iter().chain(given).collect()
    }
}
