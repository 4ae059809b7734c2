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

use fearless_simd::{Level, dispatch, prelude::*, u8x64, u16x32, u32x16, u64x8};

use super::{Bit, Block, Table, word};
use crate::support::step::Step;
use crate::support::tuning::Work;

/// The nodes that are expanded together. More would run further ahead of the next solution.
const WINDOW: usize = 8;

/// A lane's sort key has, from the top: a bit if it is closed, its bit count, and its number.
pub const LANE_NUMBER_BITS: u32 = 9;

/// A snapshot, and the choices of its smallest open lane that are still to try.
#[derive(Clone, Copy, Debug, Default)]
pub struct Node {
    /// Never empty. They keep their places within their word of the snapshot.
    untried: u64,
    pub snapshot: u32,
    /// The first bit of that word.
    first: u16,
    /// If so, `untried` is a choice that is taken already. So expanding the node just copies it.
    pub is_solution: bool,
}

impl Node {
    #[inline(always)]
    pub fn next_bit(self) -> Bit {
        Bit::from(self.first) + self.untried.trailing_zeros()
    }
}

impl Table {
    /// Pushes a node for those of the choices `untried` that are free, in the lane that has `bit`.
    pub(super) fn push(&mut self, snapshot: &[Block], bit: Bit, untried: u64) {
        let untried = untried & word(snapshot, bit);
        if untried != 0 {
            self.make_room();
            self.unused_len -= 1;
            let index = self.unused[self.unused_len];
            self.snapshots[index as usize..][..self.blocks].copy_from_slice(snapshot);
            let first = (bit - bit % u64::BITS) as u16;
            self.stack[self.stack_len] =
                Node { untried, snapshot: index, first, is_solution: false };
            self.stack_len += 1;
        }
    }

    /// Makes sure of a window of unused snapshots. Both lists can hold all of them, and one more.
    #[inline(always)]
    fn make_room(&mut self) {
        if self.unused_len < WINDOW {
            self.grow();
        }
    }

    #[cold]
    fn grow(&mut self) {
        let old = self.snapshots.len() / self.blocks;
        let new = (2 * old).max(8 * WINDOW);
        self.snapshots.resize(new * self.blocks, Block::default());
        self.stack.resize(new + 1, Node::default());
        self.unused.resize(new + 1, 0);
        for index in old..new {
            self.unused[self.unused_len] = (index * self.blocks) as u32;
            self.unused_len += 1;
        }
    }

    /// Searches until it finds a solution, or `work` reaches `end`. Is `None` if nothing is left.
    pub fn search(&mut self, level: Level, work: &mut Work, end: Work) -> Option<Step<()>> {
        dispatch!(level, simd => match self.lane_bits {
            u16::BITS => self.search_on::<_, u16x32<_>>(simd, work, end),
            u32::BITS => self.search_on::<_, u32x16<_>>(simd, work, end),
            _ => self.search_on::<_, u64x8<_>>(simd, work, end),
        })
    }

    #[inline(always)]
    fn search_on<S: Simd, V: Lanes<S>>(
        &mut self,
        simd: S,
        work: &mut Work,
        end: Work,
    ) -> Option<Step<()>> {
        loop {
            let top = *self.stack[..self.stack_len].last()?;
            if top.is_solution {
                self.stack_len -= 1;
                self.unused[self.unused_len] = top.snapshot;
                self.unused_len += 1;
                return Some(Step::Found(()));
            }
            if *work >= end {
                return Some(Step::Working);
            }
            self.make_room();
            if self.stack_len >= WINDOW {
                self.expand::<S, V, WINDOW>(simd);
                *work += (WINDOW * (3 + self.blocks)) as Work;
            } else {
                self.expand::<S, V, 1>(simd);
                *work += 15 + self.blocks as Work;
            }
        }
    }

    /// Tries the next choice of each of the top `COUNT` nodes.
    #[inline(always)]
    fn expand<S: Simd, V: Lanes<S>, const COUNT: usize>(&mut self, simd: S) {
        let (mut stack_len, mut unused_len) = (self.stack_len - COUNT, self.unused_len - COUNT);
        let (stack, unused, snapshots) =
            (&mut self.stack[..], &mut self.unused[..], &mut self.snapshots[..]);
        let nodes: [Node; COUNT] =
            *stack[stack_len..].first_chunk().expect("the stack has so many");
        let children: [u32; COUNT] = *unused[unused_len..].first_chunk().expect("room was made");
        let lane_bits = V::Element::BITS as u32;
        let open_bit = 1_u64 << (lane_bits - 1);

        let mut keys = [0; COUNT];
        for ((node, child), key) in nodes.iter().zip(children).zip(&mut keys) {
            let entry = usize::from(self.entry_of[node.next_bit() as usize]) * self.blocks;
            let entry = &self.entries[entry..][..self.blocks];
            let mut least = !V::splat(simd, V::Element::default());
            for (block, (cleared, numbers)) in entry.iter().zip(&self.lane_numbers).enumerate() {
                let lanes = load::<S, V>(simd, &snapshots[node.snapshot as usize + block])
                    & !load::<S, V>(simd, cleared);
                lanes.bitcast::<u64x8<S>>().store_array(&mut snapshots[child as usize + block].0);
                let is_closed = !lanes >> (lane_bits - 1) << (lane_bits - 1);
                least = least.min(
                    is_closed
                        | lanes.count_ones() << LANE_NUMBER_BITS
                        | load::<S, V>(simd, numbers),
                );
            }
            *key = least.reduce_min().into();
        }

        for ((node, snapshot), key) in nodes.into_iter().zip(children).zip(keys) {
            let bit = key as Bit % (1 << LANE_NUMBER_BITS) * lane_bits;
            let choices = (open_bit - 1) << (bit % u64::BITS);
            let child = Node {
                untried: word(&snapshots[snapshot as usize..], bit) & choices,
                snapshot,
                first: (bit - bit % u64::BITS) as u16,
                is_solution: key & open_bit != 0,
            };
            for node in [Node { untried: node.untried & (node.untried - 1), ..node }, child] {
                // Writing to both lists and counting just one is quicker than a branch.
                (stack[stack_len], unused[unused_len]) = (node, node.snapshot);
                stack_len += usize::from(node.untried != 0);
                unused_len += usize::from(node.untried == 0);
            }
        }
        (self.stack_len, self.unused_len) = (stack_len, unused_len);
    }
}

/// A block as a vector of unsigned lanes.
trait Lanes<S: Simd>: SimdInt<S, Element: Into<u64>, ByteVector = u8x64<S>> {}

impl<S: Simd, V: SimdInt<S, Element: Into<u64>, ByteVector = u8x64<S>>> Lanes<S> for V {}

#[inline(always)]
fn load<S: Simd, V: Lanes<S>>(simd: S, block: &Block) -> V {
    u64x8::load_array_ref(simd, &block.0).bitcast()
}
