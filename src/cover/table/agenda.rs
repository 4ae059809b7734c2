//! The stack of a table's depth-first search, and the pool of snapshots for its nodes.

use super::snapshot::{Bit, MAX_REACH, Plane};

/// The most nodes that are expanded together. More would keep the processor busier, and do more
/// work ahead of the next solution.
pub const NODES_AT_ONCE: usize = 16;

/// The snapshots in a new pool. More would regrow it less often, and slow down a small table.
const MIN_SNAPSHOTS: usize = 3 * NODES_AT_ONCE;

/// What the search compares elements by. From the top, it has a bit that is set if the element is
/// covered, its size, and its rank.
pub type Key = u16;
pub const COVERED: Key = 1 << (Key::BITS - 1);

/// A snapshot and a loop over the choices of its smallest element, in one word. From the top:
///
/// - the index in the pool of the snapshot's first plane;
/// - the bit of the choice that was tried last, or at first the element's flag;
/// - the element's [`Key`], whose size counts only the choices that are yet to be tried.
///
/// A solution has no open element, so its node loops over a covered one and the choice that covers
/// it. Expanding that node just copies it, which keeps it in its place until it is on top.
#[derive(Clone, Copy, Debug, Default)]
pub struct Node(u64);

impl Node {
    #[inline(always)]
    pub fn new(snapshot: u32, tried: Bit, key: Key) -> Self {
        debug_assert!(tried < 1 << (u32::BITS - Key::BITS));
        Self(u64::from(snapshot) << u32::BITS | u64::from(tried << Key::BITS | u32::from(key)))
    }

    #[inline(always)]
    pub fn snapshot(self) -> u32 {
        (self.0 >> u32::BITS) as u32
    }

    #[inline(always)]
    pub fn tried(self) -> Bit {
        self.0 as u32 >> Key::BITS
    }

    #[inline(always)]
    pub fn has_untried(self, rank_bits: u32) -> bool {
        self.0 as u32 & u32::from(COVERED - (1 << rank_bits)) != 0
    }

    #[inline(always)]
    pub fn is_solution(self) -> bool {
        self.0 as Key >= COVERED
    }

    /// With the choice at `bit` tried.
    #[inline(always)]
    pub fn past(self, bit: Bit, rank_bits: u32) -> Self {
        Self(self.0 + u64::from((bit - self.tried()) << Key::BITS) - (1 << rank_bits))
    }
}

/// The nodes that are left to search, and the snapshots that they own.
#[derive(Clone, Debug, Default)]
pub struct Agenda {
    /// The first `len` are waiting, each with an untried choice. The last of them comes next.
    pub nodes: Vec<Node>,
    pub len: usize,
    /// One after another. Each is known by the index of its first plane. Then [`MAX_REACH`] spare planes.
    pub snapshots: Vec<Plane>,
    /// The first `unused_len` are the snapshots that no node owns.
    pub unused: Vec<u32>,
    pub unused_len: usize,
}

impl Agenda {
    #[inline(always)]
    pub fn top(&self) -> Option<Node> {
        self.nodes[..self.len].last().copied()
    }

    #[inline(always)]
    pub fn pop(&mut self) {
        self.len -= 1;
        self.unused[self.unused_len] = self.popped().snapshot();
        self.unused_len += 1;
    }

    /// The node that was last taken off. Its snapshot stays valid until the search goes on.
    #[inline(always)]
    pub fn popped(&self) -> Node {
        self.nodes[self.len]
    }

    /// The planes from the start of the node's snapshot on.
    #[inline(always)]
    pub fn snapshot_of(&self, node: Node) -> &[Plane] {
        &self.snapshots[node.snapshot() as usize..]
    }

    pub fn push(&mut self, snapshot: &[Plane], tried: Bit, key: Key) {
        self.make_room(snapshot.len());
        self.unused_len -= 1;
        let index = self.unused[self.unused_len];
        self.snapshots[index as usize..][..snapshot.len()].copy_from_slice(snapshot);
        self.nodes[self.len] = Node::new(index, tried, key);
        self.len += 1;
    }

    /// Makes sure of an unused snapshot for the child of each node in one expansion.
    #[inline(always)]
    pub fn make_room(&mut self, planes: usize) {
        if self.unused_len < NODES_AT_ONCE {
            self.grow(planes);
        }
    }

    /// Doubles the pool. `nodes` and `unused` get room for every snapshot, and for all that one
    /// expansion writes past their ends.
    #[cold]
    fn grow(&mut self, planes: usize) {
        let old = self.snapshots.len().saturating_sub(MAX_REACH) / planes;
        let new = (2 * old).max(MIN_SNAPSHOTS);
        self.snapshots.resize(new * planes + MAX_REACH, Plane::default());
        self.nodes.resize(new + 2 * NODES_AT_ONCE, Node::default());
        self.unused.resize(new + 2 * NODES_AT_ONCE, 0);
        for index in old..new {
            self.unused[self.unused_len] = (index * planes) as u32;
            self.unused_len += 1;
        }
    }
}
