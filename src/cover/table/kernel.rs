//! The table's inner loop.
//!
//! ```text
//! for each of the top few nodes on the stack:
//!     child = its snapshot & !entry of its first untried choice
//!     find the child's open lane with the fewest bits
//! in their place, and in the same order, put each node if it has choices left,
//!     and then its child if that is no dead end
//! ```
//!
//! One node at a time, the processor would mostly wait, since each depends on the one before. The
//! top few don't depend on each other, and nothing above needs a branch that is hard to predict.
//! The stack stays in depth-first order, and a solution is reported only once it is on top.

use std::cell::Cell;

use fearless_simd::{Level, dispatch, prelude::*, u8x64, u16x32, u32x16, u64x8};

use super::Table;
use super::snapshot::{Bit, Block, lane};
use crate::support::step::Step;
use crate::support::tuning::Work;

/// The nodes that are expanded together. More would run further ahead of the next solution.
const WINDOW: usize = 16;

/// A lane's sort key has, from the top: a bit if it is closed, its bit count, and its number.
pub const LANE_NUMBER_BITS: u32 = 9;

/// A snapshot, its smallest open lane, and the choices there that are still to try, in one word.
///
/// If no lane is open, it has any lane and the choice that closed it. Expanding it then just copies it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Node(u64);

impl Node {
    const LANE: u32 = u32::BITS;
    const SNAPSHOT: u32 = Self::LANE + LANE_NUMBER_BITS;

    #[inline(always)]
    fn new(snapshot: u32, lane: u32, untried: u32) -> Self {
        Self(
            u64::from(snapshot) << Self::SNAPSHOT
                | u64::from(lane) << Self::LANE
                | u64::from(untried),
        )
    }

    #[inline(always)]
    pub fn snapshot(self) -> u32 {
        (self.0 >> Self::SNAPSHOT) as u32
    }

    #[inline(always)]
    fn lane(self) -> u32 {
        (self.0 >> Self::LANE) as u32 % (1 << LANE_NUMBER_BITS)
    }

    #[inline(always)]
    fn has_untried(self) -> bool {
        self.0 as u32 != 0
    }

    /// The bit of the first untried choice.
    #[inline(always)]
    pub fn next_bit(self, lane_bits: u32) -> Bit {
        self.lane() * lane_bits + self.0.trailing_zeros()
    }

    #[inline(always)]
    fn without_first_untried(self) -> Self {
        Self(self.0 & self.0.wrapping_sub(1))
    }
}

/// The nodes that are left to search, and the snapshots that they own.
#[derive(Clone, Debug, Default)]
pub struct Stack {
    /// The first `len` are on the stack, each with an untried choice. The last of them comes next.
    nodes: Vec<Node>,
    len: usize,
    /// End to end. Each is known by the index of its first block.
    snapshots: Vec<Block>,
    /// The first `unused_len` are the snapshots that no node owns.
    unused: Vec<u32>,
    unused_len: usize,
}

impl Stack {
    pub fn top(&self) -> Option<Node> {
        self.nodes[..self.len].last().copied()
    }

    /// The node that was last taken off. Its snapshot is whole until the search goes on.
    pub fn popped(&self) -> Node {
        self.nodes[self.len]
    }

    /// It begins with the node's snapshot.
    #[inline(always)]
    pub fn blocks_of(&self, node: Node) -> &[Block] {
        &self.snapshots[node.snapshot() as usize..]
    }

    pub fn push(&mut self, snapshot: &[Block], lane: u32, untried: u32) {
        debug_assert_ne!(untried, 0);
        self.make_room(snapshot.len());
        self.unused_len -= 1;
        let index = self.unused[self.unused_len];
        self.snapshots[index as usize..][..snapshot.len()].copy_from_slice(snapshot);
        self.nodes[self.len] = Node::new(index, lane, untried);
        self.len += 1;
    }

    /// Makes sure of an unused snapshot for each node of a window.
    #[inline(always)]
    fn make_room(&mut self, blocks: usize) {
        if self.unused_len < WINDOW {
            self.grow(blocks);
        }
    }

    /// Both lists have room for every snapshot, and for a window to be written past their ends.
    #[cold]
    fn grow(&mut self, blocks: usize) {
        let old = self.snapshots.len() / blocks;
        let new = (2 * old).max(4 * WINDOW);
        assert!(new * blocks <= 1 << (u64::BITS - Node::SNAPSHOT), "a stack is far smaller");
        self.snapshots.resize(new * blocks, Block::default());
        self.nodes.resize(new + 2 * WINDOW, Node::default());
        self.unused.resize(new + 2 * WINDOW, 0);
        for index in old..new {
            self.unused[self.unused_len] = (index * blocks) as u32;
            self.unused_len += 1;
        }
    }
}

