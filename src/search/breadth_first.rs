//! Lazy iterators in a queue.

use std::collections::VecDeque;
use std::task::Poll;

use super::Search;
use super::frontier::{Frontier, Origin, Visit};

/// Finds every goal, those with the fewest moves from the start first.
///
/// Memory grows with the widest level of the search.
///
/// ```
/// use queens::search::breadth_first;
///
/// let tree = breadth_first(1, |&n| [2 * n, 2 * n + 1], |_| true);
/// assert!(tree.take(7).eq(1..=7));
/// ```
pub fn breadth_first<S, I, N, G>(
    start: S,
    next_states: N,
    is_goal: G,
) -> Search<S, BreadthFirst<I::IntoIter>, N, G>
where
    N: FnMut(&S) -> I,
    I: IntoIterator<Item = S>,
    G: FnMut(&S) -> bool,
{
    Search::new(Some(start), BreadthFirst { queue: VecDeque::new() }, next_states, is_goal)
}

/// The strategy of [`breadth_first`].
#[derive(Clone, Debug)]
pub struct BreadthFirst<I> {
    /// The children still to come of each state taken, oldest first.
    queue: VecDeque<(I, Origin)>,
}

impl<I: Iterator> Frontier for BreadthFirst<I> {
    type Children = I;

    #[inline]
    fn push(&mut self, children: I, origin: Origin) {
        self.queue.push_back((children, origin));
    }

    #[inline]
    fn advance<V: Visit<I>>(&mut self, visitor: &mut V, steps: usize) -> Poll<Option<V::Item>> {
        for _ in 0..steps {
            let Some((oldest, origin)) = self.queue.front_mut() else { return Poll::Ready(None) };
            let Some(state) = oldest.next() else {
                self.queue.pop_front();
                continue;
            };
            let item =
                visitor.visit::<Self>(state, *origin, |children, at| self.push(children, at));
            if item.is_some() {
                return Poll::Ready(item);
            }
        }
        Poll::Pending
    }
}
