//! Boards and solutions as values.

use std::collections::HashSet;

use itertools::{Itertools, iproduct};
use queens::{Board, Error, Solution, queens};

#[test]
fn the_attack_rule_holds_in_every_direction() {
    let with_queen = |row, column| Board::new(8).add_queen(row, column).unwrap();
    assert!(with_queen(4, 1).is_valid_move(2, 5) && with_queen(2, 5).is_valid_move(4, 1));
    assert!(!with_queen(1, 7).is_valid_move(0, 6) && !with_queen(0, 6).is_valid_move(1, 7));
    for (a, b, c, d) in iproduct!(0..8_usize, 0..8_usize, 0..8, 0..8) {
        let is_peaceful = a != c && b != d && a.abs_diff(c) != b.abs_diff(d);
        assert_eq!(with_queen(a, b).is_valid_move(c, d), is_peaceful);
        assert_eq!(Board::new(8).with_queens([(a, b), (c, d)]).is_ok(), is_peaceful);
    }
}

#[test]
fn each_refusal_names_its_cause() {
    let board = Board::new(5).add_queen(2, 2).unwrap().with_blocked([(0, 1), (1, 1)]).unwrap();
    for (square, error) in [
        ((5, 0), Error::OffBoard { square: (5, 0), size: 5 }),
        ((0, usize::MAX), Error::OffBoard { square: (0, usize::MAX), size: 5 }),
        ((0, 1), Error::Blocked { square: (0, 1) }),
        ((2, 2), Error::Occupied { square: (2, 2) }),
        ((0, 0), Error::Attacked { square: (0, 0), queen: (2, 2) }),
    ] {
        assert!(!board.is_valid_move(square.0, square.1));
        assert_eq!(board.add_queen(square.0, square.1), Err(error.clone()));
        assert_eq!(board.with_queens([square]), Err(error));
    }
    assert_eq!(board.with_blocked([(2, 2)]), Err(Error::Occupied { square: (2, 2) }));
    assert_eq!(Solution::try_from(&board), Err(Error::EmptyRow { row: 0 }));
}

#[test]
fn a_board_is_the_same_however_it_was_made() {
    let one = Board::new(4)
        .with_queens([(3, 2), (0, 1)])
        .unwrap()
        .with_blocked([(2, 1), (1, 1), (2, 1)])
        .unwrap();
    let other = Board::new(4).with_blocked([(1, 1), (2, 1)]).unwrap().add_queen(3, 2).unwrap();
    assert_eq!(one, other.add_queen(0, 1).unwrap());
    assert_eq!(one.remove_queen(0).remove_queen(1).remove_queen(usize::MAX), other);
    assert_eq!(one.queens().collect_vec(), [(0, 1), (3, 2)]);
    assert_eq!(one.blocked().collect_vec(), [(1, 1), (2, 1)]);
    assert_eq!(one.matrix(), [[0, 1, 0, 0], [0; 4], [0; 4], [0, 0, 1, 0]]);
    assert_eq!((one.size(), one.num_queens_placed(), one.is_goal()), (4, 2, false));
}

#[test]
fn next_states_fill_the_top_empty_row_from_the_left() {
    for board in (0..300).map(|seed| crate::common::small_board(9, seed)) {
        let row = (0..board.size()).find(|&row| board.queens().all(|queen| queen.0 != row));
        let moves = iproduct!(row, 0..board.size());
        itertools::assert_equal(
            board.next_states(),
            moves.flat_map(|(r, c)| board.add_queen(r, c)),
        );
    }
}

#[test]
fn a_solution_converts_and_compares_as_a_list() {
    let (solution, columns) = (queens(4).next().unwrap(), [1, 3, 0, 2]);
    assert_eq!(solution, columns);
    assert_eq!(columns, solution);
    assert_eq!(solution, columns[..]);
    assert_eq!(solution, &columns[..]);
    assert_eq!(solution, columns.to_vec());
    assert_eq!(Solution::try_from(columns.to_vec()).as_ref(), Ok(&solution));
    assert_eq!(Solution::try_from(&Board::from(&solution)).as_ref(), Ok(&solution));
    assert!(queens(4).collect::<HashSet<_>>().contains(&columns[..]));
    assert!(solution.clone().into_iter().eq(columns));
    assert_eq!(Vec::from(solution), columns);
}
