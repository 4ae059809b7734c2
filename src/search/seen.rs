//! Remembering states, each with the least depth at which it was reached.

use std::borrow::Borrow;
use std::hash::{BuildHasher, Hash};

use hashbrown::hash_table::Entry;
use hashbrown::{DefaultHashBuilder, HashTable};

/// No memory holds a longer path of distinct states.
pub type Depth = u32;

#[derive(Debug)]
pub enum Sighting {
    First,
    /// Seen before, but deeper, where the depth limit may have cut off what lies beyond.
    Higher,
    Again,
}

pub trait Seen<S> {
    /// Records a visit.
    fn visit(&mut self, state: &S, depth: Depth) -> Sighting;

    /// Whether a visit would be [`Sighting::Again`].
    fn covers(&mut self, state: &S, depth: Depth) -> bool;
}

impl<S> Seen<S> for () {
    fn visit(&mut self, _: &S, _: Depth) -> Sighting {
        Sighting::First
    }

    fn covers(&mut self, _: &S, _: Depth) -> bool {
        false
    }
}

/// The memory of [`Search::skip_seen`](super::Search::skip_seen).
#[derive(Clone, Debug)]
pub struct SeenStates<S> {
    /// In order of arrival. A search mostly meets recent states again, and these share cache lines.
    least_depths: Vec<(S, Depth)>,
    indices: HashTable<u32>,
    hasher: DefaultHashBuilder,
}

impl<S: Eq + Hash> SeenStates<S> {
    pub(super) fn new() -> Self {
        Self { least_depths: Vec::new(), indices: HashTable::new(), hasher: Default::default() }
    }

    /// Calls `own` only for a new state.
    #[inline(always)]
    fn record<Q: Borrow<S>>(
        &mut self,
        state: Q,
        depth: Depth,
        own: impl FnOnce(Q) -> S,
    ) -> Sighting {
        if self.indices.len() == self.indices.capacity() {
            self.grow();
        }
        let Self { least_depths, indices, hasher } = self;
        let is_same = |&index: &u32| least_depths[index as usize].0 == *state.borrow();
        let rehash = |&index: &u32| hasher.hash_one(&least_depths[index as usize].0);
        match indices.entry(hasher.hash_one(state.borrow()), is_same, rehash) {
            Entry::Vacant(slot) => {
                slot.insert(least_depths.len().try_into().expect("at most 2³² states can be seen"));
                least_depths.push((own(state), depth));
                Sighting::First
            }
            Entry::Occupied(index) => match &mut least_depths[*index.get() as usize].1 {
                least if depth < *least => {
                    *least = depth;
                    Sighting::Higher
                }
                _ => Sighting::Again,
            },
        }
    }

    /// Reads the states in order, where the table's own growth would read them at random.
    #[cold]
    fn grow(&mut self) {
        self.indices = HashTable::with_capacity(2 * self.indices.len().max(1));
        for ((state, _), index) in self.least_depths.iter().zip(0..) {
            self.indices
                .insert_unique(self.hasher.hash_one(state), index, |_| unreachable!("it has room"));
        }
    }

    #[inline]
    fn has_seen(&self, state: &S, depth: Depth) -> bool {
        let entry = |&index: &u32| &self.least_depths[index as usize];
        let index =
            self.indices.find(self.hasher.hash_one(state), |index| entry(index).0 == *state);
        index.is_some_and(|index| entry(index).1 <= depth)
    }
}

impl<S: Clone + Eq + Hash> Seen<S> for SeenStates<S> {
    #[inline(always)]
    fn visit(&mut self, state: &S, depth: Depth) -> Sighting {
        self.record(state, depth, S::clone)
    }

    #[inline]
    fn covers(&mut self, state: &S, depth: Depth) -> bool {
        self.has_seen(state, depth)
    }
}

/// The memory of [`Search::skip_seen_by_key`](super::Search::skip_seen_by_key).
#[derive(Clone, Debug)]
pub struct SeenKeys<K, C> {
    keys: SeenStates<K>,
    key: C,
}

impl<K: Eq + Hash, C> SeenKeys<K, C> {
    pub(super) fn new(key: C) -> Self {
        Self { keys: SeenStates::new(), key }
    }
}

impl<S, K: Eq + Hash, C: FnMut(&S) -> K> Seen<S> for SeenKeys<K, C> {
    #[inline(always)]
    fn visit(&mut self, state: &S, depth: Depth) -> Sighting {
        self.keys.record((self.key)(state), depth, |key| key)
    }

    #[inline]
    fn covers(&mut self, state: &S, depth: Depth) -> bool {
        self.keys.has_seen(&(self.key)(state), depth)
    }
}
