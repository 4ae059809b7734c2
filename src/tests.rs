//! Every public iterator against plain calls to `next`: when it is new, half used, interrupted and
//! ended, and with steps so small that small problems take the paths for hard ones.

use std::assert_matches;
use std::cell::Cell;
use std::fmt::Debug;
use std::iter::{FusedIterator, from_fn};

use itertools::{Itertools, iproduct};
use rayon::ThreadPoolBuilder;

use crate::search::{
    best_first, branch_and_bound, breadth_first, depth_first, exact_cover, in_place, pairwise,
    tuples,
};
use crate::support::tuning::Tuning;
use crate::{Board, Interrupted, Order, Queens, fundamental, queens};

thread_local! {
    /// Stands in for the default tuning on this thread.
    pub static TUNING: Cell<Option<Tuning>> = const { Cell::new(None) };
}

/// Runs `test` with each size of step, in a pool of threads that all have it.
fn with_each_tuning(test: fn()) {
    for step in [1, 200, Tuning::USUAL_STEP] {
        let tuning = Tuning { step, ..Tuning::default() };
        let pool = ThreadPoolBuilder::new()
            .num_threads(3)
            .thread_name(move |_| format!("with a step of {step}"))
            .start_handler(move |_| TUNING.set(Some(tuning)));
        pool.build().unwrap().install(test);
    }
}

/// Items are compared as text, since not all are `PartialEq`.
fn show(item: impl Debug) -> String {
    format!("{item:?}")
}

/// Clones of one iterator, from several moments of its life.
struct Moments<I> {
    /// What `next` gives, up to a limit.
    items: Vec<String>,
    has_ended: bool,
    /// Each with the number of items that it has yielded. The first is new.
    clones: Vec<(I, usize)>,
}

/// The [`Moments`] of an iterator that has `next_until`, once they have passed the checks that every
/// iterator must. One that can't be listed needs a limit on its items.
macro_rules! check_search {
    ($search:expr) => {
        check_search!($search, usize::MAX)
    };
    ($search:expr, $limit:expr) => {
        Moments::new($search, $limit).interrupt(|search| search.next_until(|| true)).check()
    };
}

impl<I: FusedIterator<Item: Debug> + Clone + Debug + Send + Sync> Moments<I> {
    fn new(mut iterator: I, limit: usize) -> Self {
        let mut plain = iterator.clone();
        let items = from_fn(|| plain.next()).take(limit).map(show).collect_vec();
        let (len, mut clones) = (items.len(), Vec::new());
        for taken in 0..=len + 1 {
            if [0, 1, len / 2, len, len + 1].contains(&taken) {
                clones.push((iterator.clone(), taken.min(len)));
            }
            iterator.next();
        }
        Self { items, has_ended: len < limit, clones }
    }

    /// Adds moments just after an interruption, both with an item held back and without.
    fn interrupt(mut self, next_until: fn(&mut I) -> Result<Option<I::Item>, Interrupted>) -> Self {
        // In unit tests `stop` is called after every step, so each item is held back once.
        let (mut search, mut calls_before_item) = (self.clones[0].0.clone(), Vec::new());
        let mut results = from_fn(|| Some(next_until(&mut search))).enumerate();
        for expected in &self.items {
            assert_matches!(results.next(), Some((_, Err(Interrupted))), "no item was held");
            let (calls, item) =
                results.find_map(|(calls, item)| Some((calls, item.ok()?))).unwrap();
            assert_eq!(item.map(show).as_ref(), Some(expected));
            calls_before_item.push(calls);
        }
        if self.has_ended {
            assert!(results.flat_map(|(_, result)| result).take(2).all(|item| item.is_none()));
        }

        let len = self.items.len();
        let held = [0, len / 2, len.saturating_sub(1)].map(|item| calls_before_item.get(item));
        let held = held.into_iter().flatten().flat_map(|&calls| [calls / 2, calls]);
        let (mut search, mut taken) = (self.clones[0].0.clone(), 0);
        for (done, calls) in held.chain([0, 1]).sorted().dedup().tuple_windows() {
            taken += (done..calls).flat_map(|_| next_until(&mut search)).flatten().count();
            self.clones.push((search.clone(), taken));
        }
        self
    }

