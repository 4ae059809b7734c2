//! Queens with a rule of your own: amazons, which also move as knights.

use queens::search;

/// Whether two amazons, so many rows and columns apart, leave each other in peace.
pub fn are_at_peace(down: usize, across: usize) -> bool {
    let is_knights_move = down * across == 2;
    across != 0 && across != down && !is_knights_move
}

/// Every solution in lexicographic order, as a column for each row.
fn in_order(n: usize) -> impl Iterator<Item = Vec<usize>> {
    search::tuples(n, 0..n, |above, &column| {
        above.iter().rev().zip(1..).all(|(other, down)| are_at_peace(down, other.abs_diff(column)))
    })
}

/// The same solutions in no particular order, but far faster: the rule is about two amazons at a time.
fn in_any_order(n: usize) -> impl Iterator<Item = Vec<usize>> {
    search::pairwise(vec![0..n; n], |(row, column), (lower_row, other)| {
        are_at_peace(lower_row - row, column.abs_diff(*other))
    })
}

fn main() {
    let (n, first) = (2..).find_map(|n| Some((n, in_order(n).next()?))).expect("there is one");
    println!("The smallest board for several amazons is {n} x {n}: {first:?}");
    println!("There are {} solutions for n = 15.", in_any_order(15).count());
    println!("One for n = 50: {:?}", in_any_order(50).next().expect("there is one"));
}

#[test]
fn answers() {
    let counts = (1..=12).map(|n| in_order(n).count());
    assert!(counts.eq([1, 0, 0, 0, 0, 0, 0, 0, 0, 4, 44, 156]));
    assert_eq!(in_any_order(14).count(), 5180);
    assert!(
        in_any_order(11).collect::<std::collections::BTreeSet<_>>().into_iter().eq(in_order(11))
    );
    assert_eq!(in_order(10).next().unwrap(), [2, 5, 8, 0, 3, 6, 9, 1, 4, 7]);
}
