//! The three strategies and their options.

use std::cell::{Cell, RefCell};
use std::panic::{AssertUnwindSafe, catch_unwind, panic_any};

use fastrand::Rng;
use itertools::Itertools;
use queens::Interrupted;
use queens::search::{best_first, breadth_first, depth_first};

/// Evaluates `$body` with `$search` bound to each strategy in turn.
macro_rules! for_each_strategy {
    (($($argument:expr),*), |$search:ident| $body:expr) => {
        [
            { let $search = depth_first($($argument),*); $body },
            { let $search = breadth_first($($argument),*); $body },
            { let $search = best_first($($argument),*, |state| scramble(state)); $body },
        ]
    };
}

/// A cost that has nothing to do with depth.
fn scramble<S>(_: &S) -> u8 {
    thread_local!(static RNG: RefCell<Rng> = Rng::with_seed(1).into());
    RNG.with_borrow_mut(|rng| rng.u8(..))
}

fn sorted<T: Ord>(mut items: Vec<T>) -> Vec<T> {
    items.sort();
    items
}

/// Every walk from node 0 of at most `limit` moves.
fn walks(graph: &[Vec<usize>], limit: usize) -> Vec<Vec<usize>> {
    let extend = |walk: &Vec<usize>| {
        graph[walk[walk.len() - 1]].iter().map(|&to| [&walk[..], &[to]].concat()).collect_vec()
    };
    let levels =
        itertools::iterate(vec![vec![0]], |level: &Vec<_>| level.iter().flat_map(extend).collect());
    levels.take(limit + 1).flatten().collect()
}

#[test]
fn every_mix_of_options_finds_what_the_model_finds() {
    for mut rng in (0..500).map(Rng::with_seed) {
        let graph = [(); 8].map(|()| (0..rng.u8(..4)).map(|_| rng.usize(..8)).collect_vec());
        let (goals, limit) = ([(); 8].map(|()| rng.bool()), rng.usize(..5));
        let key = |node: &usize| node + 1;
        let (next, is_goal) = (|&node: &usize| graph[node].clone(), |&node: &usize| goals[node]);
        let end = |walk: &Vec<usize>| walk[walk.len() - 1];
        let to_goals =
            |limit| walks(&graph, limit).into_iter().filter(|walk| goals[end(walk)]).collect_vec();
        let (near, all) = (to_goals(limit), to_goals(7));
        let ends = |walks: &[Vec<usize>]| sorted(walks.iter().map(end).collect());
        let check_paths = |paths: Vec<Vec<usize>>, model: &[Vec<usize>]| {
            assert_eq!(ends(&paths), ends(model).into_iter().dedup().collect_vec());
            assert!(paths.iter().all(|path| model.contains(path)));
        };
        let check_goals = |found: Vec<usize>, model: &[Vec<usize>]| {
            assert_eq!(sorted(found), ends(model).into_iter().dedup().collect_vec());
        };

        for_each_strategy!((0, next, is_goal), |search| {
            let limited = search.clone().max_depth(limit);
            assert_eq!(sorted(limited.clone().collect()), ends(&near));
            assert_eq!(sorted(limited.clone().paths().collect()), sorted(near.clone()));
            check_goals(search.clone().skip_seen().collect(), &all);
            check_goals(search.clone().skip_seen_by_key(key).collect(), &all);
            check_goals(limited.clone().skip_seen().collect(), &near);
            check_goals(limited.clone().skip_seen_by_key(key).collect(), &near);
            check_paths(search.clone().skip_seen().paths().collect(), &all);
            check_paths(search.clone().paths().skip_seen_by_key(key).collect(), &all);
            check_paths(limited.paths().skip_seen_by_key(key).collect(), &near);
            check_paths(search.paths().skip_seen().max_depth(limit).collect(), &near);
        });
        for path in breadth_first(0, next, is_goal).skip_seen().paths() {
            let shortest = all.iter().find(|walk| end(walk) == end(&path));
            assert_eq!(shortest.map(Vec::len), Some(path.len()));
        }
    }
}

