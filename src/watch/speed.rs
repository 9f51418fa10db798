//! How fast a view plays a match.

use std::time::Duration;

/// A longer gap between frames means that the process was suspended, and is not made up for.
pub const LONGEST_FRAME: Duration = Duration::from_millis(250);
/// The time that one frame may spend on ticks, so that a slow match doesn't freeze its view.
pub const FRAME_BUDGET: Duration = Duration::from_millis(50);

struct Notch {
    factor: f32,
    name: &'static str,
}

const NOTCHES: [Notch; 8] = [
    Notch { factor: 0.25, name: "¼×" },
    Notch { factor: 0.5, name: "½×" },
    Notch { factor: 1.0, name: "1×" },
    Notch { factor: 2.0, name: "2×" },
    Notch { factor: 4.0, name: "4×" },
    Notch { factor: 8.0, name: "8×" },
    Notch { factor: 16.0, name: "16×" },
    // This one is so fast that only the frame's budget holds it back.
    Notch { factor: 65_536.0, name: "max" },
];

/// A notch on the slider, from 0 to [`Speed::FASTEST`]. The default is real time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Speed(pub usize);

impl Default for Speed {
    fn default() -> Self {
        Self(2)
    }
}

impl Speed {
    #[cfg(feature = "window")]
    pub const SLOWEST: Self = Self(0);
    pub const FASTEST: Self = Self(NOTCHES.len() - 1);

    pub fn faster(self) -> Self {
        Self(self.0 + 1).min(Self::FASTEST)
    }

    pub fn slower(self) -> Self {
        Self(self.0.saturating_sub(1))
    }

    /// How many seconds of the match pass in one real second.
    pub fn factor(self) -> f32 {
        NOTCHES[self.0].factor
    }

    pub fn name(self) -> &'static str {
        NOTCHES[self.0].name
    }
}
