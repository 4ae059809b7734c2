//! Nested lazy iterators, kept on a `Vec`: the loop of every depth-first search.

use std::mem::replace;

use crate::support::step::Step;

/// The limit on the nodes of a step that need never be interrupted.
pub const UNLIMITED: usize = usize::MAX;

/// What a depth-first search does at each node. `I` iterates over the children of a node.
pub trait Tree<I: Iterator> {
    type Item;

    /// Visits a node. Calls `push` if it has children to search, and gives an item if it is a goal.
    fn enter(&mut self, node: I::Item, depth: usize, push: impl FnOnce(I)) -> Option<Self::Item>;

    /// Called once for each `push`, when those children are done.
    #[inline]
    fn leave(&mut self) {}
}

/// Tells the compiler that the branch which calls it is rare.
#[cold]
fn cold() {}

/// The current path of a depth-first search.
#[derive(Clone, Debug)]
pub struct Stack<I> {
    /// A *frame* holds the children still to come of one node on the path. The outermost is first.
    frames: Vec<I>,
    /// The depth of the outermost frame's nodes. It is 1 unless the search has been split among threads.
    outermost_depth: usize,
}

impl<I: Iterator> Stack<I> {
    pub fn new() -> Self {
        Self::below(0)
    }

    /// An empty stack, for the subtrees of nodes at `depth`.
    pub fn below(depth: usize) -> Self {
        Self { frames: Vec::new(), outermost_depth: depth + 1 }
    }

    /// The depth of the node whose children are the outermost frame.
    #[inline]
    pub fn root_depth(&self) -> usize {
        self.outermost_depth - 1
    }

    /// Visits the node that all frames will lie under. The stack must be empty.
    #[inline]
    pub fn enter_root<T: Tree<I>>(&mut self, tree: &mut T, root: I::Item) -> Step<T::Item> {
        debug_assert!(self.frames.is_empty());
        tree.enter(root, self.root_depth(), |children| self.push(children)).into()
    }

    #[inline]
    pub fn push(&mut self, children: I) {
        self.frames.push(children);
    }

    /// Takes one step, which ends at the first item or after `max_nodes` nodes.
    #[inline(always)]
    pub fn step<T: Tree<I>>(&mut self, tree: &mut T, max_nodes: usize) -> Option<Step<T::Item>> {
        // Out of the `Vec`, the innermost frame can stay in registers.
        let mut innermost = self.frames.pop()?;
        let mut allowed = 0..max_nodes;
        // Inlined with `UNLIMITED`, the counting folds away, which saves a fifth where nodes are cheap.
        loop {
            if max_nodes != UNLIMITED && allowed.next().is_none() {
                cold();
                break;
            }
            let Some(node) = innermost.next() else {
                tree.leave();
                innermost = self.frames.pop()?;
                continue;
            };
            let depth = self.outermost_depth + self.frames.len();
            let descend = |children| self.frames.push(replace(&mut innermost, children));
            if let Some(item) = tree.enter(node, depth, descend) {
                self.frames.push(innermost);
                return Some(Step::Found(item));
            }
        }
        self.frames.push(innermost);
        Some(Step::Working)
    }
}

#[cfg(feature = "rayon")]
impl<I> Stack<I> {
    pub fn frame_count(&self) -> usize {
        self.frames.len()
    }

    /// Removes frames, the outermost first, until `take` returns `Some` for one, and returns that.
    pub fn take_outermost<R>(&mut self, take: impl FnMut(I) -> Option<R>) -> Option<R> {
        let count = self.frames.len();
        let mut frames = std::mem::take(&mut self.frames).into_iter();
        let taken = frames.find_map(take);
        self.frames = frames.collect();
        self.outermost_depth += count - self.frames.len();
        taken
    }
}
