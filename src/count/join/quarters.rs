//! Every way to fill a quarter of the board on a given set of columns.
//!
//! Rows are named by their distance from the middle, from 1, so both halves look alike. A half is
//! its *near* quarter and its *far* one, which meet at the *border*.

use itertools::Itertools;

use super::rows::{Filling, Rows};
use super::table::Table;

/// The largest board whose quarters are all listed ahead: 40 MB at n = 20. Above it they would take
/// hundreds, and listing each when it is needed costs little beside the pairs.
const MAX_TABLED_SIZE: usize = 21;

/// The far fillings in a bundle, one for each bit of a word.
pub const BUNDLE: usize = u64::BITS as usize;

pub type Near = Filling;

/// Some far fillings, arranged to be checked against a near one all at once.
pub struct Bundle<'a> {
    /// A bit for each filling.
    pub all: u64,
    /// For each diagonal across the border, the fillings that hold it.
    pub crossing: &'a [u64; 64],
    /// For each filling, its diagonals across the middle. Then rubbish.
    pub middle: &'a [u64; BUNDLE + 1],
}

#[derive(Debug)]
pub struct Quarters {
    size: usize,
    pub rows: Rows,
    /// Each choice of which of a half's columns the near quarter takes, as bits.
    pub shares: Vec<u32>,
    tables: Option<(Table<Near>, Table<u64>)>,
}

impl Quarters {
    /// `middle` is the column of the middle row's queen, on an odd board.
    pub fn new(size: usize, middle: Option<u32>) -> Self {
        let rows = Rows::new(size, middle);
        let (near, far) = (rows.near.len(), rows.far.len());
        let shares = (0..1_u32 << (near + far)).filter(|share| share.count_ones() as usize == near);
        let tables = (size <= MAX_TABLED_SIZE).then(|| {
            let near = Table::new(size, near, 0, |columns, into| list_near(&rows, columns, into));
            let far =
                Table::new(size, far, SLACK, |columns, into| list_far(&rows, size, columns, into));
            (near, far)
        });
        Self { size, shares: shares.collect_vec(), rows, tables }
    }

    /// Starts loading the fillings on these columns into the cache, if they are in a table.
    #[inline(always)]
    pub fn prefetch(&self, near_columns: u32, far_columns: u32) {
        if let Some((near, far)) = &self.tables {
            near.prefetch(near_columns);
            far.prefetch(far_columns);
        }
    }

    #[inline(always)]
    pub fn near_height(&self) -> usize {
        self.rows.near.len()
    }

    /// The near fillings on `columns`, from the table or else listed into `scratch`.
    #[inline(always)]
    pub fn near<'a>(&'a self, columns: u32, scratch: &'a mut Vec<Near>) -> &'a [Near] {
        if let Some((table, _)) = &self.tables {
            return table.get(columns);
        }
        scratch.clear();
        list_near(&self.rows, columns, scratch);
        scratch
    }

    /// The far fillings on `columns`, from the table or else listed into `scratch`.
    #[inline(always)]
    pub fn far<'a>(
        &'a self,
        columns: u32,
        scratch: &'a mut Vec<u64>,
    ) -> impl Iterator<Item = Bundle<'a>> {
        let mut words = if let Some((_, table)) = &self.tables {
            table.get(columns)
        } else {
            scratch.clear();
            list_far(&self.rows, self.size, columns, scratch);
            scratch.extend([0; SLACK]);
            scratch
        };
        let lines = border_lines(self.size);
        std::iter::from_fn(move || {
            let len = words.len().checked_sub(SLACK + lines)?.min(BUNDLE);
            let (crossing, middle) = (words.first_chunk()?, words[lines..].first_chunk()?);
            words = &words[lines + len..];
            Some(Bundle { all: u64::MAX >> (BUNDLE - len), crossing, middle })
        })
    }
}

/// The words after the last bundle that let it be read as arrays of a fixed length.
const SLACK: usize = BUNDLE;

fn border_lines(size: usize) -> usize {
    2 * size
}

fn list_near(rows: &Rows, columns: u32, into: &mut Vec<Near>) {
    super::rows::fill(&rows.near, columns, &mut |filling| into.push(*filling));
}

/// Appends bundles, each as its `crossing` words and then its `middle` words.
fn list_far(rows: &Rows, size: usize, columns: u32, into: &mut Vec<u64>) {
    let (mut start, mut len) = (0, BUNDLE);
    super::rows::fill(&rows.far, columns, &mut |filling| {
        if len == BUNDLE {
            (start, len) = (into.len(), 0);
            into.resize(start + border_lines(size), 0);
        }
        for &line in filling.border[..rows.far.len()].as_flattened() {
            into[start + usize::from(line)] |= 1 << len;
        }
        // Line 0 stands for the diagonals that leave the board before they reach the border.
        into[start] = 0;
        into.push(filling.middle);
        len += 1;
    });
}
