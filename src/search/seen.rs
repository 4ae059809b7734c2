//! Remembering states, each with the least depth at which it was reached.

use std::collections::hash_map::Entry;
use std::hash::Hash;

use foldhash::HashMap;

#[derive(Debug)]
pub enum Visit {
    First,
    /// Seen before, but deeper, where the depth limit may have cut off what lies beyond.
    Higher,
    Again,
}

impl Visit {
    #[inline]
    fn later(least: &mut usize, depth: usize) -> Self {
        if depth >= *least {
            return Self::Again;
        }
        *least = depth;
        Self::Higher
    }
}

pub trait Seen<S> {
    /// Records a visit.
    fn visit(&mut self, state: &S, depth: usize) -> Visit;

    /// Whether a visit would be [`Visit::Again`].
    fn covers(&mut self, state: &S, depth: usize) -> bool;
}

impl<S> Seen<S> for () {
    fn visit(&mut self, _: &S, _: usize) -> Visit {
        Visit::First
    }

    fn covers(&mut self, _: &S, _: usize) -> bool {
        false
    }
}

/// The memory of [`Search::skip_seen`](super::Search::skip_seen).
#[derive(Clone, Debug)]
pub struct SeenStates<S> {
    least_depths: HashMap<S, usize>,
}

impl<S> SeenStates<S> {
    pub(super) fn new() -> Self {
        Self { least_depths: HashMap::default() }
    }
}

impl<S: Clone + Eq + Hash> Seen<S> for SeenStates<S> {
    #[inline]
    fn visit(&mut self, state: &S, depth: usize) -> Visit {
        if let Some(least) = self.least_depths.get_mut(state) {
            return Visit::later(least, depth);
        }
        self.least_depths.insert(state.clone(), depth);
        Visit::First
    }

    #[inline]
    fn covers(&mut self, state: &S, depth: usize) -> bool {
        self.least_depths.get(state).is_some_and(|&least| least <= depth)
    }
}

/// The memory of [`Search::skip_seen_by_key`](super::Search::skip_seen_by_key).
#[derive(Clone, Debug)]
pub struct SeenKeys<K, C> {
    least_depths: HashMap<K, usize>,
    key: C,
}

impl<K, C> SeenKeys<K, C> {
    pub(super) fn new(key: C) -> Self {
        Self { least_depths: HashMap::default(), key }
    }
}

impl<S, K: Eq + Hash, C: FnMut(&S) -> K> Seen<S> for SeenKeys<K, C> {
    #[inline]
    fn visit(&mut self, state: &S, depth: usize) -> Visit {
        match self.least_depths.entry((self.key)(state)) {
            Entry::Occupied(least) => Visit::later(least.into_mut(), depth),
            Entry::Vacant(least) => {
                least.insert(depth);
                Visit::First
            }
        }
    }

    #[inline]
    fn covers(&mut self, state: &S, depth: usize) -> bool {
        self.least_depths.get(&(self.key)(state)).is_some_and(|&least| least <= depth)
    }
}
