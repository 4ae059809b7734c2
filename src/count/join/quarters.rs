//! Every way to fill a quarter of the board on a given set of columns.
//!
//! Rows are numbered by their distance from the middle, from 1, so the same fillings serve both halves.
//! A half's rows next to the middle are its *near* quarter, and the rest its *far* one. The two need not
//! be equally high. The *border* runs between them.

use itertools::Itertools;

use super::catalogue::Catalogue;
use super::rows::{Filling, Rows};
use crate::method::MAX_JOINED_SIZE;

/// The largest board whose quarters are all listed ahead, which takes 40 MB at n = 20. Above it they
/// would take hundreds, and listing each when it is needed costs little next to counting the pairs.
const MAX_CATALOGUED_SIZE: usize = 21;

/// The far fillings in a bundle, one for each bit of a word.
pub const BUNDLE: usize = u64::BITS as usize;

/// The most diagonals across the border, on any board.
pub const MAX_BORDER_DIAGONALS: usize = border_diagonals(MAX_JOINED_SIZE);

pub type Near = Filling;

/// Up to [`BUNDLE`] far fillings, bit-sliced so that a near one is checked against all at once.
pub struct Bundle<'a> {
    /// A bit for each filling.
    pub all: u64,
    /// For each diagonal across the border, the fillings that hold it.
    pub holders: &'a [u64; MAX_BORDER_DIAGONALS],
    /// For each filling, its diagonals across the middle. Later words are arbitrary. The extra one
    /// lets `trailing_zeros` of an empty set be an index.
    pub middle: &'a [u64; BUNDLE + 1],
}

/// The source of the near and the far fillings, for any set of columns.
#[derive(Debug)]
pub struct Quarters {
    size: usize,
    pub rows: Rows,
    /// Each subset of a half's columns that the near quarter can take. Bit `i` is its `i`th column.
    pub near_subsets: Vec<u32>,
    /// Of the near fillings, and of the far ones as [`list_far`] writes them.
    catalogues: Option<(Catalogue<Near>, Catalogue<u64>)>,
}

impl Quarters {
    /// `middle_queen` is the column of the middle row's queen, on an odd board.
    pub fn new(size: usize, middle_queen: Option<u32>) -> Self {
        let rows = Rows::new(size, middle_queen);
        let (near, far) = (rows.near.len() as u32, rows.far.len() as u32);
        let near_subsets = (0..1_u32 << (near + far)).filter(|subset| subset.count_ones() == near);
        let catalogues = (size <= MAX_CATALOGUED_SIZE).then(|| {
            let near =
                Catalogue::new(size, near, 0, |columns, into| list_near(&rows, columns, into));
            let far = Catalogue::new(size, far, PADDING, |columns, into| {
                list_far(&rows, size, columns, into)
            });
            (near, far)
        });
        Self { size, near_subsets: near_subsets.collect_vec(), rows, catalogues }
    }

    /// Starts loading the fillings on these columns into the cache, if they are in a catalogue.
    #[inline(always)]
    pub fn prefetch(&self, near_columns: u32, far_columns: u32) {
        if let Some((near, far)) = &self.catalogues {
            near.prefetch(near_columns);
            far.prefetch(far_columns);
        }
    }

    #[inline(always)]
    pub fn near_height(&self) -> usize {
        self.rows.near.len()
    }

    /// The near fillings on `columns`, from the catalogue or else listed into `scratch`.
    #[inline(always)]
    pub fn near<'a>(&'a self, columns: u32, scratch: &'a mut Vec<Near>) -> &'a [Near] {
        if let Some((catalogue, _)) = &self.catalogues {
            return catalogue.get(columns);
        }
        scratch.clear();
        list_near(&self.rows, columns, scratch);
        scratch
    }

    /// The far fillings on `columns`, from the catalogue or else listed into `scratch`.
    #[inline(always)]
    pub fn far<'a>(
        &'a self,
        columns: u32,
        scratch: &'a mut Vec<u64>,
    ) -> impl Iterator<Item = Bundle<'a>> {
        let mut words = if let Some((_, catalogue)) = &self.catalogues {
            catalogue.get(columns)
        } else {
            scratch.clear();
            list_far(&self.rows, self.size, columns, scratch);
            scratch.extend([0; PADDING]);
            scratch
        };
        let diagonals = border_diagonals(self.size);
        std::iter::from_fn(move || {
            let len = words.len().checked_sub(PADDING + diagonals)?.min(BUNDLE);
            let (holders, middle) = (words.first_chunk()?, words[diagonals..].first_chunk()?);
            words = &words[diagonals + len..];
            Some(Bundle { all: u64::MAX >> (BUNDLE - len), holders, middle })
        })
    }
}

/// The words after the last bundle that let it be read as arrays of a fixed length.
const PADDING: usize = BUNDLE;
const _: () = assert!(MAX_BORDER_DIAGONALS <= PADDING, "`holders` can be read from any bundle");

/// The diagonals across the border have numbers below this.
const fn border_diagonals(size: usize) -> usize {
    2 * size
}

fn list_near(rows: &Rows, columns: u32, into: &mut Vec<Near>) {
    super::rows::fill(&rows.near, columns, &mut |filling| into.push(*filling));
}

/// Appends bundles, each as its `holders` words and then its `middle` words.
fn list_far(rows: &Rows, size: usize, columns: u32, into: &mut Vec<u64>) {
    let (mut start, mut len) = (0, BUNDLE);
    super::rows::fill(&rows.far, columns, &mut |filling| {
        if len == BUNDLE {
            (start, len) = (into.len(), 0);
            into.resize(start + border_diagonals(size), 0);
        }
        for &diagonal in filling.border[..rows.far.len()].as_flattened() {
            into[start + usize::from(diagonal)] |= 1 << len;
        }
        // Number 0 is for all diagonals that leave the board before the border, and never clashes.
        into[start] = 0;
        into.push(filling.middle);
        len += 1;
    });
}
