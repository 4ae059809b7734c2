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

use super::problem::Choice;
use agenda::{Agenda, Node};
use snapshot::{Bit, Plane, is_set, next_bit};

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
    /// The choice of each mask.
    choices: Vec<Choice>,
    /// The choice of each bit, but only in the lane of its first element, so that a solution lists
    /// it once.
    names: Vec<Option<Choice>>,
    /// The flags of the lanes that have such names.
    named_lanes: Vec<Bit>,
    agenda: Agenda,
}

impl Table {
    /// The choices that cover the elements of `node`.
    #[inline]
    fn taken(&self, node: Node) -> impl Iterator<Item = Choice> {
        let snapshot = self.agenda.snapshot_of(node);
        let covered = self.named_lanes.iter().filter(|&&flag| !is_set(snapshot, flag));
        covered.filter_map(|&flag| self.names[next_bit(snapshot, flag) as usize])
    }

    /// The choices of the solution that was just found.
    #[inline]
    pub fn solution(&self) -> impl Iterator<Item = Choice> {
        self.taken(self.agenda.popped())
    }

    /// The choices from the table's root down to the next one to try, in any order, so that the
    /// search can go on without the table. Is `None` if nothing is left.
    pub fn next_path(&self) -> Option<Vec<Choice>> {
        let node = self.agenda.top()?;
        let next = (!node.is_solution()).then(|| {
            let bit = next_bit(self.agenda.snapshot_of(node), node.tried());
            self.choices[self.mask_of[bit as usize] as usize / self.planes]
        });
        Some(self.taken(node).chain(next).collect())
    }
}
