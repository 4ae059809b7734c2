//! A board whose queens can be put down and lifted in one step each, at any size.

use fastrand::Rng;

use super::bits::{Bits, ones};
use crate::board::{Board, Square};

#[derive(Clone, Debug)]
pub struct Position {
    pub board: Board,
    /// The queens besides the board's own.
    pub queens: Vec<Square>,
    /// The open rows, and the open columns, each once and in no order.
    pub rows: Vec<u32>,
    pub spans: Vec<Span>,
    /// The diagonals that hold a queen, the board's own included.
    falling: Bits,
    rising: Bits,
    /// Where each row's blocked squares begin among the board's, up to the last row that has any.
    block_starts: Vec<usize>,
}

/// One or more of 64 neighbouring columns.
#[derive(Clone, Copy, Debug)]
pub struct Span {
    first: u32,
    members: u64,
}

impl Span {
    /// A random one of the members that are among `wanted`.
    #[inline]
    pub fn any_of(self, wanted: u64, rng: &mut Rng) -> Option<u32> {
        let turn = rng.u32(..) % 64;
        let offset = ones((self.members & wanted).rotate_right(turn)).next()?;
        Some(self.first + (offset + turn) % 64)
    }
}

impl Position {
    /// The board with `queens` on some of its free squares.
    pub fn new(board: &Board, queens: &[Square]) -> Self {
        let size = board.size();
        let mut taken = [size, size, 2 * size, 2 * size].map(Bits::new);
        for queen in board.queen_squares().iter().chain(queens) {
            taken.iter_mut().zip(queen.lines(size)).for_each(|(bits, line)| bits.flip(line));
        }
        let [rows, columns, falling, rising] = taken;
        let open = |taken: Bits| {
            let spans = (0..size as u32).step_by(64).map(move |first| {
                let on_board = u64::MAX >> 64_u32.saturating_sub(size as u32 - first);
                Span { first, members: on_board & !taken.window(first) }
            });
            spans.filter(|span| span.members != 0)
        };
        let mut block_starts = Vec::new();
        for (index, square) in board.blocked_squares().iter().enumerate() {
            block_starts.resize(square.row as usize + 1, index);
        }
        block_starts.push(board.blocked_squares().len());
        let room = size - board.num_queens_placed();
        let (mut own, mut open_rows) = (Vec::with_capacity(room), Vec::with_capacity(room));
        own.extend(queens);
        members(open(rows)).for_each(|row| open_rows.push(row));
        Self {
            board: board.clone(),
            queens: own,
            rows: open_rows,
            spans: open(columns).collect(),
            falling,
            rising,
            block_starts,
        }
    }

    /// The open columns.
    pub fn columns(&self) -> impl Iterator<Item = u32> {
        members(self.spans.iter().copied())
    }

    /// The places of `span` where no diagonal attacks `row`.
    #[inline]
    pub fn unattacked(&self, row: u32, span: Span) -> u64 {
        let first = Square { row, column: span.first };
        !(self.falling.window(first.falling(self.board.size()))
            | self.rising.window(first.rising()))
    }

    /// Whether no block and no diagonal attack keeps a queen off `square`.
    #[inline]
    pub fn admits(&self, square: Square) -> bool {
        let span = Span { first: square.column, members: 1 };
        self.unattacked(square.row, span) & 1 == 1 && !self.is_blocked(square)
    }

    #[inline]
    pub fn is_blocked(&self, square: Square) -> bool {
        let Some(&[start, end, ..]) = self.block_starts.get(square.row as usize..) else {
            return false;
        };
        self.board.blocked_squares()[start..end].binary_search(&square).is_ok()
    }

    /// Puts a queen in `rows[row]`, on a free column of `spans[span]`.
    #[inline(always)]
    pub fn place(&mut self, row: usize, span: usize, column: u32) {
        let queen = Square { row: self.rows.swap_remove(row), column };
        let Span { first, members } = &mut self.spans[span];
        *members ^= 1 << (column - *first);
        if *members == 0 {
            self.spans.swap_remove(span);
        }
        self.flip_diagonals(queen);
        self.queens.push(queen);
    }

    /// Lifts `queens[index]`, and returns her square.
    pub fn lift(&mut self, index: usize) -> Square {
        let queen = self.queens.swap_remove(index);
        self.flip_diagonals(queen);
        self.rows.push(queen.row);
        self.spans.push(Span { first: queen.column, members: 1 });
        queen
    }

    #[inline]
    fn flip_diagonals(&mut self, queen: Square) {
        self.falling.flip(queen.falling(self.board.size()));
        self.rising.flip(queen.rising());
    }
}

fn members(spans: impl Iterator<Item = Span>) -> impl Iterator<Item = u32> {
    spans.flat_map(|span| ones(span.members).map(move |offset| span.first + offset))
}
