//! Counts the symmetry classes of an empty board without listing them.
//!
//! By Burnside's lemma, their number is the average, over the eight symmetries, of the number of
//! solutions that each leaves unchanged. The identity leaves all, a reflection none, and the turns
//! few enough to list.

use itertools::chain;

use crate::board::Square;
use crate::search::pairwise;

/// The classes of a board with `solutions` in all.
pub fn count_classes(size: usize, solutions: u128) -> u128 {
    // A half turn leaves a solution unchanged if each queen of the top half has a twin opposite her. On
    // an odd board, that leaves the centre for the middle row's queen.
    let twin = |(row, column)| Square::at(size - 1 - row, size - 1 - column);
    let attacks = |(row, column), other| Square::at(row, column).attacks(other, size);
    let free = |row| (0..size).filter(move |&column| !attacks((row, column), twin((row, column))));
    let tops = pairwise((0..size / 2).map(free), |(row, &column), (other_row, &other)| {
        !attacks((row, column), Square::at(other_row, other))
            && !attacks((row, column), twin((other_row, other)))
    });
    // Each counts for the half turn, and some for both quarter turns too.
    let turns = tops.map(|top| {
        let twins = top.iter().rev().map(|column| size - 1 - column);
        let centre = (size % 2 == 1).then_some(size / 2);
        let columns = Vec::from_iter(chain!(top.iter().copied(), centre, twins));
        if (0..size).all(|row| columns[columns[row]] == size - 1 - row) { 3 } else { 1 }
    });
    // Rounding up is for n = 0 and 1, the only boards whose solution a reflection leaves unchanged.
    (solutions + turns.sum::<u128>()).div_ceil(8)
}
