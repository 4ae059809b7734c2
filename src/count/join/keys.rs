//! The ways to divide the columns between the halves, one from each class under symmetry.
//!
//! A key is computed from its index (unranking), so the list of keys is never built.
//!
//! **Centred keys** are those of an even board, or with a queen on the centre square. Describe one by
//! two sets of distances from the nearer side of the board: the left columns that the top half uses,
//! and the right columns that the bottom half uses. The two are equally large. Number all such sets
//! from 0 to `last`, by size and then by value, so that a key is a pair `(i, j)`. A half turn swaps
//! the sets, which gives `(j, i)`. Turning the board upside down complements both, which gives
//! `(last - i, last - j)`. So each class has one key with `i <= j` and `i + j <= last`.
//!
//! **Off-centre keys** are the others of an odd board. Each of their solutions stands for eight. Mirror
//! the board so that the middle row's queen is on the left, and turn it upside down if need be, so that
//! the middle column's queen is in the top half. Those two queens are never equally far from the
//! centre, or they would share a diagonal. Transposing swaps them, so `rows.rs` allows only fillings in
//! which the middle column's is the nearer.

use itertools::Itertools;

#[derive(Clone, Copy, Debug)]
pub struct Key {
    /// The columns of each half, as bits.
    pub top: u32,
    pub bottom: u32,
    /// The column of the middle row's queen, on an odd board.
    pub middle_queen: Option<u32>,
    /// How many solutions to count for each one found, to make up for the symmetric ones left out.
    pub weight: u32,
}

#[derive(Debug)]
pub struct Keys {
    size: u32,
    /// Every set of distances from the side, as bits, by size and then by value.
    sets: Vec<u32>,
    /// For each `i`, the index of the centred key `(i, i)`. Ends with the number of centred keys.
    starts: Vec<usize>,
    /// The number of off-centre keys for each column of the middle row's queen.
    per_column: usize,
}

impl Keys {
    pub fn new(size: usize) -> Self {
        let (size, half) = (size as u32, size as u32 / 2);
        let sets = (0..1_u32 << half).sorted_by_key(|set| set.count_ones()).collect_vec();
        let mut starts = vec![0];
        for (i, set) in sets.iter().enumerate().take(sets.len() / 2) {
            let same_size_end =
                sets.partition_point(|other| other.count_ones() <= set.count_ones());
            starts.push(starts[i] + same_size_end.min(sets.len() - i) - i);
        }
        let per_column = if size % 2 == 1 { binomial(size - 2, half - 1) } else { 0 };
        Self { size, sets, starts, per_column }
    }

    pub fn len(&self) -> usize {
        // The middle row's queen is never next to the centre, where no other could be nearer.
        self.centred_len() + self.per_column * (self.size as usize / 2 - 1)
    }

    fn centred_len(&self) -> usize {
        self.starts[self.starts.len() - 1]
    }

    pub fn get(&self, index: usize) -> Key {
        match index.checked_sub(self.centred_len()) {
            None => self.centred(index),
            Some(index) => {
                self.off_centre((index / self.per_column) as u32, index % self.per_column)
            }
        }
    }

    fn centred(&self, index: usize) -> Key {
        let i = self.starts.partition_point(|&start| start <= index) - 1;
        let j = i + index - self.starts[i];
        let (half, last) = (self.size / 2, self.sets.len() - 1);
        let columns = |left: usize, right: usize| {
            self.sets[left] | self.sets[right].reverse_bits() >> (32 - self.size)
        };
        Key {
            top: columns(i, last - j),
            bottom: columns(last - i, j),
            middle_queen: (self.size % 2 == 1).then_some(half),
            // A key that is its own image under one symmetry has a class of half the size.
            weight: if i == j || i + j == last { 2 } else { 4 },
        }
    }

    /// The key with the middle row's queen in column `queen`. The top half gets the middle column, and
    /// the `rank`th combination of the others.
    fn off_centre(&self, queen: u32, mut rank: usize) -> Key {
        let centre = self.size / 2;
        let (mut top, mut bottom, mut wanted) = (1 << centre, 0, centre - 1);
        let others = (0..self.size).filter(|&column| column != queen && column != centre);
        for (column, later) in others.zip((0..self.size - 2).rev()) {
            match rank.checked_sub(binomial(later, wanted)) {
                Some(rest) => (top, rank, wanted) = (top | 1 << column, rest, wanted - 1),
                None => bottom |= 1 << column,
            }
        }
        Key { top, bottom, middle_queen: Some(queen), weight: 8 }
    }
}

fn binomial(n: u32, k: u32) -> usize {
    (0..k).fold(1, |ways, i| ways * u64::from(n.saturating_sub(i)) / u64::from(i + 1)) as usize
}
