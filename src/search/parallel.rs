//! The depth-first searches as [`rayon`] iterators: how to split a [`DepthFirst`].
//!
//! A split gives away the work that comes last in the search's order, which is in the outermost frame.
//! That is a lazy iterator and can't be cut in two, so the split first takes some nodes from it ahead of
//! time. If those are all its nodes, half of them are given away. Otherwise they are kept, and the rest
//! of the iterator, which may be endless, is given away.

use std::collections::VecDeque;
use std::mem::take;
use std::time::Duration;

use super::depth_first::{Backtracking, DepthFirst, Tree};
use super::strategy::{Strategy, Traversal};
use crate::support::resumable::Steps;
use crate::support::split::Split;
use crate::support::step::Step;
use crate::support::timer::Timer;

/// The most nodes that are taken from a frame ahead of time. More would spread a wide frame of tiny
/// subtrees better, and hold more states in memory.
const MAX_NODES_AHEAD: usize = 1024;

/// Taking nodes ahead of time also ends after this long, where they are slow to make.
const MAX_TIME_AHEAD: Duration = Duration::from_micros(100);

/// About how long a step should take. Longer steps would make quick nodes cheaper, and keep an idle
/// thread waiting.
const STEP_TIME: Duration = Duration::from_micros(10);

/// The most nodes in one step, which bounds the wait when nodes suddenly turn slow.
const MAX_NODES_PER_STEP: usize = 2048;

/// The roots of subtrees that are still to be searched, all children of one node.
struct Siblings<I: Iterator> {
    ahead: VecDeque<I::Item>,
    /// Comes after `ahead`. `None` once it has ended.
    rest: Option<I>,
}

impl<I: Iterator> Siblings<I> {
    fn new(rest: Option<I>) -> Self {
        Self { ahead: VecDeque::new(), rest }
    }

    fn next(&mut self) -> Option<I::Item> {
        self.ahead.pop_front().or_else(|| self.next_of_rest())
    }

    fn next_of_rest(&mut self) -> Option<I::Item> {
        let node = self.rest.as_mut()?.next();
        if node.is_none() {
            self.rest = None;
        }
        node
    }

    fn is_single(&self) -> bool {
        self.ahead.len() == 1 && self.rest.is_none()
    }

    /// Takes nodes ahead of time, and tells whether there are any.
    fn look_ahead(&mut self) -> bool {
        let mut timer = Timer::default();
        while self.ahead.len() < MAX_NODES_AHEAD
            && let Some(node) = self.next_of_rest()
        {
            self.ahead.push_back(node);
            if timer.ends_period(MAX_TIME_AHEAD) {
                break;
            }
        }
        !self.ahead.is_empty()
    }

    /// Removes the later siblings: `rest` if it goes on, and otherwise half of `ahead`, rounded up.
    fn split_off(&mut self) -> Self {
        match self.rest.take() {
            None => Self { ahead: self.ahead.split_off(self.ahead.len() / 2), rest: None },
            rest => Self::new(rest),
        }
    }
}

/// The steps of a depth-first search, in the form that can [`Split`].
pub struct Splitting<I: Iterator, T: Tree<I>> {
    search: Backtracking<I, T>,
    /// They come after `search`. Each in turn becomes its root.
    siblings: Siblings<I>,
    /// Doubles and halves so that a step takes about [`STEP_TIME`].
    nodes_per_step: usize,
    timer: Timer,
}

impl<I: Iterator, T: Tree<I>> Splitting<I, T> {
    pub fn new(search: Backtracking<I, T>) -> Self {
        Self { search, siblings: Siblings::new(None), nodes_per_step: 1, timer: Timer::default() }
    }
}

impl<I: Iterator, T: Tree<I>> Iterator for Splitting<I, T> {
    type Item = Step<T::Item>;

    // On its own, the loop over the nodes has the registers to itself.
    #[inline(never)]
    fn next(&mut self) -> Option<Self::Item> {
        let Some(step) = self.search.step(self.nodes_per_step) else {
            let root = self.siblings.next()?.into();
            return Some(self.search.strategy.begin(&mut self.search.visitor, root));
        };
        if let Step::Working = step {
            self.nodes_per_step = match self.timer.ends_period(STEP_TIME) {
                true => self.nodes_per_step.div_ceil(2),
                false => MAX_NODES_PER_STEP.min(2 * self.nodes_per_step),
            };
        }
        Some(step)
    }
}

impl<I: Iterator, T: Tree<I>> Steps for Splitting<I, T>
where
    Backtracking<I, T>: Steps<Found = T::Item>,
{
    type Found = T::Item;
    type Output = <Backtracking<I, T> as Steps>::Output;

    #[inline]
    fn output(&self, found: T::Item) -> Self::Output {
        self.search.output(found)
    }
}

impl<I: Iterator, T: Tree<I> + Clone> Split for Splitting<I, T> {
    fn split(&mut self) -> Option<Self> {
        let DepthFirst { frames, root_depth } = &mut self.search.strategy;
        if !self.siblings.look_ahead() {
            // Go on with the outermost frame that has nodes left.
            let mut inner = take(frames).into_iter();
            let has_nodes = inner.any(|frame| {
                (self.siblings, *root_depth) = (Siblings::new(Some(frame)), *root_depth + 1);
                self.siblings.look_ahead()
            });
            *frames = has_nodes.then(|| inner.collect())?;
        }
        // Giving away the only subtree would just move the work to another thread.
        if frames.is_empty() && self.siblings.is_single() {
            return None;
        }
        // The new part starts at the siblings' parent, so undo the moves below it.
        let mut visitor = self.search.visitor.clone();
        frames.iter().for_each(|_| visitor.leave());
        let search =
            Traversal { start: None, strategy: DepthFirst::at_depth(*root_depth), visitor };
        Some(Self { siblings: self.siblings.split_off(), ..Self::new(search) })
    }
}
