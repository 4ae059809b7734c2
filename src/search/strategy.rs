//! What each strategy implements, and the steps that it makes of a search.

use crate::support::step::Step;

/// Keeps the nodes that wait to be searched, and hands them to a visitor `V` in its own order. The
/// search starts from an `S`.
pub trait Strategy<S, V> {
    /// What makes one way to a state better than another, besides its depth. `()` if nothing does.
    type Cost: Ord;
    type Item;

    /// Takes the first step, which visits `start` or queues it.
    fn begin(&mut self, visitor: &mut V, start: S) -> Step<Self::Item>;

    /// Takes a later step, which ends at the first item or after `max_nodes` nodes. Is `None` once
    /// the search has ended.
    fn step(&mut self, visitor: &mut V, max_nodes: usize) -> Option<Step<Self::Item>>;
}

/// The limit on the nodes of a step that need never be interrupted.
pub const UNLIMITED: usize = usize::MAX;

/// The steps of a [`Search`](super::Search) or an [`InPlace`](super::InPlace).
#[derive(Clone)]
pub struct Traversal<S, F, V> {
    /// `None` once the search has begun.
    pub start: Option<S>,
    pub strategy: F,
    pub visitor: V,
}

impl<S, F: Strategy<S, V>, V> Traversal<S, F, V> {
    #[inline(always)]
    pub fn step(&mut self, max_nodes: usize) -> Option<Step<F::Item>> {
        match self.start.take() {
            Some(start) => Some(self.strategy.begin(&mut self.visitor, start)),
            None => self.strategy.step(&mut self.visitor, max_nodes),
        }
    }

    /// Goes on to the next item without a pause.
    #[inline]
    pub fn next_item(&mut self) -> Option<F::Item> {
        std::iter::from_fn(|| self.step(UNLIMITED)).find_map(Step::found)
    }
}

impl<S, F: Strategy<S, V>, V> Iterator for Traversal<S, F, V> {
    type Item = Step<F::Item>;

    fn next(&mut self) -> Option<Self::Item> {
        self.step(1)
    }
}
