//! Lazy iterators in a queue.

use std::collections::VecDeque;
use std::task::Poll;

use super::Search;
use super::frontier::{Frontier, Origin};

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
    fn pop(&mut self, _: impl FnOnce(&I::Item, Origin) -> bool) -> Poll<Option<(I::Item, Origin)>> {
        while let Some((oldest, origin)) = self.queue.front_mut() {
            if let Some(state) = oldest.next() {
                return Poll::Ready(Some((state, *origin)));
            }
            self.queue.pop_front();
        }
        Poll::Ready(None)
    }
}
