//! The depth-first searches on several threads.

#![cfg(feature = "rayon")]

use std::collections::HashSet;
use std::fmt::Debug;
use std::panic::{AssertUnwindSafe, catch_unwind, panic_any};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::thread::sleep;
use std::time::{Duration, Instant};

use itertools::Itertools;
use queens::search::{depth_first, in_place, tuples};
use rayon::ThreadPoolBuilder;
use rayon::prelude::*;

/// Runs `test` on `threads` threads with small stacks.
fn on_threads<T: Send>(threads: usize, test: impl FnOnce() -> T + Send) -> T {
    let pool = ThreadPoolBuilder::new().num_threads(threads).stack_size(256 * 1024).build();
    let (mut test, mut result) = (Some(test), None);
    // Through `dyn`, rayon's code is compiled once for all tests.
    pool.unwrap()
        .install(&mut (|| result = test.take().map(|test| test())) as &mut (dyn FnMut() + Send));
    result.unwrap()
}

/// Makes a node slow enough that a split can follow it.
fn dawdle() {
    sleep(Duration::from_micros(30));
}

/// A seeded random number for a path. One path in eight is slow, so that small trees split too.
fn hash(seed: u64, path: &[u32]) -> u32 {
    let mix =
        |hash: u64, &next: &u32| fastrand::Rng::with_seed(hash + u64::from(next)).u64(..1 << 60);
    let hash = path.iter().fold(mix(seed, &0), mix);
    if hash.is_multiple_of(8) {
        dawdle();
    }
    (hash >> 32) as u32
}

/// Compares the parallel form with the sequential one, when new and when half used.
fn check<S, T>(search: S)
where
    S: Iterator<Item = T> + IntoParallelIterator<Item = T> + Clone + Send,
    T: PartialEq + Debug + Send,
{
    let all = search.clone().collect_vec();
    for (threads, used) in [(1, 0), (2, 0), (5, 0), (3, 1), (3, all.len() / 2), (3, all.len() + 1)]
    {
        let mut rest = search.clone();
        rest.by_ref().take(used).for_each(drop);
        let (listed, counted) = on_threads(threads, move || {
            (rest.clone().into_par_iter().collect::<Vec<_>>(), rest.into_par_iter().count())
        });
        assert_eq!(listed, all[used.min(all.len())..]);
        assert_eq!(counted, listed.len());
    }
}

#[test]
fn on_random_trees_a_parallel_collect_gives_the_sequential_order() {
    for seed in 0..12 {
        let moves = move |path: &Vec<u32>| 0..if path.len() < 6 { hash(seed, path) % 5 } else { 0 };
        let is_goal = move |path: &Vec<u32>| hash(seed + 1, path).is_multiple_of(2);
        let next_states = move |path: &Vec<u32>| {
            moves(path).map(|next| [&path[..], &[next]].concat()).collect_vec()
        };
        check(depth_first(Vec::new(), next_states, is_goal));
        check(depth_first(Vec::new(), next_states, is_goal).max_depth(4).paths());

        let apply =
            |path: &mut Vec<u32>, &next: &u32| (next != 2).then(|| path.push(next)).is_some();
        let undo = |path: &mut Vec<u32>, &last: &u32| assert_eq!(path.pop(), Some(last));
        check(in_place(Vec::new(), moves, apply, undo, is_goal));

        let fits =
            move |prefix: &[u32], &value: &u32| !(hash(seed, prefix) ^ value).is_multiple_of(3);
        check(tuples(seed as usize % 6, 0..4, fits));
    }
}

#[test]
fn levels_too_wide_to_look_through_keep_their_order() {
    check(tuples(2, 0..3000, |prefix, &value| prefix.is_empty() == (value % 100 != 0)));
}

#[test]
fn next_states_that_are_slow_to_make_are_not_taken_far_ahead() {
    let slowly = |n| {
        assert!(n < 1000, "ran far ahead");
        sleep(Duration::from_millis(1));
        n
    };
    let search = depth_first(0, move |_| (1..).map(slowly), |_| true).max_depth(1);
    assert_eq!(on_threads(2, || search.into_par_iter().find_first(|&n| n == 20)), Some(20));
}

