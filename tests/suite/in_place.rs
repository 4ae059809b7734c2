//! `in_place` and `tuples`.

use std::cell::RefCell;
use std::fmt::Debug;
use std::iter::{FusedIterator, from_fn, repeat_n};
use std::panic::{AssertUnwindSafe, catch_unwind, panic_any};

use fastrand::Rng;
use itertools::Itertools;
use queens::Interrupted;
use queens::search::{depth_first, in_place, tuples};

/// `apply` for a state that is the list of its moves, and allows any.
fn push(path: &mut Vec<u32>, &next: &u32) -> bool {
    path.push(next);
    true
}

/// `undo` for such a state.
fn pop(path: &mut Vec<u32>, &last: &u32) {
    assert_eq!(path.pop(), Some(last));
}

#[test]
fn tuples_are_the_filtered_cartesian_product() {
    for seed in 0..300 {
        let mut rng = Rng::with_seed(seed);
        let (len, values) =
            (rng.usize(..5), (0..rng.u8(..6)).map(|_| rng.usize(..6)).collect_vec());
        let agrees = [(); 97].map(|()| rng.f32() < 0.8);
        let fits = |prefix: &[usize], value: &usize| {
            agrees
                [prefix.iter().fold(*value, |hash, earlier| 7 * hash + earlier + 1) % agrees.len()]
        };
        let product = repeat_n(values.clone(), len).multi_cartesian_product();
        let expected = product.filter(|tuple| (0..len).all(|at| fits(&tuple[..at], &tuple[at])));
        assert_eq!(tuples(len, values, fits).collect_vec(), expected.collect_vec(), "seed {seed}");
    }
}

#[test]
fn in_place_finds_what_depth_first_finds() {
    for seed in 0..300 {
        let mut rng = Rng::with_seed(seed);
        let widths = [(); 31].map(|()| rng.u32(..4));
        let [allowed, goals] = [0.8, 0.5].map(|chance| [(); 31].map(|()| rng.f32() < chance));
        let hash =
            |path: &Vec<u32>| path.iter().fold(0, |hash, &next| 5 * hash + next as usize + 1) % 31;
        let moves = |path: &Vec<u32>| 0..if path.len() < 6 { widths[hash(path)] } else { 0 };
        let allows = |path: &Vec<u32>, next: u32| allowed[(hash(path) + next as usize) % 31];
        let is_goal = |path: &Vec<u32>| goals[hash(path)];
        let next_states = |path: &Vec<u32>| {
            let allowed = moves(path).filter(|&next| allows(path, next));
            allowed.map(|next| [&path[..], &[next]].concat()).collect_vec()
        };
        let apply = |path: &mut Vec<u32>, next: &u32| allows(path, *next) && push(path, next);
        assert_eq!(
            in_place(Vec::new(), moves, apply, pop, is_goal).collect_vec(),
            depth_first(Vec::new(), next_states, is_goal).collect_vec(),
            "seed {seed}"
        );
    }
}

#[test]
fn no_places_give_one_empty_tuple_and_no_values_give_none() {
    assert!(tuples(0, 0..3, |_, _| false).eq([Vec::<u8>::new()]));
    assert_eq!(tuples(2, 0..0, |_, _| true).next(), None);
}

#[test]
fn every_applied_move_is_undone_once_in_reverse_order_across_interruptions() {
    // Moves are numbered as they are made, and each remembers its number.
    let (made, pending) = (RefCell::new(0_u32), RefCell::new(Vec::new()));
    let mut search = in_place(
        0_usize,
        |&depth| (0..if depth < 17 { 3 } else { 0 }).map(|choice| (choice, RefCell::new(0))),
        |depth, (choice, number)| {
            if *choice == 1 {
                return false;
            }
            *depth += 1;
            *made.borrow_mut() += 1;
            number.replace(*made.borrow());
            pending.borrow_mut().push(*made.borrow());
            true
        },
        |depth, (_, number)| {
            *depth -= 1;
            assert_eq!(pending.borrow_mut().pop(), Some(*number.borrow()));
        },
        |&depth| depth == 5 || depth == 17,
    );
    let (mut goals, mut interruptions) = (0, 0);
    while let Some(result) = search.next_until(|| true).transpose() {
        interruptions += usize::from(result == Err(Interrupted));
        // A goal that the interruption held back must come out of `next_ref` too.
        let goal = result.ok().or_else(|| search.next_ref().copied());
        assert!(goal.is_none_or(|depth| depth == pending.borrow().len()));
        goals += usize::from(goal.is_some());
    }
    assert!(interruptions > 0);
    assert_eq!((goals, made.take()), ((1 << 5) + (1 << 17), (1 << 18) - 2));
    assert_eq!(pending.take(), [0_u32; 0]);
}

