//! Tiles a rectangle with the twelve pentominoes. Each cell is covered once, and each piece is used once.

use std::collections::BTreeSet;

use itertools::{Itertools, iproduct};
use queens::search::{ExactCover, exact_cover};

/// Each piece's name, and its rows with `/` between them.
#[rustfmt::skip]
const PIECES: [(char, &str); 12] = [
    ('F', ".##/##./.#."), ('I', "#####"), ('L', "####/#..."), ('N', "###./..##"),
    ('P', "###/##."), ('T', "###/.#./.#."), ('U', "#.#/###"), ('V', "#../#../###"),
    ('W', "#../##./.##"), ('X', ".#./###/.#."), ('Y', "####/.#.."), ('Z', "##./.#./.##"),
];

/// A row and a column.
type Cell = (i32, i32);

#[derive(PartialEq, Eq, Hash)]
enum Element {
    Piece(char),
    Cell(Cell),
}

/// Every way to turn, flip and shift a piece within the rectangle.
fn placements(picture: &str, height: i32, width: i32) -> BTreeSet<BTreeSet<Cell>> {
    let rows = picture.split('/').zip(0..);
    let shape =
        rows.flat_map(|(text, row)| text.match_indices('#').map(move |(at, _)| (row, at as i32)));
    let ways = iproduct!([false, true], [1, -1], [1, -1], 0..height, 0..width);
    let place = |(is_transposed, down, across, top, left)| {
        let turned = shape.clone().map(|(a, b)| if is_transposed { (b, a) } else { (a, b) });
        turned
            .map(|(row, column)| (top + down * row, left + across * column))
            .collect::<BTreeSet<Cell>>()
    };
    let is_inside = |(row, column): &Cell| (0..height).contains(row) && (0..width).contains(column);
    ways.map(place).filter(|cells| cells.iter().all(is_inside)).collect()
}

/// A tiling is each piece's name with its cells.
fn tilings(height: i32, width: i32) -> ExactCover<(char, BTreeSet<Cell>)> {
    let cells = iproduct!(0..height, 0..width).map(Element::Cell);
    let required = PIECES.iter().map(|&(name, _)| Element::Piece(name)).chain(cells);
    let choices = PIECES.into_iter().flat_map(|(name, picture)| {
        placements(picture, height, width).into_iter().map(move |cells| {
            let covered = cells.clone().into_iter().map(Element::Cell);
            ((name, cells), [Element::Piece(name)].into_iter().chain(covered))
        })
    });
    exact_cover(required, choices)
}

fn main() {
    let first = tilings(6, 10).next().expect("6 x 10 can be tiled");
    let name_at =
        |cell| first.iter().find(|(_, cells)| cells.contains(&cell)).map(|&(name, _)| name);
    for row in 0..6 {
        println!("{}", (0..10).filter_map(|column| name_at((row, column))).format(" "));
    }
    println!(
        "This is one of {} tilings, with their turns and mirror images.",
        tilings(6, 10).count()
    );
}

#[test]
fn narrow_rectangles_have_their_known_tilings() {
    assert_eq!([tilings(2, 30).count(), tilings(3, 20).count()], [0, 4 * 2]);
}
