//! Remembering states, each with the best ways in which it was reached.
//!
//! A *way* to a state is the cost and the depth of a path to it. One way *dominates* another if it costs
//! no more and, under a `max_depth`, is no deeper. A state is searched again only by a way that no
//! earlier one dominates.

use std::borrow::Borrow;
use std::hash::{BuildHasher, Hash};
use std::iter::successors;
use std::mem::replace;

use hashbrown::hash_table::Entry;
use hashbrown::{DefaultHashBuilder, HashTable};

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
    /// In fewer moves but no cheaper, which is no gain until `max_depth` cuts a path off. The arrival
    /// is not recorded, and its cost is handed back.
    ///
    /// A depth-first search can drop it. With no path cut off, every route from here to an unseen
    /// state passes through a state on the current path, which has been reached in fewer moves.
    Shallower(K),
    NoBetter,
}

/// A search's memory of states `S`, which it reaches at costs `K`.
pub trait Seen<S, K> {
    /// Records the arrival if it is [`Sighting::First`] or [`Sighting::Better`].
    fn sight(&mut self, state: &S, arrival: Arrival<K>) -> Sighting<K>;

    /// Whether an earlier arrival dominates this one.
    fn is_no_better(&mut self, state: &S, arrival: Arrival<&K>) -> bool;

    /// Whether `max_depth` may be hiding states: some state was reached at that depth, and has not
    /// since been reached in a better way.
    fn is_cut_off(&self) -> bool;
}

impl<S, K> Seen<S, K> for () {
    fn sight(&mut self, _: &S, _: Arrival<K>) -> Sighting<K> {
        Sighting::First
    }

    fn is_no_better(&mut self, _: &S, _: Arrival<&K>) -> bool {
        false
    }

    fn is_cut_off(&self) -> bool {
        false
    }
}

/// The memory of [`Search::skip_seen`](super::Search::skip_seen). `K` is the strategy's cost.
#[derive(Clone, Debug)]
pub struct SeenStates<S, K = ()> {
    /// Each state with its latest way, in order of first arrival. The states that a search meets again
    /// are mostly recent ones, which this order keeps close together in memory.
    states: Vec<(S, Way<K>)>,
    /// Indices into `states`, by the hash of the state.
    indices: HashTable<u32>,
    hasher: DefaultHashBuilder,
    /// The ways that a later one replaced without dominating them.
    earlier_ways: Vec<Way<K>>,
    /// How many of all the ways end at `max_depth`.
    cut_off_ways: usize,
}

/// A recorded [`Arrival`].
#[derive(Clone, Debug)]
struct Way<K> {
    cost: K,
    /// See [`Arrival::limited_depth`].
    depth: u32,
    /// The index in `earlier_ways` of the way before this one to the same state, or [`NO_WAY`].
    earlier: u32,
}

/// The factor by which a full hash table grows. Its slots take five bytes, so this wastes little, and it
/// hashes each state fewer times than doubling would.
const TABLE_GROWTH: usize = 4;

/// An index that is out of bounds. An `Option` would make every state's entry larger.
const NO_WAY: u32 = u32::MAX;

impl<K> Arrival<K> {
    /// The depth by which ways compare: 0 without a `max_depth`, since it then makes no difference.
    #[inline]
    fn limited_depth(&self) -> u32 {
        // It fits: a way that is recorded has fewer moves than there are states.
        if self.max_depth.is_some() { self.depth as u32 } else { 0 }
    }
}

impl<K: Ord> Way<K> {
    /// Whether this way or one before it costs at most `cost` and is at most `depth` deep.
    #[inline(always)]
    fn any_within(&self, cost: &K, depth: u32, earlier_ways: &[Self]) -> bool {
        let is_within = |way: &Self| way.cost <= *cost && way.depth <= depth;
        let before = |way: &Self| earlier_ways.get(way.earlier as usize);
        is_within(self) || successors(before(self), |way| before(way)).any(is_within)
    }
}

