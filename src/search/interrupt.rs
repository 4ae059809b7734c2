//! When `next_until` asks whether to stop.

use std::time::{Duration, Instant};

/// The caller's `stop` ended a call to `next_until`. The search can go on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[error("the search was interrupted")]
pub struct Interrupted;

const PERIOD: Duration = Duration::from_millis(1);

/// The most small steps between two readings of the clock. More would make the readings cheaper,
/// and the answer later when steps suddenly turn slow.
const MAX_STRIDE: u32 = 32;

/// Bare WebAssembly has no clock, and reading it panics.
const HAS_CLOCK: bool = !cfg!(all(target_family = "wasm", target_os = "unknown"));

/// Measures out the periods between two questions, across calls.
#[derive(Clone, Debug, Default)]
pub(crate) struct Pace {
    period_start: Option<Instant>,
    /// Small steps in this period. The clock is read ever more rarely as they add up.
    steps: u32,
}

impl Pace {
    pub fn is_due(&mut self) -> bool {
        if HAS_CLOCK {
            let now = Instant::now();
            if now - *self.period_start.get_or_insert(now) < PERIOD {
                return false;
            }
            self.period_start = Some(now);
        }
        self.steps = 0;
        true
    }

    /// For steps that may cost less than reading the clock.
    #[inline]
    pub fn is_due_after_small_step(&mut self) -> bool {
        self.steps += 1;
        let is_early_reading = HAS_CLOCK && self.steps.is_power_of_two();
        (is_early_reading || self.steps.is_multiple_of(MAX_STRIDE)) && self.is_due()
    }
}
