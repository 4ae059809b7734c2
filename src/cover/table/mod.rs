//! The search of [`backtrack`](super::backtrack) for a small problem, on vectors.
//!
//! Here a state is a *snapshot*, with a 16-bit lane for each element that was open when the table
//! was built. The lane's lowest bit is its *flag*, which is set while the element is open. Each
//! other bit stands for one of its choices, and is set while that is free:
//!
//! ```text
//! 0000 0000 0100 1101    open, with three free choices
//! 0000 0000 0000 0001    open, with none: a dead end
//! 0000 0000 0000 1000    covered, by its third choice
//! ```
//!
//! The elements are sorted by size, and lie 32 to a *band*. A band has as many vectors, its
//! *planes*, as its largest element needs. An element with over 15 choices goes on in the same lane
//! of the next plane.
//!
//! The table holds a *mask* for each choice: the bits that taking it clears. [`builder`] fills it
//! in, and [`kernel`] searches with it.

mod agenda;
mod builder;
mod kernel;
mod snapshot;

use fearless_simd::{Level, dispatch, prelude::*, u16x32};

use super::problem::Choice;
use crate::support::lanes::{count, store};
use agenda::Agenda;
use snapshot::{Bit, LANE_BITS, LANES, PLANE_BITS, Plane, is_set, next_bit};

#[derive(Clone, Debug)]
pub struct Table {
    /// The number of planes in each band, and in a whole snapshot.
    bands: Vec<usize>,
    planes: usize,
    /// By band: each lane's *rank*, the place of its element among the open ones, which breaks ties.
    /// A spare lane has all bits set.
    ranks: Vec<Plane>,
    rank_bits: u32,
    /// By rank.
    flags: Vec<Bit>,
    /// One after another, each laid out like a snapshot.
    masks: Vec<Plane>,
    /// For each bit that stands for a choice, the index in `masks` at which its mask begins.
    mask_of: Vec<u32>,
    /// For each such bit, its choice.
    choice_of: Vec<Choice>,
    /// Laid out like a snapshot, with one of each choice's bits, so that a solution lists it once.
    first_bits: Vec<Plane>,
    agenda: Agenda,
}

impl Table {
    /// Hands `visit` the choices of the solution that was just found. Theirs are the only bits left
    /// in its snapshot, one to a lane at most.
    pub fn visit_solution(&self, level: Level, mut visit: impl FnMut(Choice)) {
        let snapshot = self.agenda.snapshot_of(self.agenda.popped());
        let (mut bits, mut len) = ([0; 3 * LANES], 0);
        dispatch!(level, simd => {
            let mut lowest_bits = u16x32::from_fn(simd, |lane| lane as u16 * LANE_BITS as u16);
            for (plane, first_bits) in snapshot.iter().zip(&self.first_bits) {
                let lanes = u16x32::load_array(simd, plane.0) & u16x32::load_array(simd, first_bits.0);
                store((lowest_bits + (lanes - 1).count_ones()).compress(lanes.simd_ne(0)), &mut bits, len);
                len += count(lanes.simd_ne(0));
                lowest_bits += PLANE_BITS as u16;
                if len > 2 * LANES {
                    bits[..std::mem::take(&mut len)].iter().for_each(|&bit| visit(self.choice_of[usize::from(bit)]));
                }
            }
        });
        bits[..len].iter().for_each(|&bit| visit(self.choice_of[usize::from(bit)]));
    }

    /// The choices from the table's root down to the next one to try, in any order and with repeats,
    /// so that the search can go on without the table. Is `None` if nothing is left.
    pub fn next_path(&self) -> Option<Vec<Choice>> {
        let node = self.agenda.top()?;
        let snapshot = self.agenda.snapshot_of(node);
        let covered = self.flags.iter().copied().filter(|&flag| !is_set(snapshot, flag));
        let bits = covered.chain([node.tried()]).map(|after| next_bit(snapshot, after));
        Some(bits.map(|bit| self.choice_of[bit as usize]).collect())
    }
}
