//! Depth-first search over states. The loop itself is in `stack.rs`.

use super::Search;
use super::frontier::{Frontier, Strategy};
use super::stack::{Stack, Tree};
use crate::support::step::Step;

/// Finds every goal by backtracking: it exhausts each next state before it takes the one after.
///
/// Next states are taken one at a time, so they may be endless. Memory is one iterator per state on
/// the current path, on the heap, so depth costs no call stack. Without `skip_seen`, it can run on
/// [several threads](super#threads).
///
/// ```
/// use queens::{Board, search};
///
/// let boards = search::depth_first(Board::new(8), Board::next_states, Board::is_goal);
/// assert_eq!(boards.count(), 92);
/// ```
pub fn depth_first<S, I, N, G>(
    start: S,
    next_states: N,
    is_goal: G,
) -> Search<S, DepthFirst<I::IntoIter>, N, G>
where
    N: FnMut(&S) -> I,
    I: IntoIterator<Item = S>,
    G: FnMut(&S) -> bool,
{
    Search::new(start, DepthFirst { stack: Stack::new() }, next_states, is_goal)
}

/// The strategy of [`depth_first`].
#[derive(Clone, Debug)]
pub struct DepthFirst<I> {
    pub(super) stack: Stack<I>,
}

impl<I> Strategy for DepthFirst<I> {
    type Cost = ();
}

impl<I: Iterator, V: Tree<I>> Frontier<I::Item, V> for DepthFirst<I> {
    type Item = V::Item;

    fn begin(&mut self, visitor: &mut V, start: I::Item) -> Step<V::Item> {
        self.stack.enter_root(visitor, start)
    }

    #[inline]
    fn step(&mut self, visitor: &mut V, max_states: usize) -> Option<Step<V::Item>> {
        self.stack.step(visitor, max_states)
    }
}
