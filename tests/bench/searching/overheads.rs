//! Where the toolkit is slower than recursion by hand. These figures have no targets.

use std::hint::black_box;

use queens::generator::Generator;
use queens::search;

use super::backtracking::amazons::are_at_peace;
use super::backtracking::{AMAZONS_OF_14, count_by_push_and_pop, fits};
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

    // With so many goals and so little to test, the search's own work is all there is.
    const ORDERS_OF_TEN: usize = 3_628_800;
    let (n, differ) = (black_box(10), |_, across| across != 0);
    let orders = || search::tuples(n, 0..n, |above, &column| fits(above, column, differ));
    let [by_hand, counting, listing, pairwise] = race([
        &mut || assert_eq!(count_by_push_and_pop(n, differ), ORDERS_OF_TEN),
        &mut || assert_eq!(orders().count(), ORDERS_OF_TEN),
        &mut || assert_eq!(tally(orders()), ORDERS_OF_TEN as u128),
        &mut || {
            let orders = search::pairwise(vec![0..n; n], |(_, one), (_, other)| one != other);
            assert_eq!(tally(orders), ORDERS_OF_TEN as u128);
        },
    ]);
    report_ratio("tuples, counting the orders of 10 things", [counting, by_hand], "push and pop");
    report_ratio("tuples, listing them", [listing, by_hand], "push and pop");
    report_ratio("pairwise, listing them", [pairwise, by_hand], "push and pop");
}

fn extensions(n: usize, columns: Vec<usize>) -> impl Iterator<Item = Vec<usize>> {
    (0..n).filter_map(move |column| {
        fits(&columns, column, are_at_peace).then(|| [&columns[..], &[column]].concat())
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
