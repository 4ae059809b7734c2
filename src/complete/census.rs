//! All the solutions of a board, kept so that one can be picked at random.

use super::estimate::has_countless_fillings;
use super::position::Position;
use super::unordered::Unordered;
use crate::board::Board;
use crate::support::random::Rng;
use crate::support::step::Step;
use crate::support::tuning::Tuning;

/// The most columns to keep, at 4 bytes each.
const MAX_COLUMNS: usize = 1 << 23;
/// A census is hopeless, once it has a solution, after this many steps that found none.
const MIN_PATIENCE: u64 = 10_000;
/// Or after this many times the steps that its first solution took, if that is more.
const PATIENCE_PER_FIRST: u64 = 32;

#[derive(Clone, Debug)]
pub struct Census {
    solutions: Unordered,
    /// The board's open rows, and the columns that each solution so far has in them.
    rows: Vec<u32>,
    columns: Vec<u32>,
    /// The number of solutions so far.
    pub len: usize,
    pub is_complete: bool,
    /// The steps that found none.
    pub in_vain: u64,
    /// Set by the first solution.
    patience: Option<u64>,
}

impl Census {
    /// Is `None` if the board clearly has too many solutions.
    pub fn new(board: &Board) -> Option<Self> {
        let position = Position::new(board, &[]);
        (!has_countless_fillings(&position)).then(|| Self {
            solutions: Unordered::new(board, Tuning::default()),
            rows: position.rows,
            columns: Vec::new(),
            len: 0,
            is_complete: false,
            in_vain: 0,
            patience: None,
        })
    }

    pub fn step(&mut self) {
        match self.solutions.next() {
            None => self.is_complete = true,
            Some(Step::Working) => self.in_vain += 1,
            Some(Step::Found(())) => {
                let solution = self.solutions.columns();
                self.columns.extend(self.rows.iter().map(|&row| solution[row as usize] as u32));
                self.len += 1;
                self.patience.get_or_insert(MIN_PATIENCE.max(PATIENCE_PER_FIRST * self.in_vain));
            }
        }
    }

    /// Whether it has taken too much memory or time to go on with.
    pub fn is_hopeless(&self) -> bool {
        self.columns.len() > MAX_COLUMNS
            || self.patience.is_some_and(|patience| self.in_vain > patience)
    }

    /// The columns of a solution, each as likely as any other. Is `None` if the census is incomplete
    /// or empty.
    pub fn pick(&self, rng: &mut Rng) -> Option<Vec<usize>> {
        let index = (self.is_complete && self.len > 0).then(|| rng.below(self.len))?;
        let mut solution = self.solutions.columns().to_vec();
        for (&row, &column) in self.rows.iter().zip(&self.columns[index * self.rows.len()..]) {
            solution[row as usize] = column as usize;
        }
        Some(solution)
    }
}
