//! `queens(n)` is an iterator like any other, so adapters compose with it.

use itertools::Itertools;
use queens::{Solution, queens};

/// How many solutions have their top queen in each column. The order keeps them side by side.
fn counts_by_first_column(n: usize) -> Vec<usize> {
    queens(n).map(|solution| solution[0]).dedup_with_count().map(|(count, _)| count).collect()
}

/// The first solution that no straight line, of any slope, meets three times.
fn no_three_in_line(n: usize) -> Option<Solution> {
    queens(n).find(|solution| {
        let points = solution.iter().zip(0_isize..).map(|(&column, row)| (row, column as isize));
        let is_straight =
            |[a, b, c]: [(isize, isize); 3]| (b.0 - a.0) * (c.1 - a.1) == (c.0 - a.0) * (b.1 - a.1);
        !points.array_combinations().any(is_straight)
    })
}

fn main() {
    println!("The first three for n = 30:\n{:?}", queens(30).take(3).format("\n"));
    println!("By first column, n = 8: {:?}", counts_by_first_column(8));
    println!("No three in line, n = 12: {:?}", no_three_in_line(12).expect("there is one"));
    println!("Unlike under symmetry, n = 8: {}", queens(8).unique_by(Solution::canonical).count());

    let huge = queens(1_000_000).next().expect("there is one");
    println!("One for n = 1,000,000 begins {}, ...", huge.iter().take(5).format(", "));
}

#[test]
fn answers() {
    assert_eq!(counts_by_first_column(8), [4, 8, 16, 18, 18, 16, 8, 4]);
    assert_eq!(no_three_in_line(4).unwrap(), [1, 3, 0, 2]);
    assert_eq!(no_three_in_line(5), None);
}
