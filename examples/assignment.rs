//! Eight queens as states: a start, the next states of a state, and a goal test.

use queens::{Board, search};

fn goals() -> impl Iterator<Item = Board> {
    search::depth_first(Board::new(8), Board::next_states, Board::is_goal)
}

fn main() {
    println!("{}", goals().next().expect("eight queens fit"));
    println!("That is one of {} solutions.", goals().count());
}

#[test]
fn finds_all_92() {
    assert!(goals().eq(queens::recursive(8).map(|solution| Board::from(&solution))));
    assert_eq!(goals().count(), 92);
}