/// Asserts that each of three threads visits a fair part of the tree under 0.
fn assert_spreads<I>(next_states: impl Fn(&u32) -> I + Clone + Send)
where
    I: IntoIterator<Item = u32, IntoIter: Send>,
{
    let visits = Mutex::new([0; 3]);
    let is_goal = |_: &u32| {
        let thread = rayon::current_thread_index().unwrap();
        let is_far_ahead = {
            let mut visits = visits.lock().unwrap();
            visits[thread] += 1;
            visits.iter().any(|&other| visits[thread] > 4 * other)
        };
        // On a busy machine, this thread could use up the tree while the others wait for a core.
        if is_far_ahead {
            sleep(Duration::from_millis(2));
        }
        dawdle();
        false
    };
    on_threads(3, move || depth_first(0, next_states, is_goal).into_par_iter().count());
    let visits = visits.into_inner().unwrap();
    let total: usize = visits.iter().sum();
    assert!(visits.iter().all(|&count| count > total / 20), "{visits:?}");
}

#[test]
fn work_spreads_on_lopsided_trees() {
    // A long path, with all the branches at its end.
    assert_spreads(|&n| match n {
        ..100 => n + 1..n + 2,
        100..1100 => 2 * n - 99..2 * n - 97,
        _ => 0..0,
    });
    // One wide level of leaves.
    assert_spreads(|&n| if n == 0 { 1..3000 } else { 0..0 });
    // A path with a leaf at each node, searched after the rest of the path.
    assert_spreads(|&n| if n < 500 { vec![n + 1, 999, 999, 999, 999] } else { vec![] });
}

#[test]
fn finding_ends_an_endless_search() {
    on_threads(4, || {
        let wide = || tuples(1, 0_u64.., |_, _| true).into_par_iter();
        let deep = || tuples(200, 0..2_u64, |_, _| true).into_par_iter();
        let both = || tuples(3, 0_u64.., |_, _| true).into_par_iter();
        assert_eq!(wide().find_first(|tuple| tuple[0] >= 50_000), Some(vec![50_000]));
        assert_eq!(both().find_first(|tuple| tuple[2] >= 50_000), Some(vec![0, 0, 50_000]));
        let first = deep().find_first(|tuple| tuple.iter().sum::<u64>() == 14).unwrap();
        assert_eq!(first[186..], [1; 14]);
        assert!(wide().find_any(|tuple| tuple[0] == 50_000).is_some());
        assert_eq!(both().take_any(50_000).collect::<HashSet<_>>().len(), 50_000);
        assert_eq!(deep().take_any(50_000).count(), 50_000);

        // Only a thread that takes the second branch can find this.
        assert!(deep().find_any(|tuple| tuple[0] == 1).is_some());
    });
}

#[test]
fn the_first_and_last_match_are_right_after_hundreds_of_splits() {
    // Rayon can tell only some dozens of such splits apart. No match follows the first, so the
    // endless rest must be stopped from outside.
    let is_match = |tuple: &Vec<u64>| {
        if tuple[0].is_multiple_of(500) {
            dawdle();
        }
        tuple[0] == 500_000
    };
    on_threads(4, || {
        let endless = tuples(1, 0.., |_, _| true).into_par_iter();
        assert_eq!(endless.find_first(is_match), Some(vec![500_000]));
        let finite = tuples(1, 0..500_000, |_, _| true).into_par_iter();
        assert_eq!(finite.find_last(|tuple| tuple[0] % 1000 == 0), Some(vec![499_000]));
    });
}

/// Leaves `levels` threads waiting in `rayon::join`, where they take up any other task, for one
/// that sets `is_waiting` and sleeps.
fn wait_in_rayon(levels: u64, is_waiting: &AtomicBool) {
    if levels == 0 {
        is_waiting.store(true, Relaxed);
        return sleep(Duration::from_millis(3));
    }
    rayon::join(|| sleep(Duration::from_millis(levels)), || wait_in_rayon(levels - 1, is_waiting));
}

/// One goal, 20, at the end of a path, and then an endless path that forks once threads wait. The
/// goal is handed on only after that wait.
fn goal_before_an_endless_tree(levels: u64) -> impl ParallelIterator<Item = u32> {
    const ENDLESS: u32 = u32::MAX;
    let (is_waiting, started) = (Arc::new(AtomicBool::new(false)), Instant::now());
    let forks = Arc::clone(&is_waiting);
    let next_states = move |&n: &u32| {
        assert!(started.elapsed() < Duration::from_secs(60), "the search hangs");
        dawdle();
        match n {
            0 => vec![1, ENDLESS],
            1..20 => vec![n + 1],
            ENDLESS => vec![ENDLESS; 1 + usize::from(forks.load(Relaxed))],
            _ => vec![],
        }
    };
    let goals = depth_first(0, next_states, |&n| n == 20).into_par_iter();
    goals.inspect(move |_| wait_in_rayon(levels, &is_waiting))
}

