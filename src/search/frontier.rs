//! What tells one strategy from another.

use crate::support::step::Step;

/// Where a state came from.
#[derive(Clone, Copy, Debug, Default)]
pub struct Origin {
    /// The moves from the start.
    pub depth: usize,
    /// The parent's index in the trail, if one is kept.
    pub parent: usize,
}

impl Origin {
    /// In a depth-first search the trail is the current path, so an index in it is a depth.
    #[inline]
    pub fn on_path(depth: usize) -> Self {
        Self { depth, parent: depth.saturating_sub(1) }
    }
}

pub trait Strategy {
    /// What makes one way to a state better than another, besides its depth. `()` if nothing does.
    type Cost: Ord;
}

/// The states that wait their turn, which it hands to a visitor `V`.
pub trait Frontier<S, V>: Strategy {
    type Item;

    /// Takes the first step, which visits `start`.
    fn begin(&mut self, visitor: &mut V, start: S) -> Step<Self::Item>;

    /// Takes a later step, which ends at the first item or after `max_states` states.
    fn step(&mut self, visitor: &mut V, max_states: usize) -> Option<Step<Self::Item>>;
}
