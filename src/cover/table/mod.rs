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

/// A solution is read this many planes at a time. More would take a larger buffer to clear.
const PLANES_READ_AT_ONCE: usize = 16;

#[derive(Clone, Debug)]
pub struct Table {
    /// The number of planes in each band, and in a whole snapshot.
    bands: Vec<usize>,
    planes: usize,
    /// By band: each lane's *rank*, the place of its element among the open ones, which breaks ties.
    /// Each has [`COVERED`](agenda::COVERED) set, for the lane's flag to clear. A spare lane has all bits set.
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
    /// Hands `visit` the choices of the solution that was just found.
    #[inline]
    pub fn visit_solution(&self, level: Level, mut visit: impl FnMut(Choice)) {
        let mut bits = [0; PLANES_READ_AT_ONCE * LANES];
        for start in (0..self.planes).step_by(PLANES_READ_AT_ONCE) {
            let len = self.read_solution(level, start, &mut bits);
            bits[..len].iter().for_each(|&bit| visit(self.choice_of[usize::from(bit)]));
        }
    }

    /// Writes the solution's [`Self::first_bits`] in some planes from `start` on, and returns how many
    /// they are. A lane has one at most. A loop over the lanes would mispredict many jumps.
    fn read_solution(&self, level: Level, start: usize, bits: &mut [u16]) -> usize {
        let (snapshot, mut len) = (self.agenda.snapshot_of(self.agenda.popped()), 0);
        dispatch!(level, simd => for plane in (start..self.planes).take(PLANES_READ_AT_ONCE) {
            let load = |planes: &[Plane]| u16x32::load_array(simd, planes[plane].0);
            let lanes = load(snapshot) & load(&self.first_bits);
            let starts = u16x32::from_fn(simd, |lane| lane as u16 * LANE_BITS as u16);
            let set_bits = starts + plane as u16 * PLANE_BITS as u16 + (lanes - 1).count_ones();
            store(set_bits.compress(lanes.simd_ne(0)), bits, len);
            len += count(lanes.simd_ne(0));
        });
        len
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
