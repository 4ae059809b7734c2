//! Tiling a 6 × 10 rectangle with the twelve pentominoes: a search tree of very uneven branches.

use crate::common::covers::{PENTOMINOES, placements};

const WIDTH: i32 = 6;
const HEIGHT: i32 = 10;

/// With their mirror images and half turns.
pub const TILINGS: usize = 9356;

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
        self.pieces.count_ones() as usize == PENTOMINOES.len()
    }
}

pub struct Puzzle {
    /// For each cell, the layouts of one piece that cover it and no earlier cell. Then an empty list.
    placements: Vec<Vec<Layout>>,
}

impl Puzzle {
    pub fn new() -> Self {
        let mut by_first_cell = vec![Vec::new(); (WIDTH * HEIGHT + 1) as usize];
        for (index, picture) in PENTOMINOES.into_iter().enumerate() {
            for cells in placements(picture, HEIGHT, WIDTH) {
                let layout =
                    Layout { cells: cells.iter().map(|cell| 1 << cell).sum(), pieces: 1 << index };
                by_first_cell[cells[0]].push(layout);
            }
        }
        Self { placements: by_first_cell }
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
