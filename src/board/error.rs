//! Why a board or a solution was refused.

use super::{MAX_SIZE, Square};

/// Why a board or a solution could not be made. Squares are `(row, column)`, counted from 0.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message explains its fields")]
pub enum Error {
    /// The size is above [`MAX_SIZE`].
    #[error("board size {size} is above the limit of {MAX_SIZE} (MAX_SIZE)")]
    TooLarge { size: usize },

    /// A square is off the board.
    #[error("square {square:?} is off the {size} x {size} board")]
    OffBoard { square: (usize, usize), size: usize },

    /// Two queens would attack each other.
    #[error("square {square:?} is attacked by the queen on {queen:?}")]
    Attacked { square: (usize, usize), queen: (usize, usize) },

    /// A queen or a block would go where a queen stands.
    #[error("square {square:?} already holds a queen")]
    Occupied { square: (usize, usize) },

    /// A queen would go on a blocked square.
    #[error("square {square:?} is blocked")]
    Blocked { square: (usize, usize) },

    /// A board with an empty row is not a solution.
    #[error("row {row} has no queen")]
    EmptyRow { row: usize },

    /// A solution belongs to a board of another size.
    #[error("the solution has {solution} rows, but the board has {board}")]
    WrongSize { solution: usize, board: usize },

    /// A solution leaves out one of the board's queens.
    #[error("the solution lacks the board's queen on {square:?}")]
    MissingQueen { square: (usize, usize) },

    /// A seeded stream could not have reached this solution in any reasonable time.
    #[error(
        "the solution lies too far along this seeded stream to go on from: was it from another \
         seed, or another release?"
    )]
    TooFar,

    /// A list holds the numbers 1 to n, but columns count from 0.
    #[error("column {size} is off the board: columns count from 0, but these run from 1 to {size}")]
    CountsFromOne { size: usize },

    /// A text holds no board.
    #[error("the text holds no board")]
    NoBoard,

    /// A list holds something other than a column.
    #[error("{word:?}, given for row {row}, is not a column number")]
    NotAColumn { word: String, row: usize },

    /// A list of chess squares holds something that is not a square of the board.
    #[error(
        "{word:?} is not a square of the {size} x {size} board: a list of squares names one queen \
         for each row"
    )]
    NotAChessSquare { word: String, size: usize },

    /// A text lists more than one solution.
    #[error("a second solution starts here: give one at a time")]
    SecondSolution,

    /// A text can be read as two different boards.
    #[error("the text may be a board of size {size} or another of size {other_size}: {remedy}")]
    Ambiguous { size: usize, other_size: usize, remedy: &'static str },

    /// A diagram has no queen, and its `X`s form a solution, so they may be queens or blocked squares.
    #[error(
        "the Xs may be queens or blocked squares: write Q for a queen, or # for a blocked square"
    )]
    QueensOrBlocked,

    /// A diagram has no empty square and a row without a queen, so its `x` or `#` may mean empty.
    #[error(
        "x and # may be empty or blocked squares here: write . for an empty one, or put \"Board \
         size: N\" above if they are all blocked"
    )]
    EmptyOrBlocked,

    /// A diagram holds a character with no meaning, or a symbol such as `•` on only some of its
    /// empty squares.
    #[error(
        "unknown mark {mark:?} on square {square:?}: write Q for a queen, . for an empty square \
         and x for a blocked one"
    )]
    UnknownMark { mark: char, square: (usize, usize) },

    /// One row of a diagram is longer or shorter than the others.
    #[error(
        "row {row} has {squares} squares, not {expected}: square ({row}, {}) is {}",
        squares.min(expected),
        if squares < expected { "missing" } else { "one too many" }
    )]
    RaggedRow { row: usize, squares: usize, expected: usize },

    /// A diagram has more or fewer rows than columns.
    #[error(
        "the diagram is not square: it is {columns} wide and {rows} high (in a spreadsheet, write . \
         on every empty square)"
    )]
    NotSquare { rows: usize, columns: usize },

    /// A line such as `Board size: 4` disagrees with the board under it.
    #[error("the heading says {claimed:?}, but the board has {actual}")]
    WrongHeading { claimed: String, actual: usize },

    /// Another error, with the line of the text where it lies, counted from 1.
    #[error("line {line}: {cause}")]
    OnLine { line: usize, cause: Box<Error> },
}

impl Error {
    /// Why no queen can go on `square`, given one on `queen`.
    pub(crate) fn clash(square: Square, queen: Square) -> Self {
        let (square, queen) = (square.pair(), queen.pair());
        if square == queen { Self::Occupied { square } } else { Self::Attacked { square, queen } }
    }

    pub(crate) fn on_line(self, line: usize) -> Self {
        Self::OnLine { line, cause: Box::new(self) }
    }
}
