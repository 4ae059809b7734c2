//! The stack of a table's depth-first search, and the pool of snapshots for its nodes.

use super::snapshot::{Bit, Segment};

/// The nodes that are expanded together. More would keep the processor busier, and do more work
/// ahead of the next solution.
pub const NODES_AT_ONCE: usize = 16;

/// The snapshots in a new pool. More would regrow it less often, and slow down a small table.
const MIN_SNAPSHOTS: usize = 4 * NODES_AT_ONCE;

/// The bits for a lane's number, in a [`Node`] and in the kernel's keys.
pub const LANE_NUMBER_BITS: u32 = 9;

/// A snapshot, its smallest open lane, and the choices there that are still to try, in one word.
///
/// A solution has no open lane, so its node holds a closed lane and the choice that closed it.
/// Expanding that node just copies it, which keeps it in its place until it is on top.
#[derive(Clone, Copy, Debug, Default)]
pub struct Node(u64);

impl Node {
    // Where the fields begin. The untried choices are the low half.
    const LANE: u32 = u32::BITS;
    const SNAPSHOT: u32 = Self::LANE + LANE_NUMBER_BITS;

    #[inline(always)]
    pub fn new(snapshot: u32, lane: u32, untried: u32) -> Self {
        debug_assert!(lane < 1 << LANE_NUMBER_BITS);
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
    pub fn lane(self) -> u32 {
        (self.0 >> Self::LANE) as u32 % (1 << LANE_NUMBER_BITS)
    }

    #[inline(always)]
    pub fn has_untried(self) -> bool {
        self.0 as u32 != 0
    }

    /// The bit of the first untried choice.
    #[inline(always)]
    pub fn next_bit(self, lane_bits: u32) -> Bit {
        self.lane() * lane_bits + self.0.trailing_zeros()
    }

    #[inline(always)]
    pub fn with_untried(self, untried: u32) -> Self {
        Self(self.0 | u64::from(untried))
    }

    #[inline(always)]
    pub fn without_first_untried(self) -> Self {
        Self(self.0 & self.0.wrapping_sub(1))
    }
}

/// The nodes that are left to search, and the snapshots that they own.
#[derive(Clone, Debug, Default)]
pub struct Stack {
    /// The first `len` are on the stack, each with an untried choice. The last of them comes next.
    pub nodes: Vec<Node>,
    pub len: usize,
    /// One after another. Each is known by the index of its first segment.
    pub snapshots: Vec<Segment>,
    /// The first `unused_len` are the snapshots that no node owns.
    pub unused: Vec<u32>,
    pub unused_len: usize,
}

impl Stack {
    pub fn top(&self) -> Option<Node> {
        self.nodes[..self.len].last().copied()
    }

    pub fn pop(&mut self) {
        self.len -= 1;
        self.unused[self.unused_len] = self.popped().snapshot();
        self.unused_len += 1;
    }

    /// The node that was last taken off. Its snapshot stays valid until the search goes on.
    pub fn popped(&self) -> Node {
        self.nodes[self.len]
    }

    /// The segments from the start of the node's snapshot on.
    #[inline(always)]
    pub fn segments_of(&self, node: Node) -> &[Segment] {
        &self.snapshots[node.snapshot() as usize..]
    }

    pub fn push(&mut self, snapshot: &[Segment], lane: u32, untried: u32) {
        debug_assert_ne!(untried, 0);
        self.make_room(snapshot.len());
        self.unused_len -= 1;
        let index = self.unused[self.unused_len];
        self.snapshots[index as usize..][..snapshot.len()].copy_from_slice(snapshot);
        self.nodes[self.len] = Node::new(index, lane, untried);
        self.len += 1;
    }

    /// Makes sure of an unused snapshot for the child of each node in one expansion.
    #[inline(always)]
    pub fn make_room(&mut self, segments: usize) {
        if self.unused_len < NODES_AT_ONCE {
            self.grow(segments);
        }
    }

    /// Doubles the pool. `nodes` and `unused` get room for every snapshot, and for all that one
    /// expansion writes past their ends.
    #[cold]
    fn grow(&mut self, segments: usize) {
        let old = self.snapshots.len() / segments;
        let new = (2 * old).max(MIN_SNAPSHOTS);
        assert!(new * segments <= 1 << (u64::BITS - Node::SNAPSHOT), "a stack is far smaller");
        self.snapshots.resize(new * segments, Segment::default());
        self.nodes.resize(new + 2 * NODES_AT_ONCE, Node::default());
        self.unused.resize(new + 2 * NODES_AT_ONCE, 0);
        for index in old..new {
            self.unused[self.unused_len] = (index * segments) as u32;
            self.unused_len += 1;
        }
    }
}
