//! Ticks and frames a second, as measured.

#[derive(Default)]
pub struct Rates {
    pub ticks_per_second: f32,
    pub frames_per_second: f32,
    seconds: f32,
    ticks: u32,
    frames: u32,
}

impl Rates {
    /// To be called once a frame.
    pub fn count(&mut self, seconds: f32, ticks: u32) {
        self.seconds += seconds;
        self.ticks += ticks;
        self.frames += 1;
        if self.seconds >= 2.0 {
            *self = Self {
                ticks_per_second: self.ticks as f32 / self.seconds,
                frames_per_second: self.frames as f32 / self.seconds,
                ..Self::default()
            };
        }
    }
}
