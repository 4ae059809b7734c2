//! Every way to fill a half of the board on a given set of columns.
//!
//! ```text
//! for each way to share the columns between the near quarter and the far one:
//!     for each near filling and each far filling that don't clash at their border:
//!         keep the diagonals of both that cross the middle
//! ```

use fearless_simd::{Level, dispatch, prelude::*};

use super::list::List;
use super::quarters::{Fillings, Quarters, Run, subsets};
use crate::engine::lanes::{count, load, pack};

#[derive(Default)]
pub struct Half {
    list: List,
    near: Fillings,
    far: Fillings,
}

impl Half {
    /// Calls `visit` with the half's fillings on `columns`, a little over `chunk` at a time.
    pub fn for_each_chunk(
        &mut self,
        level: Level,
        quarters: &Quarters,
        columns: u32,
        chunk: usize,
        mut visit: impl FnMut(&mut List),
    ) {
        let list = &mut self.list;
        list.len = 0;
        for near_columns in subsets(columns, quarters.near.height()) {
            let near = quarters.near.on(near_columns, &mut self.near);
            let far = quarters.far.on(columns ^ near_columns, &mut self.far);
            let mut done = 0;
            while done < near.len {
                done += dispatch!(level, simd => combine(simd, &near, done, &far, chunk, list));
                if list.len >= chunk {
                    visit(list);
                    list.len = 0;
                }
            }
        }
        if list.len > 0 {
            visit(list);
        }
    }
}

/// Adds the pairs that don't clash to `list`, for near fillings from `start`. Returns how many of
/// those it took: as many as can't add much more than `limit` entries.
#[inline(always)]
fn combine<S: Simd>(simd: S, near: &Run, start: usize, far: &Run, limit: usize, list: &mut List) -> usize {
    let mut taken = near.len - start;
    if taken * far.len > limit {
        taken = limit.div_ceil(far.len);
    }
    let nears = near.border[start..start + taken].iter().zip(&near.middle[start..start + taken]);
    let lane_numbers = S::i64s::from_fn(simd, |lane| lane as i64);
    let (room, mut added) = (list.room(taken * far.len), 0);
    for at in (0..far.len).step_by(S::u64s::LEN) {
        let (border, middle): (S::u64s, S::u64s) = (load(simd, far.border, at), load(simd, far.middle, at));
        // Lanes past the end clash with everything: some diagonal of every filling crosses the border.
        let border = lane_numbers.simd_lt((far.len - at) as i64).select(border, S::u64s::splat(simd, !0));
        for (&near_border, &near_middle) in nears.clone() {
            let fits = (border & near_border).simd_eq(0);
            pack(middle | near_middle, fits, room, added);
            added += count(fits);
        }
    }
    list.len += added;
    taken
}
