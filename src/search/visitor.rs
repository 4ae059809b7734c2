//! What every strategy does with a state: check it against those seen, test it for a goal, record it
//! in the trail, and ask for its next states.

use super::depth_first::Tree;
use super::seen::{Arrival, Seen, Sighting};
use super::trail::{Origin, Trail};

/// The user's closures and the options of a [`Search`](super::Search).
#[derive(Clone, Debug)]
pub struct Visitor<N, G, V, T> {
    pub next_states: N,
    pub is_goal: G,
    pub max_depth: Option<usize>,
    pub seen: V,
    pub trail: T,
}

/// The methods of a [`Visitor`], as a trait so that no strategy has to repeat the bounds on its
/// parts. `I` iterates over next states, and `K` is the strategy's cost.
pub trait Visit<I: Iterator, K> {
    type Item;

    fn is_goal(&mut self, state: &I::Item) -> bool;

    /// Compares this way to a state with the earlier ones, and records it if it is to be searched.
    fn sight(&mut self, state: &I::Item, cost: K, depth: usize) -> Sighting<K>;

    /// Whether [`sight`](Self::sight) would say [`Sighting::NoBetter`].
    fn is_no_better(&mut self, state: &I::Item, cost: &K, depth: usize) -> bool;

    /// See [`Seen::is_cut_off`].
    fn is_cut_off(&self) -> bool;

    /// Calls `push` if the state has next states to search, and gives its item if `is_yielded`.
    fn expand(
        &mut self,
        state: I::Item,
        origin: Origin,
        is_yielded: bool,
        push: impl FnOnce(I, Origin),
    ) -> Option<Self::Item>;

    /// The whole visit. A [`Sighting::Shallower`] state goes to `set_aside`.
    #[inline(always)]
    fn visit(
        &mut self,
        state: I::Item,
        cost: K,
        origin: Origin,
        push: impl FnOnce(I, Origin),
        set_aside: impl FnOnce(I::Item, K),
    ) -> Option<Self::Item> {
        let is_new_goal = match self.sight(&state, cost, origin.depth) {
            Sighting::First => self.is_goal(&state),
            Sighting::Better => false,
            Sighting::Shallower(cost) => {
                set_aside(state, cost);
                return None;
            }
            Sighting::NoBetter => return None,
        };
        self.expand(state, origin, is_new_goal, push)
    }
}

impl<I: Iterator, C, K, N, G, V, T> Visit<I, K> for Visitor<N, G, V, T>
where
    N: FnMut(&I::Item) -> C,
    C: IntoIterator<IntoIter = I>,
    G: FnMut(&I::Item) -> bool,
    V: Seen<I::Item, K>,
    T: Trail<I::Item>,
{
    type Item = T::Item;

    #[inline(always)]
    fn is_goal(&mut self, state: &I::Item) -> bool {
        (self.is_goal)(state)
    }

    #[inline(always)]
    fn sight(&mut self, state: &I::Item, cost: K, depth: usize) -> Sighting<K> {
        self.seen.sight(state, Arrival { cost, depth, max_depth: self.max_depth })
    }

    #[inline]
    fn is_no_better(&mut self, state: &I::Item, cost: &K, depth: usize) -> bool {
        self.seen.is_no_better(state, Arrival { cost, depth, max_depth: self.max_depth })
    }

    #[inline]
    fn is_cut_off(&self) -> bool {
        self.seen.is_cut_off()
    }

    #[inline(always)]
    fn expand(
        &mut self,
        state: I::Item,
        origin: Origin,
        is_yielded: bool,
        push: impl FnOnce(I, Origin),
    ) -> Option<T::Item> {
        let parent = self.trail.record(&state, origin);
        if self.max_depth != Some(origin.depth) {
            let children = (self.next_states)(&state).into_iter();
            // Most states are leaves. Where the size hint shows it, spare the push and the pop.
            if children.size_hint().1 != Some(0) {
                push(children, Origin { depth: origin.depth + 1, parent });
            }
        }
        is_yielded.then(|| self.trail.item(state))
    }
}

impl<I: Iterator, N, G, V, T> Tree<I> for Visitor<N, G, V, T>
where
    Self: Visit<I, ()>,
{
    type Node = I::Item;
    type Item = <Self as Visit<I, ()>>::Item;

    #[inline(always)]
    fn enter(&mut self, state: I::Item, depth: usize, push: impl FnOnce(I)) -> Option<Self::Item> {
        let push = |children, _| push(children);
        self.visit(state, (), Origin { depth, parent: None }, push, |_, ()| ())
    }
}
