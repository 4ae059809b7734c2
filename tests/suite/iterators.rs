//! Short cuts and interruptions on long streams. `src/tests.rs` checks every iterator on short ones.

use std::iter::from_fn;

use crate::common::blocking;
use itertools::Itertools;
use queens::{Board, Interrupted, Order, fundamental, queens, search};

#[test]
fn the_ends_of_a_stream_that_could_never_be_listed_come_at_once() {
    let first = queens(26).next().unwrap();
    assert_eq!(queens(26).min().as_ref(), Some(&first));
    assert!(queens(26).last().unwrap().into_iter().eq(first.iter().map(|column| 25 - column)));
    let board = Board::new(26).add_queen(3, 3).unwrap();
    assert_eq!(board.solutions().max(), board.solutions_in(Order::Lexicographic).last());
    assert!(fundamental(18).last().is_some_and(|last| last == last.canonical()));
}

#[test]
fn every_other_search_can_be_interrupted_and_goes_on() {
    /// Lists `$count` items through `next_until`, and compares them with those of `next`.
    macro_rules! check {
        ($search:expr, $count:expr) => {
            let mut search = $search;
            let expected = search.clone().take($count).collect_vec();
            let results = from_fn(|| search.next_until(|| true).transpose());
            let mut interruptions = 0;
            let found =
                results.inspect(|result| interruptions += usize::from(result.is_err())).flatten();
            assert_eq!(found.take($count).collect_vec(), expected);
            assert!(interruptions > 0);
        };
    }
    check!(fundamental(14), 50_000);
    check!(Board::new(60).samples(1), 20);
    check!(search::pairwise(vec![0..9; 9], |(_, a), (_, b)| a != b), 100_000);
}

#[test]
fn a_half_used_stream_counts_the_rest_without_listing_it() {
    let mut solutions = queens(15);
    solutions.nth(9);
    assert_eq!(solutions.count(), 2_279_184 - 10);
}

#[test]
fn an_interrupted_stream_loses_nothing() {
    let quadrant = blocking(&Board::new(24), |row, column| row < 12 && column < 12);
    let long = [queens(13), Board::new(11).solutions_in(Order::Seeded(1)), quadrant.solutions()];
    let mut interruptions = 0;
    for mut stream in long {
        let (expected, mut found) = (stream.clone().collect_vec(), Vec::new());
        loop {
            match stream.next_until(|| true) {
                Ok(Some(solution)) => found.push(solution),
                Ok(None) => break,
                Err(Interrupted) => {
                    interruptions += 1;
                    if interruptions % 16 == 0 {
                        assert_eq!(stream.clone().count(), expected.len() - found.len());
                    }
                }
            }
        }
        assert_eq!(found, expected);
        assert_eq!(stream.next_until(|| true), Ok(None));
    }
    assert!(interruptions > 0);
}

#[test]
fn stop_is_asked_while_solutions_keep_coming_and_while_none_do() {
    let lexicographic = |n| Board::new(n).solutions_in(Order::Lexicographic);
    for mut stream in [queens(20), queens(100), lexicographic(60), lexicographic(200_000)] {
        assert!(
            from_fn(|| Some(stream.next_until(|| true)))
                .take(1_000_000)
                .contains(&Err(Interrupted))
        );
    }
}
