//! The join and its parts against simple counts, on every vector level that this machine has.

use std::cmp::Ordering;

use fastrand::Rng;
use fearless_simd::Level;
use itertools::{Itertools, iproduct};

use super::Join;
use super::halves::Half;
use super::keys::Keys;
use super::pairs::Pairs;
use super::quarters::Quarters;
use super::rows::{Rows, upside_down};
use crate::search::tuples;
use crate::support::tuning::Tuning;
use crate::{Board, recursive};

#[test]
fn it_counts_as_the_recursion_does_in_chunks_of_any_size() {
    for n in 4..=11 {
        let expected = recursive(n).count() as u128;
        for (level, chunk) in iproduct!(Tuning::levels(), [5, usize::MAX]) {
            let join = Join { chunk, ..Join::new(n, level) };
            assert_eq!(join.count(0..join.len()), expected, "n = {n}, {level:?}");
        }
    }
}

#[test]
fn it_counts_the_published_totals() {
    let totals = [(12, 14_200), (13, 73_712), (14, 365_596), (15, 2_279_184)];
    for ((n, total), level) in iproduct!(totals, Tuning::levels()) {
        let join = Join::new(n, level);
        assert_eq!(join.count(0..join.len()), total, "n = {n}, {level:?}");
    }
}

#[test]
fn pairs_of_any_width_are_counted_as_by_trying_all() {
    let (mut rng, mut pairs) = (Rng::with_seed(1), Pairs::default());
    let lengths = [[0, 3], [1, 1], [17, 512], [513, 40], [900, 2000]];
    for (width, lengths, level) in iproduct!([3, 20, 32, 33, 46, 62], lengths, Tuning::levels()) {
        let mut entry = || (rng.u64(..) & rng.u64(..)) >> (64 - width);
        let [a, b] = lengths.map(|len| (0..len).map(|_| entry()).collect_vec());
        let expected = iproduct!(&a, &b).filter(|&(a, b)| a & b == 0).count() as u64;
        assert_eq!(pairs.count(level, [&a, &b], width), expected, "width {width}, {level:?}");
    }
}

/// Whole counts of these sizes are out of a test's reach, but lopsided keys are quick.
#[test]
fn a_key_of_a_large_board_counts_what_a_blocked_board_does() {
    for (n, first) in [(18, 700), (19, 40), (22, 90), (23, 1000)] {
        let join = Join::new(n, Level::new());
        let index = (first..).find(|&index| join.count(index..index + 1) > 0).unwrap();
        let key = join.keys.get(index);
        let columns = |row: usize| match (2 * row + 1).cmp(&n) {
            Ordering::Less => key.top,
            Ordering::Equal => 1 << key.middle_queen.unwrap(),
            Ordering::Greater => key.bottom,
        };
        let others = iproduct!(0..n, 0..n).filter(|&(row, column)| columns(row) >> column & 1 == 0);
        let expected = Board::new(n).with_blocked(others).unwrap().count_solutions();
        assert_eq!(join.count(index..index + 1), expected * u128::from(key.weight), "n = {n}");
    }
}

/// From n = 24 even one key takes too long. But its count is only the pairs of its two halves'
/// fillings, so a half is checked by itself.
#[test]
fn a_half_of_any_board_has_the_fillings_that_a_plain_search_finds() {
    let mut rng = Rng::with_seed(1);
    for n in 24..=32 {
        let middle = (n % 2 == 1).then_some(n as u32 / 2);
        let mut quarters = Quarters::new(n, middle);
        let mut columns = (0..n as u32).filter(|&column| Some(column) != middle).collect_vec();
        rng.shuffle(&mut columns);
        let columns = columns[..n / 2].iter().copied().sorted().collect_vec();
        // Just one way to share the columns between the quarters.
        let subset = *rng.choice(&quarters.near_subsets).unwrap();
        quarters.near_subsets = vec![subset];

        let near_rows = quarters.near_height();
        let fits = |above: &[u32], &column: &u32| {
            let is_near = subset >> columns.binary_search(&column).unwrap() & 1 == 1;
            let mut earlier = above.iter().rev().copied().chain(middle).zip(1..);
            is_near == (above.len() < near_rows)
                && earlier
                    .all(|(queen, distance)| queen != column && queen.abs_diff(column) != distance)
        };
        let expected = tuples(n / 2, columns.iter().copied(), fits).count();
        assert!(expected > 0, "n = {n}");

        let (mask, mut found) = (columns.iter().map(|column| 1 << column).sum(), 0);
        Half::default()
            .for_each_chunk(Level::new(), &quarters, mask, 1000, &mut |chunk| found += chunk.len());
        assert_eq!(found, expected, "n = {n}");
    }
}

/// The keys stand for every way to share the columns between the halves, each once.
#[test]
fn the_keys_of_any_board_add_up_to_all_sets_of_columns() {
    let binomial = |n: u64, k: u64| (0..k).fold(1, |ways, i| ways * (n - i) / (i + 1));
    for n in 4..=32 {
        let keys = Keys::new(n);
        let sampled = (0..keys.len()).step_by(1 + keys.len() / 3000).chain([keys.len() - 1]);
        for key in sampled.map(|index| keys.get(index)) {
            let middle = key.middle_queen.map_or(0, |column| 1 << column);
            assert_eq!(
                u64::from(key.top) + u64::from(key.bottom) + middle,
                (1 << n) - 1,
                "n = {n}"
            );
            assert_eq!([key.top, key.bottom].map(u32::count_ones), [n as u32 / 2; 2], "n = {n}");
        }
        if n % 2 == 0 && n <= 22 {
            let weights = (0..keys.len()).map(|index| u64::from(keys.get(index).weight));
            assert_eq!(weights.sum::<u64>(), binomial(n as u64, n as u64 / 2), "n = {n}");
        }
    }
}

/// A queen above the middle and one below share a bit just where they attack each other.
#[test]
fn the_diagonals_across_the_middle_of_any_board_tell_attacks() {
    for n in 24..=32_usize {
        let middle = (n % 2 == 1).then_some(n as u32 / 2);
        let rows = Rows::new(n, middle);
        let bits = |distance: usize, column: usize| {
            rows.near.iter().chain(&rows.far).nth(distance - 1).unwrap().middle[column]
        };
        for (up, down, a, b) in iproduct!(1..=n / 2, 1..=n / 2, 0..n, 0..n) {
            let is_on_middle_queens_diagonal = n % 2 == 1 && a.abs_diff(n / 2) == up;
            let attacks = a.abs_diff(b) == up + down - 1 + n % 2;
            if !is_on_middle_queens_diagonal {
                assert_eq!(bits(up, a) & upside_down(bits(down, b)) != 0, attacks, "n = {n}");
            }
        }
    }
}
