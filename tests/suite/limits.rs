//! Bad input is refused at once and by name, and memory follows the job.

use std::panic::catch_unwind;

use allocation_counter::measure;
use queens::{Board, Error, MAX_SIZE, Solution, fundamental, queens, recursive};

#[test]
fn a_size_above_the_limit_is_refused_by_name() {
    for n in [MAX_SIZE + 1, usize::MAX] {
        let refusal = measure(|| assert_eq!(Board::try_new(n), Err(Error::TooLarge { size: n })));
        assert_eq!(refusal.count_total, 0);
        let calls: [fn(usize); 4] = [
            |n| _ = queens(n),
            |n| _ = recursive(n),
            |n| _ = fundamental(n),
            |n| _ = Board::new(n),
        ];
        for call in calls {
            let message = *catch_unwind(|| call(n)).unwrap_err().downcast::<String>().unwrap();
            assert_eq!(
                message,
                format!("board size {n} is above the limit of 100000000 (MAX_SIZE)")
            );
        }
    }
}

#[test]
fn making_a_stream_or_editing_a_huge_board_takes_next_to_no_memory() {
    let used = measure(|| {
        drop((queens(MAX_SIZE), recursive(MAX_SIZE), fundamental(MAX_SIZE)));
        let board = Board::new(MAX_SIZE).add_queen(5, MAX_SIZE - 1).unwrap();
        let board = board.with_blocked([(0, 0)]).unwrap().with_queens([(MAX_SIZE - 1, 2)]).unwrap();
        assert_eq!(board.next_states().next().unwrap().queens().next(), Some((0, 1)));
        assert!(board.count_jobs().len() > 1);
        drop(board.samples(0));
        assert!(format!("Board size: {MAX_SIZE}\n[0]").parse::<Board>().is_err());
    });
    assert!(used.bytes_total < 10_000, "{used:?}");
}

#[test]
fn a_long_stream_takes_little_memory_and_next_columns_none_per_solution() {
    let mut stream = queens(18);
    let used = measure(|| (0..200_000).for_each(|_| assert!(stream.next_columns().is_some())));
    assert!(used.bytes_max < 1_000_000 && used.count_total < 20_000, "{used:?}");
}

#[test]
fn bad_columns_make_no_solution() {
    let message = |columns: &[usize]| Solution::try_from(columns).unwrap_err().to_string();
    assert_eq!(message(&[1, 3, 0, 4]), "square (3, 4) is off the 4 x 4 board");
    assert_eq!(message(&[1, 3, 0, 1]), "square (3, 1) is attacked by the queen on (0, 1)");
    assert_eq!(message(&[0, 1]), "square (1, 1) is attacked by the queen on (0, 0)");
    assert_eq!(message(&[1, 0]), "square (1, 0) is attacked by the queen on (0, 1)");
    assert!(message(&[usize::MAX]).contains("off the 1 x 1 board"));
    assert!(message(&[2, 4, 1, 3]).contains("columns count from 0"));
}

#[test]
fn endless_queens_are_refused() {
    let error = Board::new(4).with_queens(std::iter::repeat((1, 1))).unwrap_err();
    assert_eq!(error, Error::Occupied { square: (1, 1) });
}