impl Table {
    /// Searches until it finds a solution, or `work` reaches `end`. Is `None` if nothing is left.
    pub fn search(&mut self, level: Level, work: &mut Work, end: Work) -> Option<Step<()>> {
        // The commonest sizes get loops of their own, with the size as a constant.
        match (self.lane_bits, self.blocks) {
            (u16::BITS, 1) => {
                dispatch!(level, simd => self.search_on::<_, u16x32<_>>(simd, 1, work, end))
            }
            (u16::BITS, 2) => {
                dispatch!(level, simd => self.search_on::<_, u16x32<_>>(simd, 2, work, end))
            }
            (u16::BITS, blocks) => {
                dispatch!(level, simd => self.search_on::<_, u16x32<_>>(simd, blocks, work, end))
            }
            (_, blocks) => {
                dispatch!(level, simd => self.search_on::<_, u32x16<_>>(simd, blocks, work, end))
            }
        }
    }

    #[inline(always)]
    fn search_on<S: Simd, V: Lanes<S>>(
        &mut self,
        simd: S,
        blocks: usize,
        work: &mut Work,
        end: Work,
    ) -> Option<Step<()>> {
        loop {
            let top = self.stack.top()?;
            if self.is_solution(top) {
                self.stack.len -= 1;
                self.stack.unused[self.stack.unused_len] = top.snapshot();
                self.stack.unused_len += 1;
                return Some(Step::Found(()));
            }
            if *work >= end {
                return Some(Step::Working);
            }
            let count = self.stack.len.min(WINDOW);
            self.stack.make_room(blocks);
            self.expand::<S, V>(simd, blocks, count);
            *work += (WORK_PER_WINDOW + count * (WORK_PER_NODE + blocks)) as Work;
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
    fn expand<S: Simd, V: Lanes<S>>(&mut self, simd: S, blocks: usize, count: usize) {
        let Self { entries, entry_of, lane_numbers, stack, .. } = self;
        let (entries, entry_of, lane_numbers) =
            (&entries[..], &entry_of[..], &lane_numbers[..blocks]);
        let lane_bits = V::Element::BITS as u32;
        stack.len -= count;
        stack.unused_len -= count;
        let nodes: &mut [Node; 2 * WINDOW] =
            stack.nodes[stack.len..].first_chunk_mut().expect("room was made");
        let unused: &mut [u32; 2 * WINDOW] =
            stack.unused[stack.unused_len..].first_chunk_mut().expect("room was made");
        let snapshots = Cell::from_mut(&mut stack.snapshots[..]).as_slice_of_cells();

        let mut pairs = [[Node::default(); 2]; WINDOW];
        for ((pair, node), &child) in pairs[..count].iter_mut().zip(&*nodes).zip(&*unused) {
            let entry = entry_of[node.next_bit(lane_bits) as usize] as usize;
            let entry = &entries[entry..entry + blocks];
            let from = &snapshots[node.snapshot() as usize..node.snapshot() as usize + blocks];
            let to = &snapshots[child as usize..child as usize + blocks];
            let mut least_key = !V::splat(simd, V::Element::default());
            for block in 0..blocks {
                let lanes =
                    load::<S, V>(simd, from[block].get()) & !load::<S, V>(simd, entry[block]);
                to[block].set(Block(lanes.bitcast::<u64x8<S>>().to_array()));
                let closed_bit = !lanes >> (lane_bits - 1) << (lane_bits - 1);
                let key = closed_bit
                    | lanes.count_ones() << LANE_NUMBER_BITS
                    | load::<S, V>(simd, lane_numbers[block]);
                least_key = least_key.min(key);
            }
            let smallest = least_key.reduce_min().into() % (1 << LANE_NUMBER_BITS);
            *pair = [node.without_first_untried(), Node::new(child, smallest, 0)];
        }

        let (mut kept, mut dropped) = (0, 0);
        let mut keep_or_drop = |node: Node| {
            // Writing to both lists and counting just one is quicker than a branch.
            nodes[kept % (2 * WINDOW)] = node;
            unused[dropped % (2 * WINDOW)] = node.snapshot();
            kept += usize::from(node.has_untried());
            dropped += usize::from(!node.has_untried());
        };
        for &[parent, child] in &pairs[..count] {
            let choices = lane(&stack.snapshots, child.snapshot(), child.lane(), lane_bits)
                % (1 << (lane_bits - 1));
            keep_or_drop(parent);
            keep_or_drop(Node(child.0 | u64::from(choices)));
        }
        stack.len += kept;
        stack.unused_len += dropped;
    }
}

const WORK_PER_WINDOW: usize = 15;
const WORK_PER_NODE: usize = 2;

/// A block as a vector of unsigned lanes.
trait Lanes<S: Simd>: SimdInt<S, Element: Into<u32>, ByteVector = u8x64<S>> {}

impl<S: Simd, V: SimdInt<S, Element: Into<u32>, ByteVector = u8x64<S>>> Lanes<S> for V {}

#[inline(always)]
fn load<S: Simd, V: Lanes<S>>(simd: S, block: Block) -> V {
    u64x8::load_array(simd, block.0).bitcast()
}
