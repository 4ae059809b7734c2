//! States in a heap, the cheapest on top.

use std::cmp::Ordering;
use std::collections::BinaryHeap;
use std::mem::replace;
use std::task::Poll;

use super::Search;
use super::frontier::{Frontier, Origin, Visit};

/// Finds every goal, always taking the waiting state of lowest `cost`, and the oldest among equals.
///
/// With the cost so far as `cost` this is Dijkstra's algorithm. Add an estimate of the cost to come,
/// and it is A*. Under `skip_seen` a state counts as seen once it is taken, so it is reached by its
/// cheapest path if no move lowers `cost`.
///
/// `cost` is called once per state. All next states of a state are stored, so they must be finite.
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
    let frontier = BestFirst {
        arriving: None,
        favourite: None,
        waiting: BinaryHeap::new(),
        arrivals: 0,
        cost,
    };
    Search::new(Some(start), frontier, next_states, is_goal)
}

/// The strategy of [`best_first`].
#[derive(Clone, Debug)]
pub struct BestFirst<I: Iterator, C, K> {
    /// The children of the last state taken that are not yet in the heap.
    arriving: Option<(I, Origin)>,
    /// The best of those children so far. It is often the next state, and then never enters the heap.
    favourite: Option<Waiting<I::Item, K>>,
    waiting: BinaryHeap<Waiting<I::Item, K>>,
    arrivals: u64,
    cost: C,
}

impl<I: Iterator, C: FnMut(&I::Item) -> K, K: Ord> Frontier for BestFirst<I, C, K> {
    type Children = I;

    #[inline]
    fn push(&mut self, children: I, origin: Origin) {
        self.arriving = Some((children, origin));
    }

    #[inline]
    fn advance<V: Visit<I>>(&mut self, visitor: &mut V, steps: usize) -> Poll<Option<V::Item>> {
        for _ in 0..steps {
            if let Some((children, origin)) = &mut self.arriving
                && let Some(state) = children.next()
            {
                let origin = *origin;
                if !visitor.is_stale(&state, origin) {
                    self.admit(state, origin);
                }
                continue;
            }
            self.arriving = None;
            let Some(best) = self.take_best() else { return Poll::Ready(None) };
            let item = visitor
                .visit::<Self>(best.state, best.origin, |children, at| self.push(children, at));
            if item.is_some() {
                return Poll::Ready(item);
            }
        }
        Poll::Pending
    }
}

impl<I: Iterator, C: FnMut(&I::Item) -> K, K: Ord> BestFirst<I, C, K> {
    #[inline(always)]
    fn admit(&mut self, state: I::Item, origin: Origin) {
        self.arrivals += 1;
        let new = Waiting { cost: (self.cost)(&state), arrival: self.arrivals, state, origin };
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
#[derive(Clone, Debug)]
struct Waiting<S, K> {
    cost: K,
    arrival: u64,
    state: S,
    origin: Origin,
}

impl<S, K: Ord> Ord for Waiting<S, K> {
    fn cmp(&self, other: &Self) -> Ordering {
        (&other.cost, other.arrival).cmp(&(&self.cost, self.arrival))
    }
}

impl<S, K: Ord> PartialOrd for Waiting<S, K> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<S, K: Ord> PartialEq for Waiting<S, K> {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl<S, K: Ord> Eq for Waiting<S, K> {}
