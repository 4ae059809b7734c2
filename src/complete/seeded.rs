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
//!
//! Every decision depends on the seed and on counts of steps, and none on what was listed before.
//! So [`Seeded::after`] can find its place from a solution alone: it makes the same decisions, and
//! skips the subproblems that don't hold that solution.

use super::first::First;
use super::nearby::{Lifted, Nearby};
use super::position::{Position, columns_of};
use crate::board::{Board, Error, Solution, Square};
use crate::support::random::Rng;
use crate::support::step::Step;
use crate::support::tuning::Tuning;

#[derive(Clone, Debug)]
pub struct Seeded {
    board: Board,
    tuning: Tuning,
    /// The calls of `stream` that are in their last loop, outermost first.
    outer_calls: Vec<OuterCall>,
    /// The innermost call, and the seed from which it draws.
    stage: Stage,
    seed: u64,
    /// The latest solution.
    columns: Vec<usize>,
    /// The solution to resume after. Nothing is yielded until the stream has passed it.
    target: Option<Target>,
}

#[derive(Clone, Debug)]
enum Stage {
    Anchoring(Board, Box<First>),
    Nearby(Box<Nearby>),
    Ended,
    /// So many solutions come before the target that no stream could have listed them.
    TooFar,
}

#[derive(Clone, Debug)]
struct OuterCall {
    /// The anchor's queens, in the order of their subproblems.
    queens: Vec<Square>,
    /// The subproblems before `hard` have been listed, and so have those after `current`.
    hard: usize,
    current: usize,
    seed: u64,
}

#[derive(Clone, Debug)]
struct Target {
    solution: Solution,
    /// How many rows that are not yet lifted differ from the anchor. At 0, its subproblem is reached.
    differences: usize,
}

impl Seeded {
    pub fn new(board: &Board, seed: u64, tuning: Tuning) -> Self {
        let (outer_calls, columns, stage) = (Vec::new(), Vec::new(), Stage::Ended);
        let mut stream =
            Self { board: board.clone(), tuning, outer_calls, stage, seed, columns, target: None };
        stream.enter(board.clone());
        stream
    }

    /// The stream from just past `last`, which solves `board`.
    pub fn after(board: &Board, seed: u64, last: &Solution, tuning: Tuning) -> Result<Self, Error> {
        let target = Some(Target { solution: last.clone(), differences: 0 });
        let mut stream = Self { target, ..Self::new(board, seed, tuning) };
        // Seek the target now only if that could end in `TooFar`. Otherwise stay lazy.
        if Position::new(board, &[]).may_get_countless_fillings() {
            while stream.target.is_some() && stream.next().is_some() {}
        }
        if matches!(stream.stage, Stage::TooFar) { Err(Error::TooFar) } else { Ok(stream) }
    }

    /// The solution that the last step found.
    pub fn columns(&self) -> &[usize] {
        &self.columns
    }

    /// A generator for one of the uses of `self.seed`.
    fn rng(&self, purpose: Purpose) -> Rng {
        Rng::new(derive(self.seed, purpose as u64))
    }

    fn enter(&mut self, board: Board) {
        let first = First::new(&board, self.rng(Purpose::Anchor), self.tuning);
        self.stage = Stage::Anchoring(board, Box::new(first));
    }

    fn start_nearby(&mut self, board: &Board, mut anchor: Position) -> Step<()> {
        anchor.rows.shrink_to_fit();
        self.columns = columns_of(board, &anchor.queens);
        self.stage =
            Stage::Nearby(Box::new(Nearby::new(anchor, self.rng(Purpose::Lifting), self.tuning)));
        let Some(Target { solution, differences }) = &mut self.target else {
            return Step::Found(());
        };
        *differences = solution.iter().zip(&self.columns).filter(|(a, b)| a != b).count();
        if board.check_solved_by(solution).is_err() {
            self.stage = Stage::TooFar;
        } else if *differences == 0 {
            self.target = None;
        }
        Step::Working
    }

    fn next_nearby_subproblem(&mut self, mut nearby: Box<Nearby>) {
        match nearby.lift() {
            Lifted::Easy { row } => {
                if let Some(Target { solution, differences }) = &mut self.target {
                    *differences -=
                        usize::from(solution[row as usize] != self.columns[row as usize]);
                    if *differences == 0 {
                        nearby.skip_past(solution);
                        self.target = None;
                    } else if nearby.is_in_rich_subproblem()
                        && nearby.position.has_countless_fillings()
                    {
                        return self.stage = Stage::TooFar;
                    }
                }
                self.stage = Stage::Nearby(nearby);
            }
            Lifted::Hard => {
                let (queens, hard) = nearby.into_order();
                self.outer_calls.push(OuterCall {
                    current: queens.len(),
                    queens,
                    hard,
                    seed: self.seed,
                });
            }
            Lifted::Nothing => {}
        }
    }

    /// Goes on with the innermost loop over large subproblems. Is `None` if none is left.
    fn next_large_subproblem(&mut self) -> Option<()> {
        while self.outer_calls.pop_if(|call| call.current == call.hard).is_some() {}
        let call = self.outer_calls.last_mut()?;
        call.current -= 1;
        self.seed = derive(call.seed, Purpose::Subproblems as u64 + call.current as u64);

        let staying = self.outer_calls.iter().flat_map(|call| &call.queens[call.current + 1..]);
        let blocked = self.outer_calls.iter().map(|call| call.queens[call.current].pair());
        let subproblem = self.board.with_queens(staying.map(|queen| queen.pair()));
        let subproblem = subproblem
            .and_then(|subproblem| subproblem.with_blocked(blocked))
            .expect("each anchor fits the one before");

        // A subproblem before the target is skipped, unless it seems to have countless solutions.
        // Then it is entered: if it has a solution at all, the target is too far.
        let is_before = |target: &Target| subproblem.check_solved_by(&target.solution).is_err();
        if !self.target.as_ref().is_some_and(is_before)
            || Position::new(&subproblem, &[]).has_countless_fillings()
        {
            self.enter(subproblem);
        }
        Some(())
    }
}

impl Iterator for Seeded {
    /// [`Self::columns`] tells what was found.
    type Item = Step<()>;

    fn next(&mut self) -> Option<Step<()>> {
        if let Stage::Nearby(nearby) = &mut self.stage
            && self.target.is_none()
            && let Some(step) = nearby.step(&mut self.columns)
        {
            return Some(step);
        }
        match std::mem::replace(&mut self.stage, Stage::Ended) {
            Stage::Anchoring(board, mut first) => match first.next() {
                Some(Step::Found(anchor)) => return Some(self.start_nearby(&board, anchor)),
                Some(Step::Working) => self.stage = Stage::Anchoring(board, first),
                None => {}
            },
            Stage::Nearby(nearby) => self.next_nearby_subproblem(nearby),
            Stage::Ended => self.next_large_subproblem()?,
            Stage::TooFar => {
                self.stage = Stage::TooFar;
                return None;
            }
        }
        Some(Step::Working)
    }
}

/// What a seed is used for. Subproblem `i` takes `Subproblems + i`.
enum Purpose {
    Anchor,
    Lifting,
    Subproblems,
}

/// A seed for one purpose. `Rng::new` scrambles it, so neighbouring ones give unrelated streams.
fn derive(seed: u64, purpose: u64) -> u64 {
    Rng::new(seed).bits().wrapping_add(purpose)
}
