//! Telling when a period of time has passed, between steps that may be quicker than the clock.

use std::time::{Duration, Instant};

/// The most steps between two readings of the clock. More would make the readings cheaper, and the
/// end of a period later when steps suddenly turn slow.
const MAX_STEPS_PER_READING: u32 = 32;

/// Bare WebAssembly has no clock, and reading it panics.
const HAS_CLOCK: bool = !cfg!(all(target_family = "wasm", target_os = "unknown"));

/// Measures one period after another. The first starts at the first step.
#[derive(Clone, Debug, Default)]
pub struct Timer {
    period_start: Option<Instant>,
    steps_in_period: u32,
}

impl Timer {
    /// Counts a step, and returns whether `period` has passed. If so, the next period starts.
    /// Without a clock, a period is [`MAX_STEPS_PER_READING`] steps.
    #[inline]
    pub fn ends_period(&mut self, period: Duration) -> bool {
        self.steps_in_period += 1;
        // The readings thin out as the steps prove to be quick.
        let is_early_reading = HAS_CLOCK && self.steps_in_period.is_power_of_two();
        if !is_early_reading && !self.steps_in_period.is_multiple_of(MAX_STEPS_PER_READING) {
            return false;
        }
        if HAS_CLOCK {
            let now = Instant::now();
            if now - *self.period_start.get_or_insert(now) < period {
                return false;
            }
            self.period_start = Some(now);
        }
        self.steps_in_period = 0;
        true
    }

    /// The time since this period started.
    #[cfg(feature = "rayon")]
    pub fn elapsed(&self) -> Duration {
        self.period_start.map_or(Duration::ZERO, |start| start.elapsed())
    }
}
