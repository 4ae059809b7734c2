//! What tells one strategy from another.

use std::task::Poll;

/// Where a state came from.
#[derive(Clone, Copy, Debug, Default)]
pub struct Origin {
    pub depth: usize,
    /// The parent's place in the trail, if one is kept.
    pub parent: usize,
}

/// The states that wait their turn: all that a strategy has to supply.
pub trait Frontier {
    type Children: Iterator;

    /// Whether taking a state ends every branch that is as deep or deeper.
    const BACKTRACKS: bool = false;

    fn push(&mut self, children: Self::Children, origin: Origin);

    /// Hands states to `visitor` until it gives an item or none is left. Is `Pending` if that takes
    /// more than `steps` states.
    fn advance<V: Visit<Self::Children>>(
        &mut self,
        visitor: &mut V,
        steps: usize,
    ) -> Poll<Option<V::Item>>;
}

/// What a search does with each state, whatever its strategy.
pub trait Visit<Children: Iterator> {
    type Item;

    /// Calls `push` if the state has children to search, and gives an item if it is a new goal.
    fn visit<F: Frontier>(
        &mut self,
        state: Children::Item,
        origin: Origin,
        push: impl FnOnce(Children, Origin),
    ) -> Option<Self::Item>;

    /// Whether visiting would do nothing, so that the state need not be stored.
    fn is_stale(&mut self, state: &Children::Item, origin: Origin) -> bool;
}

impl<F: Frontier> Frontier for &mut F {
    type Children = F::Children;

    const BACKTRACKS: bool = F::BACKTRACKS;

    fn push(&mut self, children: F::Children, origin: Origin) {
        F::push(self, children, origin);
    }

    #[inline]
    fn advance<V: Visit<F::Children>>(
        &mut self,
        visitor: &mut V,
        steps: usize,
    ) -> Poll<Option<V::Item>> {
        F::advance(self, visitor, steps)
    }
}
