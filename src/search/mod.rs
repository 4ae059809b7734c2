//! Lazy searches for any problem that has a start, next states and a goal test.
//!
//! ```
//! use queens::search;
//!
//! // The shortest way from 1 to 10, if a move adds 1 or doubles.
//! let mut ways = search::breadth_first(1, |&n| [n + 1, n * 2], |&n| n == 10).paths();
//! assert_eq!(ways.next(), Some(vec![1, 2, 4, 5, 10]));
//! ```
//!
//! [`depth_first()`], [`breadth_first()`], [`best_first()`] and [`branch_and_bound()`] make a new
//! state for each move, and return a [`Search`], which has the options. [`in_place()`] and
//! [`tuples()`] change one state and change it back, which is faster where states are costly to
//! copy. [`exact_cover()`] and [`pairwise()`] are the fastest by far, where a problem fits them: if each
//! of some things must be covered once, or all the rules are about pairs of values. The
//! [guide](crate::guide::your_own_search) says which to use for what.
//!
//! # Threads
//!
//! With the feature `rayon`, [`depth_first()`] without `skip_seen`, [`in_place()`], [`tuples()`],
//! [`exact_cover()`] and [`pairwise()`] are `IntoParallelIterator` if their closures, states and moves
//! are `Clone` and `Send`. The [guide](crate::guide::your_own_search#threads) has an example and the details.

mod best_first;
mod branch_and_bound;
mod breadth_first;
mod covers;
mod depth_first;
mod in_place;
#[cfg(feature = "rayon")]
mod parallel;
mod seen;
mod strategy;
mod trail;
mod tuples;
mod visitor;

use std::hash::Hash;

pub use best_first::{BestFirst, best_first};
pub use branch_and_bound::{BranchAndBound, branch_and_bound};
pub use breadth_first::{BreadthFirst, breadth_first};
pub use covers::{ExactCover, MAX_VALUES, Pairwise, exact_cover, pairwise};
pub use depth_first::{DepthFirst, depth_first};
pub use in_place::{InPlace, Moves, in_place};
pub use seen::{SeenKeys, SeenStates};
pub use trail::Paths;
pub use tuples::{Tuples, tuples};

pub use crate::support::resumable::Interrupted;

use crate::support::resumable::{Resumable, Steps, public_iterator};
use strategy::{Strategy, Traversal};
use trail::Trail;
use visitor::Visitor;

/// A lazy iterator over every goal that can be reached from a start, the start included.
///
/// A goal's own next states are searched too. `next_states` is called on a goal just before the goal
/// is handed over, but nothing is taken from its result until the following item is asked for.
///
/// The options combine in any order: with both `skip_seen` and `max_depth`, no goal within the depth is
/// lost. Set them before taking the first item. Without options, states need not be `Clone` or `Hash`.
///
/// `F` is the strategy, `N` and `G` are the two closures, and `V` and `T` are `()` until
/// [`skip_seen`](Self::skip_seen) and [`paths`](Self::paths) replace them.
#[derive(Clone, derive_more::Debug)]
#[debug("Search {{ max_depth: {:?}, .. }}", stream.steps().visitor.max_depth)]
#[must_use = "searches are lazy and do nothing unless consumed"]
pub struct Search<S, F, N, G, V = (), T: Trail<S> = ()> {
    #[expect(clippy::type_complexity, reason = "an alias would be used only here")]
    stream: Resumable<Traversal<S, F, Visitor<N, G, V, T>>, T::Item>,
}

impl<S, F, N, G> Search<S, F, N, G> {
    fn new(start: S, strategy: F, next_states: N, is_goal: G) -> Self {
        let visitor = Visitor { next_states, is_goal, max_depth: None, seen: (), trail: () };
        Self { stream: Resumable::new(Traversal { start: Some(start), strategy, visitor }) }
    }
}

impl<S, F, N, G, V, T: Trail<S>> Search<S, F, N, G, V, T> {
    /// Searches no state more than `depth` moves from the start.
    ///
    /// ```
    /// # use queens::search::depth_first;
    /// let tree = depth_first(1, |&n| [2 * n, 2 * n + 1], |_| true);
    /// assert!(tree.max_depth(2).eq([1, 2, 4, 5, 3, 6, 7]));
    /// ```
    ///
    /// # Panics
    ///
    /// If the search has begun.
    #[track_caller]
    pub fn max_depth(self, depth: usize) -> Self {
        self.with(|_, seen, trail| (Some(depth), seen, trail))
    }

