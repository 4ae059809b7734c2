//! What a search yields for a goal: the goal, or the path to it.

use std::iter::successors;

use super::frontier::Origin;

pub trait Trail<S> {
    type Item;

    /// Notes a state that was taken, and returns its place.
    fn record(&mut self, state: &S, origin: Origin, backtracks: bool) -> usize;

    fn item(&self, goal: S, place: usize) -> Self::Item;
}

impl<S> Trail<S> for () {
    type Item = S;

    fn record(&mut self, _: &S, _: Origin, _: bool) -> usize {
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

    fn record(&mut self, state: &S, origin: Origin, backtracks: bool) -> usize {
        if backtracks {
            self.links.truncate(origin.depth);
        }
        self.links.push(Link { state: state.clone(), parent: origin.parent });
        self.links.len() - 1
    }

    fn item(&self, _: S, place: usize) -> Vec<S> {
        let places = successors(Some(place), |&at| (at > 0).then(|| self.links[at].parent));
        let mut path: Vec<S> = places.map(|at| self.links[at].state.clone()).collect();
        path.reverse();
        path
    }
}
