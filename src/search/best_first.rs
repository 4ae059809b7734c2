//! Best-first search (Dijkstra's algorithm, A*), over a binary heap of states.

use std::cmp::Ordering;
use std::collections::BinaryHeap;
use std::mem::replace;

use super::Search;
use super::strategy::Strategy;
use super::trail::Origin;
use super::visitor::Visit;
use crate::support::step::Step;

/// Finds every goal, always taking the waiting state of lowest `cost`, and the oldest among equals.
///
/// With the cost so far as `cost` this is Dijkstra's algorithm. Add an estimate of the cost to come,
/// and it is A*. Goals then come by their cheapest paths, provided that the estimate never exceeds
/// the true cost to come and is 0 at a goal. It need not be consistent: under `skip_seen` and
/// `skip_seen_by_key`, a state that is reached again at a lower `cost` is searched again, though not
/// yielded again.
///
/// `cost` is called once each time that a state is reached. All next states of a state are stored, so
/// they must be finite.
///
/// ```
/// use queens::search::best_first;
///
/// // The numbers with no prime factor above 5, in order.
/// let smooth = best_first(1, |&n| [2 * n, 3 * n, 5 * n], |_| true, |&n| n).skip_seen();
/// assert!(smooth.take(9).eq([1, 2, 3, 4, 5, 6, 8, 9, 10]));
/// ```
pub fn best_first<S, I, N, G, C, K>(
    start: S,
    next_states: N,
    is_goal: G,
    cost: C,
) -> Search<S, BestFirst<I::IntoIter, C, K>, N, G>
where
    N: FnMut(&S) -> I,
    I: IntoIterator<Item = S>,
    G: FnMut(&S) -> bool,
    C: FnMut(&S) -> K,
    K: Ord,
{
    let strategy = BestFirst {
        arriving: None,
        favourite: None,
        waiting: BinaryHeap::new(),
        set_aside: Vec::new(),
        last_serial: 0,
        cost,
    };
    Search::new(start, strategy, next_states, is_goal)
}

/// The strategy of [`best_first`].
#[derive(Clone, Debug)]
pub struct BestFirst<I: Iterator, C, K> {
    /// The children of the last state taken that are not yet in the heap.
    arriving: Option<(I, Origin)>,
    /// The best of those children so far. It is often the next state, and then never enters the heap.
    favourite: Option<Waiting<I::Item, K>>,
    waiting: BinaryHeap<Waiting<I::Item, K>>,
    /// States that are [`Shallower`](super::seen::Sighting::Shallower). They join the heap once `max_depth` cuts a path off.
    set_aside: Vec<Waiting<I::Item, K>>,
    /// States are numbered as they arrive, so that the oldest wins a tie.
    last_serial: u64,
    cost: C,
}

impl<I, C, K, V> Strategy<I::Item, V> for BestFirst<I, C, K>
where
    I: Iterator,
    C: FnMut(&I::Item) -> K,
    K: Ord,
    V: Visit<I, K>,
{
    type Cost = K;
    type Item = V::Item;

    fn begin(&mut self, visitor: &mut V, start: I::Item) -> Step<V::Item> {
        self.admit(visitor, start, Origin::default());
        Step::Working
    }

    #[inline]
    fn step(&mut self, visitor: &mut V, max_nodes: usize) -> Option<Step<V::Item>> {
        for _ in 0..max_nodes {
            if let Some((children, origin)) = &mut self.arriving
                && let Some(state) = children.next()
            {
                let origin = *origin;
                self.admit(visitor, state, origin);
                continue;
            }
            self.arriving = None;
            if visitor.is_cut_off()
                && let Some(shallower) = self.set_aside.pop()
            {
                self.waiting.push(shallower);
                continue;
            }
            let Waiting { cost, serial, state, origin } = self.take_best()?;
            let push = |children, origin| self.arriving = Some((children, origin));
            let set_aside =
                |state, cost| self.set_aside.push(Waiting { cost, serial, state, origin });
            if let Some(item) = visitor.visit(state, cost, origin, push, set_aside) {
                return Some(Step::Found(item));
            }
        }
        Some(Step::Working)
    }
}

impl<I: Iterator, C: FnMut(&I::Item) -> K, K: Ord> BestFirst<I, C, K> {
    /// Adds a state to those that wait, unless it has been searched by a way that is as good.
    #[inline(always)]
    fn admit(&mut self, visitor: &mut impl Visit<I, K>, state: I::Item, origin: Origin) {
        let cost = (self.cost)(&state);
        if visitor.is_no_better(&state, &cost, origin.depth) {
            return;
        }
        self.last_serial += 1;
        let new = Waiting { cost, serial: self.last_serial, state, origin };
        match &mut self.favourite {
            Some(old) if new > *old => self.waiting.push(replace(old, new)),
            Some(_) => self.waiting.push(new),
            None => self.favourite = Some(new),
        }
    }

    #[inline(always)]
    fn take_best(&mut self) -> Option<Waiting<I::Item, K>> {
        let Some(favourite) = self.favourite.take() else { return self.waiting.pop() };
        match self.waiting.peek_mut() {
            Some(mut top) if *top > favourite => Some(replace(&mut *top, favourite)),
            _ => Some(favourite),
        }
    }
}

/// Ordered so that the greatest is the cheapest, and then the oldest.
#[derive(Clone, Debug, derive_more::PartialEq, derive_more::Eq)]
struct Waiting<S, K> {
    cost: K,
    serial: u64,
    #[partial_eq(skip)]
    state: S,
    #[partial_eq(skip)]
    origin: Origin,
}

impl<S, K: Ord> Ord for Waiting<S, K> {
    fn cmp(&self, other: &Self) -> Ordering {
        (&other.cost, other.serial).cmp(&(&self.cost, self.serial))
    }
}

impl<S, K: Ord> PartialOrd for Waiting<S, K> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}
