//! `next` and `next_until`, written once over any iterator of steps.

use std::time::{Duration, Instant};

use super::step::Step;

/// A call to `next_until` returned early because its closure returned `true`. The search can go on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[error("the search was interrupted")]
pub struct Interrupted;

/// The time between two calls to `stop`.
const PERIOD: Duration = Duration::from_millis(1);

/// The most steps between two readings of the clock. More would make the readings cheaper, and
/// `stop` later when steps suddenly turn slow.
const MAX_STEPS_PER_READING: u32 = 32;

/// Bare WebAssembly has no clock, and reading it panics.
const HAS_CLOCK: bool = !cfg!(all(target_family = "wasm", target_os = "unknown"));

/// What a search that finds `T`s keeps between calls, so that interrupting it loses nothing.
#[derive(Clone, Debug)]
pub struct Interruption<T> {
    /// An item that was found just as `stop` returned `true`. It comes before all further steps.
    pub held: Option<T>,
    period_start: Option<Instant>,
    steps_in_period: u32,
}

impl<T> Default for Interruption<T> {
    fn default() -> Self {
        Self { held: None, period_start: None, steps_in_period: 0 }
    }
}

impl<T> Interruption<T> {
    /// Takes steps until one finds an item.
    #[inline]
    pub fn next(&mut self, mut steps: impl Iterator<Item = Step<T>>) -> Option<T> {
        if self.held.is_some() { self.held.take() } else { steps.find_map(Step::found) }
    }

    /// Like [`Self::next`], but calls `stop` once a period. It takes a step before it first does.
    #[inline]
    pub fn next_until(
        &mut self,
        mut steps: impl Iterator<Item = Step<T>>,
        mut stop: impl FnMut() -> bool,
    ) -> Result<Option<T>, Interrupted> {
        while self.held.is_none()
            && let Some(step) = steps.next()
        {
            self.held = step.found();
            if self.ends_period() && stop() {
                return Err(Interrupted);
            }
        }
        Ok(self.held.take())
    }

    /// Counts a step. One may cost less than reading the clock, so the readings thin out.
    #[inline]
    fn ends_period(&mut self) -> bool {
        self.steps_in_period += 1;
        let is_early_reading = HAS_CLOCK && self.steps_in_period.is_power_of_two();
        if !is_early_reading && !self.steps_in_period.is_multiple_of(MAX_STEPS_PER_READING) {
            return false;
        }
        if HAS_CLOCK {
            let now = Instant::now();
            if now - *self.period_start.get_or_insert(now) < PERIOD {
                return false;
            }
            self.period_start = Some(now);
        }
        self.steps_in_period = 0;
        true
    }
}
