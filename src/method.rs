//! The one place that chooses a method for a board.

use crate::board::Board;

/// The largest board whose row fits a lane of the sweep.
pub const MAX_SWEPT_SIZE: usize = u32::BITS as usize;
/// The largest board whose columns fit a `u32`, and its diagonals a `u64`, as `count::join` needs.
pub const MAX_JOINED_SIZE: usize = u32::BITS as usize;

/// The largest empty board whose first solution in lexicographic order comes quickly.
const MAX_ORDERED_EMPTY_SIZE: usize = 32;
/// The same for a board with queens or blocks.
const MAX_ORDERED_SIZE: usize = 24;
/// The cover search makes fewer placements than the sweep, but each costs more. The sweep is the
/// quicker to list up to this size, and up to this many open rows at any size that it can hold.
const MAX_SIZE_TO_LIST_BY_SWEEP: usize = 27;
const MAX_ROWS_TO_LIST_BY_SWEEP: usize = 16;
/// The sweep is the quicker to count up to this size. It is lower than for listing, since to count,
/// the cover search has nothing to sort.
const MAX_SIZE_TO_COUNT_BY_SWEEP: usize = 20;
/// The cover search is the quicker at any size if more than one square in this many is blocked: of
/// the whole board, or of its bottom half, which the sweep comes to last.
const SQUARES_PER_BLOCK: usize = 3;
/// Up to this many open rows, encoding the whole board for the cover search fits in about one step.
const MAX_QUICKLY_ENCODED_ROWS: usize = 64;
/// Below this size, sweeping the board is quicker than building the join's tables.
const MIN_JOINED_SIZE: usize = 12;

/// The order of a stream. Each yields every solution exactly once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Order {
    /// By the first row's column, then the second's, and so on. With more than about 35 open rows,
    /// the time to the first solution grows steeply.
    Lexicographic,
    /// From a solution that the seed picks, and then through those that share most of its queens.
    /// Within one release, a seed gives the same stream on every machine.
    Seeded(u64),
}

pub enum ListingMethod {
    Swept,
    Sorted,
    Seeded(u64),
}

pub enum CountingMethod {
    Join,
    Sweep,
    Cover,
}

pub fn default_order(board: &Board) -> Order {
    let limit = if board.is_empty() { MAX_ORDERED_EMPTY_SIZE } else { MAX_ORDERED_SIZE };
    if board.size() <= limit { Order::Lexicographic } else { Order::Seeded(0) }
}

pub fn listing(board: &Board, order: Order) -> ListingMethod {
    let is_small = board.size() <= MAX_SIZE_TO_LIST_BY_SWEEP
        || board.open_row_count() <= MAX_ROWS_TO_LIST_BY_SWEEP;
    // Unoptimised, the cover search's vectors are hundreds of times slower, and the sweep uses none.
    let is_small = is_small || cfg!(unoptimised) && board.is_empty();
    match order {
        Order::Seeded(seed) => ListingMethod::Seeded(seed),
        Order::Lexicographic if is_small && suits_sweep(board) => ListingMethod::Swept,
        Order::Lexicographic => ListingMethod::Sorted,
    }
}

pub fn counting(board: &Board) -> CountingMethod {
    match board.size() {
        MIN_JOINED_SIZE..=MAX_JOINED_SIZE if board.is_empty() => CountingMethod::Join,
        ..=MAX_SIZE_TO_COUNT_BY_SWEEP if suits_sweep(board) => CountingMethod::Sweep,
        _ => CountingMethod::Cover,
    }
}

/// Whether to go straight to the cover search where any order will do. If not, it comes only after
/// random placement has had its try, as in a seeded stream.
pub fn starts_with_cover(board: &Board) -> bool {
    board.open_row_count() <= MAX_QUICKLY_ENCODED_ROWS
}

/// Whether to count the solutions after `last` by taking those before it from the total. That pays
/// where the total comes from the join, and `last` is in the first half of the lexicographic order.
pub fn counts_rest_from_total(board: &Board, last: &[usize]) -> bool {
    matches!(counting(board), CountingMethod::Join) && last[0] < board.size() / 2
}

fn suits_sweep(board: &Board) -> bool {
    let (size, blocked) = (board.size(), board.blocked_squares());
    let is_mostly_free = |rows: usize| {
        let above = blocked.partition_point(|square| (square.row as usize) < size - rows);
        blocked.len() - above <= rows * size / SQUARES_PER_BLOCK
    };
    size <= MAX_SWEPT_SIZE
        && board.open_row_count() > 1
        && is_mostly_free(size)
        && is_mostly_free(size / 2)
}
