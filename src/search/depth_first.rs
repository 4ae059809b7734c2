//! Nested lazy iterators, kept on a `Vec`.

use std::mem::replace;
use std::task::Poll;

use super::Search;
use super::frontier::{Frontier, Origin, Visit};

/// Finds every goal by backtracking: it exhausts each next state before it takes the one after.
///
/// Next states are taken one at a time, so they may be endless. Memory is one iterator per level of
/// the current path, on the heap, so depth costs no call stack.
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
    Search::new(Some(start), DepthFirst { levels: Vec::new() }, next_states, is_goal)
}

/// The strategy of [`depth_first`].
#[derive(Clone, Debug)]
pub struct DepthFirst<I> {
    /// For each state on the current path, outermost first, its children that are still to come.
    pub(crate) levels: Vec<I>,
}

impl<I: Iterator> DepthFirst<I> {
    /// Goes on with [`depth_first`] from these levels. This lets a stream store its search without
    /// the closures, whose types have no name.
    pub(crate) fn resume<N, G>(
        &mut self,
        next_states: N,
        is_goal: G,
    ) -> Search<I::Item, &mut Self, N, G>
    where
        N: FnMut(&I::Item) -> I,
        G: FnMut(&I::Item) -> bool,
    {
        Search::new(None, self, next_states, is_goal)
    }
}

impl<I: Iterator> Frontier for DepthFirst<I> {
    type Children = I;

    const BACKTRACKS: bool = true;

    #[inline]
    fn push(&mut self, children: I, _: Origin) {
        self.levels.push(children);
    }

    #[inline]
    fn advance<V: Visit<I>>(&mut self, visitor: &mut V, steps: usize) -> Poll<Option<V::Item>> {
        // Out of the `Vec`, the innermost level can stay in registers.
        let Some(mut innermost) = self.levels.pop() else { return Poll::Ready(None) };
        for _ in 0..steps {
            let Some(state) = innermost.next() else {
                let Some(outer) = self.levels.pop() else { return Poll::Ready(None) };
                innermost = outer;
                continue;
            };
            let origin = Origin { depth: self.levels.len() + 1, parent: self.levels.len() };
            let descend = |children, _| self.levels.push(replace(&mut innermost, children));
            if let Some(item) = visitor.visit::<Self>(state, origin, descend) {
                self.levels.push(innermost);
                return Poll::Ready(Some(item));
            }
        }
        self.levels.push(innermost);
        Poll::Pending
    }
}
