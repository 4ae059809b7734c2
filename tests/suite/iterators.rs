//! Clones, half-used iterators, overrides and interruptions lose and repeat nothing.

use std::fmt::Debug;
use std::iter::{FusedIterator, from_fn};

use crate::common::{blocking, from_a_solution};
use itertools::Itertools;
use queens::{Board, Interrupted, Order, Queens, Solution, fundamental, queens, search};

/// Compares each override with plain calls to `next`, from several starting points.
fn check<I>(mut iterator: I)
where
    I: FusedIterator<Item: Debug> + Clone + Debug + Send + Sync,
{
    let show = |item: I::Item| format!("{item:?}");
    let mut only_next = iterator.clone();
    let all = from_fn(|| only_next.next()).map(show).collect_vec();
    let mut used = 0;
    for start in [0, 1, 2, all.len() / 2, all.len().saturating_sub(1), all.len(), all.len() + 2]
        .into_iter()
        .sorted()
    {
        (used..start).for_each(|_| drop(iterator.next()));
        used = start;
        let rest = &all[start.min(all.len())..];
        let (low, high) = iterator.size_hint();
        assert!(low <= rest.len() && high.is_none_or(|high| rest.len() <= high));
        assert_eq!(iterator.clone().count(), rest.len());
        assert_eq!(iterator.clone().last().map(show).as_ref(), rest.last());
        assert_eq!(iterator.clone().fold(0, |count, _| count + 1), rest.len());
        assert_eq!(iterator.clone().map(show).join("\n"), rest.join("\n"));
        for n in [0, 1, 5, rest.len(), usize::MAX] {
            let mut clone = iterator.clone();
            assert_eq!(clone.nth(n).map(show).as_ref(), rest.get(n));
            assert_eq!(clone.next().map(show).as_ref(), rest.get(n.saturating_add(1)));
        }
    }
}

fn streams() -> Vec<Queens> {
    let (wide, nine) = (from_a_solution(40, 25, 1), Board::new(9));
    vec![
        queens(0),
        queens(1),
        queens(3),
        queens(9),
        nine.solutions_in(Order::Seeded(4)),
        nine.add_queen(6, 2).unwrap().solutions(),
        nine.solutions_in(Order::Lexicographic).after(&queens(9).nth(100).unwrap()).unwrap(),
        wide.solutions(),
        wide.solutions_in(Order::Lexicographic),
    ]
}

#[test]
fn every_override_agrees_with_next() {
    streams().into_iter().for_each(check);
    for n in [0, 1, 2, 5, 9] {
        check(fundamental(n));
        queens(n).take(4).for_each(|solution| check(solution.symmetries()));
        check(Board::new(n).next_states());
    }
    let board =
        Board::new(12).with_queens([(0, 3), (5, 5)]).unwrap().with_blocked([(1, 11)]).unwrap();
    check(board.next_states());
    check(board.queens());
    check(Board::new(13).count_jobs());
    check(Board::new(8).samples(1).take(20));
    check(Board::new(3).samples(1));
    check(search::pairwise(vec![0..4; 4], |(_, a), (_, b)| a != b));
    check(search::depth_first(Board::new(6), Board::next_states, Board::is_goal).paths());
    check(search::breadth_first(0, |&n| [(n + 1) % 20, n / 2], |_| true).skip_seen());
    check(search::best_first(0, |&n| [(n + 7) % 20], |_| true, |&n| n).skip_seen());
}

#[test]
fn min_and_max_agree_with_listing() {
    fn check(mut stream: impl Iterator<Item = Solution> + Clone) {
        let total = stream.clone().count();
        for taken in [0, 1, total / 2, total] {
            stream.by_ref().take(taken).for_each(drop);
            let rest = stream.clone().sorted().collect_vec();
            assert_eq!(stream.clone().min().as_ref(), rest.first());
            assert_eq!(stream.clone().max().as_ref(), rest.last());
        }
    }
    streams().into_iter().for_each(check);
    (0..=10).map(fundamental).for_each(check);
}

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
fn next_columns_agrees_with_next() {
    for mut stream in streams() {
        let expected = stream.clone().collect_vec();
        assert_eq!(expected, from_fn(|| stream.next_columns().map(<[_]>::to_vec)).collect_vec());
    }
}

#[test]
fn an_interrupted_stream_loses_nothing() {
    let quadrant = blocking(&Board::new(24), |row, column| row < 12 && column < 12);
    let long = [queens(13), Board::new(11).solutions_in(Order::Seeded(1)), quadrant.solutions()];
    let mut interruptions = 0;
    for mut stream in streams().into_iter().chain(long) {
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