#[test]
fn an_endless_search_can_be_interrupted() {
    assert_eq!(tuples(1, 0_u64.., |_, _| false).next_until(|| true), Err(Interrupted));
}

#[test]
fn next_ref_needs_no_clone() {
    struct Bare(u32);
    let values = (1..=3).map(Bare);
    let mut rising = tuples(2, values, |before, next| before.iter().all(|old| old.0 < next.0));
    let products = from_fn(|| rising.next_ref().map(|pair| pair[0].0 * pair[1].0));
    assert!(products.eq([2, 3, 6]));

    let add =
        |sum: &mut Bare, next: &Bare| (sum.0 + next.0 <= 2).then(|| sum.0 += next.0).is_some();
    let take_away = |sum: &mut Bare, last: &Bare| sum.0 -= last.0;
    let mut sums = in_place(Bare(0), |_| [Bare(1), Bare(2)], add, take_away, |_| true);
    assert!(from_fn(|| sums.next_ref().map(|sum| sum.0)).eq([0, 1, 2, 2]));
}

#[test]
fn tuples_allocate_nothing_per_step() {
    let values = (0..8).collect_vec();
    let mut orders = tuples(8, &values, |before, value| !before.contains(value));
    orders.next_ref();
    let allocations = allocation_counter::measure(|| assert_eq!(orders.count(), 40_319));
    assert!(allocations.count_total <= 1, "{allocations:?}");
}

#[test]
fn nothing_is_searched_before_it_is_asked_for() {
    drop(tuples(3, 0..3, |_, _| panic!()));
    let moves = |_: &u8| -> [u8; 0] { panic!() };
    drop(in_place(0, moves, |_, _| panic!(), |_, _| panic!(), |_| panic!()));
    let mut endless = tuples(2, 0.., |_, &value| value < 2 || panic!("ran ahead"));
    assert_eq!((endless.next(), endless.next()), (Some(vec![0, 0]), Some(vec![0, 1])));
}

#[test]
fn clones_and_overrides_agree_with_next_when_half_used() {
    fn check(mut search: impl FusedIterator<Item = Vec<u32>> + Clone + Debug + Send + Sync) {
        let mut only_next = search.clone();
        let all = from_fn(|| only_next.next()).collect_vec();
        assert!(all.len() > 10);
        for used in 0..all.len() + 2 {
            let rest = &all[used.min(all.len())..];
            assert_eq!(search.clone().count(), rest.len());
            assert_eq!(search.clone().last().as_ref(), rest.last());
            for n in [0, 1, 5, rest.len(), usize::MAX] {
                let mut clone = search.clone();
                assert_eq!(clone.nth(n).as_ref(), rest.get(n));
                assert_eq!(clone.next().as_ref(), rest.get(n.saturating_add(1)));
            }
            assert_eq!(search.next().as_ref(), rest.first());
        }
    }
    check(tuples(3, 0..4, |before, value| !before.contains(value)));
    check(in_place(Vec::new(), |path| 0..3 - path.len() as u32, push, pop, |_| true));
}

#[test]
fn a_million_levels_run_and_are_dropped_on_a_small_stack() {
    const LEVELS: usize = 1_000_000;
    let run = || {
        assert_eq!(tuples(LEVELS, [7], |_, _| true).collect_vec(), [vec![7; LEVELS]]);
        let mut endless = in_place(Vec::new(), |_| [7], push, pop, |path| path.len() == LEVELS);
        assert_eq!(endless.next(), Some(vec![7; LEVELS]));
    };
    std::thread::Builder::new().stack_size(128 * 1024).spawn(run).unwrap().join().unwrap();
}

#[test]
fn a_panic_in_a_closure_reaches_the_caller_unchanged() {
    let payload = |count: &dyn Fn() -> usize| {
        *catch_unwind(AssertUnwindSafe(count)).unwrap_err().downcast::<u32>().unwrap()
    };
    assert_eq!(payload(&|| tuples(2, 0..5_u32, |_, &n| n < 3 || panic_any(n)).count()), 3);
    let moves = |path: &Vec<u32>| path.is_empty().then_some(4);
    let undo = |_: &mut Vec<u32>, &last: &u32| panic_any(last);
    assert_eq!(payload(&|| in_place(Vec::new(), moves, push, undo, |_| true).count()), 4);
}
