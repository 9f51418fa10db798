//! How long a bot that is a program may take.

use std::time::Duration;

const USUAL_START_TIME: Duration = Duration::from_secs(10);
const USUAL_TICK_TIME: Duration = Duration::from_millis(25);
const USUAL_ANT_TIME: Duration = Duration::from_micros(100);
const USUAL_RESERVE_TIME: Duration = Duration::from_secs(5);
pub const USUAL_EXIT_TIME: Duration = Duration::from_millis(500);
/// The wait for an exit is never endless, as many a bot simply doesn't notice the end.
const LIFTED_EXIT_TIME: Duration = Duration::from_secs(30);
const NO_LIMIT: Duration = Duration::from_secs(u32::MAX as u64);

/// Each field is an option of the command line. `None` stands for the usual limit.
#[derive(Clone, Copy, Default)]
pub struct TimeLimits {
    pub lifted: bool,
    pub start: Option<Duration>,
    pub tick: Option<Duration>,
    pub ant: Option<Duration>,
    pub reserve: Option<Duration>,
    pub exit: Option<Duration>,
}

impl TimeLimits {
    pub fn until_ready(self) -> Duration {
        self.start.unwrap_or(if self.lifted { NO_LIMIT } else { USUAL_START_TIME })
    }

    pub fn for_tick(self, ants: usize) -> Duration {
        self.tick.unwrap_or(USUAL_TICK_TIME) + self.ant.unwrap_or(USUAL_ANT_TIME) * ants as u32
    }

    /// The reserve that slow ticks draw on. It is given once, for the whole match.
    pub fn for_slow_ticks(self) -> Duration {
        self.reserve.unwrap_or(if self.lifted { NO_LIMIT } else { USUAL_RESERVE_TIME })
    }

    pub fn until_exit(self) -> Duration {
        self.exit.unwrap_or(if self.lifted { LIFTED_EXIT_TIME } else { USUAL_EXIT_TIME })
    }

    /// The options that ask for these limits, each with a space in front.
    pub fn options(self) -> String {
        let Self { lifted, start, tick, ant, reserve, exit } = self;
        let mut options = String::new();
        if lifted {
            options += " --no-time-limits";
        }
        for (name, limit) in [("start", start), ("tick", tick), ("ant", ant), ("reserve", reserve), ("exit", exit)] {
            if let Some(limit) = limit {
                options += &format!(" --bot-{name}-time {}", limit.as_secs_f64());
            }
        }
        options
    }
}
