//! What each strategy implements: how it keeps the states that wait, and which it takes next.

use crate::support::step::Step;

/// Where a state came from.
#[derive(Clone, Copy, Debug, Default)]
pub struct Origin {
    /// The moves from the start.
    pub depth: usize,
    /// The parent's index in the [`Trail`](super::trail::Trail), if the search keeps paths.
    pub parent: usize,
}

impl Origin {
    /// In a depth-first search the trail is the current path, so an index in it is a depth.
    #[inline]
    pub fn on_path(depth: usize) -> Self {
        Self { depth, parent: depth.saturating_sub(1) }
    }
}

/// The part of a [`Frontier`] that can be named without its visitor, as `skip_seen` needs.
pub trait Strategy {
    /// What makes one way to a state better than another, besides its depth. `()` if nothing does.
    type Cost: Ord;
}

/// The states that wait to be searched. It hands them to a visitor `V`, in its strategy's order.
pub trait Frontier<S, V>: Strategy {
    type Item;

    /// Takes the first step, which visits `start` or queues it.
    fn begin(&mut self, visitor: &mut V, start: S) -> Step<Self::Item>;

    /// Takes a later step, which ends at the first item or after `max_states` states. Is `None` once
    /// the search has ended.
    fn step(&mut self, visitor: &mut V, max_states: usize) -> Option<Step<Self::Item>>;
}
