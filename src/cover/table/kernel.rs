//! The table's inner loop.
//!
//! ```text
//! for each of the top few nodes on the stack:
//!     child = its snapshot & !mask of its first untried choice
//!     find the child's open lane with the fewest bits
//! replace each of those nodes, keeping their order, with:
//!     itself, if it has choices left
//!     its child, unless that is a dead end
//! ```
//!
//! One node at a time, the processor would mostly wait, since each depends on the one before. The
//! top few don't depend on each other, and the loop has no jump that is hard to predict.
//! The stack stays in depth-first order, and a solution is reported only once it is on top.

use std::cell::Cell;

use fearless_simd::{Level, dispatch, prelude::*, u8x64, u16x32, u32x16, u64x8};

use super::Table;
use super::snapshot::{Segment, lane};
use super::stack::{LANE_NUMBER_BITS, NODES_AT_ONCE, Node};
use crate::support::step::Step;
use crate::support::tuning::Work;

/// The cost of [`Table::expand`], besides one unit for each segment of each node.
const WORK_PER_EXPANSION: usize = 15;
const WORK_PER_NODE: usize = 2;

impl Table {
    /// Searches until it finds a solution, or `work` reaches `end`. Is `None` if nothing is left.
    pub fn search(&mut self, level: Level, work: &mut Work, end: Work) -> Option<Step<()>> {
        // The commonest sizes get loops of their own, with the size as a constant.
        match (self.lane_bits, self.segments) {
            (u16::BITS, 1) => {
                dispatch!(level, simd => self.search_on::<_, u16x32<_>>(simd, 1, work, end))
            }
            (u16::BITS, 2) => {
                dispatch!(level, simd => self.search_on::<_, u16x32<_>>(simd, 2, work, end))
            }
            (u16::BITS, segments) => {
                dispatch!(level, simd => self.search_on::<_, u16x32<_>>(simd, segments, work, end))
            }
            (_, segments) => {
                dispatch!(level, simd => self.search_on::<_, u32x16<_>>(simd, segments, work, end))
            }
        }
    }

    #[inline(always)]
    fn search_on<S: Simd, V: SegmentVector<S>>(
        &mut self,
        simd: S,
        segments: usize,
        work: &mut Work,
        end: Work,
    ) -> Option<Step<()>> {
        loop {
            let top = self.stack.top()?;
            if self.is_solution(top) {
                self.stack.pop();
                return Some(Step::Found(()));
            }
            if *work >= end {
                return Some(Step::Working);
            }
            let count = self.stack.len.min(NODES_AT_ONCE);
            self.stack.make_room(segments);
            self.expand::<S, V>(simd, segments, count);
            *work += (WORK_PER_EXPANSION + count * (WORK_PER_NODE + segments)) as Work;
        }
    }

    #[inline(always)]
    pub(super) fn is_solution(&self, node: Node) -> bool {
        lane(&self.stack.snapshots, node.snapshot(), node.lane(), self.lane_bits)
            >> (self.lane_bits - 1)
            == 0
    }

    /// Tries the next choice of each of the top `count` nodes.
    #[inline(always)]
    fn expand<S: Simd, V: SegmentVector<S>>(&mut self, simd: S, segments: usize, count: usize) {
        let Self { masks, mask_of, lane_numbers, stack, .. } = self;
        let (masks, mask_of, lane_numbers) = (&masks[..], &mask_of[..], &lane_numbers[..segments]);
        let lane_bits = V::Element::BITS as u32;
        stack.len -= count;
        stack.unused_len -= count;
        let nodes: &mut [Node; 2 * NODES_AT_ONCE] =
            stack.nodes[stack.len..].first_chunk_mut().expect("room was made");
        let unused: &mut [u32; 2 * NODES_AT_ONCE] =
            stack.unused[stack.unused_len..].first_chunk_mut().expect("room was made");
        let snapshots = Cell::from_mut(&mut stack.snapshots[..]).as_slice_of_cells();

        // Each node with one choice fewer, and its child. The second loop puts them on the stack.
        let mut pairs = [[Node::default(); 2]; NODES_AT_ONCE];
        for ((pair, node), &child) in pairs[..count].iter_mut().zip(&*nodes).zip(&*unused) {
            let mask = mask_of[node.next_bit(lane_bits) as usize] as usize;
            let mask = &masks[mask..mask + segments];
            let from = &snapshots[node.snapshot() as usize..node.snapshot() as usize + segments];
            let to = &snapshots[child as usize..child as usize + segments];
            let mut least_key = !V::splat(simd, V::Element::default());
            for segment in 0..segments {
                let lanes =
                    load::<S, V>(simd, from[segment].get()) & !load::<S, V>(simd, mask[segment]);
                to[segment].set(Segment(lanes.bitcast::<u64x8<S>>().to_array()));
                // Keys sort by whether the lane is closed, then its bit count, then its number.
                let closed_bit = !lanes >> (lane_bits - 1) << (lane_bits - 1);
                let key = closed_bit
                    | lanes.count_ones() << LANE_NUMBER_BITS
                    | load::<S, V>(simd, lane_numbers[segment]);
                least_key = least_key.min(key);
            }
            let smallest = least_key.reduce_min().into() % (1 << LANE_NUMBER_BITS);
            *pair = [node.without_first_untried(), Node::new(child, smallest, 0)];
        }

        let (mut kept, mut dropped) = (0, 0);
        let mut keep_or_drop = |node: Node| {
            // Writing to both lists and counting just one is quicker than an `if`.
            nodes[kept % (2 * NODES_AT_ONCE)] = node;
            unused[dropped % (2 * NODES_AT_ONCE)] = node.snapshot();
            kept += usize::from(node.has_untried());
            dropped += usize::from(!node.has_untried());
        };
        for &[parent, child] in &pairs[..count] {
            let choices = lane(&stack.snapshots, child.snapshot(), child.lane(), lane_bits)
                % (1 << (lane_bits - 1));
            keep_or_drop(parent);
            keep_or_drop(child.with_untried(choices));
        }
        stack.len += kept;
        stack.unused_len += dropped;
    }
}

/// A segment as a vector of unsigned lanes.
trait SegmentVector<S: Simd>: SimdInt<S, Element: Into<u32>, ByteVector = u8x64<S>> {}

impl<S: Simd, V: SimdInt<S, Element: Into<u32>, ByteVector = u8x64<S>>> SegmentVector<S> for V {}

#[inline(always)]
fn load<S: Simd, V: SegmentVector<S>>(simd: S, segment: Segment) -> V {
    u64x8::load_array(simd, segment.0).bitcast()
}
