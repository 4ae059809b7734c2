//! Depth-first on one state: apply a move, search on, undo the move.

use super::depth_first::{Backtracking, DepthFirst, Tree};
use super::strategy::Traversal;
use crate::support::resumable::{Resumable, Steps, public_iterator};

/// Finds every goal by backtracking on one state, which is changed in place and never copied.
///
/// - `moves` gives the moves to try from a state, in order. They are taken one at a time, so they may
///   be endless, but they must not borrow the state.
/// - `apply` makes a move, or returns `false` and leaves the state unchanged if it isn't allowed.
/// - `undo` takes back a move. Each move that was made is undone once, the latest first, as the search
///   leaves it. A search that is dropped early drops its state as it is.
/// - `is_goal` tests the start and the state after each move. A goal's own moves are searched too.
///
/// `next` gives a clone of each goal, and [`next_ref`](InPlace::next_ref) lends it. Memory is one move
/// and one iterator for each state on the current path, on the heap. The search can run on
/// [several threads](super#threads).
///
/// ```
/// use queens::search::in_place;
///
/// // Balanced strings of three pairs of brackets.
/// let count = |text: &str, bracket| text.matches(bracket).count();
/// let balanced = in_place(
///     String::new(),
///     |_| ['(', ')'],
///     |text, &bracket| {
///         let limit = if bracket == '(' { 3 } else { count(text, '(') };
///         let is_allowed = count(text, bracket) < limit;
///         if is_allowed {
///             text.push(bracket);
///         }
///         is_allowed
///     },
///     |text, _| text.truncate(text.len() - 1),
///     |text| text.len() == 6,
/// );
/// assert!(balanced.eq(["((()))", "(()())", "(())()", "()(())", "()()()"]));
/// ```
pub fn in_place<S, M, I, N, A, U, G>(
    start: S,
    moves: N,
    apply: A,
    undo: U,
    is_goal: G,
) -> InPlace<Moves<S, N, A, U, G>>
where
    N: FnMut(&S) -> I,
    I: IntoIterator<Item = M>,
    A: FnMut(&mut S, &M) -> bool,
    U: FnMut(&mut S, &M),
    G: FnMut(&S) -> bool,
{
    InPlace::new(Moves { state: start, moves, apply, undo, is_goal })
}

/// A problem that is searched in place. `path` is always the moves that have been made, oldest first.
pub trait Reversible {
    type State: ?Sized;
    type Move;
    type Moves: Iterator<Item = Self::Move>;

    fn state<'a>(&'a self, path: &'a [Self::Move]) -> &'a Self::State;
    fn moves(&mut self, path: &[Self::Move]) -> Self::Moves;
    fn apply(&mut self, path: &[Self::Move], next: &Self::Move) -> bool;
    fn undo(&mut self, last: &Self::Move);
    fn is_goal(&mut self, path: &[Self::Move]) -> bool;
}

/// The problem of [`in_place`]: its state and its closures.
#[derive(Clone, derive_more::Debug)]
#[debug("Moves {{ .. }}")]
pub struct Moves<S, N, A, U, G> {
    state: S,
    moves: N,
    apply: A,
    undo: U,
    is_goal: G,
}

impl<S, I: IntoIterator, N, A, U, G> Reversible for Moves<S, N, A, U, G>
where
    N: FnMut(&S) -> I,
    A: FnMut(&mut S, &I::Item) -> bool,
    U: FnMut(&mut S, &I::Item),
    G: FnMut(&S) -> bool,
{
    type State = S;
    type Move = I::Item;
    type Moves = I::IntoIter;

    #[inline]
    fn state<'a>(&'a self, _: &'a [Self::Move]) -> &'a S {
        &self.state
    }

    #[inline]
    fn moves(&mut self, _: &[Self::Move]) -> I::IntoIter {
        (self.moves)(&self.state).into_iter()
    }

    #[inline]
    fn apply(&mut self, _: &[Self::Move], next: &Self::Move) -> bool {
        (self.apply)(&mut self.state, next)
    }

    #[inline]
    fn undo(&mut self, last: &Self::Move) {
        (self.undo)(&mut self.state, last);
    }

    #[inline]
    fn is_goal(&mut self, _: &[Self::Move]) -> bool {
        (self.is_goal)(&self.state)
    }
}