#[test]
fn an_endless_search_ends_although_its_closures_use_rayon() {
    for (threads, levels) in [(3, 1), (4, 2)] {
        let goal = || goal_before_an_endless_tree(levels);
        on_threads(threads, || {
            assert_eq!(goal().find_first(|_| true), Some(20));
            assert_eq!(goal().find_any(|_| true), Some(20));
            assert_eq!(goal().take_any(1).count(), 1);
            let panicking = || goal().for_each(|n| panic_any(n));
            assert_eq!(catch_unwind(panicking).unwrap_err().downcast_ref(), Some(&20_u32));
        });
    }
}

#[test]
fn every_short_circuit_ends_an_endless_search() {
    let endless = || tuples(2, 0_u32.., |_, _| true).into_par_iter().map(|pair| pair[0] + pair[1]);
    let below = |n: u32| if n < 5000 { Ok(()) } else { Err(()) };
    on_threads(3, || {
        assert!(endless().any(|n| n == 5000) && !endless().all(|n| n != 5000));
        assert_eq!(endless().find_map_first(|n| (n >= 5000).then_some(n)), Some(5000));
        assert_eq!(endless().try_for_each(below), Err(()));
        assert_eq!(endless().map(below).collect::<Result<(), ()>>(), Err(()));
        assert!(endless().map(|n| below(n).ok().and(Some(n))).while_some().all(|n| n < 5000));
        assert!(endless().take_any_while(|&n| n < 5000).all(|n| n < 5000));
        let folds = || endless().try_fold(|| (), |(), n| below(n));
        assert_eq!(folds().try_reduce(|| (), |(), ()| Ok(())), Err(()));
        assert_eq!(folds().find_first(Result::is_err), Some(Err(())));
    });
}

#[test]
fn a_failure_in_try_fold_ends_no_other_fold() {
    for (threads, failing) in itertools::iproduct!([1, 2, 4], [0, 100, 400]) {
        let reached_the_end = AtomicBool::new(false);
        let visit = |(), tuple: Vec<u32>| {
            reached_the_end.fetch_or(tuple[0] == 499, Relaxed);
            (tuple[0] == failing || tuple[0].is_multiple_of(8)).then(dawdle);
            if tuple[0] == failing { Err(failing) } else { Ok(()) }
        };
        let folds = tuples(1, 0..500, |_, _| true).into_par_iter().try_fold(|| (), visit);
        let failures: Vec<_> = on_threads(threads, || folds.filter_map(Result::err).collect());
        assert_eq!((failures, reached_the_end.into_inner()), (vec![failing], true));
    }
}

#[test]
fn a_match_ends_a_search_that_is_one_of_many() {
    // By the hundredth, `find_first` has no positions left to tell the parts apart.
    let searches = (0..200).into_par_iter().with_min_len(200);
    let all = searches.flat_map(|first| tuples(60, 0..2, move |_, _| first >= 100));
    assert_eq!(on_threads(2, || all.find_first(|_| true)), Some(vec![0; 60]));
}

#[test]
fn a_million_levels_run_on_small_stacks() {
    const LEVELS: u32 = 1_000_000;
    let comb = |&n: &u32| [n + 1, LEVELS].into_iter().take(if n < LEVELS { 2 } else { 0 });
    let leaves = on_threads(3, || depth_first(0, comb, |&n| n == LEVELS).into_par_iter().count());
    assert_eq!(leaves, LEVELS as usize + 1);
    let one_path = tuples(LEVELS as usize, 0..2, |_, &value| value == 0);
    assert_eq!(on_threads(3, || one_path.into_par_iter().count()), 1);
}

#[test]
fn a_panic_on_any_thread_ends_an_endless_search_and_reaches_the_caller() {
    let fits = |prefix: &[u64], &value: &u64| !prefix.is_empty() || value == 0 || panic_any(7_u8);
    let count = || on_threads(2, || tuples(2, 0.., fits).into_par_iter().count());
    assert_eq!(catch_unwind(AssertUnwindSafe(count)).unwrap_err().downcast_ref(), Some(&7_u8));
}
