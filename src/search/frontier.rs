//! What tells one strategy from another.

use std::task::Poll;

/// Where a state came from.
#[derive(Clone, Copy, Debug, Default)]
pub struct Origin {
    pub depth: usize,
    /// The parent's place in the trail, if one is kept.
    pub parent: usize,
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

/// The states that wait their turn: all that a strategy has to supply.
pub trait Frontier {
    type Children: Iterator;

    /// Whether taking a state ends every branch that is as deep or deeper.
    const BACKTRACKS: bool = false;

    fn push(&mut self, children: Self::Children, origin: Origin);

    /// Takes the next state, or is `Pending` after a step towards it. A frontier that stores
    /// states may drop those that are `stale`.
    fn pop(
        &mut self,
        stale: impl FnOnce(&State<Self>, Origin) -> bool,
    ) -> Poll<Option<(State<Self>, Origin)>>;
}

pub type State<F> = <<F as Frontier>::Children as Iterator>::Item;

impl<F: Frontier> Frontier for &mut F {
    type Children = F::Children;

    const BACKTRACKS: bool = F::BACKTRACKS;

    #[inline]
    fn push(&mut self, children: F::Children, origin: Origin) {
        F::push(self, children, origin);
    }

    #[inline]
    fn pop(
        &mut self,
        stale: impl FnOnce(&State<F>, Origin) -> bool,
    ) -> Poll<Option<(State<F>, Origin)>> {
        F::pop(self, stale)
    }
}
