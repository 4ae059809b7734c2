//! Plain backtracking in place of the sweep: for machines without vectors, and for unoptimised builds,
//! where a vector operation is many calls.

use super::{Overflow, Tally};
use crate::ordered::prefix::{Columns, OpenRow, Prefix, Prefixes};

/// The placements that it may make, for each entry that the sweep's queues would have had room for.
const PLACEMENTS_PER_ROOM: usize = 4;

/// Does what [`Sweep::run`](super::Sweep::run) does.
pub fn run(
    from: &Prefixes,
    batch: &[Prefix],
    room: usize,
    columns: Option<&mut Vec<usize>>,
) -> Result<Tally, Overflow> {
    let (size, allowed) = (from.board.size(), PLACEMENTS_PER_ROOM * room);
    let mut plain = Plain { rows: &from.rows, size, path: [0; _], found: vec![], left: allowed };
    for &Prefix { columns, depth, open, falling, rising, untried, .. } in batch {
        plain.path = columns;
        plain.extend(depth, open, falling, rising, untried);
    }
    if plain.left == 0 {
        return Err(Overflow);
    }
    if let Some(columns) = columns.filter(|_| !plain.found.is_empty()) {
        *columns = plain.found.iter().map(|&column| column.into()).collect();
    }
    Ok(Tally { solutions: plain.found.len() / size, placements: allowed - plain.left })
}

struct Plain<'a> {
    rows: &'a [OpenRow],
    size: usize,
    /// By row, the columns of the queens so far.
    path: Columns,
    /// The solutions, end to end.
    found: Vec<u8>,
    /// The placements that may still be made.
    left: usize,
}

impl Plain<'_> {
    /// Takes the fields of a [`Prefix`] one by one, which is far quicker in an unoptimised build.
    fn extend(&mut self, depth: usize, open: u32, falling: u32, rising: u32, mut untried: u32) {
        while untried != 0 && self.left > 0 {
            let (row, column) = (self.rows[depth].row, untried.trailing_zeros());
            let queen = 1 << column;
            (untried, self.left) = (untried ^ queen, self.left - 1);
            self.path[row as usize] = column as u8;
            if open == queen {
                return self.found.extend_from_slice(&self.path[..self.size]);
            }
            let (open, next) = (open ^ queen, self.rows[depth + 1]);
            let falling = (falling | queen) << (next.row - row);
            let rising = (rising | queen) >> (next.row - row);
            let free = open & next.allowed & !(falling | rising);
            self.extend(depth + 1, open, falling, rising, free);
        }
    }
}
