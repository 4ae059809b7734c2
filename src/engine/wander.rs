//! Looks for one solution of a grid by local search, which no unlucky early choice can trap.
//!
//! ```text
//! until every required line has its queen:
//!     pick one that has none, and its square that the fewest queens attack
//!     if that is one queen or none, put a queen there and lift the other
//!     now and then take any square, however many queens must be lifted
//! ```

use std::task::Poll;

use fastrand::Rng;

use super::incidence::Incidence;
use super::repair::pick;
use crate::board::Square;

/// The squares that one step may pass over: about 100 µs.
const STEP_SQUARES: usize = 15_000;
/// One move in this many is rash. More often would undo progress, and less would linger in traps.
const RASHNESS: usize = 1000;

#[derive(Clone, Debug)]
pub struct Wander {
    incidence: Incidence,
    /// For each required line, its squares.
    squares: Vec<Vec<u32>>,
    /// For each line, the square of its queen.
    holders: Vec<Option<u32>>,
    /// The required lines that have no queen, each once, and some that have since got one.
    open: Vec<u32>,
    is_listed: Vec<bool>,
    rng: Rng,
}

impl Wander {
    /// For a grid in which every required line has a free square.
    pub fn new(incidence: Incidence, rng: Rng) -> Self {
        let is_listed = incidence.is_required.clone();
        let squares = incidence.along_required_lines(|_, square| square);
        let open = incidence.required_lines().collect();
        Self { incidence, squares, holders: vec![None; is_listed.len()], open, is_listed, rng }
    }

    /// Gives the queens of a solution, once it has one.
    pub fn step(&mut self) -> Poll<Vec<Square>> {
        let mut squares = 0;
        while squares < STEP_SQUARES {
            if self.open.is_empty() {
                let queens = self.holders[..self.incidence.rows.len()].iter().flatten();
                return Poll::Ready(
                    queens.map(|&queen| self.incidence.squares[queen as usize]).collect(),
                );
            }
            let index = pick(&mut self.rng, self.open.len());
            let line = self.open[index] as usize;
            if self.holders[line].is_some() {
                self.open.swap_remove(index);
                self.is_listed[line] = false;
                continue;
            }
            squares += self.squares[line].len() + 8;
            let is_rash = pick(&mut self.rng, RASHNESS) == 0;
            let choices = self.squares[line].iter().map(|&square| {
                let lines = self.incidence.lines[square as usize];
                let attackers = lines.iter().filter(|&&line| self.holders[line as usize].is_some());
                (if is_rash { 0 } else { attackers.count() }, self.rng.u32(..), square)
            });
            let (attackers, _, square) = choices.min().expect("a required line has a free square");
            if attackers <= 1 {
                self.take(square);
            }
        }
        Poll::Pending
    }

    /// Puts a queen on `square`, and lifts those that attack it.
    fn take(&mut self, square: u32) {
        for line in self.incidence.lines[square as usize] {
            if let Some(attacker) = self.holders[line as usize] {
                for freed in self.incidence.lines[attacker as usize] {
                    self.holders[freed as usize] = None;
                    let is_required = self.incidence.is_required[freed as usize];
                    if is_required && !std::mem::replace(&mut self.is_listed[freed as usize], true)
                    {
                        self.open.push(freed);
                    }
                }
            }
            self.holders[line as usize] = Some(square);
        }
    }
}
