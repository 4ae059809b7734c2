//! Setting up a grid: all that stays the same while queens come and go.

use itertools::Itertools;

use super::bits::members;
use super::head::{Head, Line};
use crate::board::Square;

#[derive(Debug)]
pub struct Layout {
    pub size: usize,
    /// Words in a bit set over the columns.
    pub width: usize,
    /// The column of each bit, best first. Bit 0 stands for every column outside the grid.
    pub columns: Vec<Head>,
    /// The bit of each column. The length is a power of two, and long enough that a column off
    /// either edge of the board wraps to a 0.
    pub bits: Vec<u16>,
    /// How many free squares each falling and each rising diagonal has. On a large board several
    /// diagonals share a count.
    loads: [Vec<u32>; 2],
}

impl Layout {
    /// Also gives the words of the [`Grid`](super::grid::Grid) at the start.
    pub fn new(
        size: usize,
        rows: &[Line],
        columns: &[Line],
        is_free: impl Fn(Square) -> bool,
    ) -> (Self, Vec<u64>) {
        let width = (columns.len() + 1).div_ceil(64);
        let buckets = (2 * size).min(8 * (rows.len() + columns.len())).next_power_of_two();
        let (loads, bits) =
            ([vec![0; buckets], vec![0; buckets]], vec![0; (2 * size).next_power_of_two()]);
        let mut layout = Self { size, width, columns: vec![Head::WORST], bits, loads };

        // Until the columns are ranked, their bits are in the order given.
        let mut sets = vec![0_u64; rows.len() * width];
        let square =
            |row: usize, column: usize| Square { row: rows[row].at, column: columns[column].at };
        for (row, set) in sets.chunks_mut(width).enumerate() {
            for column in (0..columns.len()).filter(|&column| is_free(square(row, column))) {
                set[column / 64] |= 1 << (column % 64);
                let buckets = layout.buckets(square(row, column));
                layout.loads.iter_mut().zip(buckets).for_each(|(loads, bucket)| loads[bucket] += 1);
            }
        }
        let free_squares = || {
            let sets = sets.chunks(width).enumerate();
            sets.flat_map(|(row, set)| members(set).map(move |column| (row, column as usize)))
        };

        let mut means = vec![Mean::default(); rows.len() + columns.len()];
        free_squares().for_each(|(row, column)| {
            let load = layout.load(square(row, column));
            means[row].add(load);
            means[rows.len() + column].add(load);
        });
        let mut heads = ranked(rows.iter().chain(columns), &means);
        layout.columns.extend(heads.split_off(rows.len()).into_iter().sorted_unstable());

        let mut words = vec![0; width + rows.len() * (1 + width)];
        let (required, records) = words.split_at_mut(width);
        for (bit, head) in layout.columns.iter().enumerate().skip(1) {
            layout.bits[head.line().at as usize] = bit as u16;
            required[bit / 64] |= u64::from(head.line().is_required) << (bit % 64);
        }
        for (place, (record, head)) in records.chunks_mut(1 + width).zip(heads).enumerate() {
            record[0] = head.moved_to(place as u16).0;
        }
        free_squares().for_each(|(row, column)| {
            let bit = usize::from(layout.bits[columns[column].at as usize]);
            records[row * (1 + width) + 1 + bit / 64] |= 1 << (bit % 64);
        });
        (layout, words)
    }

    #[inline(always)]
    fn buckets(&self, square: Square) -> [usize; 2] {
        let last = self.loads[0].len() - 1;
        [square.falling(self.size) as usize & last, square.rising() as usize & last]
    }

    /// About how many free squares a queen on `square` would attack diagonally, at the start.
    #[inline(always)]
    pub fn load(&self, square: Square) -> u32 {
        let [falling, rising] = self.buckets(square);
        self.loads[0][falling] + self.loads[1][rising]
    }
}

/// Lines whose squares have the greatest mean load come first: a queen there decides the most.
fn ranked<'a>(lines: impl Iterator<Item = &'a Line>, loads: &[Mean]) -> Vec<Head> {
    let most = loads.iter().map(Mean::scaled).max().unwrap_or(0);
    let rank = |load: &Mean| (most - load.scaled()) * Head::RANKS / (most + 1);
    lines.zip(loads).map(|(&line, load)| Head::new(line, rank(load))).collect()
}

#[derive(Clone, Default)]
struct Mean {
    sum: u64,
    count: u64,
}

impl Mean {
    fn add(&mut self, value: u32) {
        self.sum += u64::from(value);
        self.count += 1;
    }

    /// With eight bits after the point.
    fn scaled(&self) -> u64 {
        (self.sum << 8) / self.count.max(1)
    }
}
