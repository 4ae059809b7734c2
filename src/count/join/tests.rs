//! The join and its parts against simple counts, on every vector level that this machine has.

use fastrand::Rng;
use fearless_simd::Level;
use itertools::{Itertools, iproduct};

use super::Join;
use super::pairs::Pairs;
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
fn a_key_of_a_large_board_counts_what_the_listing_engines_find() {
    for (n, first) in [(18, 700), (19, 40), (22, 90), (23, 1000)] {
        let join = Join::new(n, Level::new());
        let index = (first..).find(|&index| join.count(index..index + 1) > 0).unwrap();
        let key = join.keys.get(index);
        let columns = |row: usize| match (2 * row + 1).cmp(&n) {
            std::cmp::Ordering::Less => key.top,
            std::cmp::Ordering::Equal => 1 << key.middle.unwrap(),
            std::cmp::Ordering::Greater => key.bottom,
        };
        let others = iproduct!(0..n, 0..n).filter(|&(row, column)| columns(row) >> column & 1 == 0);
        let listed = Board::new(n).with_blocked(others).unwrap().count_solutions();
        assert_eq!(join.count(index..index + 1), listed * u128::from(key.weight), "n = {n}");
    }
}
