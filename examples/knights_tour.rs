//! A knight's tour by `depth_first`, trying the square with the fewest exits first (Warnsdorff's rule).

use itertools::{Itertools, iproduct};
use queens::search::depth_first;

const SIZE: i32 = 8;

#[derive(Clone, Copy)]
struct Knight {
    row: i32,
    column: i32,
    /// A bit for each square that the knight has left behind.
    visited: u64,
}

impl Knight {
    fn square(&self) -> u64 {
        1 << (SIZE * self.row + self.column)
    }

    fn jumps(self) -> impl Iterator<Item = Knight> {
        let visited = self.visited | self.square();
        iproduct!(-2..=2, -2..=2)
            .filter(|(down, right)| i32::abs(down * right) == 2)
            .map(move |(down, right)| Knight {
                row: self.row + down,
                column: self.column + right,
                visited,
            })
            .filter(|next| (0..SIZE).contains(&next.row) && (0..SIZE).contains(&next.column))
            .filter(|next| next.visited & next.square() == 0)
    }

    fn next_states(&self) -> Vec<Knight> {
        self.jumps().sorted_by_key(|next| next.jumps().count()).collect()
    }

    fn has_toured(&self) -> bool {
        self.visited.count_ones() as i32 == SIZE * SIZE - 1
    }
}

fn tour(row: i32, column: i32) -> Option<Vec<Knight>> {
    let start = Knight { row, column, visited: 0 };
    depth_first(start, Knight::next_states, Knight::has_toured).paths().next()
}

fn main() {
    let tour = tour(0, 0).expect("every square starts a tour");
    let moves = tour.iter().zip(1..).sorted_by_key(|(knight, _)| knight.square());
    for row in &moves.chunks(SIZE as usize) {
        println!("{:3}", row.map(|(_, number)| number).format(""));
    }
}

#[test]
fn every_square_starts_a_tour() {
    for (row, column) in iproduct!(0..SIZE, 0..SIZE) {
        let squares = tour(row, column).unwrap().iter().map(|k| (k.row, k.column)).collect_vec();
        assert_eq!(squares[0], (row, column));
        assert!(squares.iter().copied().sorted().eq(iproduct!(0..SIZE, 0..SIZE)));
        assert!(
            squares.iter().tuple_windows().all(|(a, b)| ((a.0 - b.0) * (a.1 - b.1)).abs() == 2)
        );
    }
}
