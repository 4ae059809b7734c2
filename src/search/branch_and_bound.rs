//! Depth-first, without the subtrees that can't beat the best goal so far.

use super::Search;
use super::depth_first::{DepthFirst, Tree};
use super::seen::Sighting;
use super::strategy::Strategy;
use super::trail::Origin;
use super::visitor::Visit;
use crate::support::step::Step;

/// Searches depth-first, and yields each goal that is cheaper than all before it. The last is the best.
///
/// For a goal, `bound` is its cost. For any other state it is a lower bound: at most the cost of
/// every goal under it. Such a state is skipped unless its bound is below the best cost so far, so
/// a tight bound and cheap next states first make the search fast. A goal's cost says nothing of the
/// goals under it, so its next states are always searched. To maximise, wrap the bound in
/// [`Reverse`](std::cmp::Reverse).
///
/// Under `skip_seen_by_key`, a state is searched again if it is reached with a lower bound, and a goal
/// is then yielded again if it is the best so far.
///
/// ```
/// use queens::search::branch_and_bound;
///
/// // The fewest coins that make 30. A state is the sum that is left and the coins so far.
/// let pay = |&(left, coins): &(u32, u32)| {
///     [25, 10, 1].into_iter().filter_map(move |coin| Some((left.checked_sub(coin)?, coins + 1)))
/// };
/// let at_least = |&(left, coins): &(u32, u32)| coins + left.div_ceil(25);
/// let better_and_better = branch_and_bound((30, 0), pay, |&(left, _)| left == 0, at_least);
/// assert!(better_and_better.eq([(0, 6), (0, 3)]));
/// ```
pub fn branch_and_bound<S, I, N, G, B, K>(
    start: S,
    next_states: N,
    is_goal: G,
    bound: B,
) -> Search<S, BranchAndBound<I::IntoIter, B, K>, N, G>
where
    N: FnMut(&S) -> I,
    I: IntoIterator<Item = S>,
    G: FnMut(&S) -> bool,
    B: FnMut(&S) -> K,
    K: Ord,
{
    let strategy = BranchAndBound { depth_first: DepthFirst::at_depth(0), bound, best: None };
    Search::new(start, strategy, next_states, is_goal)
}

/// The strategy of [`branch_and_bound`].
#[derive(Clone, Debug)]
pub struct BranchAndBound<I, B, K> {
    depth_first: DepthFirst<I>,
    bound: B,
    /// The cost of the last goal yielded.
    best: Option<K>,
}

impl<I, B, K, V> Strategy<I::Item, V> for BranchAndBound<I, B, K>
where
    I: Iterator,
    B: FnMut(&I::Item) -> K,
    K: Ord,
    V: Visit<I, K>,
{
    type Cost = K;
    type Item = V::Item;

    fn begin(&mut self, visitor: &mut V, start: I::Item) -> Step<V::Item> {
        let Self { depth_first, bound, best } = self;
        depth_first.begin(&mut Pruned { visitor, bound, best }, start)
    }

    #[inline]
    fn step(&mut self, visitor: &mut V, max_nodes: usize) -> Option<Step<V::Item>> {
        let Self { depth_first, bound, best } = self;
        depth_first.step(&mut Pruned { visitor, bound, best }, max_nodes)
    }
}

/// The tree of `visitor`, without the states whose bound is no better than `best`.
struct Pruned<'a, V, B, K> {
    visitor: &'a mut V,
    bound: &'a mut B,
    best: &'a mut Option<K>,
}

impl<I, B, K, V> Tree<I> for Pruned<'_, V, B, K>
where
    I: Iterator,
    B: FnMut(&I::Item) -> K,
    K: Ord,
    V: Visit<I, K>,
{
    type Node = I::Item;
    type Item = V::Item;

    #[inline(always)]
    fn enter(&mut self, state: I::Item, depth: usize, push: impl FnOnce(I)) -> Option<V::Item> {
        let bound = (self.bound)(&state);
        let is_below_best = self.best.as_ref().is_none_or(|best| bound < *best);
        let is_goal = self.visitor.is_goal(&state);
        if !is_below_best && !is_goal {
            return None;
        }
        // A shallower way is no use: see `Sighting::Shallower`.
        if let Sighting::Shallower(_) | Sighting::NoBetter =
            self.visitor.sight(&state, bound, depth)
        {
            return None;
        }
        let is_best = is_goal && is_below_best;
        if is_best {
            // The first value went to `sight`, and costs need not be `Clone`.
            *self.best = Some((self.bound)(&state));
        }
        let push = |children, _| push(children);
        self.visitor.expand(state, Origin { depth, parent: None }, is_best, push)
    }
}
