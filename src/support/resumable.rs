//! From a search's steps to an iterator over its items, which can be interrupted and loses nothing.

use std::time::Duration;

use super::step::Step;
use super::timer::Timer;

/// A call to `next_until` returned early because its closure returned `true`. The search can go on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[error("the search was interrupted")]
pub struct Interrupted;

/// The time between two calls to `stop`. The unit tests interrupt at every step.
const PERIOD: Duration = Duration::from_millis(if cfg!(test) { 0 } else { 1 });

/// The steps of a search that a public iterator runs.
pub trait Steps: Iterator<Item = Step<<Self as Steps>::Found>> + Sized {
    /// What a step hands over: `()` if the search itself holds its find until the next step.
    type Found;
    type Output;

    /// Builds the item for what the last step found. `count` and `nth` spare this call.
    fn output(&self, found: Self::Found) -> Self::Output;

    /// Goes on to the next find, with no need to pause on the way.
    #[inline]
    fn next_found(&mut self) -> Option<Self::Found> {
        self.find_map(Step::found)
    }

    /// Counts the finds that are left.
    fn count_found(mut self) -> u128 {
        std::iter::from_fn(|| self.next_found()).map(|_| 1).sum()
    }
}

/// The items of the steps `S`, whose [`Steps::Found`] is `T`.
#[derive(Clone)]
pub struct Resumable<S, T = ()> {
    steps: S,
    /// What a step found just as `stop` returned `true`. It comes before all further steps.
    held: Option<T>,
    timer: Timer,
}

impl<S, T> Resumable<S, T> {
    pub fn new(steps: S) -> Self {
        Self { steps, held: None, timer: Timer::default() }
    }

    pub fn steps(&self) -> &S {
        &self.steps
    }

    /// The steps alone, to start another stream from. A find that is held is dropped.
    pub fn into_steps(self) -> S {
        self.steps
    }

    /// The same stream, with the steps that are left in another form.
    #[cfg(feature = "rayon")]
    pub fn map_steps<U>(self, convert: impl FnOnce(S) -> U) -> Resumable<U, T> {
        Resumable { steps: convert(self.steps), held: self.held, timer: self.timer }
    }

    /// The next find, given a way to make the steps find one.
    #[inline]
    pub fn next_with(&mut self, next_found: impl FnOnce(&mut S) -> Option<T>) -> Option<T> {
        if self.held.is_some() { self.held.take() } else { next_found(&mut self.steps) }
    }

    /// Counts the items that are left, given a way to count what the steps have yet to find.
    pub fn count_with(self, count_found: impl FnOnce(S) -> u128) -> u128 {
        u128::from(self.held.is_some()) + count_found(self.steps)
    }
}

impl<S: Steps> Resumable<S, S::Found> {
    #[cfg(feature = "rayon")]
    #[inline]
    pub fn step(&mut self) -> Option<Step<S::Found>> {
        self.held.take().map(Step::Found).or_else(|| self.steps.next())
    }

    #[inline]
    pub fn next_found(&mut self) -> Option<S::Found> {
        self.next_with(S::next_found)
    }

    /// Like `next`, but calls `stop` once every [`PERIOD`]. It calls it only after a step, so that
    /// every call makes progress.
    #[inline]
    pub fn next_until(
        &mut self,
        mut stop: impl FnMut() -> bool,
    ) -> Result<Option<S::Output>, Interrupted> {
        while self.held.is_none()
            && let Some(step) = self.steps.next()
        {
            self.held = step.found();
            if self.timer.ends_period(PERIOD) && stop() {
                return Err(Interrupted);
            }
        }
        Ok(self.held.take().map(|found| self.steps.output(found)))
    }
}

impl<S: Steps> Iterator for Resumable<S, S::Found> {
    type Item = S::Output;

    #[inline]
    fn next(&mut self) -> Option<S::Output> {
        self.next_found().map(|found| self.steps.output(found))
    }

    fn nth(&mut self, n: usize) -> Option<S::Output> {
        for _ in 0..n {
            self.next_found()?;
        }
        self.next()
    }

    fn count(self) -> usize {
        as_usize(self.count_with(S::count_found))
    }
}

#[cfg(feature = "rayon")]
impl<S: super::split::Split, T> super::split::Split for Resumable<S, T> {
    fn split(&mut self) -> Option<Self> {
        self.steps.split().map(Self::new)
    }
}

pub fn as_usize(count: u128) -> usize {
    count.try_into().expect(
        "the count overflows usize: use `Board::count_solutions` or `Fundamental::count_with`",
    )
}

/// Makes a public iterator of a struct whose field `stream` is a [`Resumable`]. Doc comments go to
/// its `next_until`, and the methods in braces to its `Iterator`.
///
/// `next` is `#[inline]` only on request. That compiles it with the caller's code, so it would run
/// slowly in a debug build.
macro_rules! public_iterator {
    ($(#[$doc:meta])* [$($generics:tt)*] $name:ty => $item:ty $(, #[$on_next:meta])? {
        $($short_cuts:item)*
    }) => {
        impl<$($generics)*> $name {
            /// Like `next`, but calls `stop` about every millisecond, and returns early if it says
            /// `true`. Every call makes progress, and only `Ok(None)` means that no item is left.
            ///
            $(#[$doc])*
            ///
            /// # Errors
            ///
            /// [`Interrupted`](crate::Interrupted) if `stop` returns `true`. Nothing is lost: the
            /// next call goes on from there.
            pub fn next_until(
                &mut self,
                stop: impl FnMut() -> bool,
            ) -> Result<Option<$item>, $crate::Interrupted> {
                self.stream.next_until(stop)
            }
        }

        impl<$($generics)*> Iterator for $name {
            type Item = $item;

            $(#[$on_next])?
            fn next(&mut self) -> Option<$item> {
                self.stream.next()
            }

            fn nth(&mut self, n: usize) -> Option<$item> {
                self.stream.nth(n)
            }

            fn count(self) -> usize {
                self.stream.count()
            }

            $($short_cuts)*
        }

        impl<$($generics)*> std::iter::FusedIterator for $name {}
    };
}
pub(crate) use public_iterator;
