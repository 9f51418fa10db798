//! How fast a view plays a match.

use std::time::Duration;

/// A longer gap between frames means that the process was suspended, and is not made up for.
pub const LONGEST_FRAME: Duration = Duration::from_millis(250);
/// The time that one frame may spend on ticks, so that a slow match doesn't freeze its view.
pub const FRAME_BUDGET: Duration = Duration::from_millis(50);

/// The last is so fast that only the frame's budget holds it back.
const SPEEDS: [(f32, &str); 8] =
    [(0.25, "¼×"), (0.5, "½×"), (1.0, "1×"), (2.0, "2×"), (4.0, "4×"), (8.0, "8×"), (16.0, "16×"), (65_536.0, "max")];

/// A notch on the slider, from 0 to [`Speed::FASTEST`]. The default is real time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Speed(pub usize);

impl Default for Speed {
    fn default() -> Self {
        Self(2)
    }
}

impl Speed {
    pub const SLOWEST: Self = Self(0);
    pub const FASTEST: Self = Self(SPEEDS.len() - 1);

    pub fn faster(self) -> Self {
        Self(self.0 + 1).min(Self::FASTEST)
    }

    pub fn slower(self) -> Self {
        Self(self.0.saturating_sub(1))
    }

    /// Game time over wall time.
    pub fn factor(self) -> f32 {
        SPEEDS[self.0].0
    }

    pub fn name(self) -> &'static str {
        SPEEDS[self.0].1
    }
}
