//! A board whose queens can be put down and lifted in one step each, at any size.

use crate::board::{Board, Square};

#[derive(Clone, Debug)]
pub struct Position {
    pub board: Board,
    /// Each open row of the board paired with one of its open columns. The first `placed` of these
    /// squares hold queens, and the others pair what is left in any order.
    pub squares: Vec<Square>,
    pub placed: usize,
    /// The diagonals that hold a queen, the board's own included.
    falling: Bits,
    rising: Bits,
}

impl Position {
    pub fn new(board: &Board) -> Self {
        let size = board.size();
        let (mut falling, mut rising) = (Bits::new(2 * size), Bits::new(2 * size));
        let mut columns = Bits::new(size);
        for queen in board.queen_squares() {
            columns.flip_if(queen.column, true);
            falling.flip_if(queen.falling(size), true);
            rising.flip_if(queen.rising(), true);
        }
        let open_columns = (0..size as u32).filter(|&column| !columns.contains(column));
        let mut squares = Vec::with_capacity(size - board.num_queens_placed());
        squares.extend(board.open_rows().zip(open_columns).map(|(row, column)| Square { row, column }));
        Self { board: board.clone(), squares, placed: 0, falling, rising }
    }

    /// The board with `queens` on some of its open rows and columns.
    pub fn with_queens(board: &Board, queens: &[Square]) -> Self {
        let full = board.with_queens(queens.iter().map(|queen| queen.pair()));
        let mut position = Self::new(&full.expect("the search found these queens at peace"));
        position.squares.splice(..0, queens.iter().copied());
        Self { board: board.clone(), placed: queens.len(), ..position }
    }

    /// The open rows and columns, paired in any order.
    pub fn open(&self) -> &[Square] {
        &self.squares[self.placed..]
    }

    /// Whether no block and no diagonal attack keeps a queen off `square`.
    #[inline]
    pub fn admits(&self, square: Square) -> bool {
        !self.is_on_taken_diagonal(square) & !self.board.is_blocked(square)
    }

    #[inline]
    pub fn is_on_taken_diagonal(&self, square: Square) -> bool {
        self.falling.contains(square.falling(self.board.size())) | self.rising.contains(square.rising())
    }

    /// Puts a queen on the open `squares[index]` if it is free. Does not branch on that, so that
    /// the cache misses of successive calls overlap.
    #[inline]
    pub fn try_place(&mut self, index: usize) {
        let square = self.squares[index];
        let is_free = self.admits(square);
        self.flip_diagonals_if(square, is_free);
        self.squares.swap(self.placed, index);
        self.placed += usize::from(is_free);
    }

    /// Lifts the queen from `squares[index]`, which becomes the first open square.
    pub fn lift(&mut self, index: usize) {
        self.flip_diagonals_if(self.squares[index], true);
        self.placed -= 1;
        self.squares.swap(self.placed, index);
    }

    /// Lets two open rows trade columns.
    #[inline]
    pub fn swap_columns(&mut self, a: usize, b: usize) {
        let column = self.squares[a].column;
        self.squares[a].column = std::mem::replace(&mut self.squares[b].column, column);
    }

    #[inline]
    fn flip_diagonals_if(&mut self, square: Square, really: bool) {
        self.falling.flip_if(square.falling(self.board.size()), really);
        self.rising.flip_if(square.rising(), really);
    }
}

#[derive(Clone, Debug)]
struct Bits(Vec<u64>);

impl Bits {
    fn new(len: usize) -> Self {
        Self(vec![0; len.div_ceil(64)])
    }

    #[inline]
    fn contains(&self, bit: u32) -> bool {
        self.0[bit as usize / 64] >> (bit % 64) & 1 == 1
    }

    #[inline]
    fn flip_if(&mut self, bit: u32, really: bool) {
        self.0[bit as usize / 64] ^= u64::from(really) << (bit % 64);
    }
}