    /// Gives `check` each moment, with the items that it has left.
    fn also(self, check: impl Fn(&I, &[String])) -> Self {
        self.clones.iter().for_each(|(iterator, taken)| check(iterator, &self.items[*taken..]));
        self
    }

    fn check(self) -> Self {
        let has_ended = self.has_ended;
        self.also(|iterator, rest| {
            assert!(show(iterator).len() < 1000, "{iterator:?} is too long");
            let beyond = [rest.len(), usize::MAX].into_iter().filter(|_| has_ended);
            for n in [0, 1, 5].into_iter().filter(|n| n + 1 < rest.len()).chain(beyond) {
                let mut clone = iterator.clone();
                assert_eq!(clone.nth(n).map(show).as_ref(), rest.get(n), "{iterator:?}");
                assert_eq!(clone.next().map(show).as_ref(), rest.get(n.saturating_add(1)));
            }
            if has_ended {
                let (low, high) = iterator.size_hint();
                assert!((low..=high.unwrap_or(usize::MAX)).contains(&rest.len()), "{iterator:?}");
                assert_eq!(iterator.clone().count(), rest.len(), "{iterator:?}");
                assert_eq!(iterator.clone().last().map(show).as_ref(), rest.last(), "{iterator:?}");
                let mut folded = Vec::new();
                iterator.clone().for_each(|item| folded.push(show(item)));
                assert_eq!(folded, rest, "{iterator:?}");
            }
        })
    }

    fn with_min_and_max(self) -> Self
    where
        I::Item: Ord,
    {
        self.also(|iterator, _| {
            let sorted = iterator.clone().sorted().map(show).collect_vec();
            assert_eq!(iterator.clone().min().map(show).as_ref(), sorted.first(), "{iterator:?}");
            assert_eq!(iterator.clone().max().map(show).as_ref(), sorted.last(), "{iterator:?}");
        })
    }

    #[cfg(feature = "rayon")]
    fn on_threads(self) -> Self
    where
        I: rayon::iter::IntoParallelIterator<Item: Debug>,
    {
        use rayon::iter::ParallelIterator;
        self.also(|iterator, rest| {
            let listed: Vec<_> = iterator.clone().into_par_iter().map(show).collect();
            assert_eq!(listed, rest, "{iterator:?}");
            assert_eq!(iterator.clone().into_par_iter().count(), rest.len(), "{iterator:?}");
        })
    }

    #[cfg(not(feature = "rayon"))]
    fn on_threads(self) -> Self {
        self
    }
}

fn check_queens(stream: Queens) {
    check_search!(stream).with_min_and_max().on_threads().also(|stream, rest| {
        let mut clone = stream.clone();
        let lent = from_fn(|| clone.next_columns().map(<[_]>::to_vec)).collect_vec();
        assert!(stream.clone().eq(lent.iter().cloned()) && lent.len() == rest.len());
    });
}

/// Boards that take every method between them.
fn boards() -> Vec<Board> {
    let blocking = |n, is_blocked: fn(usize, usize) -> bool| {
        let squares = iproduct!(0..n, 0..n).filter(|&(row, column)| is_blocked(row, column));
        Board::new(n).with_blocked(squares).unwrap()
    };
    let solution = queens(34).next().unwrap();
    let mut ever_more_open = (0..34).map(|open_rows| {
        Board::new(34).with_queens(solution.iter().copied().enumerate().skip(open_rows)).unwrap()
    });
    vec![
        Board::new(7),
        Board::new(9).add_queen(6, 2).unwrap(),
        // The sweep meets the trouble late, and stalls.
        blocking(10, |row, column| row >= 7 && column >= 5),
        // Too many blocks for the sweep, and then too wide for it.
        blocking(10, |row, column| (row * row + 3 * column) % 5 < 2),
        ever_more_open.find(|board| board.count_solutions() >= 10).unwrap(),
    ]
}

#[test]
fn solutions() {
    with_each_tuning(|| {
        for order in [Order::Lexicographic, Order::Seeded(4)] {
            [0, 1, 3].into_iter().for_each(|n| check_queens(Board::new(n).solutions_in(order)));
            for stream in boards().iter().map(|board| board.solutions_in(order)) {
                let early = stream.clone().take(2).last().expect("each board has a solution");
                check_queens(stream.clone().after(&early).unwrap());
                check_queens(stream);
            }
        }
        check_search!(queens(50), 8);
    });
}

