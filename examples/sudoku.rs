//! Sudoku by `depth_first`. Asking for two answers and getting one proves that it is unique.

use itertools::Itertools;
use queens::search::depth_first;

/// Published by Arto Inkala in 2012.
const PUZZLE: &str = "
    8........
    ..36.....
    .7..9.2..
    .5...7...
    ....457..
    ...1...3.
    ..1....68
    ..85...1.
    .9....4..";

/// The digits row by row, with 0 for an empty cell.
#[derive(Clone, Copy)]
struct Grid([u8; 81]);

/// The cells in the row, the column and the box of `cell`.
fn peers(cell: usize) -> impl Iterator<Item = usize> {
    let (row, column) = (cell / 9, cell % 9);
    let corner = 27 * (row / 3) + 3 * (column / 3);
    (0..9).flat_map(move |i| [9 * row + i, 9 * i + column, corner + 9 * (i / 3) + i % 3])
}

impl Grid {
    fn read(text: &str) -> Self {
        let cells = text.split_whitespace().flat_map(str::chars);
        Self(cells.map(|c| c.to_digit(10).unwrap_or(0) as u8).collect_array().expect("81 cells"))
    }

    fn candidates(&self, cell: usize) -> impl Iterator<Item = u8> {
        let taken = peers(cell).fold(0_u16, |taken, peer| taken | 1 << self.0[peer]);
        (1..=9).filter(move |digit| taken & 1 << digit == 0)
    }

    /// Each way to fill the cell that has the fewest candidates.
    fn next_states(&self) -> Vec<Grid> {
        let empty = self.0.iter().positions(|&digit| digit == 0);
        let Some(cell) = empty.min_by_key(|&cell| self.candidates(cell).count()) else {
            return Vec::new();
        };
        let fill = |digit| {
            let mut next = *self;
            next.0[cell] = digit;
            next
        };
        self.candidates(cell).map(fill).collect()
    }

    fn answers(self) -> impl Iterator<Item = Grid> {
        depth_first(self, Grid::next_states, |grid| !grid.0.contains(&0))
    }
}

fn main() {
    match Grid::read(PUZZLE).answers().take(2).collect_vec()[..] {
        [] => println!("There is no answer."),
        [Grid(cells)] => {
            println!("The only answer:");
            cells.chunks(9).for_each(|row| println!("{}", row.iter().format(" ")));
        }
        _ => println!("There are several answers."),
    }
}

#[test]
fn the_answer_is_unique() {
    let answers = Grid::read(PUZZLE).answers().take(2).map(|grid| grid.0).collect_vec();
    let expected =
        "812753649 943682175 675491283 154237896 369845721 287169534 521974368 438526917 796318452";
    assert_eq!(answers, [Grid::read(expected).0]);
}

#[test]
fn a_clue_fewer_leaves_several() {
    assert_eq!(Grid::read(&PUZZLE.replacen('8', ".", 1)).answers().take(2).count(), 2);
}
