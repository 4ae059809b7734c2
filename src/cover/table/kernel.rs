//! The table's inner loop.
//!
//! ```text
//! for each of the top few nodes on the agenda:
//!     child = its snapshot & !mask of its next choice
//!     find the child's open element with the fewest bits
//! replace each of those nodes, keeping their order, with:
//!     itself, if it has choices left
//!     its child, unless that is a dead end
//! ```
//!
//! One node at a time, the processor would mostly wait, since each depends on the one before. The
//! top few don't depend on each other, and the loop has few jumps that are hard to predict.
//! The agenda stays in depth-first order, and a solution is reported only once it is on top.

use std::cell::Cell;

use fearless_simd::{Level, dispatch, prelude::*, u16x32};

use super::Table;
use super::agenda::{Key, NODES_AT_ONCE, Node};
use super::snapshot::{LANE_BITS, MAX_REACH, Plane, next_bit, next_bit_within};
use crate::support::step::Step;
use crate::support::tuning::Work;

/// The cost of [`Table::expand`], besides one unit for each plane of each node.
const WORK_PER_EXPANSION: usize = 15;
const WORK_PER_NODE: usize = 2;
/// The most planes in the snapshots that are expanded together. More would not stay in the cache.
const PLANES_AT_ONCE: usize = 128;

impl Table {
    /// Searches until it finds a solution, or `work` reaches `end`. Is `None` if nothing is left.
    pub fn search(&mut self, level: Level, work: &mut Work, end: Work) -> Option<Step<()>> {
        // The commonest layouts get loops of their own, with the bands as constants.
        macro_rules! search_by_layout {
            ($($bands:tt)*) => {
                match self.bands[..] {
                    $($bands if !level.is_fallback() => dispatch!(level, simd => {
                        // Without vectors the loop is huge. This keeps it from being compiled for each.
                        assert!(!simd.level().is_fallback());
                        self.search_on(simd, Some(&$bands), work, end)
                    }),)*
                    _ => dispatch!(level, simd => self.search_on(simd, None, work, end)),
                }
            };
        }
        search_by_layout!([1] [2] [1, 1] [2, 1] [1, 1, 1] [1, 1, 1, 1])
    }

    #[inline(always)]
    fn search_on<S: Simd>(
        &mut self,
        simd: S,
        known_bands: Option<&[usize]>,
        work: &mut Work,
        end: Work,
    ) -> Option<Step<()>> {
        let planes = known_bands.map_or(self.planes, |bands| bands.iter().sum());
        let at_once = (PLANES_AT_ONCE / planes).clamp(2, NODES_AT_ONCE);
        loop {
            if self.agenda.top()?.is_solution() {
                self.agenda.pop();
                return Some(Step::Found(()));
            }
            if *work >= end {
                return Some(Step::Working);
            }
            let count = self.agenda.len.min(at_once);
            self.agenda.make_room(planes);
            self.expand(simd, known_bands, count);
            *work += (WORK_PER_EXPANSION + count * (WORK_PER_NODE + planes)) as Work;
        }
    }

