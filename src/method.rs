//! The one place that chooses a method for a board.

use crate::board::Board;
use crate::count::MAX_JOINED_SIZE;
use crate::ordered::MAX_SWEPT_SIZE;

/// The largest empty board whose first solution in lexicographic order comes quickly.
const MAX_ORDERED_EMPTY_SIZE: usize = 32;
/// The same for a board with queens or blocks.
const MAX_ORDERED_SIZE: usize = 24;
/// With more open rows than this, the cover search's fewer placements outweigh the sweep's speed.
const MAX_SWEPT_ROWS: usize = 27;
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

pub enum Listing {
    Swept,
    Sorted,
    Seeded(u64),
}

pub enum Counting {
    Join,
    Sweep,
    Cover,
}

pub fn default_order(board: &Board) -> Order {
    let limit = if board.is_empty() { MAX_ORDERED_EMPTY_SIZE } else { MAX_ORDERED_SIZE };
    if board.size() <= limit { Order::Lexicographic } else { Order::Seeded(0) }
}

pub fn listing(board: &Board, order: Order) -> Listing {
    let suits_sweep = board.size() <= MAX_SWEPT_SIZE
        && (1..=tune("ROWS", MAX_SWEPT_ROWS)).contains(&board.open_row_count());
    match order {
        Order::Seeded(seed) => Listing::Seeded(seed),
        Order::Lexicographic if suits_sweep => Listing::Swept,
        Order::Lexicographic => Listing::Sorted,
    }
}

pub fn counting(board: &Board) -> Counting {
    match board.size() {
        1..MIN_JOINED_SIZE if board.is_empty() => Counting::Sweep,
        MIN_JOINED_SIZE..=MAX_JOINED_SIZE if board.is_empty() => Counting::Join,
        _ if tune("SWEEP", 0) == 1 => Counting::Sweep,
        _ => Counting::Cover,
    }
}

pub fn tune(name: &str, default: usize) -> usize {
    std::env::var(name).map_or(default, |v| v.parse().unwrap())
}
