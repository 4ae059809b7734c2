//! `pairwise` at its edges. Its unit tests compare it with the other searches.

use std::cell::Cell;
use std::panic::{catch_unwind, panic_any};

use itertools::Itertools;
use queens::search::{MAX_VALUES, pairwise};

use crate::common::covers::{falling_chain, job_shop, path_and_clique};

fn amazons((row, column): (usize, &usize), (other_row, other): (usize, &usize)) -> bool {
    let (down, across) = (other_row - row, column.abs_diff(*other));
    across != 0 && across != down && across * down != 2
}

#[test]
fn no_places_give_one_empty_tuple_and_an_empty_domain_gives_none() {
    assert!(pairwise(Vec::<Vec<u8>>::new(), |_, _| false).eq([[0_u8; 0]]));
    assert_eq!(pairwise([0..3, 0..0, 0..3], |_, _| true).next(), None);
    assert!(pairwise([[0, 1, 2]], |_, _| false).sorted().eq([[0], [1], [2]]));
}

#[test]
fn values_may_be_of_any_type_and_may_repeat() {
    let words = [vec!["cat", "cow", "cat"], vec!["tea", "wet", "sea"]]
        .map(|words| words.into_iter().map(String::from));
    let chained = pairwise(words, |(_, a), (_, b)| a[2..] == b[..1]);
    assert!(chained.map(|words| words.join(" ")).sorted().eq(["cat tea", "cat tea", "cow wet"]));
}

#[test]
fn too_many_values_are_refused_at_once_by_name() {
    let calls: [fn(); 4] = [
        || _ = pairwise(Some(0..), |_, _| true),
        || _ = pairwise(std::iter::repeat(0..2), |_, _| true),
        || _ = pairwise(std::iter::repeat(0..0), |_, _| true),
        || _ = pairwise([0..MAX_VALUES, 0..1], |_, _| true),
    ];
    for call in calls {
        assert!(
            catch_unwind(call).unwrap_err().downcast::<String>().unwrap().contains("MAX_VALUES")
        );
    }
    let at_the_limit = pairwise([0..MAX_VALUES - 2, 0..2], |(_, a), (_, b)| a % 1000 == *b);
    assert_eq!(at_the_limit.count(), 66);
}

#[test]
fn agree_is_called_only_as_needed() {
    let calls = Cell::new(0);
    let mut search = pairwise(vec![0..1000; 30], |(_, a), (_, b)| {
        calls.set(calls.get() + 1);
        a != b
    });
    assert_eq!(calls.get(), 0);
    assert!(search.next().unwrap().iter().all_unique());
    // Of 435,000,000 pairs.
    assert!(calls.get() < 1_000_000, "{}", calls.get());
}

#[test]
fn thousands_of_places_take_little_stack_and_memory() {
    let run = || {
        let used = allocation_counter::measure(|| {
            let ring =
                pairwise(vec![0..3; 3001], |(i, a), (j, b)| a != b || !matches!(j - i, 1 | 3000));
            for colours in ring.take(3) {
                assert!(colours.iter().circular_tuple_windows().all(|(a, b)| a != b));
            }
        });
        assert!(used.bytes_max < 30_000_000, "{used:?}");
    };
    std::thread::Builder::new().stack_size(128 * 1024).spawn(run).unwrap().join().unwrap();
}

#[test]
fn large_easy_problems_give_many_different_tuples() {
    for n in [28, 45, 70, 120] {
        let is_valid = |columns: &Vec<usize>| {
            columns.iter().enumerate().array_combinations().all(|[a, b]| amazons(a, b))
        };
        assert_eq!(pairwise(vec![0..n; n], amazons).take(30).filter(is_valid).unique().count(), 30);
    }
}

/// Backtracking alone is lost on these, and so is a local search that seldom makes a random move.
#[test]
fn a_large_sparse_graph_is_coloured() {
    for seed in 0..3 {
        let is_edge = crate::common::random_graph(300, 12, seed);
        let agree = |(a, x): (usize, &u8), (b, y): (usize, &u8)| x != y || !is_edge[a][b];
        let colours = pairwise(vec![0..5; 300], agree).next().unwrap();
        assert!(colours.iter().enumerate().array_combinations().all(|[a, b]| agree(a, b)));
    }
}

/// Backtracking alone would take hours on each of these, in some numbering.
#[test]
fn small_problems_do_not_thrash_however_they_are_numbered() {
    for (pairs, wanted, total) in [
        (path_and_clique(), 1, 0),
        (falling_chain(60), 100, 100),
        (falling_chain(31), 100, 31),
        (falling_chain(29), 1, 0),
        (job_shop(55), 100, 100),
        (job_shop(54), 1, 0),
    ] {
        for numbering in 0..3 {
            let tuples = pairs.search(numbering).take(wanted).collect_vec();
            assert!(
                tuples.iter().all_unique() && tuples.iter().all(|tuple| pairs.is_solved_by(tuple))
            );
            assert_eq!(tuples.len(), total);
        }
    }
}

#[test]
fn a_panic_in_agree_reaches_the_caller_unchanged() {
    let payload =
        catch_unwind(|| pairwise([0..2, 0..2], |_, _| panic_any(7_u8)).count()).unwrap_err();
    assert_eq!(payload.downcast_ref(), Some(&7_u8));
}

#[cfg(feature = "rayon")]
#[test]
fn threads_give_the_sequential_order_and_stop_early() {
    use rayon::prelude::*;

    for threads in [1, 2, 7] {
        rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| {
            let mut search = pairwise(vec![0..14; 14], amazons);
            for _ in 0..2 {
                assert_eq!(
                    search.clone().into_par_iter().collect::<Vec<_>>(),
                    search.clone().collect_vec()
                );
                search.nth(1000);
            }
            let endless = pairwise(vec![0..40; 40], amazons);
            assert_eq!(endless.clone().into_par_iter().take_any(50).count(), 50);
            assert_eq!(endless.clone().into_par_iter().find_first(|_| true), { endless }.next());
        });
    }
}
