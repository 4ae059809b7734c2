//! The sizes of the required elements, and which is the smallest.
//!
//! They are kept in blocks, under a tournament tree. Only blocks that have changed are scanned
//! again, so a choice is quick even among millions of elements.

use fearless_simd::{Level, dispatch, prelude::*, u32x16};

use super::problem::Element;

/// Added to the size of an element once it is covered, so that it is never the smallest.
pub const COVERED: u32 = 1 << 31;

const BLOCK_BITS: u32 = 10;
const LANES: usize = 16;
/// Larger sizes count as equal, so that a size and an index in a block fit in one word.
const MAX_SIZE: u32 = (COVERED >> BLOCK_BITS) - 1;
/// In place of the smallest of a block that has changed.
const STALE: u64 = u64::MAX;

#[derive(Clone, Debug)]
pub struct Sizes {
    /// Padded with [`COVERED`] to whole vectors.
    sizes: Vec<u32>,
    /// A node has a size in its high 32 bits, and that element in the low ones. The second half of
    /// the nodes hold each block's least. Any other node `i` is the lesser of `2 * i` and `2 * i + 1`.
    tree: Vec<u64>,
    stale: Vec<usize>,
}

impl Sizes {
    pub fn new(mut sizes: Vec<u32>) -> Self {
        sizes.resize(sizes.len().next_multiple_of(LANES), COVERED);
        let blocks = sizes.len().div_ceil(1 << BLOCK_BITS);
        Self { sizes, tree: vec![STALE; 2 * blocks], stale: (0..blocks).collect() }
    }

    #[inline]
    pub fn all(&self) -> &[u32] {
        &self.sizes
    }

    #[inline]
    pub fn add(&mut self, elements: &[Element], change: i32) {
        let blocks = self.tree.len() / 2;
        for &element in elements {
            let (size, block) = (&mut self.sizes[element as usize], element as usize >> BLOCK_BITS);
            *size = size.wrapping_add_signed(change);
            if self.tree[blocks + block] != STALE {
                self.tree[blocks + block] = STALE;
                self.stale.push(block);
            }
        }
    }

    /// The element of least size, and the lowest among equals. There must be one.
    pub fn smallest(&mut self, level: Level) -> Element {
        while let Some(block) = self.stale.pop() {
            let mut node = self.tree.len() / 2 + block;
            self.tree[node] = dispatch!(level, simd => self.scan(simd, block));
            while node > 1 {
                node /= 2;
                self.tree[node] = self.tree[2 * node].min(self.tree[2 * node + 1]);
            }
        }
        self.tree[1] as Element
    }

    #[inline(always)]
    fn scan<S: Simd>(&self, simd: S, block: usize) -> u64 {
        let first = block << BLOCK_BITS;
        let (vectors, _) = self.sizes[first..].as_chunks::<LANES>();
        let mut indices = u32x16::from_fn(simd, |lane| lane as u32);
        let mut least = u32x16::splat(simd, u32::MAX);
        for &sizes in vectors.iter().take((1 << BLOCK_BITS) / LANES) {
            let sizes = u32x16::load_array(simd, sizes);
            least = least.min(sizes & COVERED | sizes.min(MAX_SIZE) << BLOCK_BITS | indices);
            indices += LANES as u32;
        }
        let least = u64::from(least.reduce_min());
        least >> BLOCK_BITS << u32::BITS | (first as u64 + least % (1 << BLOCK_BITS))
    }
}