fn to_index(len: usize) -> u32 {
    len.try_into().expect("a search can remember at most 2³² states")
}

impl<S: Eq + Hash, K: Ord> SeenStates<S, K> {
    pub(super) fn new() -> Self {
        Self {
            states: Vec::new(),
            indices: HashTable::new(),
            hasher: DefaultHashBuilder::default(),
            earlier_ways: Vec::new(),
            cut_off_ways: 0,
        }
    }

    /// Does [`Seen::sight`]. `own` makes the copy to keep, and is called only for a new state.
    #[inline(always)]
    fn record<Q: Borrow<S>>(
        &mut self,
        state: Q,
        arrival: Arrival<K>,
        own: impl FnOnce(Q) -> S,
    ) -> Sighting<K> {
        if self.indices.len() == self.indices.capacity() {
            self.grow();
        }
        let Self { states, indices, hasher, .. } = self;
        let is_same = |&index: &u32| states[index as usize].0 == *state.borrow();
        let rehash = |&index: &u32| hasher.hash_one(&states[index as usize].0);
        match indices.entry(hasher.hash_one(state.borrow()), is_same, rehash) {
            Entry::Vacant(slot) => {
                slot.insert(to_index(states.len()));
                self.cut_off_ways += usize::from(arrival.max_depth == Some(arrival.depth));
                let depth = arrival.limited_depth();
                states.push((own(state), Way { cost: arrival.cost, depth, earlier: NO_WAY }));
                Sighting::First
            }
            Entry::Occupied(entry) => {
                let index = *entry.get() as usize;
                self.record_again(index, arrival)
            }
        }
    }

    #[inline(always)]
    fn record_again(&mut self, index: usize, arrival: Arrival<K>) -> Sighting<K> {
        // A path with more states than have been seen has a cycle. Refuse it, or a cycle of negative
        // cost would never end.
        let has_cycle = arrival.depth >= self.states.len();
        let (latest, depth) = (&mut self.states[index].1, arrival.limited_depth());
        let any_within = |depth| latest.any_within(&arrival.cost, depth, &self.earlier_ways);
        if has_cycle || any_within(depth) {
            return Sighting::NoBetter;
        }
        // Until a path is cut off, compare by cost alone.
        if self.cut_off_ways == 0 && any_within(u32::MAX) {
            return Sighting::Shallower(arrival.cost);
        }
        self.cut_off_ways += usize::from(arrival.max_depth == Some(arrival.depth));
        let old = replace(latest, Way { cost: arrival.cost, depth, earlier: latest.earlier });
        if latest.cost <= old.cost && latest.depth <= old.depth {
            self.cut_off_ways -= usize::from(arrival.max_depth == Some(old.depth as usize));
        } else {
            latest.earlier = to_index(self.earlier_ways.len());
            self.earlier_ways.push(old);
        }
        Sighting::Better
    }

    /// Rebuilds `indices` with more room. This reads `states` in order, which is kinder to the cache
    /// than the hash table's own growth.
    #[cold]
    fn grow(&mut self) {
        self.indices = HashTable::with_capacity(TABLE_GROWTH * self.indices.len().max(1));
        for ((state, _), index) in self.states.iter().zip(0..) {
            self.indices
                .insert_unique(self.hasher.hash_one(state), index, |_| unreachable!("it has room"));
        }
    }

    #[inline]
    fn dominates(&self, state: &S, arrival: Arrival<&K>) -> bool {
        let entry = |&index: &u32| &self.states[index as usize];
        let index =
            self.indices.find(self.hasher.hash_one(state), |index| entry(index).0 == *state);
        index.is_some_and(|index| {
            entry(index).1.any_within(arrival.cost, arrival.limited_depth(), &self.earlier_ways)
        })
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
    keys: SeenStates<Q, K>,
    key: C,
}

impl<Q: Eq + Hash, C, K: Ord> SeenKeys<Q, C, K> {
    pub(super) fn new(key: C) -> Self {
        Self { keys: SeenStates::new(), key }
    }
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