    /// Changes `max_depth`, `seen` and `trail`, and checks that the search has not begun.
    #[track_caller]
    fn with<W, U: Trail<S>>(
        self,
        change: impl FnOnce(Option<usize>, V, T) -> (Option<usize>, W, U),
    ) -> Search<S, F, N, G, W, U> {
        let Traversal { start, strategy, visitor } = self.stream.into_steps();
        assert!(start.is_some(), "set a search's options before taking its first item");
        let Visitor { next_states, is_goal, max_depth, seen, trail } = visitor;
        let (max_depth, seen, trail) = change(max_depth, seen, trail);
        let visitor = Visitor { next_states, is_goal, max_depth, seen, trail };
        Search { stream: Resumable::new(Traversal { start, strategy, visitor }) }
    }
}

impl<S, F: Strategy<S, Visitor<N, G, (), T>>, N, G, T: Trail<S>> Search<S, F, N, G, (), T> {
    /// Takes each state once, so that the search ends on a graph with cycles.
    ///
    /// Keeps a clone of every state. A state is searched again, but not yielded again, if it is
    /// reached at a lower cost. So is one that is reached in fewer moves, once
    /// [`max_depth`](Self::max_depth) has cut a path off.
    ///
    /// ```
    /// # use queens::search::depth_first;
    /// let clock = depth_first(0, |&hour| [(hour + 3) % 12], |_| true);
    /// assert!(clock.skip_seen().eq([0, 3, 6, 9]));
    /// ```
    ///
    /// # Panics
    ///
    /// If the search has begun.
    #[track_caller]
    pub fn skip_seen(self) -> Search<S, F, N, G, SeenStates<S, F::Cost>, T>
    where
        S: Clone + Eq + Hash,
    {
        self.with(|depth, (), trail| (depth, SeenStates::new(), trail))
    }

    /// Like [`skip_seen`](Self::skip_seen), but states with the same key count as one state.
    ///
    /// Use it when a state carries its history, such as the cost so far. Only the keys are kept.
    ///
    /// # Panics
    ///
    /// If the search has begun.
    #[track_caller]
    #[expect(clippy::type_complexity, reason = "an alias would hide the type from the docs")]
    pub fn skip_seen_by_key<K, C>(self, key: C) -> Search<S, F, N, G, SeenKeys<K, C, F::Cost>, T>
    where
        K: Eq + Hash,
        C: FnMut(&S) -> K,
    {
        self.with(|depth, (), trail| (depth, SeenKeys { keys: SeenStates::new(), key }, trail))
    }
}

impl<S: Clone, F, N, G, V> Search<S, F, N, G, V> {
    /// Yields the states from the start to each goal, both included, in place of the goal.
    ///
    /// The depth-first strategies keep the current path. The others keep every state that they took.
    ///
    /// # Panics
    ///
    /// If the search has begun.
    #[track_caller]
    pub fn paths(self) -> Search<S, F, N, G, V, Paths<S>> {
        self.with(|depth, seen, ()| (depth, seen, Paths { links: Vec::new() }))
    }
}

public_iterator! {
    /// ```
    /// use queens::search::{Interrupted, depth_first};
    ///
    /// let mut endless = depth_first(0_u64, |&n| (n == 0).then_some(1..).into_iter().flatten(), |_| false);
    /// assert_eq!(endless.next_until(|| true), Err(Interrupted));
    /// ```
    [S, F: Strategy<S, Visitor<N, G, V, T>, Item = T::Item>, N, G, V, T: Trail<S>]
    Search<S, F, N, G, V, T> => T::Item, #[inline] {}
}

impl<S, F, N, G, V, T> Steps for Traversal<S, F, Visitor<N, G, V, T>>
where
    F: Strategy<S, Visitor<N, G, V, T>>,
{
    type Found = F::Item;
    type Output = F::Item;

    fn output(&self, item: F::Item) -> F::Item {
        item
    }

    #[inline]
    fn next_found(&mut self) -> Option<F::Item> {
        self.next_item()
    }
}

#[cfg(feature = "rayon")]
crate::support::bridge::parallel_iterator! {
    [
        S: Send, I: IntoIterator<Item = S, IntoIter: Send>, T: Trail<S, Item: Send> + Clone + Send,
        N: FnMut(&S) -> I + Clone + Send, G: FnMut(&S) -> bool + Clone + Send
    ] Search<S, DepthFirst<I::IntoIter>, N, G, (), T> => T::Item, by parallel::Splitting::new {}
}
