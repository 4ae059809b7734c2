//! Every solution once, in an order that a seed picks.
//!
//! ```text
//! stream(board) = find one solution, the anchor, and yield it                        (first.rs)
//!                 list its subproblems from the smallest up, while they are easy     (nearby.rs)
//!                 for each other subproblem, from the largest down: stream(that one)
//! ```
//!
//! A subproblem is a board of its own: some of the anchor's queens stay, and the square of one
//! other is blocked. The hardest are those of middling size, which may or may not have a solution.
//! The largest are about as easy as the whole board, so they come first.

use super::first::First;
use super::nearby::{Difficulty, Nearby};
use super::position::columns_of;
use crate::board::{Board, Solution, Square};
use crate::support::random::Rng;
use crate::support::step::Step;
use crate::support::tuning::Tuning;

#[derive(Clone, Debug)]
pub struct Seeded {
    board: Board,
    tuning: Tuning,
    /// The calls of `stream` that are in their last loop, outermost first.
    outer_calls: Vec<OuterCall>,
    /// The innermost call, and the generator from which it draws.
    pub(super) stage: Stage,
    rng: Rng,
    /// The latest solution.
    columns: Vec<usize>,
    /// The solution to resume after. Nothing is yielded until the stream has passed it.
    pub(super) target: Option<Solution>,
}

#[derive(Clone, Debug)]
pub enum Stage {
    Anchoring(Board, Box<First>),
    Nearby(Box<Nearby>),
    Ended,
}

#[derive(Clone, Debug)]
struct OuterCall {
    /// The anchor's queens, in the order of their subproblems.
    queens: Vec<Square>,
    /// The subproblems before `hard` have been listed, and so have those after `current`.
    hard: usize,
    current: usize,
    /// Each subproblem gets a fork of it.
    rng: Rng,
}

impl Seeded {
    pub fn new(board: &Board, seed: u64, tuning: Tuning) -> Self {
        let mut rng = Rng::new(seed);
        let stage = Stage::Anchoring(board.clone(), First::new(board, rng.fork(), tuning).into());
        let (board, outer_calls, columns) = (board.clone(), Vec::new(), Vec::new());
        Self { board, tuning, outer_calls, stage, rng, columns, target: None }
    }

    /// The solution that the last step found.
    pub fn columns(&self) -> &[usize] {
        &self.columns
    }

    /// Takes a step towards the next anchor, which it finds, or to the next subproblem. It skips what
    /// is left of a nearby subproblem, which changes nothing that comes later.
    pub(super) fn advance(&mut self) -> Option<Step<()>> {
        match std::mem::replace(&mut self.stage, Stage::Ended) {
            Stage::Anchoring(board, mut first) => match first.next() {
                Some(Step::Found(mut anchor)) => {
                    anchor.rows.shrink_to_fit();
                    self.columns = columns_of(&board, &anchor.queens);
                    self.stage =
                        Stage::Nearby(Nearby::new(anchor, self.rng.fork(), self.tuning).into());
                    return Some(Step::Found(()));
                }
                Some(Step::Working) => self.stage = Stage::Anchoring(board, first),
                None => {}
            },
            Stage::Nearby(mut nearby) => match nearby.lift() {
                Some(Difficulty::Easy) => self.stage = Stage::Nearby(nearby),
                Some(Difficulty::Hard) => {
                    let (queens, hard) = nearby.into_order();
                    let (current, rng) = (queens.len(), self.rng.fork());
                    self.outer_calls.push(OuterCall { queens, hard, current, rng });
                }
                None => {}
            },
            Stage::Ended => self.enter_large_subproblem()?,
        }
        Some(Step::Working)
    }

    /// Goes on with the innermost loop over large subproblems. Is `None` if none is left.
    fn enter_large_subproblem(&mut self) -> Option<()> {
        while self.outer_calls.pop_if(|call| call.current == call.hard).is_some() {}
        let call = self.outer_calls.last_mut()?;
        call.current -= 1;
        self.rng = call.rng.fork();

        let staying = self.outer_calls.iter().flat_map(|call| &call.queens[call.current + 1..]);
        let blocked = self.outer_calls.iter().map(|call| call.queens[call.current].pair());
        let subproblem = self.board.with_queens(staying.map(|queen| queen.pair()));
        let subproblem = subproblem
            .and_then(|subproblem| subproblem.with_blocked(blocked))
            .expect("each anchor fits the one before");
        let first = First::new(&subproblem, self.rng.fork(), self.tuning);
        self.stage = Stage::Anchoring(subproblem, first.into());
        Some(())
    }
}

impl Iterator for Seeded {
    /// [`Self::columns`] tells what was found.
    type Item = Step<()>;

    fn next(&mut self) -> Option<Step<()>> {
        if self.target.is_some() {
            return self.seek().map(|()| Step::Working);
        }
        if let Stage::Nearby(nearby) = &mut self.stage
            && let Some(step) = nearby.step(&mut self.columns)
        {
            return Some(step);
        }
        self.advance()
    }
}
