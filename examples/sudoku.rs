//! Sudoku as exact cover. Asking for two answers and getting one proves that it is unique.

use itertools::{Itertools, iproduct};
use queens::search::exact_cover;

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

/// What must hold exactly once: a cell has a digit, and a row, a column or a block has a certain one.
#[derive(PartialEq, Eq, Hash)]
enum Need {
    Cell(usize),
    Row(usize, char),
    Column(usize, char),
    Block(usize, char),
}

/// What `digit` in `cell` provides. Cells are numbered row by row.
fn needs_met(cell: usize, digit: char) -> [Need; 4] {
    let (row, column) = (cell / 9, cell % 9);
    let block = 3 * (row / 3) + column / 3;
    [
        Need::Cell(cell),
        Need::Row(row, digit),
        Need::Column(column, digit),
        Need::Block(block, digit),
    ]
}

/// Each answer as its 81 digits. They come row by row, since the choices do.
fn answers(puzzle: &str) -> impl Iterator<Item = String> + use<> {
    let clues: [char; 81] =
        puzzle.split_whitespace().flat_map(str::chars).collect_array().expect("81 cells");
    let entries = || iproduct!(0..81, '1'..='9');
    let allowed = entries().filter(|&(cell, digit)| clues[cell] == '.' || clues[cell] == digit);
    let choices = allowed.map(|(cell, digit)| (digit, needs_met(cell, digit)));
    exact_cover(entries().flat_map(|(cell, digit)| needs_met(cell, digit)), choices)
        .map(String::from_iter)
}

fn main() {
    match &answers(PUZZLE).take(2).collect_vec()[..] {
        [] => println!("There is no answer."),
        [digits] => {
            println!("The only answer:");
            digits.chars().chunks(9).into_iter().for_each(|row| println!("{}", row.format(" ")));
        }
        _ => println!("There are several answers."),
    }
}

#[test]
fn the_answer_is_unique() {
    let expected =
        "812753649 943682175 675491283 154237896 369845721 287169534 521974368 438526917 796318452";
    assert_eq!(answers(PUZZLE).take(2).collect_vec(), [expected.replace(' ', "")]);
}

#[test]
fn a_clue_fewer_leaves_several() {
    assert_eq!(answers(&PUZZLE.replacen('8', ".", 1)).take(2).count(), 2);
}
