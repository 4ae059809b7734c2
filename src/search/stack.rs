//! Nested lazy iterators, kept on a `Vec`: the loop of every depth-first search.

use std::mem::replace;

use crate::support::step::Step;

/// What a depth-first search does at each node. `I` iterates over the children of a node.
pub trait Tree<I: Iterator> {
    type Item;

    /// Visits a node. Calls `push` if it has children to search, and gives an item if it is a goal.
    fn enter(&mut self, node: I::Item, depth: usize, push: impl FnOnce(I)) -> Option<Self::Item>;

    /// Called once for each `push`, when those children are done.
    #[inline]
    fn leave(&mut self) {}
}

/// The current path of a depth-first search.
#[derive(Clone, Debug)]
pub struct Stack<I> {
    /// A *level* holds the children still to come of one node on the path. The outermost is first.
    levels: Vec<I>,
    /// The depth of the outermost level's nodes. It is 1 unless the search has been split.
    outermost_depth: usize,
}

impl<I: Iterator> Stack<I> {
    pub fn new() -> Self {
        Self::below(0)
    }

    /// An empty stack, for the subtrees of nodes at `depth`.
    pub fn below(depth: usize) -> Self {
        Self { levels: Vec::new(), outermost_depth: depth + 1 }
    }

    /// The depth of the node whose children are the outermost level.
    #[inline]
    pub fn root_depth(&self) -> usize {
        self.outermost_depth - 1
    }

    /// Visits the node that all levels will lie under. The stack must be empty.
    #[inline]
    pub fn enter_root<T: Tree<I>>(&mut self, tree: &mut T, root: I::Item) -> Step<T::Item> {
        debug_assert!(self.levels.is_empty());
        tree.enter(root, self.root_depth(), |children| self.push(children)).into()
    }

    #[inline]
    pub fn push(&mut self, children: I) {
        self.levels.push(children);
    }

    /// Takes one step, which ends at the first item or after `max_nodes` nodes.
    #[inline]
    pub fn step<T: Tree<I>>(&mut self, tree: &mut T, max_nodes: usize) -> Option<Step<T::Item>> {
        // Out of the `Vec`, the innermost level can stay in registers.
        let mut innermost = self.levels.pop()?;
        for _ in 0..max_nodes {
            let Some(node) = innermost.next() else {
                tree.leave();
                innermost = self.levels.pop()?;
                continue;
            };
            let depth = self.outermost_depth + self.levels.len();
            let descend = |children| self.levels.push(replace(&mut innermost, children));
            if let Some(item) = tree.enter(node, depth, descend) {
                self.levels.push(innermost);
                return Some(Step::Found(item));
            }
        }
        self.levels.push(innermost);
        Some(Step::Working)
    }
}

#[cfg(feature = "rayon")]
impl<I> Stack<I> {
    pub fn level_count(&self) -> usize {
        self.levels.len()
    }

    /// Removes levels, the outermost first, until `take` gives something for one.
    pub fn take_outermost<R>(&mut self, take: impl FnMut(I) -> Option<R>) -> Option<R> {
        let count = self.levels.len();
        let mut levels = std::mem::take(&mut self.levels).into_iter();
        let taken = levels.find_map(take);
        self.levels = levels.collect();
        self.outermost_depth += count - self.levels.len();
        taken
    }
}