#[test]
fn classes() {
    with_each_tuning(|| {
        for n in [0, 1, 2, 5, 9] {
            check_search!(fundamental(n)).with_min_and_max().on_threads().also(|classes, rest| {
                assert_eq!(classes.clone().count_with(Board::count_solutions), rest.len() as u128);
            });
        }
        check_search!(fundamental(34), 4);
    });
}

#[test]
fn samples() {
    with_each_tuning(|| {
        for n in [3, 6, 30] {
            check_search!(Board::new(n).samples(1), 3);
        }
    });
}

#[test]
fn covers() {
    with_each_tuning(|| {
        // With few solutions, local search finds some before backtracking does.
        for n in [0, 3, 6, 8] {
            let are_at_peace = |(a, x): (usize, &usize), (b, y): (usize, &usize)| {
                x != y && x.abs_diff(*y) != b - a
            };
            check_search!(pairwise(vec![0..n; n], are_at_peace)).with_min_and_max().on_threads();
            let lines = |(r, c)| ((r, c), [r, n + c, 2 * n + r + c, 5 * n + r - c]);
            let squares = exact_cover(0..2 * n, iproduct!(0..n, 0..n).map(lines));
            check_search!(squares.clone().seeded(1)).with_min_and_max().on_threads();
            check_search!(squares.with_rule(|a, b| a.0 + 1 != b.0 || a.1 + 2 != b.1)).on_threads();
        }
    });
}

/// These have no tuning.
#[test]
fn searches_over_states_and_moves() {
    let children = |&n: &u32| 2 * n..(2 * n + 2).min(60);
    let (is_goal, cost) = (|n: &u32| n % 3 == 1, |&n: &u32| 100 - 7 * n % 61);
    check_search!(depth_first(1, children, is_goal)).with_min_and_max().on_threads();
    check_search!(depth_first(1, children, is_goal).max_depth(4).paths()).on_threads();
    check_search!(branch_and_bound(1, children, |_| true, cost));

    let around = |&n: &u32| [(n + 7) % 20, n / 2];
    check_search!(depth_first(0, around, is_goal).skip_seen().max_depth(6));
    check_search!(breadth_first(1, around, is_goal).skip_seen().paths());
    check_search!(best_first(1, around, is_goal, cost).skip_seen_by_key(|n| n % 10));

    let add = |sum: &mut u32, coin: &u32| (*sum + coin <= 7).then(|| *sum += coin).is_some();
    check_search!(in_place(1, |_| [1, 2, 3], add, |sum, coin| *sum -= coin, is_goal)).on_threads();
    for len in [0, 3, 5] {
        let orders = tuples(len, 0..4, |before, next| !before.contains(next));
        check_search!(orders).with_min_and_max().on_threads().also(|orders, rest| {
            let mut orders = orders.clone();
            assert_eq!(from_fn(|| orders.next_ref().map(show)).collect_vec(), rest);
        });
    }
}

#[test]
fn iterators_that_do_not_search() {
    for board in boards().into_iter().chain([0, 1, 2].map(Board::new)) {
        Moments::new(board.next_states(), usize::MAX).check();
        Moments::new(board.queens(), usize::MAX).check().with_min_and_max();
        Moments::new(board.count_jobs(), usize::MAX).check().on_threads();
    }
    Moments::new(Board::new(13).count_jobs(), usize::MAX).check().on_threads();
    for solution in [0, 1, 4, 5, 6].into_iter().flat_map(queens) {
        Moments::new(solution.symmetries(), usize::MAX).check().with_min_and_max();
    }
}

#[test]
fn debug_is_short_on_a_large_board() {
    let solution = queens(500).next().unwrap();
    let blocked = iproduct!(0..500, 0..200).filter(|&(row, column)| solution[row] != column);
    let placed = solution.iter().copied().enumerate().skip(250);
    let board = Board::new(500).with_blocked(blocked).unwrap().with_queens(placed).unwrap();
    let texts = [
        show(board.solutions()),
        show(board.samples(0)),
        show(board.next_states()),
        show(board.queens()),
        show(board.blocked()),
        show(solution.symmetries()),
        show(fundamental(500)),
    ];
    assert!(texts.iter().all(|text| text.len() < 100), "{texts:?}");
}
