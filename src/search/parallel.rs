//! The depth-first searches as [`rayon`] iterators: how to split a [`Stack`].
//!
//! A split gives away the work that comes last in the search's order, which is in the outermost frame.
//! That is a lazy iterator and can't be cut in two, so the split first takes some nodes from it ahead of
//! time. If those are all its nodes, half of them are given away. Otherwise they are kept, and the rest
//! of the iterator, which may be endless, is given away.

use std::collections::VecDeque;
use std::time::Duration;

use rayon::iter::plumbing::UnindexedConsumer;
use rayon::prelude::*;

use super::in_place::{Backtracking, Cursor, InPlace, Reversible};
use super::stack::{Stack, Tree};
use super::trail::Trail;
use super::visitor::Visitor;
use super::{DepthFirst, Search, Traversal};
use crate::support::bridge::{Bridge, Parallel};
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

/// The part of a depth-first search that one thread works on.
struct Part<I: Iterator, T: Tree<I>> {
    /// The start's item, if the start was visited to fill `stack`. It comes first, then all that is
    /// in `stack`, then `siblings`.
    start: Option<T::Item>,
    stack: Stack<I>,
    /// Each in turn becomes the root of `stack`.
    siblings: Siblings<I>,
    tree: T,
    /// Doubles and halves so that a step takes about [`STEP_TIME`].
    nodes_per_step: usize,
    timer: Timer,
}

impl<I: Iterator, T: Tree<I>> Part<I, T> {
    fn new(start: Option<T::Item>, stack: Stack<I>, tree: T) -> Self {
        let (siblings, timer) = (Siblings::new(None), Timer::default());
        Self { start, stack, siblings, tree, nodes_per_step: 1, timer }
    }
}

impl<I: Iterator, T: Tree<I>> Iterator for Part<I, T> {
    type Item = Step<T::Item>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        if let Some(item) = self.start.take() {
            return Some(Step::Found(item));
        }
        let Some(step) = self.stack.step(&mut self.tree, self.nodes_per_step) else {
            return Some(self.stack.enter_root(&mut self.tree, self.siblings.next()?));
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

impl<I: Iterator, T: Tree<I>> Steps for Part<I, T> {
    type Found = T::Item;
    type Output = T::Item;

    fn output(&self, item: T::Item) -> T::Item {
        item
    }
}

impl<I: Iterator, T: Tree<I> + Clone> Split for Part<I, T> {
    fn split(&mut self) -> Option<Self> {
        if !self.siblings.look_ahead() {
            self.siblings = self.stack.take_outermost(|frame| {
                let mut siblings = Siblings::new(Some(frame));
                siblings.look_ahead().then_some(siblings)
            })?;
        }
        // Giving away the only subtree would just move the work to another thread.
        if self.stack.frame_count() == 0 && self.siblings.is_single() {
            return None;
        }
        // The new part starts at the siblings' parent, so undo the moves below it.
        let mut tree = self.tree.clone();
        for _ in 0..self.stack.frame_count() {
            tree.leave();
        }
        let later = Self::new(None, Stack::below(self.stack.root_depth()), tree);
        Some(Self { siblings: self.siblings.split_off(), ..later })
    }
}

impl<S, I, N, G, T> IntoParallelIterator for Search<S, DepthFirst<I>, N, G, (), T>
where
    T: Trail<S>,
    Parallel<Self>: ParallelIterator,
{
    type Iter = Parallel<Self>;
    type Item = <Parallel<Self> as ParallelIterator>::Item;

    fn into_par_iter(self) -> Parallel<Self> {
        Parallel(self)
    }
}

impl<S, I, N, G, T> ParallelIterator for Parallel<Search<S, DepthFirst<I>, N, G, (), T>>
where
    S: Send,
    I: Iterator<Item = S> + Send,
    N: Clone + Send,
    G: Clone + Send,
    T: Trail<S, Item: Send> + Clone + Send,
    Visitor<N, G, (), T>: Tree<I, Item = T::Item>,
{
    type Item = T::Item;

    fn drive_unindexed<C: UnindexedConsumer<T::Item>>(self, consumer: C) -> C::Result {
        let stream = self.0.stream.map_steps(|Traversal { start, frontier, visitor }| {
            let mut part = Part::new(None, frontier.stack, visitor);
            part.siblings.ahead.extend(start);
            part
        });
        Bridge { stream, read: Part::output }.drive_unindexed(consumer)
    }
}

impl<P: Reversible> IntoParallelIterator for InPlace<P>
where
    Parallel<Self>: ParallelIterator,
{
    type Iter = Parallel<Self>;
    type Item = <Parallel<Self> as ParallelIterator>::Item;

    fn into_par_iter(self) -> Parallel<Self> {
        Parallel(self)
    }
}

impl<P> ParallelIterator for Parallel<InPlace<P>>
where
    P: Reversible<State: ToOwned<Owned: Send>, Move: Clone + Send, Moves: Send> + Clone + Send,
{
    type Item = <P::State as ToOwned>::Owned;

    fn drive_unindexed<C: UnindexedConsumer<Self::Item>>(self, consumer: C) -> C::Result {
        bridge(self.0, |part, ()| part.tree.state().to_owned()).drive_unindexed(consumer)
    }

    fn count(self) -> usize {
        ParallelIterator::count(bridge(self.0, |_, ()| ()))
    }
}

type InPlacePart<P> = Part<<P as Reversible>::Moves, Cursor<P>>;

fn bridge<P: Reversible, T>(
    search: InPlace<P>,
    read: fn(&InPlacePart<P>, ()) -> T,
) -> Bridge<InPlacePart<P>, T> {
    let stream = search.stream.map_steps(|Backtracking { has_begun, mut cursor, mut stack }| {
        let start = if has_begun { None } else { cursor.begin(&mut stack).found() };
        Part::new(start, stack, cursor)
    });
    Bridge { stream, read }
}
