//! Runs any search that can [`Split`] on rayon's threads.
//!
//! The search starts as one *part*. Whenever a thread is idle, a running part splits and spawns its
//! later part as a new task. So work spreads whatever the shape of the tree, and there are about as
//! many parts as threads. `rayon::join` would nest a call for each split, so the parts are kept in a
//! list instead, in the sequential order, where finished neighbours merge their results.

use std::iter::from_fn;
use std::mem::{DropGuard, replace};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use rayon::ScopeFifo;
use rayon::iter::plumbing::{Folder, Reducer, UnindexedConsumer};

use super::split::Split;
use super::step::Step;
use super::timer::Timer;

/// The least time that a part works between two rounds of splits. Less would keep idle threads
/// waiting less, and spend more on splitting.
const MIN_TIME_BETWEEN_SPLITS: Duration = Duration::from_micros(20);

/// After slow splits, such as those that clone a large state, a part works this many times as long.
const RUN_TIME_PER_SPLIT_TIME: u32 = 8;

/// After this long, a part ends, and spawns the rest of its work as a new one.
///
/// A thread that waits for rayon inside the user's closure runs other tasks meanwhile, and can't go
/// on until they return. So no task may be endless. Less would free such a thread sooner, and start
/// more of the user's folds.
const TIME_SLICE: Duration = Duration::from_millis(20);

/// Feeds `consumer` all that `steps` finds, in the sequential order. A panic ends every part.
pub fn drive<T, S, C>(steps: S, consumer: C) -> C::Result
where
    S: Iterator<Item = Step<T>> + Split + Send,
    C: UnindexedConsumer<T>,
{
    let (first, cancelled) = (consumer.split_off_left(), Cancelled::default());
    let parts = Parts {
        slots: Mutex::new(vec![Slot { cancelled: cancelled.clone(), result: None }]),
        running: AtomicUsize::new(1),
        threads: rayon::current_num_threads(),
        past_the_end: Mutex::new(consumer),
    };
    rayon::scope_fifo(
        Box::new(|scope: &_| run_part(steps, first, cancelled, &parts, scope)) as Task
    );
    take_result(&mut lock(&parts.slots), 0).expect("all parts have merged into one")
}

/// Boxed, so that rayon's scheduling is not compiled again for each search and consumer.
type Task<'scope> = Box<dyn FnOnce(&ScopeFifo<'scope>) + Send + 'scope>;

/// Tells a part to end early. Its address also identifies the part.
type Cancelled = Arc<AtomicBool>;

/// Feeds the left half of `consumer`, and divides the rest among the parts that it spawns.
fn run_part<'scope, T, S, C>(
    mut steps: S,
    mut consumer: C,
    cancelled: Cancelled,
    parts: &'scope Parts<C, C::Result>,
    scope: &ScopeFifo<'scope>,
) where
    S: Iterator<Item = Step<T>> + Split + Send + 'scope,
    C: UnindexedConsumer<T>,
{
    // Rayon waits for all tasks before it passes a panic on, and a part may be endless.
    let on_panic = DropGuard::new(&parts.slots, |slots| cancel(&lock(slots)));
    let mut folder = consumer.split_off_left().into_folder();
    let mut spawn = |steps| {
        let kept = consumer.split_off_left();
        let (given, later) = (replace(&mut consumer, kept), parts.insert_after(&cancelled));
        scope.spawn_fifo(
            Box::new(move |scope: &_| run_part(steps, given, later, parts, scope)) as Task
        );
    };
    let (mut since_split, mut since_start) = (Timer::default(), Timer::default());
    let mut period = MIN_TIME_BETWEEN_SPLITS;
    let is_unfinished = !folder.full()
        && loop {
            match steps.next() {
                Some(Step::Found(item)) => folder = folder.consume(item),
                Some(Step::Working) => {}
                None => break false,
            }
            if folder.full() || cancelled.load(Relaxed) || since_start.ends_period(TIME_SLICE) {
                break true;
            }
            let idle = parts.threads.saturating_sub(parts.running.load(Relaxed));
            if idle > 0 && since_split.ends_period(period) {
                // One split for each idle thread, since this may be the only part with work to give.
                from_fn(|| steps.split()).take(idle).for_each(&mut spawn);
                period =
                    MIN_TIME_BETWEEN_SPLITS.max(RUN_TIME_PER_SPLIT_TIME * since_split.elapsed());
            }
        };
    let (was_full, result) = (folder.full(), folder.complete());
    if was_full && lock(&parts.past_the_end).full() {
        parts.cancel_after(&cancelled);
    } else if is_unfinished && !cancelled.load(Relaxed) {
        // A failure in `try_fold` ends just one fold, so it drops only the work that comes next.
        let rest = if was_full { steps.split() } else { Some(steps) };
        rest.into_iter().for_each(spawn);
    }
    parts.finish(&cancelled, result, |a, b| consumer.to_reducer().reduce(a, b));
    DropGuard::dismiss(on_panic);
}