    /// Tries the next choice of each of the top `count` nodes.
    #[inline(always)]
    fn expand<S: Simd>(&mut self, simd: S, known_bands: Option<&[usize]>, count: usize) {
        let bands = known_bands.unwrap_or(&self.bands);
        let reach = known_bands.map_or(MAX_REACH, |bands| bands[0]);
        // The cast tells the compiler that no index below can overflow.
        let planes = known_bands.map_or(self.planes as u32 as usize, |bands| bands.iter().sum());
        let (masks, mask_of, ranks) =
            (&self.masks[..], &self.mask_of[..], &self.ranks[..bands.len()]);
        let (agenda, rank_bits) = (&mut self.agenda, self.rank_bits);
        agenda.len -= count;
        agenda.unused_len -= count;
        let nodes: &mut [Node; 2 * NODES_AT_ONCE] =
            agenda.nodes[agenda.len..].first_chunk_mut().expect("room was made");
        let unused: &mut [u32; 2 * NODES_AT_ONCE] =
            agenda.unused[agenda.unused_len..].first_chunk_mut().expect("room was made");

        // Each node with its next choice tried, and the mask of that choice.
        let (mut parents, mut next_masks) = ([Node::default(); NODES_AT_ONCE], [0; NODES_AT_ONCE]);
        let (pool, batch) = (&mut agenda.snapshots[..], 0..count.min(NODES_AT_ONCE));
        for index in batch.clone() {
            let (node, start) = (nodes[index], nodes[index].snapshot() as usize);
            let bit = next_bit_within(reach, pool, start, node.tried())
                .unwrap_or_else(|| next_bit(&pool[start..], node.tried()));
            (parents[index], next_masks[index]) =
                (node.past(bit, rank_bits), mask_of[bit as usize]);
        }

        // The snapshot of each one's child, and its least key.
        let (mut children, mut keys) = ([0; NODES_AT_ONCE], [0; NODES_AT_ONCE]);
        let pool = Cell::from_mut(pool).as_slice_of_cells();
        for index in batch.clone() {
            let at = |start: u32| start as usize..start as usize + planes;
            let (from, to) = (&pool[at(parents[index].snapshot())], &pool[at(unused[index])]);
            keys[index] =
                take(simd, from, &masks[at(next_masks[index])], to, bands, ranks, rank_bits);
            children[index] = unused[index];
        }

        let (mut kept, mut dropped) = (0, 0);
        let mut keep_or_drop = |node: Node| {
            // Writing to both lists and counting just one is quicker than an `if`.
            nodes[kept % (2 * NODES_AT_ONCE)] = node;
            unused[dropped % (2 * NODES_AT_ONCE)] = node.snapshot();
            kept += usize::from(node.has_untried(rank_bits));
            dropped += usize::from(!node.has_untried(rank_bits));
        };
        let flags = &self.flags[..];
        for index in batch {
            // Where every band has one plane, the lanes are in the order of their ranks.
            let rank = u32::from(keys[index]) & !(!0 << rank_bits);
            let flag = if reach == 1 { rank * LANE_BITS } else { flags[rank as usize] };
            keep_or_drop(parents[index]);
            keep_or_drop(Node::new(children[index], flag, keys[index]));
        }
        agenda.len += kept;
        agenda.unused_len += dropped;
    }
}

/// Writes `from & !mask` to `to`, and returns the least key of its elements.
#[inline(always)]
fn take<S: Simd>(
    simd: S,
    from: &[Cell<Plane>],
    mask: &[Plane],
    to: &[Cell<Plane>],
    bands: &[usize],
    ranks: &[Plane],
    rank_bits: u32,
) -> Key {
    let load = |plane: Plane| u16x32::load_array(simd, plane.0);
    let (mut least_key, mut plane) = (u16x32::splat(simd, Key::MAX), 0);
    for (&planes, &ranks) in bands.iter().zip(ranks) {
        let lanes = load(from[plane].get()) & !load(mask[plane]);
        to[plane].set(Plane(lanes.to_array()));
        // A band's first plane holds the flags. Shifted to the top, a flag clears `COVERED` in its rank.
        let covered_and_rank = (lanes << (Key::BITS - 1)) ^ load(ranks);
        let mut size = (lanes >> 1_u32).count_ones();
        let end = plane + planes;
        plane += 1;
        // The second test always holds, and spares the bounds checks.
        while plane < end && plane < mask.len() {
            let lanes = load(from[plane].get()) & !load(mask[plane]);
            to[plane].set(Plane(lanes.to_array()));
            size += lanes.count_ones();
            plane += 1;
        }
        least_key = least_key.min(covered_and_rank | size << rank_bits);
    }
    // Unlike `reduce_min`, this compiles to one instruction for the last eight lanes on x86.
    let (low, high) = least_key.split();
    let (low, high) = low.min(high).split();
    low.min(high).to_array().into_iter().fold(Key::MAX, Key::min)
}
