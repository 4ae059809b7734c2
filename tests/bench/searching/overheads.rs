//! Where the toolkit is slower than recursion by hand. These figures have no targets.

use std::hint::black_box;
use std::iter;
use std::ops::ControlFlow;

use queens::generator::Generator;
use queens::search;

use super::backtracking::amazons::are_at_peace;
use super::backtracking::{AMAZONS_OF_14, count_by_push_and_pop, fits, push_and_pop};
use crate::measure::{race, report_ratio, tally};

pub fn run() {
    let n = black_box(14);
    let [by_hand, copying, generating] = race([
        &mut || assert_eq!(count_by_push_and_pop(n, are_at_peace), AMAZONS_OF_14),
        &mut || {
            let next_states = |columns: &Vec<usize>| extensions(n, columns.clone());
            let all = search::depth_first(Vec::new(), next_states, |columns| columns.len() == n);
            assert_eq!(all.count(), AMAZONS_OF_14);
        },
        &mut || assert_eq!(extend(n, Vec::new()).count(), AMAZONS_OF_14),
    ]);
    report_ratio(
        "depth_first on vectors, all amazons at n = 14",
        [copying, by_hand],
        "push and pop",
    );
    report_ratio("a generator of vectors, the same", [generating, by_hand], "push and pop");

    // With nothing to test, the search's own work is all there is.
    const WORDS: usize = 8_usize.pow(8);
    let n = black_box(8);
    let words = || search::tuples(n, 0..n, |_, _| true);
    let [by_hand, lending, listing, pairwise] = race([
        &mut || {
            let found = |word: &[usize]| ControlFlow::<()>::Continue(_ = black_box(word));
            assert!(push_and_pop(n, |_, _| true, found).is_continue());
        },
        &mut || {
            let mut words = words();
            let lent = iter::from_fn(|| words.next_ref().map(|word| _ = black_box(word)));
            assert_eq!(lent.count(), WORDS);
        },
        &mut || assert_eq!(tally(words()), WORDS as u128),
        &mut || assert_eq!(tally(search::pairwise(vec![0..n; n], |_, _| true)), WORDS as u128),
    ]);
    report_ratio("tuples, all 8^8 with no rule, lent", [lending, by_hand], "push and pop");
    report_ratio("tuples, the same as vectors", [listing, by_hand], "push and pop");
    report_ratio("pairwise, the same as vectors", [pairwise, by_hand], "push and pop");
}

fn extensions(n: usize, columns: Vec<usize>) -> impl Iterator<Item = Vec<usize>> {
    let mut untried = 0..n;
    iter::from_fn(move || {
        let column = untried.find(|&column| fits(&columns, column, are_at_peace))?;
        Some([&columns[..], &[column]].concat())
    })
}

fn extend(n: usize, columns: Vec<usize>) -> Generator<'static, Vec<usize>> {
    Generator::new(async move |mut co| {
        if columns.len() == n {
            return co.yield_(columns).await;
        }
        for extension in extensions(n, columns) {
            co.yield_from(extend(n, extension)).await;
        }
    })
}