/// A problem, with the moves that led to its present state.
#[derive(Clone)]
struct Cursor<P: Reversible> {
    problem: P,
    path: Vec<P::Move>,
}

impl<P: Reversible> Cursor<P> {
    #[inline]
    fn state(&self) -> &P::State {
        self.problem.state(&self.path)
    }
}

impl<P: Reversible> Tree<P::Moves> for Cursor<P> {
    /// The move that leads to a node. The start has none.
    type Node = Option<P::Move>;
    /// Nothing, since a goal is the present state.
    type Item = ();

    #[inline(always)]
    fn enter(&mut self, node: Self::Node, _: usize, push: impl FnOnce(P::Moves)) -> Option<()> {
        if let Some(next) = node {
            self.problem.apply(&self.path, &next).then(|| self.path.push(next))?;
        }
        let is_goal = self.problem.is_goal(&self.path);
        push(self.problem.moves(&self.path));
        is_goal.then_some(())
    }

    #[inline(always)]
    fn leave(&mut self) {
        // Leaving the start has no move to undo.
        if let Some(last) = self.path.pop() {
            self.problem.undo(&last);
        }
    }
}

/// A lazy iterator over the goals of [`in_place`] or of [`tuples`](super::tuples()).
///
/// `P` is the problem: [`Moves`], whose items are clones of its state, or [`Tuples`](super::Tuples),
/// whose items are `Vec`s. `count` and `nth` don't clone the goals that they pass over.
#[derive(derive_more::Debug)]
#[debug("InPlace {{ depth: {}, .. }}", stream.steps().visitor.path.len())]
#[must_use = "searches are lazy and do nothing unless consumed"]
pub struct InPlace<P: Reversible> {
    stream: Resumable<Backtracking<P::Moves, Cursor<P>>>,
}

impl<P: Reversible> InPlace<P> {
    pub(super) fn new(problem: P) -> Self {
        let (strategy, visitor) = (DepthFirst::at_depth(0), Cursor { problem, path: Vec::new() });
        Self { stream: Resumable::new(Traversal { start: Some(None), strategy, visitor }) }
    }

    /// Like `next`, but lends the goal, so that it costs no copy and needs no `Clone`.
    ///
    /// ```
    /// let mut rising = queens::search::tuples(2, 1..=3, |before, next| before.last() < Some(next));
    /// let mut products = Vec::new();
    /// while let Some(pair) = rising.next_ref() {
    ///     products.push(pair[0] * pair[1]);
    /// }
    /// assert_eq!(products, [2, 3, 6]);
    /// ```
    #[inline]
    pub fn next_ref(&mut self) -> Option<&P::State> {
        self.stream.next_with(Traversal::next_item).map(|()| self.stream.steps().visitor.state())
    }
}

impl<P: Reversible<State: ToOwned>> Steps
    for Traversal<Option<P::Move>, DepthFirst<P::Moves>, Cursor<P>>
{
    type Found = ();
    type Output = <P::State as ToOwned>::Owned;

    #[inline]
    fn output(&self, (): ()) -> Self::Output {
        self.visitor.state().to_owned()
    }

    #[inline]
    fn next_found(&mut self) -> Option<()> {
        self.next_item()
    }
}

public_iterator! {
    [P: Reversible<State: ToOwned>] InPlace<P> => <P::State as ToOwned>::Owned, #[inline] {}
}

#[cfg(feature = "rayon")]
crate::support::bridge::parallel_iterator! {
    [P: Reversible<State: ToOwned<Owned: Send>, Move: Clone + Send, Moves: Send> + Clone + Send]
    InPlace<P> => <P::State as ToOwned>::Owned, by super::parallel::Splitting::new {
        fn count(self) -> usize {
            let stream = self.0.stream.map_steps(super::parallel::Splitting::new);
            rayon::iter::ParallelIterator::count(crate::support::bridge::Bridge { stream, read: |_, ()| () })
        }
    }
}

impl<P: Reversible<Move: Clone, Moves: Clone> + Clone> Clone for InPlace<P> {
    fn clone(&self) -> Self {
        Self { stream: self.stream.clone() }
    }
}
