//! Breadth-first search. The queue holds iterators over next states, so each is made only in its turn.

use std::collections::VecDeque;

use super::Search;
use super::strategy::Strategy;
use super::trail::Origin;
use super::visitor::Visit;
use crate::support::step::Step;

/// Finds every goal, those with the fewest moves from the start first.
///
/// Memory grows with the largest number of states at one depth.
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
    Search::new(start, BreadthFirst { queue: VecDeque::new() }, next_states, is_goal)
}

/// The strategy of [`breadth_first`].
#[derive(Clone, Debug)]
pub struct BreadthFirst<I> {
    /// The children still to come of each state taken, oldest first.
    queue: VecDeque<(I, Origin)>,
}

impl<I: Iterator, V: Visit<I, ()>> Strategy<I::Item, V> for BreadthFirst<I> {
    type Cost = ();
    type Item = V::Item;

    fn begin(&mut self, visitor: &mut V, start: I::Item) -> Step<V::Item> {
        let push = |children, origin| self.queue.push_back((children, origin));
        visitor.visit(start, (), Origin::default(), push, |_, ()| ()).into()
    }

    #[inline]
    fn step(&mut self, visitor: &mut V, max_nodes: usize) -> Option<Step<V::Item>> {
        for _ in 0..max_nodes {
            let &mut (ref mut oldest, origin) = self.queue.front_mut()?;
            let Some(state) = oldest.next() else {
                self.queue.pop_front();
                continue;
            };
            let push = |children, origin| self.queue.push_back((children, origin));
            if let Some(item) = visitor.visit(state, (), origin, push, |_, ()| ()) {
                return Some(Step::Found(item));
            }
        }
        Some(Step::Working)
    }
}
