//! What a search yields for a goal: the goal, or the path to it.

use std::iter::successors;

use super::strategy::Origin;

/// Which states a trail must keep: only the current path for a depth-first search, else all.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Keep {
    CurrentPath,
    All,
}

/// What a search remembers of the states that it takes: nothing for `()`, or enough for [`Paths`].
pub trait Trail<S> {
    type Item;

    /// Notes a state that was taken, and returns its index.
    fn record(&mut self, state: &S, origin: Origin, keep: Keep) -> usize;

    /// What to yield for `goal`, which was recorded at `index`.
    fn item(&self, goal: S, index: usize) -> Self::Item;
}

impl<S> Trail<S> for () {
    type Item = S;

    fn record(&mut self, _: &S, _: Origin, _: Keep) -> usize {
        0
    }

    fn item(&self, goal: S, _: usize) -> S {
        goal
    }
}

/// The memory of [`Search::paths`](super::Search::paths).
#[derive(Clone, Debug)]
pub struct Paths<S> {
    /// The start comes first. Links are indices, so that dropping a long path needs no recursion.
    links: Vec<Link<S>>,
}

#[derive(Clone, Debug)]
struct Link<S> {
    state: S,
    parent: usize,
}

impl<S> Paths<S> {
    pub(super) fn new() -> Self {
        Self { links: Vec::new() }
    }
}

impl<S: Clone> Trail<S> for Paths<S> {
    type Item = Vec<S>;

    fn record(&mut self, state: &S, origin: Origin, keep: Keep) -> usize {
        if keep == Keep::CurrentPath {
            self.links.truncate(origin.depth);
        }
        self.links.push(Link { state: state.clone(), parent: origin.parent });
        self.links.len() - 1
    }

    fn item(&self, _: S, index: usize) -> Vec<S> {
        let indices = successors(Some(index), |&at| (at > 0).then(|| self.links[at].parent));
        let mut path: Vec<S> = indices.map(|at| self.links[at].state.clone()).collect();
        path.reverse();
        path
    }
}
