//! Proves that a grid has no room even for rooks, as when 14 rows are confined to 13 columns.
//!
//! ```text
//! for each required row or column that has no partner:
//!     search breadth-first through the lines that cross it, and on from their partners,
//!         for a line whose partner is missing or optional
//!     if there is one, shift the partners along the way; if not, there is no solution
//! ```

use std::collections::VecDeque;
use std::task::Poll;

use super::incidence::Incidence;

/// The squares that one step may pass over: about 100 µs.
const STEP_SQUARES: usize = 50_000;

#[derive(Clone, Debug)]
pub struct Matching {
    /// For each required line, the rows or columns that cross it at a free square.
    crossing: Vec<Vec<u32>>,
    is_required: Vec<bool>,
    partners: Vec<Option<u32>>,
    /// The required lines that have yet to be looked at.
    waiting: Vec<u32>,
    /// The current search: the lines to go on from, and the line from which each other was reached.
    queue: VecDeque<u32>,
    reached_from: Vec<Option<u32>>,
}

impl Matching {
    /// For a grid in which every required line has a free square.
    pub fn new(incidence: &Incidence) -> Self {
        let crossing = incidence.along_required_lines(|line, square| {
            let [row, column, ..] = incidence.lines[square as usize];
            if line == row { column } else { row }
        });
        Self {
            is_required: incidence.is_required.clone(),
            partners: vec![None; crossing.len()],
            waiting: incidence.required_lines().collect(),
            queue: VecDeque::new(),
            reached_from: vec![None; crossing.len()],
            crossing,
        }
    }

    /// Gives `true` for a proof that there is no solution, or `false` from then on if rooks would fit.
    pub fn step(&mut self) -> Poll<bool> {
        let mut squares = 0;
        while squares < STEP_SQUARES {
            let Some(line) = self.queue.pop_front() else {
                let Some(line) = self.waiting.pop() else { return Poll::Ready(false) };
                self.queue.extend(self.partners[line as usize].is_none().then_some(line));
                continue;
            };
            squares += self.crossing[line as usize].len();
            if let Some(end) = self.go_on_from(line) {
                self.shift_partners(end);
                self.queue.clear();
                self.reached_from.fill(None);
                squares += self.reached_from.len() / 4;
            } else if self.queue.is_empty() {
                return Poll::Ready(true);
            }
        }
        Poll::Pending
    }

    /// Reaches the lines that cross `line`, until one is to be had.
    fn go_on_from(&mut self, line: u32) -> Option<u32> {
        for &other in &self.crossing[line as usize] {
            if self.reached_from[other as usize].is_none() {
                self.reached_from[other as usize] = Some(line);
                match self.partners[other as usize] {
                    Some(partner) if self.is_required[partner as usize] => {
                        self.queue.push_back(partner)
                    }
                    _ => return Some(other),
                }
            }
        }
        None
    }

    /// Pairs each line on the way back from `end` with the one from which it was reached.
    fn shift_partners(&mut self, end: u32) {
        if let Some(optional) = self.partners[end as usize] {
            self.partners[optional as usize] = None;
        }
        let mut next = Some(end);
        while let Some(other) = next {
            let line = self.reached_from[other as usize].expect("it is on the way");
            self.partners[other as usize] = Some(line);
            next = self.partners[line as usize].replace(other);
        }
    }
}
