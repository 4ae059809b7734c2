//! `next` and `next_until`, written once over any iterator of steps.

use std::time::Duration;

use super::step::Step;
use super::timer::Timer;

/// A call to `next_until` returned early because its closure returned `true`. The search can go on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[error("the search was interrupted")]
pub struct Interrupted;

/// The time between two calls to `stop`.
const PERIOD: Duration = Duration::from_millis(1);

/// What a search that finds `T`s keeps between calls, so that interrupting it loses nothing.
#[derive(Clone, Debug)]
pub struct Interruption<T> {
    /// An item that was found just as `stop` returned `true`. It comes before all further steps.
    pub held: Option<T>,
    timer: Timer,
}

impl<T> Default for Interruption<T> {
    fn default() -> Self {
        Self { held: None, timer: Timer::default() }
    }
}

impl<T> Interruption<T> {
    /// Takes steps until one finds an item.
    #[inline]
    pub fn next(&mut self, mut steps: impl Iterator<Item = Step<T>>) -> Option<T> {
        if self.held.is_some() { self.held.take() } else { steps.find_map(Step::found) }
    }

    /// Like [`Self::next`], but calls `stop` once every [`PERIOD`]. It calls it only after a step,
    /// so that every call makes progress.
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
            if self.timer.ends_period(PERIOD) && stop() {
                return Err(Interrupted);
            }
        }
        Ok(self.held.take())
    }
}
