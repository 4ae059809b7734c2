//! What a search yields for a goal: the goal, or the path to it.

use std::iter::successors;

/// A state's place in a [`Trail`], counted from 1 so that an `Option` of it is no larger.
type Place = std::num::NonZeroUsize;

/// Where a state came from.
#[derive(Clone, Copy, Debug, Default)]
pub struct Origin {
    /// The moves from the start.
    pub depth: usize,
    /// `None` in a depth-first search, whose trail is just the current path.
    pub parent: Option<Place>,
}

/// What a search remembers of the states that it takes: nothing for `()`, or enough for [`Paths`].
pub trait Trail<S> {
    type Item;

    /// Notes a state that was taken.
    fn record(&mut self, _: &S, _: Origin) -> Option<Place> {
        None
    }

    /// What to yield for `goal`, which was the last to be recorded.
    fn item(&self, goal: S) -> Self::Item;
}

impl<S> Trail<S> for () {
    type Item = S;

    fn item(&self, goal: S) -> S {
        goal
    }
}

/// The memory of [`Search::paths`](super::Search::paths).
#[derive(Clone, Debug)]
pub struct Paths<S> {
    /// The start comes first. Links are places, so that dropping a long path needs no recursion.
    pub(super) links: Vec<Link<S>>,
}

#[derive(Clone, Debug)]
pub(super) struct Link<S> {
    state: S,
    parent: Option<Place>,
}

impl<S: Clone> Trail<S> for Paths<S> {
    type Item = Vec<S>;

    fn record(&mut self, state: &S, origin: Origin) -> Option<Place> {
        let parent = origin.parent.or_else(|| {
            self.links.truncate(origin.depth);
            Place::new(origin.depth)
        });
        self.links.push(Link { state: state.clone(), parent });
        Place::new(self.links.len())
    }

    fn item(&self, _: S) -> Vec<S> {
        let links = successors(self.links.last(), |link| self.links.get(link.parent?.get() - 1));
        let mut path: Vec<S> = links.map(|link| link.state.clone()).collect();
        path.reverse();
        path
    }
}
