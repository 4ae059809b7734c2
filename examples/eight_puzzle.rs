//! The eight puzzle by A*: `best_first`, with the moves made plus an estimate of those to come.

use std::fmt;

use itertools::Itertools;
use queens::search::best_first;

/// The tiles row by row, with 0 for the gap.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Tiles([u8; 9]);

pub const SOLVED: Tiles = Tiles([1, 2, 3, 4, 5, 6, 7, 8, 0]);
/// One of the two positions that are furthest from solved.
pub const HARDEST: Tiles = Tiles([8, 6, 7, 2, 5, 4, 3, 0, 1]);

fn steps_between(a: usize, b: usize) -> u32 {
    ((a / 3).abs_diff(b / 3) + (a % 3).abs_diff(b % 3)) as u32
}

impl Tiles {
    /// The positions one slide away. `use<>` says that the iterator doesn't borrow `self`.
    pub fn slides(&self) -> impl Iterator<Item = Tiles> + use<> {
        let tiles = self.0;
        let gap = tiles.iter().position(|&tile| tile == 0).expect("there is a gap");
        let (row, column) = (gap / 3, gap % 3);
        let beside = [(row > 0, -3), (row < 2, 3), (column > 0, -1), (column < 2, 1)];
        beside.into_iter().filter(|&(is_inside, _)| is_inside).map(move |(_, step)| {
            let mut next = tiles;
            next.swap(gap, gap.wrapping_add_signed(step));
            Tiles(next)
        })
    }

    /// How far the tiles are from home in all. No solution is shorter.
    pub fn distance(&self) -> u32 {
        let tiles = self.0.into_iter().enumerate().filter(|&(_, tile)| tile != 0);
        tiles.map(|(place, tile)| steps_between(place, usize::from(tile) - 1)).sum()
    }
}

#[derive(Clone, Copy)]
pub struct Attempt {
    tiles: Tiles,
    moves: u32,
}

impl Attempt {
    /// A shortest way from `tiles` to the solved position, both included.
    pub fn solve(tiles: Tiles) -> Option<Vec<Attempt>> {
        best_first(
            Attempt { tiles, moves: 0 },
            Attempt::next_states,
            Attempt::is_goal,
            Attempt::cost,
        )
        .skip_seen_by_key(|attempt| attempt.tiles)
        .paths()
        .next()
    }

    fn next_states(&self) -> impl Iterator<Item = Attempt> + use<> {
        let moves = self.moves + 1;
        self.tiles.slides().map(move |tiles| Attempt { tiles, moves })
    }

    fn is_goal(&self) -> bool {
        self.tiles == SOLVED
    }

    /// The least length of a solution through here. Among equals, the nearest to the end goes first.
    fn cost(&self) -> (u32, u32) {
        let distance = self.tiles.distance();
        (self.moves + distance, distance)
    }
}

impl fmt::Display for Tiles {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rows = self.0.chunks(3).map(|row| row.iter().join(" ").replace('0', "."));
        write!(f, "{}", rows.format("  /  "))
    }
}

fn main() {
    for Attempt { tiles, moves } in Attempt::solve(HARDEST).expect("this position can be solved") {
        println!("{moves:2}: {tiles}");
    }
}

#[test]
fn the_hardest_position_takes_31_moves() {
    let path = Attempt::solve(HARDEST).unwrap();
    assert_eq!(path.len() - 1, 31);
    assert!(path[0].tiles == HARDEST && path[31].tiles == SOLVED);
    assert!(path.windows(2).all(|pair| pair[0].tiles.slides().contains(&pair[1].tiles)));
}

#[test]
fn two_swapped_tiles_cannot_be_solved() {
    assert!(Attempt::solve(Tiles([2, 1, 3, 4, 5, 6, 7, 8, 0])).is_none());
}
