//! Runs any search that can [`Split`] on rayon's threads.
//!
//! The search starts as one *part*. Whenever a thread is idle, a running part splits and spawns its
//! later part as a new task. So work spreads whatever the shape of the tree, and the earliest part
//! is always running. `rayon::join` would nest a call for each split, so the parts are kept in a
//! list instead, in the sequential order, where finished neighbours merge their results.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use rayon::Scope;
use rayon::iter::plumbing::{Folder, Reducer, UnindexedConsumer};

use super::split::Split;
use super::step::Step;
use super::timer::Timer;

/// The least time that a part works between two rounds of splits. Less would keep idle threads
/// waiting less, and spend more on splitting.
const MIN_TIME_BETWEEN_SPLITS: Duration = Duration::from_micros(20);

/// After slow splits, such as those that clone a large state, a part works this many times as long.
const RUN_TIME_PER_SPLIT_TIME: u32 = 8;

/// Feeds `consumer` all that `steps` finds, in the sequential order. A panic ends every part.
pub fn drive<T, S, C>(steps: S, consumer: C) -> C::Result
where
    T: Send,
    S: Iterator<Item = Step<T>> + Split + Send,
    C: UnindexedConsumer<T>,
{
    let (first, sentinel) = (consumer.split_off_left(), consumer.split_off_left());
    let cancelled = Cancelled::default();
    let parts = Parts {
        slots: Mutex::new(vec![Slot::Running(cancelled.clone())]),
        running: AtomicUsize::new(1),
        threads: rayon::current_num_threads(),
        sentinel: Mutex::new(sentinel),
    };
    let part = Part { steps, consumer: first, reserve: consumer, cancelled };
    rayon::scope(|scope| part.run(&parts, scope));
    take_result(&mut lock(&parts.slots), 0).expect("all parts have merged into one")
}

/// Tells a part to end early. Its address also identifies the part.
type Cancelled = Arc<AtomicBool>;

struct Part<S, C> {
    steps: S,
    consumer: C,
    /// Comes just after `consumer`, and is divided among the parts that split off from this one.
    reserve: C,
    cancelled: Cancelled,
}

impl<T, S, C> Part<S, C>
where
    S: Iterator<Item = Step<T>> + Split + Send,
    C: UnindexedConsumer<T>,
{
    fn run<'scope>(self, parts: &'scope Parts<C, C::Result>, scope: &Scope<'scope>)
    where
        S: 'scope,
    {
        let Self { mut steps, consumer, mut reserve, cancelled } = self;
        let on_panic = CancelAllOnDrop(&parts.slots);
        let mut folder = consumer.into_folder();
        let (mut timer, mut period) = (Timer::default(), MIN_TIME_BETWEEN_SPLITS);
        while !folder.full()
            && !cancelled.load(Relaxed)
            && let Some(step) = steps.next()
        {
            if let Step::Found(item) = step {
                folder = folder.consume(item);
            }
            let idle_threads = parts.idle_threads();
            if idle_threads > 0 && timer.ends_period(period) {
                // One split for each, since this may be the only part with work to give away.
                for later in std::iter::from_fn(|| steps.split()).take(idle_threads) {
                    let kept = reserve.split_off_left();
                    let given = std::mem::replace(&mut reserve, kept);
                    let later = Self {
                        steps: later,
                        consumer: given.split_off_left(),
                        reserve: given,
                        cancelled: parts.insert_after(&cancelled),
                    };
                    scope.spawn(move |scope| later.run(parts, scope));
                }
                period = MIN_TIME_BETWEEN_SPLITS.max(RUN_TIME_PER_SPLIT_TIME * timer.elapsed());
            }
        }
        if folder.full() && !lock(&parts.sentinel).full() {
            parts.cancel_after(&cancelled);
        }
        parts.finish(&cancelled, folder.complete(), |a, b| reserve.to_reducer().reduce(a, b));
        std::mem::forget(on_panic);
    }
}

/// What the parts of one search share. `R` is the result of the consumer `C`.
struct Parts<C, R> {
    /// In the sequential order. No two neighbours are both finished.
    slots: Mutex<Vec<Slot<R>>>,
    /// The parts that have not finished, those that wait for a thread included.
    running: AtomicUsize,
    threads: usize,
    /// A consumer that is fed nothing, and comes just after the first part's.
    ///
    /// Rayon's `find_first` orders consumers by halving a range of integers, so after some dozens of
    /// splits it can no longer stop the parts that follow a match. So a part that is full cancels
    /// them itself, unless the sentinel is full too. That rules out `find_last`, where a match
    /// fills the earlier consumers and the later ones must go on.
    sentinel: Mutex<C>,
}

enum Slot<R> {
    Running(Cancelled),
    Finished(R),
}

impl<C, R> Parts<C, R> {
    #[inline]
    fn idle_threads(&self) -> usize {
        self.threads.saturating_sub(self.running.load(Relaxed))
    }

    fn insert_after(&self, part: &Cancelled) -> Cancelled {
        self.running.fetch_add(1, Relaxed);
        let mut slots = lock(&self.slots);
        let later = Arc::new(AtomicBool::new(part.load(Relaxed)));
        let index = position(&slots, part) + 1;
        slots.insert(index, Slot::Running(later.clone()));
        later
    }

    /// Cancels the parts after `part`. Does nothing for the first part: that precedes the sentinel,
    /// so its match leaves the sentinel not full under `find_last` too.
    fn cancel_after(&self, part: &Cancelled) {
        let slots = lock(&self.slots);
        let index = position(&slots, part);
        if index > 0 {
            cancel(&slots[index..]);
        }
    }

    /// Merges `result` with those of finished neighbours, and stores it.
    fn finish(&self, part: &Cancelled, mut result: R, merge: impl Fn(R, R) -> R) {
        loop {
            let mut slots = lock(&self.slots);
            let index = position(&slots, part);
            let after = take_result(&mut slots, index + 1);
            let before = index.checked_sub(1).and_then(|index| take_result(&mut slots, index));
            if before.is_none() && after.is_none() {
                slots[index] = Slot::Finished(result);
                self.running.fetch_sub(1, Relaxed);
                return;
            }
            // Merging runs the user's code, which may be slow or use rayon itself.
            drop(slots);
            if let Some(before) = before {
                result = merge(before, result);
            }
            if let Some(after) = after {
                result = merge(result, after);
            }
        }
    }
}

fn position<R>(slots: &[Slot<R>], part: &Cancelled) -> usize {
    let is_part = |slot: &_| matches!(slot, Slot::Running(other) if Arc::ptr_eq(other, part));
    slots.iter().position(is_part).expect("a running part has a slot")
}

/// Removes the slot at `index`, if there is one and it is finished.
fn take_result<R>(slots: &mut Vec<Slot<R>>, index: usize) -> Option<R> {
    let Slot::Finished(_) = slots.get(index)? else { return None };
    let Slot::Finished(result) = slots.remove(index) else { unreachable!("it was just checked") };
    Some(result)
}

fn cancel<R>(slots: &[Slot<R>]) {
    for slot in slots {
        if let Slot::Running(cancelled) = slot {
            cancelled.store(true, Relaxed);
        }
    }
}

/// Ignores poisoning, since rayon passes the first panic on to the caller.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Cancels every part if one panics. Rayon waits for all tasks before it passes a panic on, and a
/// part may be endless.
struct CancelAllOnDrop<'a, R>(&'a Mutex<Vec<Slot<R>>>);

impl<R> Drop for CancelAllOnDrop<'_, R> {
    fn drop(&mut self) {
        cancel(&lock(self.0));
    }
}
