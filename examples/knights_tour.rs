//! A knight's tour by `in_place`, trying the square with the fewest exits first (Warnsdorff's rule).

use itertools::{Itertools, iproduct};
use queens::search::in_place;

const SIZE: i32 = 8;

/// A row and a column.
type Square = (i32, i32);

/// The squares that are one jump from `from`, and not yet on `path`.
fn exits(path: &[Square], from: Square) -> impl Iterator<Item = Square> {
    iproduct!(-2..=2, -2..=2)
        .filter(|(down, right)| i32::abs(down * right) == 2)
        .map(move |(down, right)| (from.0 + down, from.1 + right))
        .filter(|(row, column)| (0..SIZE).contains(row) && (0..SIZE).contains(column))
        .filter(|square| !path.contains(square))
}

fn tour(start: Square) -> Option<Vec<Square>> {
    in_place(
        vec![start],
        |path| exits(path, path[path.len() - 1]).sorted_by_key(|&to| exits(path, to).count()),
        |path, &square| {
            path.push(square);
            true
        },
        |path, _| _ = path.pop(),
        |path| path.len() as i32 == SIZE * SIZE,
    )
    .next()
}

fn main() {
    let tour = tour((0, 0)).expect("every square starts a tour");
    for row in &tour.iter().zip(1..).sorted().chunks(SIZE as usize) {
        println!("{:3}", row.map(|(_, number)| number).format(""));
    }
}

#[test]
fn every_square_starts_a_tour() {
    for start in iproduct!(0..SIZE, 0..SIZE) {
        let squares = tour(start).unwrap();
        assert_eq!(squares[0], start);
        assert!(squares.iter().copied().sorted().eq(iproduct!(0..SIZE, 0..SIZE)));
        assert!(
            squares.iter().tuple_windows().all(|(a, b)| ((a.0 - b.0) * (a.1 - b.1)).abs() == 2)
        );
    }
}
