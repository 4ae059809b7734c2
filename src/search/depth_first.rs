//! Depth-first search: nested lazy iterators, kept on a `Vec`. `in_place`, `tuples` and
//! `branch_and_bound` run the same loop, each on its own kind of [`Tree`].

use std::hint::cold_path;
use std::mem::replace;

use super::Search;
use super::strategy::{Strategy, Traversal, UNLIMITED};
use crate::support::step::Step;

/// Finds every goal by backtracking: it exhausts each next state before it takes the one after.
///
/// Next states are taken one at a time, so they may be endless. Memory is one iterator per state on
/// the current path, on the heap, so depth costs no call stack. Without `skip_seen`, it can run on
/// [several threads](super#threads).
///
/// ```
/// use queens::{Board, search};
///
/// let boards = search::depth_first(Board::new(8), Board::next_states, Board::is_goal);
/// assert_eq!(boards.count(), 92);
/// ```
pub fn depth_first<S, I, N, G>(
    start: S,
    next_states: N,
    is_goal: G,
) -> Search<S, DepthFirst<I::IntoIter>, N, G>
where
    N: FnMut(&S) -> I,
    I: IntoIterator<Item = S>,
    G: FnMut(&S) -> bool,
{
    Search::new(start, DepthFirst::at_depth(0), next_states, is_goal)
}

/// What a depth-first search does at each node. `I` iterates over the children of a node.
pub trait Tree<I: Iterator> {
    /// The start, or a child.
    type Node: From<I::Item>;
    type Item;

    /// Visits a node. Calls `push` if it has children to search, and gives an item if it is a goal.
    fn enter(&mut self, node: Self::Node, depth: usize, push: impl FnOnce(I))
    -> Option<Self::Item>;

    /// Called once for each `push`, when those children are done.
    #[inline]
    fn leave(&mut self) {}
}

/// The steps of a depth-first search of the tree `T`.
pub type Backtracking<I, T> = Traversal<<T as Tree<I>>::Node, DepthFirst<I>, T>;

/// The strategy of [`depth_first`].
#[derive(Clone, Debug)]
pub struct DepthFirst<I> {
    /// A *frame* holds the children still to come of one node on the path. The outermost is first.
    pub(super) frames: Vec<I>,
    /// The depth of the outermost frame's parent: 0 unless the search has been split among threads.
    pub(super) root_depth: usize,
}

impl<I> DepthFirst<I> {
    pub(super) fn at_depth(root_depth: usize) -> Self {
        Self { frames: Vec::new(), root_depth }
    }
}

impl<I: Iterator, T: Tree<I>> Strategy<T::Node, T> for DepthFirst<I> {
    type Cost = ();
    type Item = T::Item;

    fn begin(&mut self, tree: &mut T, start: T::Node) -> Step<T::Item> {
        tree.enter(start, self.root_depth, |children| self.frames.push(children)).into()
    }

    #[inline(always)]
    fn step(&mut self, tree: &mut T, max_nodes: usize) -> Option<Step<T::Item>> {
        // Out of the `Vec`, the innermost frame can stay in registers.
        let mut innermost = self.frames.pop()?;
        let mut allowed = 0..max_nodes;
        // Inlined with `UNLIMITED`, the counting folds away, which saves a fifth where nodes are cheap.
        loop {
            if max_nodes != UNLIMITED && allowed.next().is_none() {
                cold_path();
                break;
            }
            let Some(node) = innermost.next() else {
                tree.leave();
                innermost = self.frames.pop()?;
                continue;
            };
            let depth = self.root_depth + self.frames.len() + 1;
            let descend = |children| self.frames.push(replace(&mut innermost, children));
            if let Some(item) = tree.enter(node.into(), depth, descend) {
                self.frames.push(innermost);
                return Some(Step::Found(item));
            }
        }
        self.frames.push(innermost);
        Some(Step::Working)
    }
}
