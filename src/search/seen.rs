//! Remembering states, each with the best ways in which it was reached.
//!
//! A *way* to a state is the cost and the depth of a path to it. One way *dominates* another if it costs
//! no more and, under a `max_depth`, is no deeper. A state is searched again only by a way that no
//! earlier one dominates.

use std::borrow::Borrow;
use std::hash::{BuildHasher, Hash};
use std::mem::replace;

use hashbrown::DefaultHashBuilder;
use indexmap::map::raw_entry_v1::{RawEntryApiV1, RawEntryMut};

type IndexMap<K, V> = indexmap::IndexMap<K, V, DefaultHashBuilder>;

/// A way in which a search has just reached a state.
#[derive(Clone, Copy, Debug)]
pub struct Arrival<K> {
    pub cost: K,
    pub depth: usize,
    pub max_depth: Option<usize>,
}

/// How an [`Arrival`] compares with the earlier ones at its state.
#[derive(Debug)]
pub enum Sighting<K> {
    First,
    /// The state must be searched again.
    Better,
    /// The state is reached in fewer moves than before, at no lower cost, and `max_depth` has not
    /// yet cut any path off. So searching it again would find nothing new. The arrival is not
    /// recorded, and its cost is handed back.
    ///
    /// `best_first` keeps it, in case a path from the earlier arrival is cut off later. A depth-first
    /// search can drop it. That has already searched all that this state leads to, except by way of
    /// the states on the current path, and it reached those in fewer moves.
    Shallower(K),
    NoBetter,
}

/// A search's memory of states `S`, which it reaches at costs `K`. By default it remembers nothing.
pub trait Seen<S, K> {
    /// Records the arrival if it is [`Sighting::First`] or [`Sighting::Better`].
    fn sight(&mut self, _: &S, _: Arrival<K>) -> Sighting<K> {
        Sighting::First
    }

    /// Whether an earlier arrival dominates this one.
    fn is_no_better(&mut self, _: &S, _: Arrival<&K>) -> bool {
        false
    }

    /// Whether `max_depth` may be hiding states: some state was reached at that depth, and has not
    /// since been reached in a better way.
    fn is_cut_off(&self) -> bool {
        false
    }
}

impl<S, K> Seen<S, K> for () {}

/// The memory of [`Search::skip_seen`](super::Search::skip_seen). `K` is the strategy's cost.
#[derive(Clone, Debug)]
pub struct SeenStates<S, K = ()> {
    latest_ways: IndexMap<S, Way<K>>,
    /// The ways that a later one replaced without dominating them, by the index of their state.
    earlier_ways: IndexMap<usize, Vec<Way<K>>>,
    /// How many of all the ways end at `max_depth`.
    cut_off_ways: usize,
}

/// A recorded [`Arrival`].
#[derive(Clone, Debug)]
struct Way<K> {
    cost: K,
    /// See [`Arrival::limited_depth`].
    depth: usize,
}

impl<K> Arrival<K> {
    /// The depth by which ways compare: 0 without a `max_depth`, since it then makes no difference.
    #[inline]
    fn limited_depth(&self) -> usize {
        if self.max_depth.is_some() { self.depth } else { 0 }
    }
}

impl<S: Eq + Hash, K: Ord> SeenStates<S, K> {
    pub(super) fn new() -> Self {
        Self {
            latest_ways: IndexMap::default(),
            earlier_ways: IndexMap::default(),
            cut_off_ways: 0,
        }
    }

    /// Whether a way to the state at `index` costs at most `cost` and is at most `depth` deep.
    #[inline(always)]
    fn has_way_within(&self, index: usize, cost: &K, depth: usize) -> bool {
        let is_within = |way: &Way<K>| way.cost <= *cost && way.depth <= depth;
        is_within(&self.latest_ways[index])
            || self.earlier_ways.get(&index).is_some_and(|ways| ways.iter().any(is_within))
    }

    /// Does [`Seen::sight`]. `own` makes the copy to keep, and is called only for a new state.
    #[inline(always)]
    fn record<Q: Borrow<S>>(
        &mut self,
        state: Q,
        arrival: Arrival<K>,
        own: fn(Q) -> S,
    ) -> Sighting<K> {
        let (depth, is_cut_off) =
            (arrival.limited_depth(), arrival.max_depth == Some(arrival.depth));
        let hash = self.latest_ways.hasher().hash_one(state.borrow());
        let entry =
            self.latest_ways.raw_entry_mut_v1().from_key_hashed_nocheck(hash, state.borrow());
        let index = match entry {
            RawEntryMut::Occupied(entry) => entry.index(),
            RawEntryMut::Vacant(entry) => {
                entry.insert_hashed_nocheck(hash, own(state), Way { cost: arrival.cost, depth });
                self.cut_off_ways += usize::from(is_cut_off);
                return Sighting::First;
            }
        };
        // A path with more states than have been seen has a cycle. Refuse it, or a cycle of negative
        // cost would never end.
        let has_cycle = arrival.depth >= self.latest_ways.len();
        if has_cycle || self.has_way_within(index, &arrival.cost, depth) {
            return Sighting::NoBetter;
        }
        // Until a path is cut off, compare by cost alone.
        if self.cut_off_ways == 0 && self.has_way_within(index, &arrival.cost, usize::MAX) {
            return Sighting::Shallower(arrival.cost);
        }
        self.cut_off_ways += usize::from(is_cut_off);
        let latest = &mut self.latest_ways[index];
        let old = replace(latest, Way { cost: arrival.cost, depth });
        if latest.cost <= old.cost && latest.depth <= old.depth {
            self.cut_off_ways -= usize::from(arrival.max_depth == Some(old.depth));
        } else {
            self.earlier_ways.entry(index).or_default().push(old);
        }
        Sighting::Better
    }

    #[inline]
    fn dominates(&self, state: &S, arrival: Arrival<&K>) -> bool {
        let index = self.latest_ways.get_index_of(state);
        index.is_some_and(|index| self.has_way_within(index, arrival.cost, arrival.limited_depth()))
    }
}

impl<S: Clone + Eq + Hash, K: Ord> Seen<S, K> for SeenStates<S, K> {
    #[inline(always)]
    fn sight(&mut self, state: &S, arrival: Arrival<K>) -> Sighting<K> {
        self.record(state, arrival, S::clone)
    }

    #[inline]
    fn is_no_better(&mut self, state: &S, arrival: Arrival<&K>) -> bool {
        self.dominates(state, arrival)
    }

    fn is_cut_off(&self) -> bool {
        self.cut_off_ways > 0
    }
}

/// The memory of [`Search::skip_seen_by_key`](super::Search::skip_seen_by_key). The closure `C` gives
/// keys `Q`, and `K` is the strategy's cost.
#[derive(Clone, Debug)]
pub struct SeenKeys<Q, C, K = ()> {
    pub(super) keys: SeenStates<Q, K>,
    pub(super) key: C,
}

impl<S, Q: Eq + Hash, C: FnMut(&S) -> Q, K: Ord> Seen<S, K> for SeenKeys<Q, C, K> {
    #[inline(always)]
    fn sight(&mut self, state: &S, arrival: Arrival<K>) -> Sighting<K> {
        self.keys.record((self.key)(state), arrival, |key| key)
    }

    #[inline]
    fn is_no_better(&mut self, state: &S, arrival: Arrival<&K>) -> bool {
        self.keys.dominates(&(self.key)(state), arrival)
    }

    fn is_cut_off(&self) -> bool {
        self.keys.cut_off_ways > 0
    }
}
