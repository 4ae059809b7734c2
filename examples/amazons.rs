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

fn main() {
    let (n, first) = (2..).find_map(|n| Some((n, in_order(n).next()?))).expect("there is one");
    println!("The smallest board for several amazons is {n} x {n}: {first:?}");
    println!("There are {} solutions for n = 12.", in_order(12).count());
}

#[test]
fn answers() {
    let counts = (1..=12).map(|n| in_order(n).count());
    assert!(counts.eq([1, 0, 0, 0, 0, 0, 0, 0, 0, 4, 44, 156]));
    assert_eq!(in_order(10).next().unwrap(), [2, 5, 8, 0, 3, 6, 9, 1, 4, 7]);
}
