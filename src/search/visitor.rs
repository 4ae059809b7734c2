//! The user's closures and the options, written once for all strategies.

use super::frontier::{Frontier, Origin, Visit};
use super::seen::{Depth, Seen, Sighting};
use super::trail::Trail;

#[derive(Clone)]
pub struct Visitor<N, G, V, T> {
    pub next_states: N,
    pub is_goal: G,
    /// `usize::MAX` for no limit.
    pub max_depth: usize,
    pub seen: V,
    pub trail: T,
}

impl<N, G, V, T> Visitor<N, G, V, T> {
    /// The depth by which two visits to a state compare. Without a limit, all are equally good.
    #[inline]
    fn rank(&self, origin: Origin) -> Depth {
        let depth = if self.max_depth == usize::MAX { 0 } else { origin.depth };
        Depth::try_from(depth).unwrap_or(Depth::MAX)
    }
}

impl<C: Iterator, N, G, V, T> Visit<C> for Visitor<N, G, V, T>
where
    N: Expand<C::Item, Children = C>,
    G: FnMut(&C::Item) -> bool,
    V: Seen<C::Item>,
    T: Trail<C::Item>,
{
    type Item = T::Item;

    #[inline(always)]
    fn visit<F: Frontier>(
        &mut self,
        state: C::Item,
        origin: Origin,
        push: impl FnOnce(C, Origin),
    ) -> Option<T::Item> {
        let is_new_goal = match self.seen.visit(&state, self.rank(origin)) {
            Sighting::First => (self.is_goal)(&state),
            Sighting::Higher => false,
            Sighting::Again => return None,
        };
        let place = self.trail.record(&state, origin, F::BACKTRACKS);
        if origin.depth < self.max_depth {
            let children = self.next_states.expand(&state);
            // Most states are leaves, and many say so.
            if children.size_hint().1 != Some(0) {
                push(children, Origin { depth: origin.depth + 1, parent: place });
            }
        }
        is_new_goal.then(|| self.trail.item(state, place))
    }

    #[inline]
    fn is_stale(&mut self, state: &C::Item, origin: Origin) -> bool {
        self.seen.covers(state, self.rank(origin))
    }
}

/// A `next_states` closure. Naming its result here, and not by a parameter of each `impl`, keeps
/// rustc 1.95 from crashing on `search.by_ref().for_each(..)`.
pub trait Expand<S> {
    type Children: Iterator<Item = S>;

    fn expand(&mut self, state: &S) -> Self::Children;
}

impl<S, I: IntoIterator<Item = S>, N: FnMut(&S) -> I> Expand<S> for N {
    type Children = I::IntoIter;

    #[inline]
    fn expand(&mut self, state: &S) -> I::IntoIter {
        self(state).into_iter()
    }
}
