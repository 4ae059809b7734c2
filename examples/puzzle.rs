//! Makes a puzzle with exactly one answer, gives a hint, and writes its picture.
//!
//! `cargo run --release --example puzzle -- [SIZE] [SEED] [PICTURE.svg]`

use std::error::Error;
use std::path::PathBuf;
use std::{env, fs};

use queens::{Board, Solution};

struct Puzzle {
    board: Board,
    answer: Solution,
}

fn has_one_answer(board: &Board) -> bool {
    board.solutions().take(2).count() == 1
}

impl Puzzle {
    /// A puzzle that needs each of its queens, unless this size has no solution.
    fn new(empty: &Board, seed: u64) -> Option<Self> {
        let mut samples = empty.samples(seed);
        let answer = samples.next()?;
        // A solution holds each number below the size once, so another one shuffles the rows.
        let rows = samples.next()?;
        let board = rows.into_iter().fold(Board::from(&answer), |board, row| {
            let lifted = board.remove_queen(row);
            if has_one_answer(&lifted) { lifted } else { board }
        });
        Some(Self { board, answer })
    }

    /// The answer's queen in the open row with the fewest free squares, where a solver would start.
    fn hint(&self) -> Option<(usize, usize)> {
        let lines = 0..self.board.size();
        let free_squares =
            |row| lines.clone().filter(|&column| self.board.is_valid_move(row, column)).count();
        // A row that has its queen has no free square.
        let open_rows = lines.clone().filter(|&row| free_squares(row) > 0);
        open_rows.min_by_key(|&row| free_squares(row)).map(|row| (row, self.answer[row]))
    }
}

fn run() -> Result<(), Box<dyn Error>> {
    let mut arguments = env::args().skip(1);
    let size = arguments.next().map_or(Ok(8), |size| size.parse())?;
    let seed = arguments.next().map_or(Ok(0), |seed| seed.parse())?;
    let picture = arguments.next().map_or(env::temp_dir().join("puzzle.svg"), PathBuf::from);

    let puzzle = Puzzle::new(&Board::try_new(size)?, seed).ok_or("this size has no solution")?;
    println!("{}", puzzle.board);
    if let Some((row, column)) = puzzle.hint() {
        println!("Hint: a queen goes in row {row}, column {column}, counted from 0.");
    }
    fs::write(&picture, puzzle.board.svg().to_string())?;
    println!("The picture is in {}.", picture.display());
    Ok(())
}

fn main() -> Result<(), String> {
    run().map_err(|error| error.to_string())
}

#[test]
fn a_puzzle_has_one_answer_and_no_spare_queen() {
    for (size, seed) in itertools::iproduct!([1, 4, 6, 8, 12], 0..5) {
        let Puzzle { board, answer } = Puzzle::new(&Board::new(size), seed).unwrap();
        assert!(board.solutions().eq([answer]));
        assert!(board.queens().all(|(row, _)| board.remove_queen(row).count_solutions() > 1));
    }
    assert!(Puzzle::new(&Board::new(3), 0).is_none());
}

#[test]
fn hints_lead_to_the_answer() {
    let mut puzzle = Puzzle::new(&Board::new(10), 1).unwrap();
    assert!(!puzzle.board.is_goal());
    while let Some((row, column)) = puzzle.hint() {
        puzzle.board = puzzle.board.add_queen(row, column).unwrap();
    }
    assert_eq!(puzzle.board, Board::from(&puzzle.answer));
}
