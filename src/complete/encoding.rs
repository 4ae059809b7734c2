//! Free squares as the choices of a [`Problem`], on their rows, columns and diagonals.

use std::sync::Arc;

use hashbrown::HashMap;
use itertools::Itertools;

use super::position::Position;
use crate::board::{Board, Square};
use crate::cover::{Choice, Draft, Element, Problem, State};

/// The lines through a square.
const DIRECTIONS: usize = 4;

/// The most choices in an encoding. Each takes 50 to 80 bytes.
const MAX_CHOICES: usize = 2_000_000;
/// A board with many blocks is large already, and may have this many for each block if that is more.
const MAX_CHOICES_PER_BLOCK: usize = 4;

/// The most choices that `board` may be given, so that memory follows the size of the job.
pub fn max_choices(board: &Board) -> usize {
    MAX_CHOICES.max(board.blocked_squares().len().saturating_mul(MAX_CHOICES_PER_BLOCK))
}

#[derive(Clone, Debug)]
pub struct Encoding {
    problem: Arc<Problem>,
    /// By choice.
    squares: Arc<Vec<Square>>,
}

impl Encoding {
    /// The ways to fill all the open rows of `position` that don't use the square `except`.
    pub fn of(position: &Position, except: Option<Square>) -> Self {
        let rows = position.rows.iter().copied().sorted_unstable().collect_vec();
        let columns = position.open_columns().sorted_unstable().collect_vec();
        let mut encoder = Encoder::new(position.size, &rows, &columns);
        let mut free = Vec::new();
        for &row in &rows {
            free.extend(position.free_in_row(row).filter(|&square| Some(square) != except));
            // Sorted, so that the encoding does not depend on the order in which queens were lifted.
            free.sort_unstable();
            free.drain(..).for_each(|square| encoder.add(square));
        }
        encoder.finish(|problem| problem.sort(None))
    }

    /// The ways to complete `board`, unless it has too many free squares.
    pub fn of_board(board: &Board) -> Option<Self> {
        let position = Position::new(board, &[]);
        let mut free = position.rows.iter().flat_map(|&row| position.free_in_row(row));
        let fits = position.rows.len() <= max_choices(board).isqrt()
            || free.nth(max_choices(board)).is_none();
        fits.then(|| Self::of(&position, None))
    }

    /// The state with no choice taken.
    pub fn start(&self) -> State {
        State::new(Arc::clone(&self.problem))
    }

    pub fn square(&self, choice: Choice) -> Square {
        self.squares[choice as usize]
    }

    /// The choices that are queens of `solution`.
    pub fn choices_in(&self, solution: &[usize]) -> Vec<Choice> {
        let is_queen = |square: &Square| solution[square.row as usize] == square.column as usize;
        self.squares.iter().positions(is_queen).map(|choice| choice as Choice).collect()
    }
}

/// Builds an [`Encoding`] a square at a time.
#[derive(Clone, Debug)]
pub struct Encoder {
    size: usize,
    draft: Draft,
    squares: Vec<Square>,
    /// For each direction, the element for each of the board's lines.
    lines: [HashMap<u32, Element>; DIRECTIONS],
}

impl Encoder {
    /// These rows and columns must get a queen. Any other line through an added square is optional.
    pub fn new(size: usize, rows: &[u32], columns: &[u32]) -> Self {
        let required = rows.len() + columns.len();
        let lines = [
            rows.iter().copied().zip(0..).collect(),
            columns.iter().copied().zip(rows.len() as Element..).collect(),
            HashMap::with_capacity(required),
            HashMap::with_capacity(required),
        ];
        Self { size, draft: Draft::new(required), squares: Vec::new(), lines }
    }

    /// See [`Draft::reserve`].
    pub fn reserve(&mut self, squares: usize) {
        self.draft.reserve(squares, DIRECTIONS * squares);
        self.squares.reserve_exact(squares);
    }

    #[inline]
    pub fn add(&mut self, square: Square) {
        let mut lines = square.lines(self.size);
        for (line, numbers) in lines.iter_mut().zip(&mut self.lines) {
            *line = *numbers.entry(*line).or_insert_with(|| self.draft.add_optional_element());
        }
        self.draft.add_choice(&lines);
        self.squares.push(square);
    }

    /// Does a part of the work of [`Self::finish`] ahead of it. See [`Draft::index`].
    pub fn index(&mut self, squares: usize) -> bool {
        self.draft.index(squares)
    }

    /// `arrange` sets the order in which the search tries the squares.
    pub fn finish(self, arrange: impl FnOnce(&mut Problem)) -> Encoding {
        let mut problem = self.draft.finish();
        arrange(&mut problem);
        Encoding { problem: Arc::new(problem), squares: Arc::new(self.squares) }
    }
}