#[test]
fn best_first_reaches_each_state_by_its_cheapest_path() {
    for mut rng in (0..500).map(Rng::with_seed) {
        let tolls = [(); 25].map(|()| rng.u32(1..10));
        let neighbours = |cell: usize| {
            (0..25_usize)
                .filter(move |to| (to / 5).abs_diff(cell / 5) + (to % 5).abs_diff(cell % 5) == 1)
        };
        // A toll on edges, not on cells, so that the first way into a cell need not be the cheapest.
        let toll = |from: usize, to: usize| tolls[(3 * from + to) % 25];
        let next = |&(cell, cost): &(usize, u32)| {
            neighbours(cell).map(move |to| (to, cost + toll(cell, to)))
        };
        let mut cheapest = [vec![0], vec![1000; 24]].concat();
        for cell in (0..25).cycle().take(25 * 25) {
            next(&(cell, cheapest[cell]))
                .for_each(|(to, cost)| cheapest[to] = cheapest[to].min(cost));
        }
        let found =
            best_first((0, 0), next, |_| true, |state| state.1).skip_seen_by_key(|state| state.0);
        assert_eq!(found.sorted().map(|state| state.1).collect_vec(), cheapest);
    }
}

#[test]
fn depth_first_takes_children_in_order() {
    let next = |&n: &u32| [n + 1, n + 5].into_iter().filter(|&n| n <= 10);
    assert!(depth_first(0, next, |_| true).skip_seen().eq(0..=10));
}

#[test]
fn a_state_reached_higher_up_is_searched_again() {
    let graph = [vec![1, 2], vec![2], vec![3], vec![]];
    assert!(depth_first(0, |&n| graph[n].clone(), |_| true).skip_seen().max_depth(2).eq(0..=3));
}

#[test]
fn states_need_no_traits_and_children_may_be_endless() {
    struct Bare(u32);
    for_each_strategy!(
        (Bare(0), |n: &Bare| (n.0 < 3).then(|| Bare(n.0 + 1)), |_| true),
        |search| {
            assert!(search.map(|n| n.0).eq(0..=3));
        }
    );
    assert!(depth_first(0, |_| 1.., |n| n % 2 == 0).max_depth(1).take(3).eq([0, 2, 4]));
}

/// Rustc 1.95 crashes on this if `impl Iterator for Search` has a parameter for a closure's result.
#[test]
fn a_borrowed_search_can_be_folded() {
    for_each_strategy!((3, |&n: &u32| 0..n, |_| true), |search| {
        let (mut search, mut sum) = (search, 0);
        search.by_ref().for_each(|n| sum += n);
        assert_eq!((sum, search.next()), (7, None));
    });
}

#[test]
fn nothing_is_searched_before_it_is_asked_for() {
    let taken = Cell::new(0);
    let next = |&n: &u32| std::iter::once(n + 1).inspect(|_| taken.set(taken.get() + 1));
    for_each_strategy!((0, next, |_| true), |search| {
        let mut search = search.skip_seen().paths();
        assert_eq!((search.next(), taken.take()), (Some(vec![0]), 0));
        assert_eq!((search.next(), taken.take()), (Some(vec![0, 1]), 1));
    });
    for_each_strategy!((0, |_| -> [u32; 0] { panic!() }, |_| panic!()), |search| drop(
        search.paths()
    ));
}

#[test]
fn a_million_levels_run_and_are_dropped_on_a_small_stack() {
    let run = || {
        for_each_strategy!((0, |&n| [n + 1], |&n| n == 1_000_000), |search| {
            assert!(search.paths().next().unwrap().into_iter().eq(0..=1_000_000));
        })
    };
    std::thread::Builder::new().stack_size(128 * 1024).spawn(run).unwrap().join().unwrap();
}

#[test]
fn an_interrupted_search_is_told_apart_and_goes_on() {
    let next = |&n: &u32| [2 * n, 2 * n + 1].into_iter().filter(|&n| n < 400_000);
    for spacing in [1, 100_000] {
        for_each_strategy!((1, next, |n| n % spacing == 0), |search| {
            let mut search = search;
            let results =
                std::iter::from_fn(|| search.next_until(|| true).transpose()).collect_vec();
            assert!(results.contains(&Err(Interrupted)));
            assert!(
                results
                    .into_iter()
                    .flatten()
                    .sorted()
                    .eq((spacing..400_000).step_by(spacing as usize))
            );
            assert_eq!(search.next_until(|| true), Ok(None));
        });
    }
}

#[test]
fn a_panic_in_a_closure_reaches_the_caller_unchanged() {
    for_each_strategy!((0, |&n| if n < 3 { [n + 1] } else { panic_any(n) }, |_| false), |search| {
        let payload = catch_unwind(AssertUnwindSafe(|| search.count())).unwrap_err();
        assert_eq!(payload.downcast_ref(), Some(&3));
    });
}

#[test]
#[should_panic = "set a search's options before taking its first item"]
fn an_option_after_the_first_item_is_refused() {
    let mut search = depth_first(0, |&n| [n + 1], |_| true);
    search.next();
    drop(search.paths());
}
