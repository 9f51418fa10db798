//! Shares a colony's log among its ants, so that none can flood it or crowd out the others.

/// A colony may log so many lines in one go, and earns `LINES_A_TICK` more on each tick.
const RESERVE: usize = 2000;
pub const LINES_A_TICK: usize = 5;
/// An ant that is followed may log so many lines on each tick, which don't count against the colony.
const LINES_OF_THE_FOLLOWED: usize = 200;

#[derive(Default)]
pub struct LogQuota {
    /// What the ants have said on this tick, the oldest ant first.
    speeches: Vec<Speech>,
    lines_waiting: usize,
    reserve_used: usize,
    /// For each serial, the number of the last tick on which a line of that ant was shown.
    last_shown: Vec<u32>,
    ticks: u32,
}

pub struct Speech {
    pub serial: u32,
    pub lines: Vec<Vec<u8>>,
    pub is_followed: bool,
}

pub struct Shown {
    pub speeches: Vec<Speech>,
    pub has_left_some_out: bool,
}

impl LogQuota {
    /// How many lines the next ant may keep. It is more than can be shown, so that it is known when some are left out.
    pub fn room(&self, is_followed: bool) -> usize {
        let least = if is_followed { LINES_OF_THE_FOLLOWED } else { LINES_A_TICK };
        (RESERVE + 1).saturating_sub(self.lines_waiting).max(least)
    }

    pub fn add(&mut self, speech: Speech) {
        self.lines_waiting += speech.lines.len();
        if self.last_shown.len() <= speech.serial as usize {
            self.last_shown.resize(speech.serial as usize + 1, 0);
        }
        self.speeches.push(speech);
    }

    /// Ends a tick. Where there is too little room, the ants that have waited longest for a line come first.
    pub fn share_out(&mut self) -> Shown {
        self.ticks += 1;
        self.lines_waiting = 0;
        self.reserve_used = self.reserve_used.saturating_sub(LINES_A_TICK);
        let mut speeches = std::mem::take(&mut self.speeches);
        speeches.sort_by_key(|speech| self.last_shown[speech.serial as usize]);

        let mut has_left_some_out = false;
        for speech in &mut speeches {
            let room = if speech.is_followed { LINES_OF_THE_FOLLOWED } else { RESERVE - self.reserve_used };
            has_left_some_out |= speech.lines.len() > room;
            speech.lines.truncate(room);
            if !speech.is_followed {
                self.reserve_used += speech.lines.len();
            }
            if !speech.lines.is_empty() {
                self.last_shown[speech.serial as usize] = self.ticks;
            }
        }
        speeches.retain(|speech| !speech.lines.is_empty());
        speeches.sort_by_key(|speech| speech.serial);
        Shown { speeches, has_left_some_out }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_ant_gets_its_turn_and_one_that_is_followed_is_always_shown() {
        const FOLLOWED: u32 = 77;
        let mut quota = LogQuota::default();
        let mut late_lines = [0; 101];
        for tick in 0..300 {
            for serial in 0..=100 {
                quota.add(Speech { serial, lines: vec![Vec::new()], is_followed: serial == FOLLOWED });
            }
            let shown = quota.share_out();
            // By now the reserve is long gone.
            if tick >= 100 {
                assert!(shown.has_left_some_out);
                for speech in shown.speeches {
                    late_lines[speech.serial as usize] += 1;
                }
            }
        }
        let mut expected = [200 * LINES_A_TICK / 100; 101];
        expected[FOLLOWED as usize] = 200;
        assert_eq!(late_lines, expected);
    }
}
