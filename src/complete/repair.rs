//! Finds one solution of a board with most squares free, by random placement and local repair.
//! It takes about two probes a row.
//!
//! ```text
//! until every row has its queen:
//!     give each open row a free square from a random group of open columns, if that has one
//!     if no row got one, move some queen along her row or column, into an open one
//! ```
//!
//! It needs no list of the free squares, so it works at any size. But it fails on crowded boards
//! and proves nothing, so its caller bounds it.

use super::position::Position;
use crate::board::Square;
use crate::support::bits::Group;
use crate::support::random::Rng;

/// The most consecutive rows that try the same group. More would save cache misses, but pack queens so
/// densely that the solution has few others near it.
const MAX_RUN: u64 = 8;
/// The most queens to try in one look for a move. More would find rarer moves, and lengthen a step.
const MAX_TRIES_TO_MOVE: usize = 5000;

#[derive(Clone, Debug)]
pub struct Repair {
    pub position: Position,
    /// The position's queens before this index are never moved.
    pinned: usize,
    /// The open rows before this index have yet to be tried in this pass over the rows.
    untried: usize,
    /// How many rows were open when this pass began.
    open_before: usize,
    /// The group that the last row took a square from. The next row tries the same, since the
    /// diagonals between them are in the cache.
    last_group: Option<usize>,
    /// The squares and groups looked at so far.
    pub probes: u64,
}

impl Repair {
    /// The queens that `position` has are never moved.
    pub fn new(position: Position) -> Self {
        let (pinned, open) = (position.queens.len(), position.rows.len());
        Self { position, pinned, untried: open, open_before: open, last_group: None, probes: 0 }
    }

    pub fn is_done(&self) -> bool {
        self.position.rows.is_empty()
    }

    /// Goes on until it is done, or has made about `probes` more.
    pub fn run(&mut self, probes: u64, rng: &mut Rng) {
        let end = self.probes + probes;
        while self.probes < end && !self.is_done() {
            if self.untried == 0 {
                let open = self.position.rows.len();
                if open == self.open_before {
                    self.move_a_queen(rng);
                }
                (self.untried, self.open_before) = (open, open);
            }
            self.untried -= 1;
            self.try_row(self.untried, rng);
        }
    }

    /// Tries one group of columns for `rows[index]`. One try in each pass is best: more would fill
    /// the middle diagonals so tightly that the last rows take ten times as long.
    #[inline(always)]
    fn try_row(&mut self, index: usize, rng: &mut Rng) {
        let position = &mut self.position;
        let groups = position.columns.len();
        let group = self.last_group.take().filter(|&group| group < groups);
        let group = group.unwrap_or_else(|| rng.below(groups));
        self.probes += 1;
        let free = position.admitted_in_row(position.rows[index], position.columns[group]);
        if free.bits != 0 {
            position.place(index, group, any_member(free, rng));
            self.last_group = (!self.probes.is_multiple_of(MAX_RUN)).then_some(group);
        }
    }

    /// Moves some queen along her column to an open row, or along her row to an open column.
    fn move_a_queen(&mut self, rng: &mut Rng) {
        let position = &mut self.position;
        let movable = position.queens.len() - self.pinned;
        let (row_index, changes_row) = (rng.below(position.rows.len()), rng.below(2) == 0);
        let column = any_member(position.columns[rng.below(position.columns.len())], rng);
        let row = position.rows[row_index];
        for _ in 0..movable.min(MAX_TRIES_TO_MOVE) {
            self.probes += 1;
            let index = self.pinned + rng.below(movable);
            let from = position.queens[index];
            let to = if changes_row { Square { row, ..from } } else { Square { column, ..from } };
            if position.admits(to) {
                position.lift(index);
                let row_index = if changes_row { row_index } else { position.rows.len() - 1 };
                let group = position.group_of(to.column).expect("the column is open");
                return position.place(row_index, group, to.column);
            }
        }
    }
}

/// A random member of a group that is not empty. It keeps a random half until one is left.
#[inline(always)]
fn any_member(Group { first, mut bits }: Group, rng: &mut Rng) -> u32 {
    /// Nearly always enough, so that the loop's end is predictable.
    const HALVINGS_AT_ONCE: usize = 8;
    debug_assert_ne!(bits, 0);
    while !bits.is_power_of_two() {
        for _ in 0..HALVINGS_AT_ONCE {
            let kept = bits & rng.bits();
            bits = std::hint::select_unpredictable(kept == 0, bits, kept);
        }
    }
    first + bits.trailing_zeros()
}
