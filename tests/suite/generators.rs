//! Recursive generators.

use std::cell::RefCell;
use std::panic::{AssertUnwindSafe, catch_unwind, panic_any};

use fastrand::Rng;
use itertools::Itertools;
use queens::generator::{Generator, Yielder};

/// Yields `n` down to 1 on the way in, and up again on the way out.
fn valley(n: u32) -> Generator<'static, u32> {
    Generator::new(async move |mut co| {
        if n > 0 {
            co.yield_(n).await;
            co.yield_from(valley(n - 1)).await;
            co.yield_(n).await;
        }
    })
}

fn wrap<'a, T: 'a>(child: Generator<'a, T>) -> Generator<'a, T> {
    Generator::new(async move |mut co| co.yield_from(child).await)
}

#[test]
fn parents_go_on_after_their_children_and_the_end_is_final() {
    let mut generator = valley(3);
    assert_eq!(generator.by_ref().collect_vec(), [3, 2, 1, 1, 2, 3]);
    assert_eq!([generator.next(), generator.next()], [None; 2]);
}

#[test]
fn a_body_runs_only_as_far_as_asked_and_may_borrow() {
    let log = RefCell::new(Vec::new());
    let mut generator = wrap(Generator::new(async |mut co| {
        co.yield_all((0..).inspect(|&n| log.borrow_mut().push(n))).await;
    }));
    assert!(log.borrow().is_empty());
    assert_eq!(generator.nth(1), Some(1));
    assert_eq!(*log.borrow(), [0, 1]);
}

#[test]
fn a_half_used_child_yields_what_it_has_left() {
    for used in 0..=7 {
        let parent = Generator::new(async move |mut co| {
            let mut child = valley(3);
            child.by_ref().take(used).for_each(drop);
            co.yield_from(child).await;
            co.yield_from(valley(1)).await;
        });
        itertools::assert_equal(parent, valley(3).skip(used).chain([1, 1]));
    }
}

#[test]
fn a_million_levels_run_and_are_dropped_midway_on_a_small_stack() {
    let run = || {
        assert_eq!(valley(1_000_000).count(), 2_000_000);
        assert_eq!(valley(1_000_000).nth(1_000_000), Some(1));
        let mut chain = Generator::new(async |mut co| co.yield_all(0..).await);
        for n in 0..1_000_000 {
            chain = wrap(chain);
            assert_eq!(chain.next(), Some(n));
        }
        assert_eq!((0..1_000_000).fold(valley(2), |child, _| wrap(child)).next(), Some(2));
    };
    std::thread::Builder::new().stack_size(128 * 1024).spawn(run).unwrap().join().unwrap();
}

#[test]
fn children_are_dropped_before_their_parents() {
    struct Guard<'a>(u32, &'a RefCell<Vec<u32>>);
    impl Drop for Guard<'_> {
        fn drop(&mut self) {
            self.1.borrow_mut().push(self.0);
        }
    }
    fn nest(n: u32, log: &RefCell<Vec<u32>>) -> Generator<'_, u32> {
        Generator::new(async move |mut co| {
            let _guard = Guard(n, log);
            co.yield_(n).await;
            co.yield_from(nest(n + 1, log)).await;
        })
    }
    let log = RefCell::default();
    assert_eq!(nest(0, &log).nth(2), Some(2));
    assert_eq!(log.take(), [2, 1, 0]);

    let mut half_used = nest(1, &log);
    assert_eq!(half_used.nth(1), Some(2));
    let mut parent = Generator::new(async |mut co| {
        let _guard = Guard(0, &log);
        co.yield_from(half_used).await;
    });
    assert_eq!(parent.next(), Some(3));
    let mut grandparent = wrap(parent);
    assert_eq!(grandparent.next(), Some(4));
    drop(grandparent);
    assert_eq!(log.take(), [4, 3, 2, 1, 0]);
}

#[test]
#[should_panic = "a generator awaited something other than a yield"]
fn awaiting_anything_else_is_named() {
    wrap(Generator::new(async |mut co| {
        co.yield_(1).await;
        std::future::pending::<()>().await;
    }))
    .for_each(drop);
}

#[test]
fn a_panic_in_a_body_reaches_the_caller_unchanged() {
    let generator = wrap(Generator::<u32>::new(async |_| panic_any(42_u8)));
    let payload = catch_unwind(AssertUnwindSafe(|| generator.count())).unwrap_err();
    assert_eq!(payload.downcast_ref(), Some(&42_u8));
}

#[test]
fn a_yield_that_is_not_awaited_yields_nothing() {
    let generator = Generator::new(async |mut co| {
        drop(co.yield_(1));
        drop(co.yield_from(valley(2)));
        co.yield_(3).await;
    });
    assert_eq!(generator.collect_vec(), [3]);
}

#[test]
fn a_boxed_async_fn_borrows_its_parents_locals_and_one_mutable_state() {
    async fn arrange(co: &mut Yielder<'_, Vec<u32>>, unused: &[u32], order: &mut Vec<u32>) {
        if unused.is_empty() {
            return co.yield_(order.clone()).await;
        }
        for &first in unused {
            let others = unused.iter().copied().filter(|&other| other != first).collect_vec();
            order.push(first);
            Box::pin(arrange(co, &others, order)).await;
            order.pop();
        }
    }
    let mut order = Vec::new();
    let all = Generator::new(async |mut co| arrange(&mut co, &[0, 1, 2, 3], &mut order).await);
    itertools::assert_equal(wrap(all), (0..4).permutations(4));
    assert!(order.is_empty());
}

#[test]
fn a_child_costs_one_allocation_and_three_more_if_it_is_iterated_in_place() {
    let allocations =
        |levels| allocation_counter::measure(|| valley(levels).for_each(drop)).count_total;
    assert_eq!(allocations(0), 4);
    assert_eq!(allocations(100), 104);
}

/// What the body of a generator does.
#[derive(Clone, Debug)]
enum Program {
    Yield(u8),
    /// For each child, takes and yields so many items in place, and then yields from it.
    Run(Vec<(usize, Program)>),
}

impl Program {
    fn random(levels: u32, rng: &mut Rng) -> Self {
        if levels == 0 || rng.u8(..5) == 0 {
            return Self::Yield(rng.u8(..));
        }
        let children = 0..rng.u8(..4);
        let child =
            |_| (if rng.bool() { 0 } else { rng.usize(1..6) }, Self::random(levels - 1, rng));
        Self::Run(children.map(child).collect())
    }

    fn generator(&self) -> Generator<'_, u8> {
        Generator::new(async move |mut co| match self {
            Self::Yield(item) => co.yield_(*item).await,
            Self::Run(children) => {
                for (taken, child) in children {
                    let mut child = child.generator();
                    co.yield_all(child.by_ref().take(*taken)).await;
                    co.yield_from(child).await;
                }
            }
        })
    }

    fn items(&self) -> Vec<u8> {
        match self {
            Self::Yield(item) => vec![*item],
            Self::Run(children) => children.iter().flat_map(|(_, child)| child.items()).collect(),
        }
    }
}

#[test]
fn any_mix_of_new_half_used_and_ended_children_keeps_the_order() {
    for program in (0..1000).map(|seed| Program::random(6, &mut Rng::with_seed(seed))) {
        assert_eq!(program.generator().collect_vec(), program.items(), "{program:?}");
    }
}
