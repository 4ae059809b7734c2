//! Tiling a 6 × 10 rectangle with the twelve pentominoes: a search tree of very uneven branches.

use itertools::{Itertools, iproduct};

const WIDTH: i32 = 6;
const HEIGHT: i32 = 10;

/// With their mirror images and half turns.
pub const TILINGS: usize = 9356;

/// F, I, L, N, P, T, U, V, W, X, Y and Z, with `/` between their rows.
#[rustfmt::skip]
const PIECES: [&str; 12] = [
    ".##/##./.#.", "#####", "####/#...", "###./..##", "###/##.", "###/.#./.#.",
    "#.#/###", "#../#../###", "#../##./.##", ".#./###/.#.", "####/.#..", "##./.#./.##",
];

/// Some pieces on the rectangle.
#[derive(Clone, Copy, Default)]
pub struct Layout {
    /// A bit for each covered cell, row by row.
    cells: u64,
    /// A bit for each piece that is used.
    pieces: u16,
}

impl Layout {
    pub fn is_tiling(&self) -> bool {
        self.pieces.count_ones() as usize == PIECES.len()
    }
}

pub struct Puzzle {
    /// For each cell, the layouts of one piece that cover it and no earlier cell. Then an empty list.
    placements: Vec<Vec<Layout>>,
}

/// The cells of a piece as (row, column), in each of its turns and mirror images.
fn orientations(picture: &str) -> impl Iterator<Item = Vec<(i32, i32)>> {
    iproduct!([false, true], [1, -1], [1, -1]).map(|(is_transposed, down, across)| {
        let cells = picture.split('/').zip(0..).flat_map(|(text, row)| {
            text.match_indices('#').map(move |(column, _)| (down * row, across * column as i32))
        });
        cells.map(|(a, b)| if is_transposed { (b, a) } else { (a, b) }).collect()
    })
}

impl Puzzle {
    pub fn new() -> Self {
        let mut placements = vec![Vec::new(); (WIDTH * HEIGHT + 1) as usize];
        let bit = |row, column| {
            let is_inside = (0..HEIGHT).contains(&row) && (0..WIDTH).contains(&column);
            is_inside.then(|| 1_u64 << (WIDTH * row + column))
        };
        for (index, picture) in PIECES.into_iter().enumerate() {
            let shifted = iproduct!(orientations(picture), 0..HEIGHT, 0..WIDTH).filter_map(
                |(cells, down, across)| {
                    cells.iter().map(|(row, column)| bit(row + down, column + across)).sum()
                },
            );
            for cells in shifted.unique() {
                let layout = Layout { cells, pieces: 1 << index };
                placements[cells.trailing_zeros() as usize].push(layout);
            }
        }
        Self { placements }
    }

    /// Each way to cover the first empty cell.
    pub fn next_states<'a>(&'a self, &layout: &Layout) -> impl Iterator<Item = Layout> + use<'a> {
        let Layout { cells, pieces } = layout;
        self.placements[cells.trailing_ones() as usize]
            .iter()
            .filter(move |new| new.cells & cells == 0 && new.pieces & pieces == 0)
            .map(move |new| Layout { cells: cells | new.cells, pieces: pieces | new.pieces })
    }
}