/// What the parts of one search share. `R` is the result of the consumer `C`.
struct Parts<C, R> {
    /// In the sequential order. No two neighbours are both finished.
    slots: Mutex<Vec<Slot<R>>>,
    /// The parts that have not finished, those that wait for a thread included.
    running: AtomicUsize,
    threads: usize,
    /// A consumer that comes after every part and is fed nothing. It is full when later items are
    /// no longer wanted: after a match of `find_first`, but not of `find_last`, nor a failed fold.
    ///
    /// The parts' own consumers can't tell. `find_first` orders them by halving a range of integers,
    /// so after some dozens of splits a match no longer fills those that follow it.
    past_the_end: Mutex<C>,
}

/// A part's place in the order.
struct Slot<R> {
    cancelled: Cancelled,
    /// `None` until the part has finished.
    result: Option<R>,
}

impl<C, R> Parts<C, R> {
    fn insert_after(&self, part: &Cancelled) -> Cancelled {
        self.running.fetch_add(1, Relaxed);
        let mut slots = lock(&self.slots);
        let later = Arc::new(AtomicBool::new(part.load(Relaxed)));
        let index = position(&slots, part) + 1;
        slots.insert(index, Slot { cancelled: later.clone(), result: None });
        later
    }

    fn cancel_after(&self, part: &Cancelled) {
        let slots = lock(&self.slots);
        cancel(&slots[position(&slots, part)..]);
    }

    /// Merges `result` with those of finished neighbours, and stores it.
    fn finish(&self, part: &Cancelled, mut result: R, merge: impl Fn(R, R) -> R) {
        loop {
            let mut slots = lock(&self.slots);
            let index = position(&slots, part);
            let after = take_result(&mut slots, index + 1);
            let before = index.checked_sub(1).and_then(|index| take_result(&mut slots, index));
            if before.is_none() && after.is_none() {
                slots[index].result = Some(result);
                self.running.fetch_sub(1, Relaxed);
                return;
            }
            // Merging runs the user's code, which may be slow or use rayon itself.
            drop(slots);
            let results = before.into_iter().chain([result]).chain(after);
            result = results.reduce(&merge).expect("it has its own");
        }
    }
}

fn position<R>(slots: &[Slot<R>], part: &Cancelled) -> usize {
    let index = slots.iter().position(|slot| Arc::ptr_eq(&slot.cancelled, part));
    index.expect("a running part has a slot")
}

/// Removes the slot at `index`, if there is one and it is finished.
fn take_result<R>(slots: &mut Vec<Slot<R>>, index: usize) -> Option<R> {
    slots.get_mut(index)?.result.take().inspect(|_| _ = slots.remove(index))
}

fn cancel<R>(slots: &[Slot<R>]) {
    slots.iter().for_each(|slot| slot.cancelled.store(true, Relaxed));
}

/// Ignores poisoning, since rayon passes the first panic on to the caller.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
