//! Every way to fill a half of the board on a given set of columns.
//!
//! ```text
//! for each way to divide the columns between the near quarter and the far one:
//!     for each near filling, and each far one that it doesn't clash with at their border:
//!         keep the diagonals of both that cross the middle
//! ```

use fearless_simd::{Level, dispatch};

use super::buffer::Buffer;
use super::quarters::{BUNDLE, Bundle, MAX_BORDER_DIAGONALS, Near, Quarters};
use crate::support::bits::ones;

/// Fillings are written this many at a time, and the surplus is overwritten later. More would make
/// the loop's branch easier to predict, and waste more writes.
const STRIDE: usize = 8;
const _: () = assert!(BUNDLE.is_multiple_of(STRIDE), "the surplus fits in the room for a bundle");

/// How many of the near quarter's column sets ahead to prefetch. More would hide a longer wait for
/// memory, and fill more of the cache.
const PREFETCH_DISTANCE: usize = 2;

/// The buffers for listing a half.
#[derive(Default)]
pub struct Half {
    /// The fillings found since the last chunk, each as its diagonals across the middle.
    list: Buffer<u64>,
    /// Every subset of the half's columns. Bit `i` of the index stands for the half's `i`th column.
    subsets: Vec<u32>,
    /// For the quarters' fillings, on a board too large for catalogues.
    near: Vec<Near>,
    far: Vec<u64>,
}

impl Half {
    /// Calls `visit` with the half's fillings on `columns`, a little over `chunk` at a time. The
    /// last call gets the rest, which may be none.
    pub fn for_each_chunk(
        &mut self,
        level: Level,
        quarters: &Quarters,
        columns: u32,
        chunk: usize,
        visit: &mut dyn FnMut(&mut [u64]),
    ) {
        let Self { list, subsets, near, far } = self;
        subsets.clear();
        subsets.push(0);
        for column in ones(columns.into()) {
            let without = subsets.len();
            subsets.extend_from_within(..);
            subsets[without..].iter_mut().for_each(|subset| *subset |= 1 << column);
        }
        list.len = 0;
        // This uses no vectors. `dispatch!` lets it use instructions such as `popcnt` and `tzcnt`.
        dispatch!(level, _ => for (index, &subset) in quarters.near_subsets.iter().enumerate() {
            if let Some(&later) = quarters.near_subsets.get(index + PREFETCH_DISTANCE) {
                quarters.prefetch(subsets[later as usize], columns ^ subsets[later as usize]);
            }
            let near_columns = subsets[subset as usize];
            let nears = quarters.near(near_columns, near);
            for bundle in quarters.far(columns ^ near_columns, far) {
                combine(nears, quarters.near_height(), &bundle, list);
                if list.len >= chunk {
                    visit(list.entries());
                    list.len = 0;
                }
            }
        });
        visit(list.entries());
    }
}

/// Adds to `list` each union of a near and a far filling that share no diagonal. `height` is the
/// number of near rows.
#[inline(always)]
fn combine(nears: &[Near], height: usize, far: &Bundle, list: &mut Buffer<u64>) {
    let (room, mut added) = (list.room(nears.len() * BUNDLE), 0);
    for &near in nears {
        // The `%` only spares a bounds check.
        let holders = |diagonal: u8| far.holders[usize::from(diagonal) % MAX_BORDER_DIAGONALS];
        let clashing =
            near.border[..height].iter().fold(0, |all, &[a, b]| all | holders(a) | holders(b));
        let mut fitting = far.all & !clashing;
        let mut at = added;
        added += fitting.count_ones() as usize;
        loop {
            for entry in &mut room[at..at + STRIDE] {
                *entry = near.middle | far.middle[fitting.trailing_zeros() as usize];
                fitting &= fitting.wrapping_sub(1);
            }
            at += STRIDE;
            if at >= added {
                break;
            }
        }
    }
    list.len += added;
}
