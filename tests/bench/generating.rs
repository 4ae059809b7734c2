//! Generators, beside bare genawaiter and boxed iterators.

use std::hint::black_box;
use std::iter;
use std::pin::Pin;

use genawaiter::rc::Gen;
use queens::generator::Generator;
use queens::recursive;

use crate::measure::{race, report_speedup};

pub fn run() {
    chains();
    queens();
    patterns();
}

/// Takes every item through `Iterator::next`, and checks how many there are.
fn expect_items<T>(expected: usize, items: impl IntoIterator<Item = T>) {
    let mut count = 0;
    for item in items {
        black_box(item);
        count += 1;
    }
    assert_eq!(count, expected);
}

/// A generator of genawaiter alone, which must yield each of a child's items again.
type Bare<T> = Gen<T, (), Pin<Box<dyn Future<Output = ()>>>>;

fn chain(levels: u32, items: usize) -> Generator<'static, usize> {
    Generator::new(async move |mut co| match levels {
        0 => co.yield_all(0..items).await,
        _ => co.yield_from(chain(levels - 1, items)).await,
    })
}

fn bare_chain(levels: u32, items: usize) -> Bare<usize> {
    Bare::new(|co| {
        Box::pin(async move {
            if levels == 0 {
                for item in 0..items {
                    co.yield_(item).await;
                }
            } else {
                for item in bare_chain(levels - 1, items) {
                    co.yield_(item).await;
                }
            }
        })
    })
}

fn chains() {
    const ITEMS: usize = 2_000_000;
    /// Re-yielding is so slow that it is timed on this many times fewer items.
    const SCALE: usize = 100;
    let [deep, shallow, bare] = race([
        &mut || expect_items(ITEMS, chain(1000, ITEMS)),
        &mut || expect_items(ITEMS, chain(1, ITEMS)),
        &mut || expect_items(ITEMS / SCALE, bare_chain(1000, ITEMS / SCALE)),
    ]);
    let work = "2,000,000 items through 1000 levels of yield_from";
    report_speedup(work, [deep, shallow], "1 level", 1.0 / 1.25);
    report_speedup(work, [deep, bare * SCALE as f64], "re-yielding", 200.0);
}

/// The program of `recursive`, re-yielding.
fn bare_queens(n: usize, columns: Vec<usize>) -> Bare<Vec<usize>> {
    let lines = move |row: usize, column: usize| {
        let (row, column) = (row as u32, column as u32);
        [row, column, n as u32 + column - row, row + column]
    };
    let is_threatened = move |columns: &[usize], column| {
        let square = lines(columns.len(), column);
        let attacks =
            |(row, &queen)| lines(row, queen).into_iter().zip(square).any(|(a, b)| a == b);
        columns.iter().enumerate().any(attacks)
    };
    Bare::new(|co| {
        Box::pin(async move {
            if columns.len() == n {
                return co.yield_(columns).await;
            }
            for column in 0..n {
                if !is_threatened(&columns, column) {
                    for solution in bare_queens(n, [&columns[..], &[column]].concat()) {
                        co.yield_(solution).await;
                    }
                }
            }
        })
    })
}

fn queens() {
    const SOLUTIONS: usize = 14_200;
    let ours = &mut || expect_items(SOLUTIONS, recursive(black_box(12)));
    let bare = &mut || expect_items(SOLUTIONS, bare_queens(black_box(12), Vec::new()));
    report_speedup("recursive(12)", race([ours, bare]), "re-yielding", 0.9);
}

/// A regular expression.
enum Pattern<'a> {
    Byte(u8),
    Either(&'a Self, &'a Self),
    Then(&'a Self, &'a Self),
    /// Zero or more times. The pattern inside must not match the empty text.
    Repeat(&'a Self),
}
use Pattern::{Byte, Either, Repeat, Then};

/// Where `pattern` can end if it begins at `start`, once for each way to match.
fn ends<'a>(pattern: &'a Pattern, text: &'a [u8], start: usize) -> Generator<'a, usize> {
    Generator::new(async move |mut co| match *pattern {
        Byte(byte) => {
            if text.get(start) == Some(&byte) {
                co.yield_(start + 1).await;
            }
        }
        Either(left, right) => {
            co.yield_from(ends(left, text, start)).await;
            co.yield_from(ends(right, text, start)).await;
        }
        Then(first, second) => {
            for end in ends(first, text, start) {
                co.yield_from(ends(second, text, end)).await;
            }
        }
        Repeat(inner) => {
            co.yield_(start).await;
            for end in ends(inner, text, start) {
                co.yield_from(ends(pattern, text, end)).await;
            }
        }
    })
}

/// The same as [`ends`], from iterator adapters.
fn boxed_ends<'a>(
    pattern: &'a Pattern,
    text: &'a [u8],
    start: usize,
) -> Box<dyn Iterator<Item = usize> + 'a> {
    let then = |first, second| {
        boxed_ends(first, text, start).flat_map(move |end| boxed_ends(second, text, end))
    };
    match *pattern {
        Byte(byte) => Box::new((text.get(start) == Some(&byte)).then_some(start + 1).into_iter()),
        Either(left, right) => {
            Box::new(boxed_ends(left, text, start).chain(boxed_ends(right, text, start)))
        }
        Then(first, second) => Box::new(then(first, second)),
        Repeat(inner) => Box::new(iter::once(start).chain(then(inner, pattern))),
    }
}

fn patterns() {
    const A: Pattern = Byte(b'a');
    let pattern = black_box(&Then(&Repeat(&Either(&A, &Then(&A, &A))), &Byte(b'b')));

    // The timed text has no match, so first compare the two on a text that has many.
    let matching = b"aaaaaaaaaab";
    expect_items(89, ends(pattern, matching, 0));
    assert!(ends(pattern, matching, 0).eq(boxed_ends(pattern, matching, 0)));

    let text = black_box(&[b'a'; 30]);
    let ours = &mut || expect_items(0, ends(pattern, text, 0));
    let boxed = &mut || expect_items(0, boxed_ends(pattern, text, 0));
    report_speedup("(a|aa)*b against 30 a's", race([ours, boxed]), "boxed iterators", 1.0 / 1.2);
}
